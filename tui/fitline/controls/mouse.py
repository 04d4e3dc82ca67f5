"""A click places a point, a drag moves one, and the wheel zooms."""

from fitline.controls.actions import cursor, points
from fitline.controls.desk import Desk
from fitline.drawing.axis import Point
from fitline.drawing.chart import TOP
from fitline.drawing.screen import BODY, tab_at


def _place_at(desk: Desk, column: int, row: int) -> Point | None:
    stage = desk.stage
    if not stage.has_chart:
        return None
    chart = stage.chart
    row, column, (rows, columns) = row - BODY - TOP, column - chart.left, chart.viewport.shape
    return chart.viewport.point(row, column) if 0 <= row < rows and 0 <= column < columns else None


def press(desk: Desk, column: int, row: int) -> None:
    desk.say("")
    desk.end_mode()
    stage = desk.stage
    if row == 0:
        stage.view_name = tab_at(stage.layout.width, column) or stage.view_name
    elif place := _place_at(desk, column, row):
        stage.put_cursor(place)
        if stage.index_at_cursor() is None:
            cursor.enter(desk)
        if stage.index_at_cursor() is not None:
            points.grab(desk)


def drag(desk: Desk, column: int, row: int) -> None:
    place = _place_at(desk, column, row)
    if desk.mode == "grab" and place and desk.stage.viewport.cell(desk.stage.cursor) != desk.stage.viewport.cell(place):
        cursor.move_to(desk, place)


def release(desk: Desk, column: int, row: int) -> None:
    desk.end_mode()


def wheel(desk: Desk, column: int, row: int, factor: float) -> None:
    if not desk.mode and (place := _place_at(desk, column, row)):
        desk.stage.put_cursor(place)
        cursor.zoom(desk, factor)
