"""A view set between its axes."""

from dataclasses import dataclass

from fitline.drawing.axis import Axis, Viewport, Window
from fitline.drawing.frame import Frame, Ink
from fitline.drawing.inputs import PlotInputs
from fitline.drawing.ticks import Ticks, spacings, ticks
from fitline.drawing.views.base import Axes, View
from fitline.text import printable, shortened, text_width

TOP, BELOW = 1, 2  # rows for the y title, and for the x axis with its labels
NARROWEST_LABELS, WIDEST_LABELS = 4, 10


@dataclass(frozen=True)
class Chart:
    """The plot's top left cell is at row TOP and column `left`."""

    axes: Axes
    viewport: Viewport
    left: int

    @staticmethod
    def of(axes: Axes, window: Window, width: int, height: int) -> "Chart":
        rows = height - TOP - BELOW
        y = Axis.over(window.y, rows, axes.on_grid, even=range(0) if axes.logarithmic else spacings(rows, False))
        labels = ticks(y, False, axes.logarithmic).marks
        left = min(max([NARROWEST_LABELS, *(len(label) for _, label in labels)]), WIDEST_LABELS) + 2
        x = Axis.over(window.x, width - left, axes.on_grid, axes.time, spacings(width - left, True))
        return Chart(axes, Viewport(x, y), left)

    def draw(self, view: View, inputs: PlotInputs) -> Frame:
        frame = view.memo.get("axes", self, self._draw_axes).copy()
        frame.paste(view.memo.get("plot", (self, inputs), lambda: self._draw_plot(view, inputs)), self.left, TOP)
        return frame

    def _draw_plot(self, view: View, inputs: PlotInputs) -> Frame:
        plot = Frame(self.viewport.x.cells, self.viewport.y.cells)
        view.draw(plot, self.viewport, inputs)
        return plot

    def _draw_axes(self) -> Frame:
        x, y, left = self.viewport.x, self.viewport.y, self.left
        frame, bottom = Frame(left + x.cells, TOP + y.cells + BELOW), TOP + y.cells
        across, up = ticks(x, True), ticks(y, False, self.axes.logarithmic)
        frame.chars[TOP:bottom, left - 1], frame.inks[TOP:bottom, left - 1] = "│", Ink.DIM
        frame.write(left - 1, bottom, "└" + "─" * x.cells, Ink.DIM)
        for cell, label in up.marks:
            frame.write(0, bottom - 1 - cell, shortened(label, left - 2).rjust(left - 1) + "┤", Ink.DIM)
        free = 0
        for cell, label in across.marks:
            frame.write(left + cell, bottom, "┬", Ink.DIM)
            if (start := min(left + cell - len(label) // 2, frame.width - len(label))) >= free:
                free = frame.write(start, bottom + 1, label, Ink.DIM) + 1
        frame.write(1, 0, _title(self.axes.y_title, up, frame.width - 1))
        title = " " + _title(self.axes.x_title, across, x.cells - 4)
        frame.write(frame.width - text_width(title), bottom, title)
        return frame


def _title(name: str, marks: Ticks, room: int) -> str:
    note = f", {marks.note}" if marks.note else ""
    return shortened(shortened(printable(name), max(room - len(note), 4)) + note, room)
