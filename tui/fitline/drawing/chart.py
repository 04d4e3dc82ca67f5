"""A view set between its axes."""

from typing import NamedTuple

import numpy as np

from fitline.drawing.axis import CELL_ASPECT, Axis, Span, Viewport, Window
from fitline.drawing.frame import Frame, Ink, Words, width_of
from fitline.drawing.inputs import PlotInputs
from fitline.drawing.ticks import Ticks, spacings, ticks
from fitline.drawing.views.base import Axes, View
from fitline.text import printable, shortened, text_width

TOP, BELOW = 1, 2  # rows for the y title, and for the x axis with its labels
NARROWEST_LABELS, WIDEST_LABELS = 4, 10


class Chart(NamedTuple):
    """The plot's top left cell is at row TOP and column `left`."""

    axes: Axes
    viewport: Viewport
    left: int

    @staticmethod
    def of(axes: Axes, window: Window, width: int, height: int) -> Chart:
        rows, up = height - TOP - BELOW, window.y
        if axes.equal:
            up = Span.about(up.middle, max(up.size, window.x.size * CELL_ASPECT * rows / (width - 8)))
        y = Axis.over(up, rows, axes.on_grid, even=range(0) if axes.y_log else spacings(rows, False))
        labels = ticks(y, False, axes.y_log).marks
        left = min(max([NARROWEST_LABELS, *(len(label) for _, label in labels)]), WIDEST_LABELS) + 2
        columns = width - left
        if axes.equal:
            x = Axis.over(Span.about(window.x.middle, y.step / CELL_ASPECT * (columns - 1)), columns)
        else:
            even = range(0) if axes.x_log else spacings(columns, True)
            x = Axis.over(window.x, columns, axes.on_grid, axes.time, even)
        return Chart(axes, Viewport(x, y), left)

    def draw(self, view: View, inputs: PlotInputs) -> Frame:
        return view.memo.get("chart", (self, inputs), lambda: self._draw(view, inputs)).copy()

    def plot_in(self, frame: Frame) -> Frame:
        return frame.part(self.left, TOP, self.viewport.x.cells, self.viewport.y.cells)

    def _draw(self, view: View, inputs: PlotInputs) -> Frame:
        frame = view.memo.get("axes", self, self._draw_axes).copy()
        with np.errstate(all="ignore"):  # what overflows lies far out of view
            view.draw(self.plot_in(frame), self.viewport, inputs)
        self._draw_title(frame, view.remark(inputs, self.viewport))
        return frame

    def _draw_title(self, frame: Frame, remark: Words) -> None:
        """A remark shares the title's row, so that it covers nothing. The title gives way to it."""
        room = frame.width - 1 - (width_of(remark) + 2 if remark else 0)
        frame.write(1, 0, _title(self.axes.y_title, ticks(self.viewport.y, False, self.axes.y_log), room))
        frame.write_words(max(frame.width - width_of(remark), 1), 0, remark)

    def _draw_axes(self) -> Frame:
        x, y, left = self.viewport.x, self.viewport.y, self.left
        frame, bottom = Frame(left + x.cells, TOP + y.cells + BELOW), TOP + y.cells
        across, up = ticks(x, True, self.axes.x_log), ticks(y, False, self.axes.y_log)
        frame.chars[TOP:bottom, left - 1], frame.inks[TOP:bottom, left - 1] = "│", Ink.DIM
        frame.write(left - 1, bottom, "└" + "─" * x.cells, Ink.DIM)
        for cell, label in up.marks:
            frame.write(0, bottom - 1 - cell, shortened(label, left - 2).rjust(left - 1) + "┤", Ink.DIM)
        free = 0
        for cell, label in across.marks:
            frame.write(left + cell, bottom, "┬", Ink.DIM)
            if (start := min(left + cell - len(label) // 2, frame.width - len(label))) >= free:
                free = frame.write(start, bottom + 1, label, Ink.DIM) + 1
        title = " " + _title(self.axes.x_title, across, x.cells - 4)
        frame.write(frame.width - text_width(title), bottom, title)
        return frame


def home_chart(view: View, inputs: PlotInputs, width: int, height: int) -> Frame:
    """A view that has no cursor, and cannot be zoomed."""
    asked = view.axes(inputs), view.home(inputs), width, height
    return view.memo.get("home chart", asked, lambda: Chart.of(*asked)).draw(view, inputs)


def _title(name: str, marks: Ticks, room: int) -> str:
    note = f", {marks.note}" if marks.note else ""
    if text_width(name) + len(note) > room:
        name = name.partition(" (")[0] or name
    return shortened(shortened(printable(name), max(room - len(note), 4)) + note, room)
