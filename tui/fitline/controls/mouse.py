"""A click places a point, a drag moves one, and the wheel zooms."""

from fitline.controls.action import perform
from fitline.controls.actions import editing, enter_escape, views
from fitline.controls.keys import BY_ID
from fitline.controls.session import Session
from fitline.drawing.axis import Point
from fitline.drawing.chart import TOP
from fitline.drawing.screen_layout import BODY
from fitline.drawing.surround import tab_at
from fitline.drawing.views.catalogue import VIEWS


def _place_at(session: Session, column: int, row: int) -> Point | None:
    view_state = session.view_state
    if not view_state.has_chart:
        return None
    chart, layout = view_state.chart, view_state.layout
    if row >= layout.lesson_top:
        return None
    row, column, (rows, columns) = row - BODY - TOP, column - layout.chart.left - chart.left, chart.viewport.shape
    return chart.viewport.point(row, column) if 0 <= row < rows and 0 <= column < columns else None


def _view_at(session: Session, column: int, row: int) -> str | None:
    """A click on a tab, or on the second view of a wide screen, goes to that view."""
    layout, view_id = session.view_state.layout, session.view_state.view_id
    if row == 0:
        return tab_at(layout.width, column)
    beside = layout.beside
    is_beside = beside and 0 <= column - beside.left < beside.width and row < BODY + layout.body_height
    return VIEWS[view_id].beside if is_beside and session.workspace.runs else None


def press(session: Session, column: int, row: int) -> None:
    session.conversation.follows_a_dialog = False  # a click is no stray Enter
    session.say("")
    session.modes.end()
    view_state = session.view_state
    if view_id := _view_at(session, column, row):
        perform(session, BY_ID[f"view-{view_id}"])
    elif place := _place_at(session, column, row):
        view_state.put_cursor(place)
        if view_state.index_at_cursor() is None:
            enter_escape.enter(session)
        if view_state.index_at_cursor() is not None:
            editing.grab(session)


def drag(session: Session, column: int, row: int) -> None:
    place = _place_at(session, column, row)
    if place and session.modes.current == "grab":
        viewport = session.view_state.viewport
        if viewport.cell(session.view_state.cursor) != viewport.cell(place):
            editing.drag_to(session, place)


def release(session: Session, column: int, row: int) -> None:
    session.modes.end()


def wheel(session: Session, column: int, row: int, factor: float) -> None:
    if not session.modes.current and (place := _place_at(session, column, row)):
        session.view_state.put_cursor(place)
        views.zoom(session, factor)
