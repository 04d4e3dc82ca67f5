"""Save the points."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from fitline.controls.action import Action, Group
from fitline.controls.actions import loading
from fitline.controls.actions.destination import ask_path, origin_at, suggested_name
from fitline.controls.session import Session
from fitline.errors import Problem
from fitline.maths.curve import Floats
from fitline.maths.model import Confidence
from fitline.text import counted, exact
from fitline.timebase import TimeBase, unit_for
from fitline.workspace.hand_edits import placed_aside
from fitline.workspace.settings import Settings
lazy from fitline.workspace.saved_points import save_points


def save(session: Session, then: Callable[[], object] | None = None) -> None:
    """`then` is called once the file is written."""
    dataset = session.workspace.dataset
    was_live = loading.is_live(session)
    if not dataset.count:
        raise Problem("There are no points to save.")

    def write(path: Path) -> None:
        arrays, version, aside = dataset.points.snapshot(), dataset.version, placed_aside(dataset)
        series, groups, count = dataset.series, dataset.groups, dataset.count
        flags = _flags_for(session.workspace.settings, dataset.description.x.time, arrays["x"])
        ended = "It is no longer followed." * (was_live and not loading.is_live(session))

        def saved(_: None) -> None:
            session.conversation.saved_as = str(path)
            dataset.saved_version = None if aside else version
            lacks = f"It lacks {counted(aside, 'point')} of yours that this model sets aside: M changes it."
            session.say(f"Saved {counted(count, 'point')} to {path}.", lacks if aside else "", flags, ended)

        session.say(f"Saving {path}...")
        session.jobs.afterwards = then
        session.jobs.start(partial(save_points, path, arrays, series, groups), saved)

    last = session.conversation.saved_as
    suggestion = last if last and not origin_at(session, Path(last)) else suggested_name(session, "points.csv")
    ask_path(session, "Save the points", suggestion, write, is_csv=True)


def _flags_for(settings: Settings, time: TimeBase | None, x: Floats) -> str:
    """A file holds points, and not what is fitted to them."""
    model, confidence = settings.model, settings.confidence
    flags = [f"--degree {model.degree}"] * (not model.is_straight)
    flags += ["--through-origin"] * model.through_origin + ["--robust"] * model.robust
    flags += [f"--level {exact(confidence.level)}"] * (confidence.level != Confidence.level)
    flags += ["--errors textbook"] * confidence.textbook
    if time and time.unit != unit_for(float(np.ptp(x)) * time.unit_length):
        flags.append(f"--per {time.unit}")
    return f"For this fit, open it with {' '.join(flags)}." if flags else ""


ACTIONS = [
    Action("save", ("s",), "Save the points", Group.FILES, save),
]
