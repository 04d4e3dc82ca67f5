"""The background worker that ticks gradient descent."""

import math
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from textual.message import Message

from fitline.workspace.running.pacing import Beat, next_beat
from fitline.workspace.running.timeline import Runs

WORK_PER_TICK = 0.008  # seconds, so that keys never wait long for the interpreter
PROMPTLY = 0.25  # seconds within which a descent that is set going is seen to move


class Order(NamedTuple):
    runs: Runs
    moving: tuple[bool, ...]
    speed: int


class Ticked(Message):
    def __init__(self, before: Runs, after: Runs) -> None:
        super().__init__()
        self.before, self.after = before, after


class Ticker:
    """Runs are immutable, so the worker shares nothing with the screen. With no order, it sleeps."""

    def __init__(self, fps: int, post: Callable[[Message], object]) -> None:
        self._fps, self._post = fps, post
        self._order: Order | None = None
        self._stopped = False
        self._changed = threading.Condition()

    def order(self, order: Order | None) -> None:
        with self._changed:
            if order != self._order:
                self._order = order
                self._changed.notify()

    def stop(self) -> None:
        with self._changed:
            self._stopped = True
            self._changed.notify()

    def work(self) -> None:
        last, longest = 0.0, math.inf
        while True:
            with self._changed:
                if not self._order:
                    self._changed.wait_for(lambda: self._order or self._stopped)
                    last, longest = time.monotonic(), PROMPTLY
                if self._stopped:
                    return
                order = self._order
            assert order
            beat = self._beat(order)
            due = last + min(beat.seconds, longest)
            if self._is_overtaken(order, max(due - time.monotonic(), 0.0)):
                continue
            last, longest = max(due, time.monotonic() - 0.5 / self._fps), math.inf
            self._post(Ticked(order.runs, beat.runs))
            self._is_overtaken(order, None)

    def _beat(self, order: Order) -> Beat:
        deadline = time.monotonic() + WORK_PER_TICK
        return next_beat(order.runs, order.moving, order.speed, self._fps, lambda: time.monotonic() > deadline)

    def _is_overtaken(self, order: Order, within: float | None) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self._order is not order or self._stopped, within)
