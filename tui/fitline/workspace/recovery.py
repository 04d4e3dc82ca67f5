"""Keep hand-made work on disk as it happens, so that `--resume` can bring it back.

Each running app has a folder of its own, locked while it lives. The bulk of the points is written
once; `work.json` names that file and holds what was changed by hand.
"""

import fcntl
import json
import os
import shutil
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from platformdirs import user_state_path

from fitline.errors import Problem
from fitline.files.sources.streams import File
from fitline.files.writing import atomically
from fitline.maths.curve import Floats
from fitline.text import printable
from fitline.workspace.points import States
from fitline.workspace.stored_work import describe, pack_states, restore
from fitline.workspace.workspace import Workspace

WORK = "work.json"


def state_folder() -> Path:
    return user_state_path("fitline")


@dataclass(frozen=True)
class _Snapshot:
    work: dict[str, Any]
    bulk_key: object
    x: Floats
    y: Floats
    state: States


class Journal:
    """Writes on a thread of its own. A snapshot that is overtaken before it is written is dropped."""

    def __init__(self, folder: Path | None = None, lock: int | None = None) -> None:
        self.failure: str | None = None
        self._folder, self._lock = folder, lock
        self._noted: object = None
        self._pending: _Snapshot | None = None
        self._bulk: tuple[object, str] | None = None
        self._writing = threading.Lock()
        self._wake = threading.Event()
        threading.Thread(target=self._write_forever, daemon=True).start()

    def note(self, workspace: Workspace) -> None:
        """Call after anything that may have changed the work. It is cheap when nothing has."""
        dataset = workspace.dataset
        settings = workspace.settings, workspace.own_line, workspace.speed
        now = dataset, dataset.version, dataset.saved_version, settings
        before, self._noted = self._noted, now
        if now == before or not isinstance(before, tuple):
            return
        # A file that was only opened is no work, and must not take the place of what was.
        if dataset.version or (before[0] is dataset and dataset.points.size):
            points = dataset.points
            key = dataset, dataset.batches, points.dropped
            self._pending = _Snapshot(describe(workspace), key, points.x, points.y, points.state.copy())
            self._wake.set()

    def flush(self) -> None:
        with self._writing:
            snapshot, self._pending = self._pending, None
            if snapshot:
                try:
                    self._write(snapshot)
                except (OSError, Problem, RuntimeError) as error:
                    self.failure = printable(getattr(error, "strerror", None) or str(error))

    def discard(self) -> None:
        with self._writing:
            self._pending = None
            if self._folder:
                shutil.rmtree(self._folder, ignore_errors=True)

    def _write_forever(self) -> None:
        while self._wake.wait():
            self._wake.clear()
            self.flush()

    def _write(self, snapshot: _Snapshot) -> None:
        if self._folder is None:
            state_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
            folder = state_folder() / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}"
            folder.mkdir(mode=0o700)
            self._folder, self._lock = folder, _try_lock(folder)
        if self._bulk is None or self._bulk[0] != snapshot.bulk_key:
            name = f"points-{os.urandom(4).hex()}.npy"
            with atomically(self._folder / name, 0o600) as file:
                np.save(file, snapshot.x)
                np.save(file, snapshot.y)
            self._bulk = snapshot.bulk_key, name
        work = snapshot.work | {"points": self._bulk[1], "states": pack_states(snapshot.state)}
        with atomically(self._folder / WORK, 0o600) as file:
            file.write(json.dumps(work).encode())
        for old in self._folder.glob("points-*.npy"):
            if old.name != work["points"]:
                old.unlink()


def _try_lock(folder: Path) -> int | None:
    """A descriptor that holds the folder's lock, or None if a running app holds it."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        return None
    except OSError:  # a network folder that has no locks
        pass
    return descriptor


def _abandoned() -> Iterator[tuple[Path, int]]:
    """Folders with work in them that no running app holds, newest first, each with its lock."""
    with suppress(OSError, RuntimeError):
        for work in sorted(state_folder().glob(f"*/{WORK}"), key=lambda path: -path.stat().st_mtime_ns):
            if (lock := _try_lock(work.parent)) is not None:
                yield work.parent, lock


def can_resume() -> bool:
    for _, lock in _abandoned():
        os.close(lock)
        return True
    return False


def resume() -> tuple[Workspace, Journal, str]:
    """The latest abandoned work, a journal that carries it on, and a sentence for the user."""
    for folder, lock in _abandoned():
        try:
            workspace = restore(folder, json.loads((folder / WORK).read_bytes()))
        except (OSError, ValueError, LookupError, TypeError, EOFError, zlib.error):
            with suppress(OSError):
                (folder / WORK).rename(folder / f"damaged-{WORK}")
            raise Problem(f"The work kept in {printable(str(folder))} is damaged, and has been set aside.") from None
        origin, sentence = workspace.dataset.origin, "Resumed where you left off."
        if origin and origin.stamp and isinstance(origin.source, File) and origin.source.stamp() != origin.stamp:
            sentence = f"Resumed. {origin.source.name} has changed since: these are the points as you had them."
        return workspace, Journal(folder, lock), sentence
    raise Problem("There is nothing to resume.")
