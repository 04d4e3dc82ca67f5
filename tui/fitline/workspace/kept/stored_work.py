"""The form of `work.json`, which names the files of a run's data sets and holds all the rest.

Later releases must go on reading every FORMAT. Every key is spelled out, so that renaming a field elsewhere changes
nothing on disk. A key that is added must be read with a default, since earlier work lacks it.
"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from fitline.errors import Problem
from fitline.maths.curve import Curve
from fitline.maths.descent.rules import RULES
from fitline.maths.descent.scaling import SCALINGS
from fitline.maths.descent.settings import Start
from fitline.maths.model import Confidence, Model
from fitline.workspace.dataset import Dataset
from fitline.workspace.history import Aside
from fitline.workspace.kept import format_1, point_log
from fitline.workspace.kept.stored_dataset import Stored, read_dataset, read_from_source, store_dataset
from fitline.workspace.running.pacing import SPEEDS
from fitline.workspace.settings import Settings
from fitline.workspace.workspace import Workspace

FORMAT = 2
WORK = "work.json"
NEWER = "That work was kept by a newer fitline. Upgrade to resume it."
EARLIER_EDITS = -1  # the version of a set that was edited in an earlier run


class KeptWork(NamedTuple):
    dataset: Dataset
    asides: list[Aside]
    settings: Settings
    own_line: Curve | None
    speed: int
    is_copy: bool  # False if the points on show had to be read from their source again
    problem: str = ""  # why they could not be


def describe(workspace: Workspace, files_of: Callable[[Dataset], Stored | None]) -> Stored:
    """`files_of` says where a set's points are kept, or None if they are not."""

    def entry(dataset: Dataset) -> Stored:
        return {
            "name": dataset.name,
            "count": dataset.count,
            "edited": dataset.version != 0,
            "unsaved": dataset.unsaved,
            "files": files_of(dataset),
            "dataset": store_dataset(dataset),
        }

    return {
        "format": FORMAT,
        "shown": entry(workspace.dataset),
        "asides": [
            entry(aside.dataset) | {"label": aside.label, "cleared": aside.cleared}
            for aside in workspace.history.asides()
        ],
        "settings": _store_settings(workspace.settings),
        "own_line": workspace.own_line and _store_line(workspace.own_line),
        "speed": workspace.speed,
    }


def load(folder: Path) -> Stored:
    """In the present format, whichever it was kept in."""
    work: Stored = json.loads((folder / WORK).read_bytes())
    if work["format"] > FORMAT:
        raise Problem(NEWER)
    return format_1.upgrade(work) if work["format"] == 1 else work


def restore(folder: Path, work: Stored) -> KeptWork:
    if work["speed"] not in SPEEDS:
        raise ValueError
    shown, problem = work["shown"], ""
    if shown["files"]:
        dataset = _read_copy(folder, shown)
    else:
        try:
            dataset = read_from_source(shown["dataset"])
        except Problem as reason:
            dataset, problem = Dataset(), str(reason)
    return KeptWork(
        dataset=dataset,
        asides=[Aside(_read_copy(folder, entry), entry["label"], entry["cleared"]) for entry in work["asides"]],
        settings=_read_settings(work["settings"]),
        own_line=work["own_line"] and _read_line(work["own_line"]),
        speed=work["speed"],
        is_copy=bool(shown["files"]),
        problem=problem,
    )


def _read_copy(folder: Path, entry: Stored) -> Dataset:
    read_arrays = format_1.read_arrays if format_1.FILES in entry["files"] else point_log.read_arrays
    dataset = read_dataset(entry["dataset"], read_arrays(folder, entry["files"]))
    dataset.version = EARLIER_EDITS if entry["edited"] or entry["unsaved"] else 0
    dataset.saved_version = 0 if entry["unsaved"] else dataset.version
    return dataset


def _store_settings(settings: Settings) -> Stored:
    return {
        "method": settings.method,
        "rate": settings.rate,
        "scale": settings.scale,
        "through_origin": settings.model.through_origin,
        "degree": settings.model.degree,
        "robust": settings.model.robust,
        "level": settings.confidence.level,
        "textbook": settings.confidence.textbook,
        "start": _store_line(settings.start) if isinstance(settings.start, Curve) else settings.start,
        "seed": settings.seed,
        "momentum": settings.momentum,
        "batch_size": settings.batch_size,
        "steps": settings.steps,
    }


def _read_settings(stored: Stored) -> Settings:
    if stored["method"] not in RULES or stored["scale"] not in SCALINGS:
        raise ValueError
    start: Start = _read_line(stored["start"]) if isinstance(stored["start"], dict) else stored["start"]
    return Settings(
        method=stored["method"],
        rate=stored["rate"],
        scale=stored["scale"],
        model=Model(stored.get("degree", 1), stored["through_origin"], stored.get("robust", False)),
        confidence=Confidence(stored.get("level", 0.95), stored.get("textbook", False)),
        start=start,
        seed=stored["seed"],
        momentum=stored.get("momentum", 0.9),
        batch_size=stored.get("batch_size"),
        steps=stored.get("steps"),
    )


def _store_line(line: Curve) -> Stored:
    return {"m": line.m, "y0": line.terms[0], "x0": line.x0}


def _read_line(stored: Stored) -> Curve:
    return Curve.line(m=stored["m"], y0=stored["y0"], x0=stored["x0"])
