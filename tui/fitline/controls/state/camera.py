"""Where one view is looking, and where its cursor is."""

from dataclasses import dataclass

from fitline.drawing.axis import Axis, Point, Span, Viewport, Window
from fitline.files.options import MAX_VALUE

PAN = 1 / 4  # of the view, so that a held key repaints it now and then, not at every step


@dataclass
class Camera:
    meaning: object  # what the axes stood for when it was set up
    window: Window | None = None  # None: follow the view's home
    cursor: Point | None = None  # None: rest where the view says
    steered: bool = False  # whether the user chose the window

    def hold(self, window: Window) -> None:
        self.window, self.steered = window, True

    def pan_to(self, point: Point, window: Window, viewport: Viewport) -> None:
        if not viewport.shows(point):
            self.hold(Window(_panned(window.x, viewport.x, point[0]), _panned(window.y, viewport.y, point[1])))


def stepped(axis: Axis, value: float, cells: int) -> float:
    if not cells:
        return value
    moved = axis.value(axis.cell(value) + cells)
    return moved if abs(moved) <= max(MAX_VALUE, abs(value)) else value


def _panned(span: Span, axis: Axis, value: float) -> Span:
    cell, spare = axis.cell(value), int(axis.cells * PAN)
    if axis.shows(value):
        return span
    if not -axis.cells < cell < 2 * axis.cells:
        return Span(value - span.size / 2, span.size)
    return Span(span.low + axis.step * (cell - spare if cell < 0 else cell - axis.cells + 1 + spare), span.size)
