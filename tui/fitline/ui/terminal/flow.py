"""How much may be sent now without making the next key wait behind it.

After each write the terminal is asked where its cursor is. The answers show what has arrived, and how fast the link
is. Where they cannot, because none come or a multiplexer gives them, the link is taken to be a slow one.
"""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from fitline.ui.terminal.route import Route

PROBE = "\x1b[6n"
SLOW_RATE = 24_000  # bytes a second that a 256 kbit/s link carries, with room for what SSH and tmux add
HEADROOM = 0.85  # of the measured rate is used, so that a queue always drains
QUEUE_TIME = 0.04  # seconds of output that may stand in front of a key's frame
WINDOW = 3000  # bytes that may be under way on any link, and as many again for keys
KEY_GAP = 0.03  # seconds between frames for keys, on a full link
LATE = 0.08  # seconds past the round trip at which an answer shows a hold-up
PATIENCE = 3.0  # seconds after which an answer is taken as lost
FIRST_PROBES = 3  # the most that are sent to a terminal that has answered none
LONGEST_REST = 0.5  # seconds that animation waits after a large frame, where there is no sign of a link
TELLING_SIZE = 400  # bytes; the time that fewer take is mostly noise
MEMORY = 0.7  # the weight that earlier timings keep at each new one


class Probe(NamedTuple):
    total: int  # bytes sent before it
    size: int  # those of them in the write that it follows
    time: float


class Flow:
    """`answered` is called on the input thread, the rest on the app's."""

    def __init__(self, route: Route, clock: Callable[[], float] = time.monotonic) -> None:
        self.is_mid_frame = False  # part of a frame has yet to be sent
        self._route, self._clock, self._lock = route, clock, threading.Lock()
        self._answers = False
        self._sent = self._probed = self._arrived = 0
        self._waiting: deque[Probe] = deque()
        self._queued, self._sent_at = 0.0, -math.inf
        self._answered_at = self._gave_up_at = -math.inf
        self._round_trip = math.inf
        self._timed_bytes = self._timed_seconds = 0.0

    @property
    def awaits_answer(self) -> bool:
        with self._lock:
            return bool(self._waiting) and not self._has_lost_answers()

    def sent(self, size: int) -> None:
        with self._lock:
            self._sent += size
            self._queued, self._sent_at = self._queue() + size, self._clock()
            if self._seems_local():
                self._queued = min(self._queued, SLOW_RATE * LONGEST_REST)

    def probe(self) -> str:
        """What to send after a write."""
        with self._lock:
            size, self._probed = self._sent - self._probed, self._sent
            if not size or (len(self._waiting) >= FIRST_PROBES and not self._answers):
                return ""
            if self._answers and self._has_lost_answers():
                self._waiting.clear()
                self._gave_up_at = self._clock()
            self._waiting.append(Probe(self._sent, size, self._clock()))
            return PROBE

    def answered(self) -> None:
        with self._lock:
            self._answers = True
            if not self._waiting:
                return
            probe, now = self._waiting.popleft(), self._clock()
            if now > self._gave_up_at + PATIENCE:  # or else it may answer a probe that was given up
                self._time(probe, now)
            self._arrived, self._answered_at = probe.total, now
            if self._sees_link():
                self._queued = min(self._queued, self._sent - self._arrived)

    def has_room(self, for_key: bool) -> bool:
        """Whether to start a new frame. One for a key may overtake what is left of the last."""
        if not for_key:
            return not self.is_mid_frame and self.is_clear()
        with self._lock:
            is_due = self._queue() < self._pace() * QUEUE_TIME or self._clock() >= self._sent_at + KEY_GAP
            return self._window_left() > -WINDOW and (is_due or self._seems_local())

    def is_clear(self) -> bool:
        """Whether enough has drained to be worth another write."""
        with self._lock:
            return self._window_left() > 0 and self._queue() < self._pace() * QUEUE_TIME / 2

    def room(self) -> float:
        """In bytes."""
        with self._lock:
            if self._seems_local():
                return math.inf
            return min(self._pace() * QUEUE_TIME - self._queue(), self._window_left())

    def _time(self, probe: Probe, now: float) -> None:
        """The bytes before a probe had the link from when they could first have come, or the last ones had."""
        self._round_trip = min(self._round_trip, now - probe.time)
        if probe.size >= TELLING_SIZE:
            seconds = now - max(probe.time + self._round_trip, self._answered_at)
            self._timed_bytes = MEMORY * self._timed_bytes + probe.size
            self._timed_seconds = MEMORY * self._timed_seconds + seconds

    def _sees_link(self) -> bool:
        return self._answers and not self._route.hides_link

    def _seems_local(self) -> bool:
        return not (self._sees_link() or self._route.is_remote)

    def _has_lost_answers(self) -> bool:
        if not self._waiting:
            return False
        since = max(self._waiting[-1].time, self._answered_at) if self._answers else self._waiting[0].time
        return self._clock() > since + PATIENCE

    def _rate(self) -> float:
        return self._timed_bytes / max(self._timed_seconds, 1e-4) if self._sees_link() else 0.0

    def _pace(self) -> float:
        return max(self._rate() * HEADROOM, SLOW_RATE)

    def _queue(self) -> float:
        """The bytes that have yet to get through the slowest part of the link, if it keeps the pace."""
        return max(self._queued - (self._clock() - self._sent_at) * self._pace(), 0.0)

    def _window_left(self) -> float:
        """This is what holds output back on a link that stalls, or is slower than the pace."""
        if not (self._answers and self._waiting):
            return math.inf
        if self._has_lost_answers():
            return 1
        window: float = WINDOW
        if self._rate() and self._clock() < self._waiting[0].time + self._round_trip + LATE:
            window = max(window, self._rate() * (self._round_trip + QUEUE_TIME))
        return window - (self._sent - self._arrived)
