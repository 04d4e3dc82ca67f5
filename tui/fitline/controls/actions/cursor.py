"""Move about: the cursor, the zoom, the view, and what the arrows and Enter mean in each mode."""

from fitline.controls.actions import lessons, opening, own_line, points
from fitline.controls.desk import Desk
from fitline.drawing.axis import Point
from fitline.drawing.camera import stepped
from fitline.drawing.views.points import PointsView
from fitline.errors import Problem

FAR = 5  # cells, for Shift


def move(desk: Desk, across: int, up: int) -> None:
    stage = desk.stage
    if desk.mode == "steer":
        own_line.steer(desk, across, up)
    elif stage.has_chart:
        (x, y), viewport = stage.cursor, stage.viewport
        up *= not stage.view.has_track
        move_to(desk, (stepped(viewport.x, x, across), stepped(viewport.y, y, up)))


def move_to(desk: Desk, place: Point) -> None:
    if desk.mode == "grab":
        points.drag_to(desk, place)
    else:
        desk.stage.put_cursor(place)


def enter(desk: Desk) -> None:
    stage, workspace, mode = desk.stage, desk.workspace, desk.mode
    if mode == "region":
        points.exclude(desk)
    elif mode == "steer" and workspace.own_line:
        workspace.start_from(workspace.own_line)
        desk.say("Descent starts from your line.")
    elif mode is None and stage.has_chart:
        if isinstance(stage.view, PointsView):
            points.place(desk)
        elif line := stage.view.line_at(stage.scene, stage.cursor):
            stage.camera.hold(stage.window)
            workspace.start_from(line)
            stage.camera.cursor = None if stage.view.has_track else stage.camera.cursor
    desk.end_mode()


def escape(desk: Desk) -> None:
    """Back out of one thing at a time."""
    if desk.mode:
        if desk.dragged:
            desk.workspace.history.undo()
            desk.say("The point is back where it was.")
        desk.end_mode()
    elif desk.opening:
        opening.cancel(desk)
    elif desk.workspace.own_line:
        desk.workspace.own_line = None
    elif desk.workspace.race:
        desk.workspace.set_race(None)
    else:
        lessons.close(desk)


def zoom(desk: Desk, factor: float) -> None:
    stage = desk.stage
    if stage.has_chart:
        cursor, camera, viewport = stage.cursor, stage.camera, stage.viewport
        camera.zoom(factor, cursor if viewport.shows(cursor) else (cursor[0], viewport.y.first), stage.window)
        stage.put_cursor(cursor)


def fit_view(desk: Desk) -> None:
    """With some points excluded, it goes to and fro between the fitted points and all of them."""
    stage = desk.stage
    if not stage.has_chart:
        return
    view, camera, before = stage.view, stage.camera, stage.window
    camera.window, camera.steered = None, False
    if isinstance(view, PointsView) and (fitted := view.around_fitted(stage.scene)) not in (before, stage.window):
        camera.window = fitted


def show_view(desk: Desk, name: str) -> None:
    desk.stage.view_name = name


def jump(desk: Desk, direction: int) -> None:
    stage = desk.stage
    stage.points_view()
    held, index = desk.workspace.dataset.points, stage.index_at_cursor()
    x = stage.cursor[0] if index is None else held.at(index)[0]
    found = held.neighbour(x, (-1 if direction > 0 else held.size) if index is None else index, direction)
    if found is None:
        raise Problem("There are no points to jump to.")
    stage.go_to(found)
