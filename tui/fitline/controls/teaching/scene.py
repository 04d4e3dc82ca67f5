"""The session as a lesson sees it: some points, and aspects by the names that a lesson file uses."""

from collections import Counter
from dataclasses import replace
from typing import Any, NoReturn

import numpy as np

from fitline.controls.action import keep_steering
from fitline.controls.session import Session
from fitline.errors import Problem
from fitline.files.options import ReadOptions
from fitline.files.sources.pipe import Gone
from fitline.files.sources.samples import sample_source
from fitline.files.table import Pairs, TableInfo
from fitline.maths.curve import Floats
from fitline.workspace import from_table
from fitline.workspace.dataset import Dataset, Provenance
from fitline.workspace.lessons.lesson import Aspects, Lesson, Pair
from fitline.workspace.lessons.values import SETTINGS

_OF_MODEL = ("degree", "through_origin", "robust")
_OF_DESCENT = tuple(name for name in SETTINGS if name not in _OF_MODEL)
_OF_WORKSPACE = {"line": "own_line", "guess": "guessing", "paused": "paused", "speed": "speed"}


class _Listed(Gone):
    """The points that a lesson file lists."""

    def chunks(self) -> NoReturn:
        raise Problem("A lesson's own points have no other columns to read.")


def aspects(session: Session) -> dict[str, Any]:
    workspace, switches = session.workspace, session.view_state.switches
    return {
        **{name: getattr(workspace.settings, name) for name in _OF_DESCENT},
        **{name: getattr(workspace.settings.model, name) for name in _OF_MODEL},
        **{name: getattr(workspace, attribute) for name, attribute in _OF_WORKSPACE.items()},
        "race": workspace.race,
        "view": session.view_state.view_id,
        "residuals": "squares" if switches.squares else "sticks" if switches.sticks else "none",
    }


def arrange(session: Session, wanted: Aspects) -> None:
    """Change only what differs, so that descent carries on where it can."""
    workspace, view_state, now = session.workspace, session.view_state, aspects(session)
    changes = {name: value for name, value in wanted.items() if name in now and now[name] != value}
    settings = {name: changes[name] for name in _OF_DESCENT if name in changes}
    if of_model := {name: changes[name] for name in _OF_MODEL if name in changes}:
        settings["model"] = replace(workspace.settings.model, **of_model)
    if settings:
        workspace.configure(**settings)
    if "race" in changes:
        workspace.set_race(changes["race"])
    if wanted.get("restart"):
        workspace.restart()
        workspace.paused = True
    for name in _OF_WORKSPACE.keys() & wanted.keys():
        setattr(workspace, _OF_WORKSPACE[name], wanted[name])
    if residuals := changes.get("residuals"):
        view_state.switches = view_state.switches._replace(sticks=residuals == "sticks", squares=residuals == "squares")
    view_state.view_id = "fit" if workspace.guessing else wanted.get("view", view_state.view_id)
    if "cursor" in wanted and view_state.has_chart:
        view_state.put_cursor(wanted["cursor"])
    session.modes.end()
    keep_steering(session)


def fitted_points(session: Session) -> Counter[Pair]:
    analysis = session.workspace.analysis
    return _tally(analysis.x, analysis.y)


def excluded_points(session: Session) -> Counter[Pair]:
    points, excluded = session.workspace.dataset.points, session.workspace.analysis.excluded
    return _tally(points.x[excluded], points.y[excluded])


def _tally(x: Floats, y: Floats) -> Counter[Pair]:
    return Counter(zip(x.tolist(), y.tolist(), strict=True))


def first_dataset(lesson: Lesson) -> tuple[Dataset, Provenance]:
    if lesson.sample is None:
        origin = Provenance(_Listed("lesson"), ReadOptions())
        return dataset_of(lesson, origin, list(lesson.points), list(lesson.excluded)), origin
    origin = from_table.provenance(sample_source(lesson.sample), ReadOptions())
    return _framed(lesson, from_table.read_whole(origin)), origin


def dataset_of(lesson: Lesson, origin: Provenance, fitted: list[Pair], excluded: list[Pair]) -> Dataset:
    x, y = np.array(fitted + excluded, float).reshape(-1, 2).T.copy()
    info = TableInfo(*lesson.names)
    if lesson.sample:
        about = from_table.read_whole(origin).description
        info = TableInfo(about.x.name, about.y.name, about.x.time)
    return _framed(lesson, Dataset.of(Pairs(info, x, y, np.arange(len(x)) >= len(fitted)), origin))


def _framed(lesson: Lesson, dataset: Dataset) -> Dataset:
    if lesson.plot:
        dataset.home, dataset.on_grid = lesson.plot, True
    return dataset
