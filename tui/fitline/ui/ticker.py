"""The background worker that ticks gradient descent."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from textual.message import Message

from fitline.maths.descent.run import Run, advance
from fitline.workspace.workspace import DEFAULT_SPEED, Runs

WORK_PER_TICK = 0.008  # seconds, so that keys never wait long for the interpreter
LEAP_HOLD = 0.1  # seconds for which a leap stays on screen, so that the eye can follow it


@dataclass(frozen=True)
class Order:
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
        last, hold = 0.0, 0.0
        while True:
            with self._changed:
                if not self._order:
                    self._changed.wait_for(lambda: self._order or self._stopped)
                    last, hold = time.monotonic(), LEAP_HOLD  # the starting line is seen too
                if self._stopped:
                    return
                order = self._order
                assert order
                steps = -(-order.speed // self._fps)
                due = last + max(steps / order.speed, hold)
                if (wait := due - time.monotonic()) > 0:
                    self._changed.wait(wait)
                    continue
            last = max(due, time.monotonic() - 0.5 / self._fps)
            after = _advance(order, steps)
            leapt = order.speed <= DEFAULT_SPEED and any(map(_is_leap, order.runs, after))
            hold = LEAP_HOLD if leapt else 0.0
            with self._changed:
                if self._order is order:
                    self._post(Ticked(order.runs, after))
                    self._changed.wait_for(lambda: self._order is not order or self._stopped)  # noqa: B023


def _advance(order: Order, steps: int) -> Runs:
    runs, stride, deadline = order.runs, 1, time.monotonic() + WORK_PER_TICK
    racing = len(runs) > 1
    while steps and (stride == 1 or time.monotonic() < deadline):
        taken = min(stride, steps)
        runs = tuple(advance(run, taken, racing) if on else run for run, on in zip(runs, order.moving, strict=True))
        steps, stride = steps - taken, min(stride * 4, 256 // len(runs))
    return runs


def _is_leap(before: Run, after: Run) -> bool:
    change = abs(before.distance - after.distance)
    return after.rule.predictable and change > max(0.1 * before.distance, 0.01 * before.surface.spread)
