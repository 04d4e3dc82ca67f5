"""Read a source on a thread of its own, and hold its points until the app takes them."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from fitline.errors import Problem
from fitline.files.table import Pairs
from fitline.workspace.dataset import Provenance

PROGRESS_EVERY = 0.1


class _Cancelled(Exception):
    pass


class Load:
    """It starts before the app does, so that reading and start-up overlap."""

    def __init__(self, origin: Provenance, wake: Callable[[], object]) -> None:
        self.origin, self._window = origin, origin.window
        self.lines = 0
        self.problem: Problem | None = None
        self.finished = False
        self.has_news = threading.Event()
        self._wake = wake
        self._tables: list[Pairs] = []
        self._lock = threading.Lock()
        self._cancelled = False
        self._reported = time.monotonic()
        threading.Thread(target=self._read, daemon=True).start()

    def cancel(self) -> None:
        self._cancelled = True

    def take(self) -> list[Pairs]:
        with self._lock:
            tables, self._tables = self._tables, []
        return tables

    def _read(self) -> None:
        from fitline.files.reader import read_batches  # an empty grid need not wait for pyarrow

        try:
            for table in read_batches(self.origin.source, self.origin.options, self._progress, bool(self._window)):
                with self._lock:
                    self._tables.append(_latest(table, self._window))
                    while self._window and sum(len(later.x) for later in self._tables[1:]) >= self._window:
                        del self._tables[0]
                    self.finished = not table.more_to_come
                self._tell()
        except _Cancelled:
            return
        except Problem as problem:
            self.problem, self.finished = problem, True
            self._tell()

    def _tell(self) -> None:
        self.has_news.set()
        self._wake()

    def _progress(self, lines: int) -> None:
        if self._cancelled:
            raise _Cancelled
        if lines > self.lines and not self.has_news.is_set() and time.monotonic() > self._reported + PROGRESS_EVERY:
            self.lines, self._reported = lines, time.monotonic()
            self._wake()


def _latest(table: Pairs, count: int | None) -> Pairs:
    if count is None or len(table.x) <= count:
        return table
    excluded = None if table.excluded is None else np.copy(table.excluded[-count:])
    return replace(table, x=table.x[-count:].copy(), y=table.y[-count:].copy(), excluded=excluded)
