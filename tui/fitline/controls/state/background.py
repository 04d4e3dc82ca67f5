"""Sums and readings that may be slow, but that nothing is lost by abandoning."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from typing import Any

from fitline.workspace.threads import in_thread

PATIENCE = 0.03  # seconds for which a key waits, so that quick work looks as if it had no thread


class Background:
    """Work that ends late calls `wake`, which must lead to `collect` being called on the app's thread."""

    def __init__(self, wake: Callable[[], object], attempt: Callable[[Callable[[], object]], None]) -> None:
        self.pending: dict[Future[Any], Callable[[Any], object]] = {}
        self._wake, self._attempt = wake, attempt

    def run[T](self, work: Callable[[], T], then: Callable[[T], object], patience: float = PATIENCE) -> None:
        future = in_thread(work)
        if wait([future], patience).done:
            then(future.result())
        else:
            self.pending[future] = then
            future.add_done_callback(lambda _: self._wake())

    def collect(self) -> None:
        for future in [future for future in self.pending if future.done()]:
            self._attempt(partial(_finish, future, self.pending.pop(future)))


def _finish[T](future: Future[T], then: Callable[[T], object]) -> None:
    then(future.result())
