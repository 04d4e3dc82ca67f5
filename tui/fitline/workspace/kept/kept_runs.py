"""The runs that have left work in the state folder: list them, discard them, and keep the folder within bounds."""

import time
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

from fitline.errors import Problem
from fitline.text import counted, printable
from fitline.workspace.kept import run_folder, stored_work
from fitline.workspace.kept.run_folder import state_folder
from fitline.workspace.kept.stored_dataset import Stored
from fitline.workspace.kept.stored_work import WORK

MOST_RUNS = 20
MOST_BYTES = 256 << 20
DEBRIS_AGE = 24 * 3600  # seconds after which a folder that has no work in it is not about to get any
SET_ASIDE = f"damaged-{WORK}"
DAMAGE = (OSError, ValueError, LookupError, TypeError, AttributeError, EOFError, zlib.error, BadZipFile)


class KeptRun(NamedTuple):
    path: Path
    changed: float  # seconds since 1970
    size: int  # bytes
    holder: str | None  # the process that is still running with it
    contents: str
    unsaved: bool  # also true where that cannot be told
    set_aside: bool  # as damaged
    is_newer: bool  # in a format that this release cannot read

    @property
    def when(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.changed))

    @property
    def summary(self) -> str:
        return printable(self.contents + (f"; held by {self.holder}" if self.holder else ""))


def kept_runs() -> list[KeptRun]:
    """The newest first."""
    runs = []
    for path in _folders():
        with suppress(OSError):  # it has no work in it yet, or has just gone
            runs.append(_look_at(path))
    return sorted(runs, key=lambda run: -run.changed)


def listing() -> str:
    runs = kept_runs()
    lines = [f"{printable(run.path.name)}  {run.when}  {megabytes(run.size):>9}  {run.summary}" for run in runs]
    return "\n".join(lines) or "No work is kept."


def discard(run: KeptRun) -> None:
    if holder := run_folder.holder(run.path):
        raise Problem(f"That work is held by {printable(holder)}. Quit there, or take it over with --resume.")
    try:
        run_folder.remove(run.path)
    except OSError as error:
        raise Problem(f"Cannot discard {printable(run.path.name)}: {error.strerror}.") from None


def discard_named(name: str) -> str:
    """`all` means all that no running app holds. Returns what was done, in words."""
    named = [run for run in kept_runs() if name in ("all", run.path.name)]
    if not named and name != "all":
        raise Problem(f"No kept work is named {printable(name)}. fitline --kept lists the names.")
    chosen = [run for run in named if name != "all" or not run.holder]
    for run in chosen:
        discard(run)
    lines = [f"Discarded {printable(run.path.name)}: {run.summary}." for run in chosen]
    lines += [f"Left {printable(run.path.name)}: {run.summary}." for run in named if run not in chosen]
    return "\n".join(lines) or "No work is kept."


def prune() -> None:
    """Past the bounds, the oldest runs go. The newest stays, as does any that is unsaved or still running."""
    runs = kept_runs()
    spare, size = [run for run in runs if not (run.unsaved or run.holder)], 0
    for place, run in enumerate(spare):
        size += run.size
        if place >= MOST_RUNS or (place and size > MOST_BYTES):
            with suppress(Problem):
                discard(run)
    for path in _folders():
        with suppress(OSError):
            is_debris = path.name.startswith(".") or not ((path / WORK).exists() or (path / SET_ASIDE).exists())
            is_ours = (path / run_folder.LOCK).exists() or any(path.glob("points-*"))
            if (
                is_debris
                and is_ours
                and path.stat().st_mtime < time.time() - DEBRIS_AGE
                and not run_folder.holder(path)
            ):
                run_folder.remove(path)


def is_over_bounds(runs: list[KeptRun]) -> bool:
    """Whether there is more unsaved work than the folder should hold. Only its owner may discard that."""
    unsaved = [run for run in runs if run.unsaved and not run.holder]
    return len(unsaved) > MOST_RUNS or sum(run.size for run in unsaved) > MOST_BYTES


def megabytes(size: int) -> str:
    return f"{max(size / 1e6, 0.1):,.1f} MB"


def _folders() -> list[Path]:
    try:
        return list(state_folder().iterdir())
    except OSError, RuntimeError:  # the second: there is no home folder
        return []


def _look_at(path: Path) -> KeptRun:
    if path.name.startswith("."):
        raise FileNotFoundError
    set_aside = not (path / WORK).exists()
    changed = (path / (SET_ASIDE if set_aside else WORK)).stat().st_mtime
    size, is_newer = 0, False
    for file in path.iterdir():
        with suppress(OSError):  # a running app has just replaced it
            size += file.stat().st_size
    try:
        contents, unsaved = _contents(stored_work.load(path))
    except Problem:
        contents, unsaved, is_newer = "kept by a newer fitline", True, True
    except DAMAGE:
        contents, unsaved = "damaged", True
    return KeptRun(path, changed, size, run_folder.holder(path), contents, unsaved, set_aside, is_newer)


def _contents(work: Stored) -> tuple[str, bool]:
    entries = [work["shown"], *(entry for entry in reversed(work["asides"]) if not entry["cleared"])]
    parts = [
        counted(entry["count"], "unsaved point" if entry["unsaved"] else "point")
        + (f" of {entry['name']}" if entry["name"] else "")
        for entry in entries
    ]
    return ", ".join(parts), any(entry["unsaved"] for entry in entries)
