"""Edit the points."""

from collections.abc import Callable

import numpy as np

from fitline.controls.action import Action, Group
from fitline.controls.actions import loading
from fitline.controls.questions import Prompt
from fitline.controls.session import Session
from fitline.drawing.axis import Point, Window
from fitline.drawing.views.points_view import PointsView
from fitline.errors import Problem
from fitline.files.options import MAX_VALUE
from fitline.files.typed import typed_number, typed_pair, typed_x
from fitline.maths.curve import Floats
from fitline.selection.description import Description
from fitline.text import counted, exact, short
from fitline.workspace.points import Indexes


def read_x(session: Session, text: str) -> float:
    """As it was measured."""
    dataset, box = session.workspace.dataset, session.workspace.analysis.box
    options = dataset.origin.options if dataset.origin else None
    return typed_x(text, dataset.description.x.time, options, box.right if box else 0.0)


def place(session: Session) -> None:
    if session.conversation.follows_a_dialog and not session.workspace.dataset.on_grid:
        raise Problem("Press Enter again to place a point of your own among these.")
    _add(session, _point_at(session, session.view_state.cursor))


def on_axes(about: Description, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Measured values, as points of the fit."""
    across, up = about.x.from_measured(x), about.y.from_measured(y)
    for quantity, measured, values in ((about.x, x, across), (about.y, y, up)):
        if len(outside := measured[~np.isfinite(values)]):
            raise Problem(f"{quantity.name} has no value at {exact(outside[0])}.")
    return _usable(about, across, up)


def _usable(about: Description, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    if not max(np.abs(x).max(), np.abs(y).max()) <= MAX_VALUE:
        raise Problem(f"A point must lie within {MAX_VALUE} of zero.")
    if time := about.x.time:
        if not (time.holds(float(x.min())) and time.holds(float(x.max()))):
            raise Problem("A date must lie in the years 1 to 9999.")
        x = np.rint(x * time.unit_length) / time.unit_length  # saved times are whole microseconds
    if about.weighting is not None:
        weights = about.weight_at(x, y)
        if not np.all((weights >= 1 / MAX_VALUE) & (weights <= MAX_VALUE)):
            raise Problem(f"{about.recipe.sigma or about.recipe.weight} gives no weight to a point there.")
    return x, y


def _point_at(session: Session, place: Point) -> Point:
    """A place on the plot must stand for a measurement."""
    about, view_state = session.workspace.dataset.description, session.view_state
    point = view_state.points_view().to_data(view_state.inputs, view_state.viewport, place)
    x, y = np.array(point[:1], float), np.array(point[1:], float)
    for quantity, values in ((about.x, x), (about.y, y)):
        if quantity.column is not None and np.isnan(quantity.to_measured(values)[0]):
            raise Problem(f"No one {quantity.column} gives {quantity.name} = {short(values[0])}. a types a point.")
    x, y = _usable(about, x, y)
    return float(x[0]), float(y[0])


def _add(session: Session, point: Point, measured: Point | None = None) -> None:
    workspace = session.workspace
    session.view_state.keep_still()
    index = workspace.history.add(*point)
    if measured:
        workspace.dataset.note_measured(index, *measured)
    session.view_state.go_to(index)
    if not (dataset := workspace.dataset).on_grid:
        guessed = dataset.points.weights is not None and dataset.description.weighting is None
        session.say(f"Added a point of your own{', with the median weight' * guessed}. u undoes it.")


def type_point(session: Session) -> None:
    about = session.workspace.dataset.description
    example = f"{about.x.time.label(0) if about.x.time else 2.5}, 7"

    def submit(text: str) -> None:
        view_state, (x_text, y_text) = session.view_state, typed_pair(text, example)
        measured = read_x(session, x_text), typed_number(y_text)
        x, y = on_axes(session.workspace.dataset.description, np.array(measured[:1]), np.array(measured[1:]))
        point = float(x[0]), float(y[0])
        if view_state.points_view().baseline(view_state.inputs) is None and not view_state.viewport.shows(point):
            view_state.camera.window = Window(
                view_state.window.x.holding(point[0]), view_state.window.y.holding(point[1])
            )
        _add(session, point, measured)

    names = f"{about.x.measured_name} and {about.y.measured_name}" if about.x.column or about.y.column else "x and y"
    session.ask(Prompt("Add a point", f"Type {names}, such as {example}", submit))


def _view_of_points(session: Session) -> PointsView:
    view = session.view_state.view
    if not (isinstance(view, PointsView) and session.view_state.has_chart):
        raise Problem("Points are edited in the Fit and Residuals views: press 1 or 2.")
    return view


def _at_cursor(session: Session) -> int:
    _view_of_points(session)
    if (index := session.view_state.index_at_cursor()) is None:
        raise Problem("There is no point under the cursor. n jumps to the next one.")
    return index


def _targets(session: Session, whole_cell: bool) -> Indexes:
    """The points in the marked region, or else under the cursor."""
    view_state, view = session.view_state, _view_of_points(session)
    corner, viewport = session.modes.corner, view_state.viewport
    session.modes.end()
    if corner is None:
        index = _at_cursor(session)
        if not whole_cell or view_state.chosen_index() is not None:
            return np.array([index])
    scatter = view.scatter(view_state.inputs, viewport)
    found = scatter.within(corner or view_state.cursor, view_state.cursor)
    if not len(found):
        raise Problem("There are no points in that region.")
    return found


def delete(session: Session) -> None:
    indexes = _targets(session, whole_cell=False)
    session.view_state.keep_still()
    session.workspace.history.delete(indexes)
    session.say(f"Deleted {counted(len(indexes), 'point')}. u undoes it.")


def exclude(session: Session) -> None:
    view_state, indexes = session.view_state, _targets(session, whole_cell=True)
    view_state.keep_still()
    excluded = session.workspace.history.toggle_excluded(indexes)
    if len(indexes) == 1:
        view_state.go_to(int(indexes[0]))
    points = counted(len(indexes), "point")
    session.say(
        f"Excluded {points}. u undoes it, and f fits the view to the rest." if excluded else f"Restored {points}."
    )


def mark_region(session: Session) -> None:
    _view_of_points(session)
    was_marking = session.modes.current == "region"
    session.modes.end()
    if not was_marking:
        session.modes.current, session.modes.corner = "region", session.view_state.cursor


def grab(session: Session) -> None:
    was_grabbing = session.modes.current == "grab"
    session.modes.end()
    if not was_grabbing:
        session.view_state.go_to(_at_cursor(session))
        session.modes.current = "grab"


def drag_to(session: Session, place: Point) -> None:
    view_state, points = session.view_state, session.workspace.dataset.points
    index = -1 if view_state.chosen is None else view_state.chosen - points.dropped
    if index < 0:  # a live feed has pushed it out of the window
        session.modes.end()
        return
    point = _point_at(session, place)
    view_state.keep_still()
    session.workspace.history.move(index, point, continuing=session.modes.dragged)
    session.modes.dragged = True
    view_state.go_to(index)


def clear(session: Session) -> None:
    dataset = session.workspace.dataset
    if not dataset.count:
        raise Problem("There are no points to clear.")
    session.view_state.points_view()
    session.view_state.keep_still()
    session.workspace.history.replace_dataset(dataset.emptied(), "clearing the points", is_edit=True)
    session.say(f"Cleared {counted(dataset.count, 'point')}. u brings them back.")


def undo(session: Session) -> None:
    _step(session, session.workspace.history.undo, "undo", "Undid")


def redo(session: Session) -> None:
    _step(session, session.workspace.history.redo, "redo", "Redid")


def _step(session: Session, step: Callable[[], str | None], verb: str, done: str) -> None:
    label = step()
    loading.take_in(session)  # a live feed follows the recipe that is on show
    session.say(f"{done} {label}." if label else f"There is nothing to {verb}.")


ACTIONS = [
    Action("type-point", ("a",), "Add a point by typing it", Group.POINTS, type_point),
    Action("grab", ("g",), "Grab the point under the cursor, to move it", Group.POINTS, grab, in_mode=True),
    Action("delete", ("d", "delete"), "Delete a point", Group.POINTS, delete, in_mode=True),
    Action("exclude", ("x",), "Exclude a point from the fit, or restore it", Group.POINTS, exclude, in_mode=True),
    Action("region", ("v",), "Mark a region, to exclude or delete all in it", Group.POINTS, mark_region, in_mode=True),
    Action("clear", ("c",), "Clear all the points", Group.POINTS, clear),
    Action("undo", ("u",), "Undo", Group.POINTS, undo),
    Action("redo", ("U",), "Redo", Group.POINTS, redo),
]
