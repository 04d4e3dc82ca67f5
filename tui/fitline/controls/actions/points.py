"""Edit the points."""

from collections.abc import Callable

import numpy as np

from fitline.controls.desk import Desk
from fitline.controls.questions import Prompt
from fitline.drawing.axis import Point, Window
from fitline.drawing.views.points import PointsView
from fitline.errors import Problem
from fitline.files.options import MAX_VALUE
from fitline.files.typed import typed_number, typed_pair, typed_x
from fitline.text import counted
from fitline.workspace.points import Indexes


def read_x(desk: Desk, text: str) -> float:
    dataset = desk.workspace.dataset
    return typed_x(text, dataset.heading.time, dataset.origin.options if dataset.origin else None)


def place(desk: Desk) -> None:
    stage = desk.stage
    _add(desk, stage.points_view().to_data(stage.scene, stage.viewport, stage.cursor))


def _checked(desk: Desk, point: Point) -> Point:
    time = desk.workspace.dataset.heading.time
    if not max(map(abs, point)) <= MAX_VALUE:
        raise Problem(f"A point must lie within {MAX_VALUE} of zero.")
    if time and not time.holds(point[0]):
        raise Problem("A date must lie in the years 1 to 9999.")
    return (time.x(time.instant(point[0])), point[1]) if time else point  # saved times are whole microseconds


def _add(desk: Desk, point: Point) -> None:
    desk.stage.keep_still()
    desk.stage.go_to(desk.workspace.history.add(*_checked(desk, point)))


def type_point(desk: Desk) -> None:
    time = desk.workspace.dataset.heading.time
    example = f"{time.label(0) if time else 2.5}, 7"

    def submit(text: str) -> None:
        x, y = typed_pair(text, example)
        point, stage = _checked(desk, (read_x(desk, x), typed_number(y))), desk.stage
        if stage.points_view().baseline(stage.scene) is None and not stage.viewport.shows(point):
            stage.camera.window = Window(stage.window.x.holding(point[0]), stage.window.y.holding(point[1]))
        _add(desk, point)

    desk.ask(Prompt("Add a point", f"Type x and y, such as {example}", submit))


def _view_of_points(desk: Desk) -> PointsView:
    view = desk.stage.view
    if not (isinstance(view, PointsView) and desk.stage.has_chart):
        raise Problem("Points are edited in the Fit and Residuals views: press 1 or 2.")
    return view


def _at_cursor(desk: Desk) -> int:
    _view_of_points(desk)
    if (index := desk.stage.index_at_cursor()) is None:
        raise Problem("There is no point under the cursor. n jumps to the next one.")
    return index


def _targets(desk: Desk, whole_cell: bool) -> Indexes:
    """The points in the marked region, or else under the cursor."""
    stage, view = desk.stage, _view_of_points(desk)
    corner, viewport = stage.corner, stage.viewport
    desk.end_mode()
    if corner is None:
        index = _at_cursor(desk)
        if not whole_cell or stage.chosen_index() is not None:
            return np.array([index])
    scatter = view.scatter(stage.scene, viewport)
    found = scatter.within(corner or stage.cursor, stage.cursor)
    if not len(found):
        raise Problem("There are no points in that region.")
    return found


def delete(desk: Desk) -> None:
    indexes = _targets(desk, whole_cell=False)
    desk.stage.keep_still()
    desk.workspace.history.delete(indexes)
    desk.say(f"Deleted {counted(len(indexes), 'point')}. u undoes it.")


def exclude(desk: Desk) -> None:
    stage, indexes = desk.stage, _targets(desk, whole_cell=True)
    stage.keep_still()
    excluded = desk.workspace.history.toggle_excluded(indexes)
    if len(indexes) == 1:
        stage.go_to(int(indexes[0]))
    points = counted(len(indexes), "point")
    desk.say(f"Excluded {points}. u undoes it, and f fits the view to the rest." if excluded else f"Restored {points}.")


def mark_region(desk: Desk) -> None:
    _view_of_points(desk)
    if desk.mode == "region":
        desk.end_mode()
    else:
        desk.end_mode()
        desk.mode, desk.stage.corner = "region", desk.stage.cursor


def grab(desk: Desk) -> None:
    was_grabbing = desk.mode == "grab"
    desk.end_mode()
    if not was_grabbing:
        desk.stage.go_to(_at_cursor(desk))
        desk.mode = "grab"


def drag_to(desk: Desk, place: Point) -> None:
    stage, points = desk.stage, desk.workspace.dataset.points
    index = -1 if stage.chosen is None else stage.chosen - points.dropped
    if index < 0:  # a live feed has pushed it out of the window
        desk.end_mode()
        return
    point = _checked(desk, stage.points_view().to_data(stage.scene, stage.viewport, place))
    stage.keep_still()
    desk.workspace.history.move(index, point, continuing=desk.dragged)
    desk.dragged = True
    stage.go_to(index)


def clear(desk: Desk) -> None:
    dataset = desk.workspace.dataset
    if not dataset.count:
        raise Problem("There are no points to clear.")
    desk.stage.points_view()
    desk.stage.keep_still()
    desk.workspace.history.replace_dataset(dataset.emptied(), "clearing the points")
    desk.say(f"Cleared {counted(dataset.count, 'point')}. u brings them back.")


def undo(desk: Desk) -> None:
    _step(desk, desk.workspace.history.undo, "undo", "Undid")


def redo(desk: Desk) -> None:
    _step(desk, desk.workspace.history.redo, "redo", "Redid")


def _step(desk: Desk, step: Callable[[], str | None], verb: str, done: str) -> None:
    label = step()
    desk.say(f"{done} {label}." if label else f"There is nothing to {verb}.")
