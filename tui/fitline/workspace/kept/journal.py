"""Keep the user's work on disk as it happens, so that `--resume` can bring it back."""

import json
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from fitline.errors import Problem
from fitline.files.sources.choose import release_ports
from fitline.files.writing import atomically
from fitline.text import printable
from fitline.workspace.dataset import Dataset
from fitline.workspace.kept.kept_runs import prune
from fitline.workspace.kept.point_log import PointLog
from fitline.workspace.kept.run_folder import RunFolder
from fitline.workspace.kept.stored_dataset import Stored
from fitline.workspace.kept.stored_work import WORK, describe
from fitline.workspace.workspace import Workspace

MOST_COPIED_UNEDITED = 100_000  # points; a larger set with no edits is read from its source again
FEED_INTERVAL = 1.0  # seconds between writes for which only a live feed is the reason
NO_MEMORY = "there is too little memory"
TAKEN = "another fitline took it over. It is kept again from your next edit."
TAKEN_WITH_PORT = "another fitline took it over, so the serial port is no longer read here."


class _Snapshot(NamedTuple):
    work: Stored
    logs: list[PointLog]
    by_user: bool
    replaces: list[RunFolder]  # resumed folders, whose work this holds


class Journal:
    """`note` is for the app's thread, and never touches the disk. A snapshot that is overtaken is not written."""

    def __init__(self, wake: Callable[[], object]) -> None:
        self.failure: str | None = None
        self._wake = wake  # asks for another call of `note`
        self._noted: tuple[object, ...] = ()
        self._is_keeping = self._is_due = self._is_closed = False
        self._logs: dict[Dataset, PointLog] = {}
        self._latest: _Snapshot | None = None
        self._written: _Snapshot | None = None
        self._folder: RunFolder | None = None
        self._resumed: list[RunFolder] = []
        self._noting, self._writing = threading.Lock(), threading.Lock()
        self._has_news = threading.Event()
        self._writer: threading.Thread | None = None

    @property
    def is_behind(self) -> bool:
        """Whether something that the user did has not reached the disk."""
        return self._latest is not None and self._latest is not self._written and self._latest.by_user

    def holds(self, path: Path) -> bool:
        return any(folder and folder.path == path for folder in (self._folder, *self._resumed))

    def carry_on(self, workspace: Workspace, resumed: RunFolder | None) -> None:
        """The workspace now has that folder's work, so the folder can go once this journal has written it."""
        self._resumed += [resumed] if resumed else []
        self._is_due = True
        self.note(workspace)

    def note(self, workspace: Workspace) -> None:
        """Call after anything that may have changed the work. It is cheap when nothing has."""
        history, dataset = workspace.history, workspace.dataset
        datasets = list(history.datasets())
        choices = workspace.settings, workspace.own_line, workspace.speed
        versions = [(each, each.version, each.saved_version) for each in datasets]
        now = dataset, choices, history.edits_made, versions, [each.points.revision for each in datasets]
        before, self._noted = self._noted or (dataset, choices, 0, [], []), now
        if now == before and not self._is_due:
            return
        with self._noting:
            # A file that was only opened is no work, and must not take the place of what was.
            has_chosen = before[0] is dataset and before[1] != choices and dataset.points.size > 0
            has_edited = before[2] != history.edits_made or (before[3] != versions and bool(history.unsaved()))
            by_user = self._is_due or now[:4] != before[:4]
            self._is_keeping |= self._is_due or has_chosen or has_edited
            self._is_due = False
            if self._is_keeping:
                self._take_snapshot(workspace, by_user)
        if self._is_keeping and by_user:
            self._has_news.set()
            if self._writer is None:
                self._writer = threading.Thread(target=self._write_until_closed, daemon=True)
                self._writer.start()

    def flush(self) -> None:
        with self._writing:
            snapshot = self._latest
            if self._is_closed or snapshot is None:
                return
            try:
                if snapshot is not self._written:
                    self._write(snapshot)
                    self._written, self.failure = snapshot, None
            except (OSError, Problem, RuntimeError, MemoryError) as error:
                self.failure = printable(getattr(error, "strerror", None) or str(error) or NO_MEMORY)
            if self._folder and self._folder.is_gone():
                self._start_afresh()

    def close(self, discard: bool = False) -> None:
        """Write no more, and let go of the folders. It does not flush."""
        with self._writing:
            self._is_closed = True
            for folder in filter(None, (self._folder, *self._resumed)):
                (folder.remove if discard else folder.release)()
        self._has_news.set()

    def _take_snapshot(self, workspace: Workspace, by_user: bool) -> None:
        touched, logs = workspace.history.take_touched(), {}

        def files_of(dataset: Dataset) -> Stored | None:
            is_edited = dataset.version or dataset.unsaved
            if dataset.origin and not is_edited and dataset.points.size > MOST_COPIED_UNEDITED:
                return None
            log = self._logs.get(dataset)
            logs[dataset] = log if log and log.record(dataset, touched.get(dataset, [])) else PointLog(dataset)
            return logs[dataset].files()

        try:
            work = describe(workspace, files_of)
        except MemoryError:
            self._logs, self.failure = {}, NO_MEMORY
            return
        self._logs = logs
        self._latest = _Snapshot(work, list(logs.values()), by_user or self.is_behind, list(self._resumed))

    def _write_until_closed(self) -> None:
        while not self._is_closed:
            # A disk that has failed is tried again only for the user's own changes.
            if self._has_news.wait(FEED_INTERVAL) or not self.failure:
                self._has_news.clear()
                self.flush()

    def _write(self, snapshot: _Snapshot) -> None:
        is_first = self._written is None
        self._folder = self._folder or RunFolder.create()
        folder = self._folder.path
        for log in snapshot.logs:
            log.write(folder)
        with atomically(folder / WORK, 0o600) as file:
            file.write(json.dumps(snapshot.work).encode())
        names = {log.name for log in snapshot.logs}
        for old in folder.glob("points-*"):
            if old.stem not in names:
                with suppress(OSError):
                    old.unlink()
        for resumed in snapshot.replaces:
            if resumed in self._resumed:
                resumed.remove()
                self._resumed.remove(resumed)
        if is_first:
            prune()

    def _start_afresh(self) -> None:
        """The folder has been taken. Only what the user does here afterwards is worth keeping a second time."""
        assert self._folder
        self._folder.release()
        reason = TAKEN_WITH_PORT if release_ports() else TAKEN  # or the run that took it could not go on listening
        with self._noting:
            self._is_due = self.is_behind
            self._folder = self._latest = self._written = None
            self._logs, self._is_keeping, self.failure = {}, False, reason
        self._wake()
