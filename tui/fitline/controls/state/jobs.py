"""Work that is done on other threads, such as writing a file."""

import threading
from collections import deque
from collections.abc import Callable
from functools import partial

from fitline.errors import Problem

OUT_OF_MEMORY = "There is not enough memory for that."


class Jobs:
    """A job that ends calls `wake`, which must lead to `collect` being called on the app's thread."""

    def __init__(self, wake: Callable[[], object], complain: Callable[[str], object]) -> None:
        self.running = 0
        self.afterwards: Callable[[], object] | None = None  # called once all have ended, unless one fails
        self._wake, self._complain = wake, complain
        self._finished: deque[Callable[[], object]] = deque()

    def start(self, work: Callable[[], object], then: Callable[[], object]) -> None:
        """`then` runs in `collect`, if `work` raised no Problem."""

        def run() -> None:
            try:
                work()
                self._finished.append(then)
            except (Problem, MemoryError) as problem:
                self._finished.append(partial(self._fail, str(problem) or OUT_OF_MEMORY))
            self._wake()

        self.running += 1
        threading.Thread(target=run, daemon=True).start()

    def collect(self) -> None:
        while self._finished:
            self.running -= 1
            self._finished.popleft()()
        if self.afterwards and not self.running:
            act, self.afterwards = self.afterwards, None
            act()

    def _fail(self, message: str) -> None:
        self.afterwards = None
        self._complain(message)
