"""Bring back the work that an earlier run kept."""

from contextlib import suppress
from typing import NamedTuple

from fitline.errors import Problem
from fitline.files.sources.file import File
from fitline.text import counted, printable
from fitline.workspace.kept import run_folder, stored_work
from fitline.workspace.kept.journal import Journal
from fitline.workspace.kept.kept_runs import DAMAGE, SET_ASIDE, KeptRun
from fitline.workspace.kept.run_folder import RunFolder
from fitline.workspace.kept.stored_work import WORK, KeptWork
from fitline.workspace.workspace import Workspace

GONE = "That work has just been resumed or discarded elsewhere."


class Taken(NamedTuple):
    work: KeptWork
    folder: RunFolder | None  # None if it could be read but not taken, as on a full disk


def take(run: KeptRun) -> Taken:
    """Take the run's folder and read it. A running app loses it only if `run` names that app as its holder."""
    if not run.holder and (holder := run_folder.holder(run.path)):
        raise Problem(f"That work is now held by {printable(holder)}.")
    if run.is_newer:
        raise Problem(stored_work.NEWER)
    try:
        folder = RunFolder.take(run.path)
    except FileNotFoundError:
        raise Problem(GONE) from None
    except OSError as error:
        if run.holder:
            raise Problem(f"Cannot take that work over: {error.strerror}.") from None
        folder = None
    path = folder.path if folder else run.path
    try:
        return Taken(stored_work.restore(path, stored_work.load(path)), folder)
    except BaseException as error:
        if folder:
            folder.release()
        if not isinstance(error, DAMAGE):
            raise
    if not path.exists():
        raise Problem(GONE)
    with suppress(OSError):
        (path / WORK).rename(path / SET_ASIDE)
    raise Problem(f"The work kept in {printable(str(path))} is damaged, and has been set aside.")


def put_back(taken: Taken, workspace: Workspace, journal: Journal) -> str:
    """Returns what to tell the user."""
    work = taken.work
    workspace.open(work.dataset, work.settings)
    workspace.own_line, workspace.speed = work.own_line, work.speed
    workspace.history.shelve(work.asides)
    journal.carry_on(workspace, taken.folder)
    earlier = f" u goes back to {counted(len(work.asides), 'earlier set')} of unsaved points." if work.asides else ""
    return _sentence(work) + earlier


def _sentence(work: KeptWork) -> str:
    origin = work.dataset.origin
    if work.problem:
        return f"Resumed, but without the points, which had no edits. {work.problem}"
    if origin and origin.stamp and isinstance(origin.source, File) and origin.source.stamp() != origin.stamp:
        state = "as you had them" if work.is_copy else "as it has them now"
        return f"Resumed. {origin.source.name} has changed since: these are the points {state}."
    return "Resumed where you left off."
