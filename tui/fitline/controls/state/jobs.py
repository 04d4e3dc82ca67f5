"""Work that is done on other threads, such as writing a file."""

import threading
from collections import deque
from collections.abc import Callable
from functools import partial

from fitline.errors import Problem
from fitline.text import printable

OUT_OF_MEMORY = "There is not enough memory for that."

type Act = Callable[[], object]


class Jobs:
    """A job that ends calls `wake`, which must lead to `collect` being called on the app's thread."""

    def __init__(self, wake: Act, complain: Callable[[str], object]) -> None:
        self.running = 0
        self.awaiting_fit: list[Act] = []  # each starts a job
        self.afterwards: Act | None = None  # called once all have ended, unless one fails
        self._wake, self._complain = wake, complain
        self._due: deque[Act] = deque()

    @property
    def are_pending(self) -> bool:
        return bool(self.running or self.awaiting_fit)

    def start[T](self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """`then` runs in `collect`, unless `work` fails. However it fails, the job ends and the user is told."""

        def run() -> None:
            try:
                outcome: Act = partial(then, work())
            except BaseException as error:
                outcome = partial(self._fail, _reason(error))
            self._hand_over(partial(self._end, outcome))

        threading.Thread(target=run, daemon=True).start()
        self.running += 1

    def start_awaiting(self) -> None:
        while self.awaiting_fit:
            self._attempt(self.awaiting_fit.pop(0))

    def after(self, seconds: float, act: Act) -> None:
        """`act` runs in `collect`. Nothing waits for it."""
        timer = threading.Timer(seconds, self._hand_over, [act])
        timer.daemon = True
        timer.start()

    def collect(self) -> None:
        while self._due:
            self._attempt(self._due.popleft())
        if self.afterwards and not self.are_pending:
            act, self.afterwards = self.afterwards, None
            self._attempt(act)

    def _hand_over(self, act: Act) -> None:
        self._due.append(act)
        self._wake()

    def _end(self, outcome: Act) -> None:
        self.running -= 1
        outcome()

    def _attempt(self, act: Act) -> None:
        try:
            act()
        except (Problem, MemoryError) as error:
            self._fail(_reason(error))

    def _fail(self, message: str) -> None:
        self.afterwards = None
        self._complain(message)


def _reason(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return OUT_OF_MEMORY
    return str(error) if isinstance(error, Problem) else printable(f"That failed: {type(error).__name__}: {error}")
