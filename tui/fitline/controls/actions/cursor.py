"""Move about: the cursor, the zoom, the view, and what the arrows and Enter mean in each mode."""

from fitline.controls.actions import lessons, opening, own_line, points
from fitline.controls.session import Session
from fitline.drawing.axis import Point
from fitline.drawing.camera import stepped
from fitline.drawing.views.points import PointsView
from fitline.errors import Problem

FAR = 5  # cells, for Shift


def move(session: Session, across: int, up: int) -> None:
    view_state = session.view_state
    if session.mode == "steer":
        own_line.steer(session, across, up)
    elif view_state.has_chart:
        (x, y), viewport = view_state.cursor, view_state.viewport
        up *= not view_state.view.has_track
        move_to(session, (stepped(viewport.x, x, across), stepped(viewport.y, y, up)))


def move_to(session: Session, place: Point) -> None:
    if session.mode == "grab":
        points.drag_to(session, place)
    else:
        session.view_state.put_cursor(place)


def enter(session: Session) -> None:
    view_state, workspace, mode = session.view_state, session.workspace, session.mode
    if mode == "region":
        points.exclude(session)
    elif mode == "steer" and workspace.own_line:
        workspace.start_from(workspace.own_line)
        session.say("Descent starts from your line.")
    elif mode is None and view_state.has_chart:
        if isinstance(view_state.view, PointsView):
            points.place(session)
        elif line := view_state.view.line_at(view_state.inputs, view_state.cursor):
            view_state.camera.hold(view_state.window)
            workspace.start_from(line)
            view_state.camera.cursor = None if view_state.view.has_track else view_state.camera.cursor
    session.end_mode()


def escape(session: Session) -> None:
    """Back out of one thing at a time."""
    if session.mode:
        if session.dragged:
            session.workspace.history.undo()
            session.say("The point is back where it was.")
        session.end_mode()
    elif session.opening:
        opening.cancel(session)
    elif session.workspace.own_line:
        session.workspace.own_line = None
    elif session.workspace.race:
        session.workspace.set_race(None)
    else:
        lessons.close(session)


def zoom(session: Session, factor: float) -> None:
    view_state = session.view_state
    if view_state.has_chart:
        cursor, camera, viewport = view_state.cursor, view_state.camera, view_state.viewport
        camera.zoom(factor, cursor if viewport.shows(cursor) else (cursor[0], viewport.y.first), view_state.window)
        view_state.put_cursor(cursor)


def fit_view(session: Session) -> None:
    """With some points excluded, it goes to and fro between the fitted points and all of them."""
    view_state = session.view_state
    if not view_state.has_chart:
        return
    view, camera, before = view_state.view, view_state.camera, view_state.window
    camera.window, camera.steered = None, False
    if isinstance(view, PointsView) and (fitted := view.around_fitted(view_state.inputs)) not in (
        before,
        view_state.window,
    ):
        camera.window = fitted


def show_view(session: Session, name: str) -> None:
    session.view_state.view_name = name


def jump(session: Session, direction: int) -> None:
    view_state = session.view_state
    view_state.points_view()
    held, index = session.workspace.dataset.points, view_state.index_at_cursor()
    x = view_state.cursor[0] if index is None else held.at(index)[0]
    found = held.neighbour(x, (-1 if direction > 0 else held.size) if index is None else index, direction)
    if found is None:
        raise Problem("There are no points to jump to.")
    view_state.go_to(found)
