"""Read a source on a thread of its own, and hold its points until the app takes them."""

import threading
import time
from collections.abc import Callable, Iterable

from fitline.controls.state.jobs import OUT_OF_MEMORY
from fitline.errors import Problem
from fitline.files.table import Table
from fitline.workspace.dataset import Dataset, Provenance
from fitline.workspace.from_table import dataset_of

PROGRESS_EVERY = 0.1

type Tables = Callable[[Callable[[int], None]], Iterable[Table]]  # given whom to tell of the lines read so far


class _Cancelled(Exception):
    pass


class Load:
    """It starts before the app does, so that reading and start-up overlap."""

    def __init__(self, origin: Provenance, tables: Tables, wake: Callable[[], object], replaces: bool = False) -> None:
        self.origin = origin
        self.lines = 0
        self.problem: Problem | None = None
        self.finished = False
        self.has_news = threading.Event()
        self._tables, self._wake = tables, wake
        self._waiting: Dataset | None = None
        self._replaces = replaces
        self._lock = threading.Lock()
        self._cancelled = False
        self._reported = time.monotonic()
        threading.Thread(target=self._read, daemon=True).start()

    def cancel(self) -> None:
        self._cancelled = True

    def take(self) -> tuple[Dataset | None, bool]:
        """The points read since the last call, and whether they stand in place of all before them."""
        with self._lock:
            if self._waiting is None:
                return None, False
            taken, self._waiting, self._replaces = (self._waiting, self._replaces), None, False
        return taken

    def _read(self) -> None:
        try:
            for table in self._tables(self._progress):
                self._hold(dataset_of(table, self.origin), table)
                self._tell()
            return
        except _Cancelled:
            return
        except Problem as problem:
            self.problem = problem
        except MemoryError:
            self.problem = Problem(OUT_OF_MEMORY)
        except Exception as error:  # or the app would say "Reading" for ever
            self.problem = Problem(f"{self.origin.source.name} could not be read: {error!r}")
        self.finished = True
        self._tell()

    def _hold(self, batch: Dataset, table: Table) -> None:
        with self._lock:
            if self._waiting is None or table.replaces:
                self._waiting, self._replaces = batch, self._replaces or table.replaces
            else:
                self._waiting.extend(batch)
            self.finished = not table.more_to_come

    def _tell(self) -> None:
        self.has_news.set()
        self._wake()

    def _progress(self, lines: int) -> None:
        if self._cancelled:
            raise _Cancelled
        if lines > self.lines and not self.has_news.is_set() and time.monotonic() > self._reported + PROGRESS_EVERY:
            self.lines, self._reported = lines, time.monotonic()
            self._wake()
