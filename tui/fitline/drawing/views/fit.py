"""The points, with the lines through them."""

import numpy as np

from fitline.drawing.axis import Point, Viewport, Window, rounded_within
from fitline.drawing.frame import Frame, Ink
from fitline.drawing.inputs import PlotInputs
from fitline.drawing.views.base import Axes, Figures, write_centred
from fitline.drawing.views.measured import axis_time, axis_title, log_base, place_text
from fitline.drawing.views.points_view import PointsView
from fitline.maths.curve import Box
from fitline.workspace.dataset import GRID

MARGIN = 0.05
HINTS = "Arrow keys move the cursor.", "Enter places a point.", "o opens a file or sample.", "t starts a lesson."
SHORT_HINTS = "Arrows move.", "Enter places.", "o opens data.", "t: lessons."


class FitView(PointsView):
    sentence = "Two ways to the best fit."

    def why_not(self, inputs: PlotInputs) -> str:
        return ""

    def baseline(self, inputs: PlotInputs) -> None:
        return None

    def axes(self, inputs: PlotInputs) -> Axes:
        x, y = inputs.data.description.x, inputs.data.description.y
        return Axes(axis_title(x), axis_title(y), axis_time(x), inputs.data.on_grid, log_base(x), log_base(y))

    def home(self, inputs: PlotInputs) -> Window:
        box, grid = inputs.data.whole_box, inputs.data.grid
        if box is None or (grid and grid.holds(box)):
            return Window.around(grid or GRID)
        return self._around(inputs, box)

    def around_fitted(self, inputs: PlotInputs) -> Window:
        data = inputs.data
        box = Box.around(data.counted.x, data.counted.y) if len(data.discounted) else data.box
        return self._around(inputs, box) if box else self.home(inputs)

    def _around(self, inputs: PlotInputs, box: Box) -> Window:
        return Window.around(box.union(Box(0, 0, 0, 0)) if inputs.data.model.through_origin else box, MARGIN)

    def draw(self, frame: Frame, viewport: Viewport, inputs: PlotInputs) -> None:
        if not inputs.data.is_empty or inputs.own_line:
            super().draw(frame, viewport, inputs)
            return
        top, hints = max(frame.height // 2 - 5, 0), HINTS if frame.width > len(HINTS[0]) + 1 else SHORT_HINTS
        for row, hint in zip((top, top + 1, frame.height - top - 2, frame.height - top - 1), hints, strict=True):
            write_centred(frame, row, hint, Ink.BOLD if row <= top + 1 else Ink.PLAIN)

    def readout(self, inputs: PlotInputs, viewport: Viewport, cursor: Point) -> Figures:
        x, y = inputs.data.description.x, inputs.data.description.y
        figures = [("cursor", f"{place_text(x, cursor[0])}, {place_text(y, cursor[1])}")]
        if inputs.result and np.isfinite(height := inputs.fit.curve.at(cursor[0])):
            figures.append(("line here", place_text(y, rounded_within(height, viewport.y.step / 100))))
        return figures
