"""Change how the points are made from their source, or what is fitted to them, as one step that can be undone."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from fitline.controls.actions import loading
from fitline.controls.revision import Revision
from fitline.controls.session import Session
from fitline.errors import Problem
from fitline.files.options import ReadOptions
from fitline.files.sources.followed import FollowedFile
from fitline.maths.curve import Curve
from fitline.selection.binding import plan
from fitline.text import counted
from fitline.workspace.analysis import Analysis
from fitline.workspace.dataset import Dataset, Provenance, Recipes
from fitline.workspace.from_table import dataset_of, is_plain, provenance, serves
from fitline.workspace.hand_edits import HandEdits, placed_aside
from fitline.workspace.own_points import can_be_read_again, has_no_source, reselected, rows_not_kept

AT_ONCE = 100_000  # rows that are selected without a thread


def revise(
    session: Session,
    revision: Revision,
    otherwise: Callable[[Problem], object] | None = None,
    then: Callable[[], object] = lambda: None,
) -> None:
    """It may end later, if the source must be read again. If it fails, nothing has changed."""
    refuse = otherwise or (lambda problem: session.say(str(problem)))

    def finish(new: Dataset, outcome: Counter[str] | None = None) -> None:
        try:
            _commit(session, revision, new, outcome)
        except Problem as problem:
            refuse(problem)
        else:
            then()

    old = session.workspace.dataset
    recipes = revision.recipes or old.recipes
    try:
        if recipes == old.recipes and not (old.origin and revision.options not in (None, old.origin.options)):
            return finish(old)
        if has_no_source(old):
            return finish(*reselected(old, recipes))
        origin, table = _new_origin(old, recipes, revision.options), old.table
        if revision.options is not None or table is None or not serves(table, recipes):
            if not can_be_read_again(old):
                raise Problem(f"{old.name} has been written over, so it cannot be read again. o opens it as it is now.")
            loading.begin(session, origin, finish, refuse)
            return loading.wait_if_small(session)
        assert old.origin
        origin = replace(origin, stamp=old.origin.stamp)
        if len(table) <= AT_ONCE:
            return finish(dataset_of(table, origin))
        loading.begin(session, origin, finish, refuse, lambda _: [table])
    except Problem as problem:
        refuse(problem)


def _new_origin(old: Dataset, recipes: Recipes, options: ReadOptions | None) -> Provenance:
    """The options for dates go when x stops being one, since the reader refuses what cannot apply."""
    assert old.origin
    if options is None:
        options, header = old.origin.options, old.header
        if recipes[0].x != old.recipes[0].x and is_plain(header, plan(*recipes)(header).x):
            options = replace(options, date_format=None, per=None)
    return provenance(old.origin.source, options, recipes, old.origin.window)


def _commit(session: Session, revision: Revision, new: Dataset, outcome: Counter[str] | None) -> None:
    workspace, old = session.workspace, session.workspace.dataset
    if (old.origin and old.origin.source) is not (new.origin and new.origin.source):
        raise Problem(f"Other points are on show now, so {new.name} was left as it was.")
    carries_on = True
    if new is not old and outcome is None:
        new.activate_as_in(old)
        new.is_detached = old.is_detached
        edits = HandEdits(old)
        outcome = edits.apply(new, rows_may_differ=_may_differ(old, new))
        carries_on = edits.is_complete and not outcome["lost"]
    _refuse_too_high_a_degree(session, revision, new)
    before = {name: getattr(workspace.settings, name) for name in revision.settings}
    undo, redo = (partial(_configure, session, settings) for settings in (before, revision.settings))
    remarks = [revision.remark]
    if new is not old:
        if carries_on:
            new.version, new.saved_version = old.version, old.saved_version
        elif outcome:
            new.version = old.version
        workspace.history.replace_dataset(new, revision.label, carries_on, revision.by_hand)
        workspace.history.attach(undo, redo)
        remarks += _remarks(old, new, outcome or Counter(), carries_on)
        if (old.description.x.name, old.description.y.name) != (new.description.x.name, new.description.y.name):
            _forget_lines(session)
        session.view_state.follow_data(even_if_steered=True)
    elif before != revision.settings:
        workspace.history.record(revision.label, undo, redo)
    session.modes.end()
    session.say(*remarks)


def _configure(session: Session, settings: Mapping[str, Any]) -> None:
    if any(getattr(session.workspace.settings, name) != value for name, value in settings.items()):
        session.workspace.configure(**settings)


def _forget_lines(session: Session) -> None:
    """A start or a line that was set on other axes means nothing on these."""
    workspace = session.workspace
    workspace.own_line = None
    if isinstance(workspace.settings.start, Curve):
        workspace.configure(start=None)


def _may_differ(old: Dataset, new: Dataset) -> bool:
    """Whether a line of the source may no longer be the row that it was."""
    assert old.origin and new.origin
    return _has_changed(old.origin, new.origin) or old.origin.options.sheet != new.origin.options.sheet


def _has_changed(before: Provenance, now: Provenance) -> bool:
    return before.stamp != now.stamp and not isinstance(now.source, FollowedFile)


def _refuse_too_high_a_degree(session: Session, revision: Revision, new: Dataset) -> None:
    """Unless more points are on their way, by hand or from a feed."""
    settings = session.workspace.settings
    model = revision.settings.get("model", settings.model)
    if model.degree > settings.model.degree and 0 < new.count < 1000 and new.origin and not loading.is_live(session):
        Analysis(new, replace(model, robust=False), settings.confidence).work_out().require_result()


def _remarks(old: Dataset, new: Dataset, outcome: Counter[str], carries_on: bool) -> list[str]:
    remarks = [note for note in new.description.notes if note not in old.description.notes]
    if new.description.lines.summary() != old.description.lines.summary():
        remarks.append(skipped_remark(new))
    if old.origin and new.origin and _has_changed(old.origin, new.origin):
        remarks.append(f"{new.name} has changed, and these are its rows now.")
    if has_no_source(old) and (gone := rows_not_kept(old)):
        remarks.append(f"This lacks {counted(gone, 'row')} that an earlier model left out, since the source has gone.")
    if not carries_on:
        remarks.append("Some of your edits could not be kept: u brings them back.")
    elif aside := placed_aside(new):
        remarks.append(f"Set aside {counted(aside, 'point')} of yours that this model has no place for.")
    elif outcome["kept"]:
        remarks.append(f"Kept your edits to {counted(outcome['kept'], 'point')}.")
    if new.groups != old.groups:
        remarks.append(groups_remark(new))
    return remarks


def skipped_remark(dataset: Dataset) -> str:
    summary = dataset.description.lines.summary()
    return f"{summary} Press I to list the lines." if summary else ""


def groups_remark(dataset: Dataset) -> str:
    count = len(dataset.groups)
    return f"{counted(count, 'group')}: G goes to the next, T lists their fits." if count > 1 else ""
