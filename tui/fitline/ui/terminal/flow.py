"""Know how much output is still on its way, so that frames are dropped rather than queued.

After each frame the terminal is asked where its cursor is. The answer shows that the frame has arrived.
"""

import time
from collections import deque

PROBE = "\x1b[6n"
WINDOW = 3000  # bytes under way past which animation waits: 0.1 s of a 256 kbit/s link
KEY_WINDOW = 2 * WINDOW
BLIND_RATE = 24_000  # bytes a second of animation for a terminal that never answers
PATIENCE = 3.0  # seconds after which an answer is taken as lost


class Flow:
    """`answered` is called on the input thread, the rest on the app's."""

    def __init__(self) -> None:
        self.answers = False
        self._sent = self._probed = self._arrived = 0
        self._waiting: deque[tuple[int, float]] = deque()
        self._blind_until = 0.0

    @property
    def is_settled(self) -> bool:
        return not (self.answers and self._waiting)

    def sent(self, size: int) -> None:
        self._sent += size
        self._blind_until = max(self._blind_until, time.monotonic() - 0.25) + size / BLIND_RATE

    def probe(self) -> str:
        """What to send after a frame. Until one has been answered, no second is sent."""
        if self._sent == self._probed or (self._waiting and not self.answers):
            return ""
        self._probed = self._sent
        self._waiting.append((self._sent, time.monotonic()))
        return PROBE

    def answered(self) -> None:
        self.answers = True
        if self._waiting:
            self._arrived = self._waiting.popleft()[0]

    def has_room(self, for_key: bool) -> bool:
        if not self.answers:
            return for_key or time.monotonic() >= self._blind_until
        waiting = self._waiting.copy()
        if not waiting:
            return True
        if time.monotonic() - waiting[-1][1] > PATIENCE:
            return True
        return self._sent - self._arrived < (KEY_WINDOW if for_key else WINDOW)
