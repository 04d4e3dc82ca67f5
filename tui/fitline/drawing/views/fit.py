"""The points, with the lines through them."""

import numpy as np

from fitline.drawing.axis import Point, Viewport, Window
from fitline.drawing.frame import Frame, Ink, Words
from fitline.drawing.inputs import PlotInputs
from fitline.drawing.views.base import Axes, caption, figures
from fitline.drawing.views.points_view import PointsView
from fitline.maths.curve import Box
from fitline.text import exact, short
from fitline.workspace.dataset import GRID

MARGIN = 0.05


class FitView(PointsView):
    needs_line = False

    def baseline(self, inputs: PlotInputs) -> None:
        return None

    def axes(self, inputs: PlotInputs) -> Axes:
        dataset = inputs.analysis.dataset
        return Axes(dataset.heading.x_name, dataset.heading.y_name, dataset.heading.time, dataset.on_grid)

    def home(self, inputs: PlotInputs) -> Window:
        return self.memo.get("home", inputs.analysis, lambda: self._home(inputs))

    def _home(self, inputs: PlotInputs) -> Window:
        analysis = inputs.analysis
        box, home, points = analysis.box, analysis.dataset.home, analysis.dataset.points
        if len(analysis.excluded):
            excluded = Box.around(points.x[analysis.excluded], points.y[analysis.excluded])
            box = excluded.union(box or excluded)
        if box is None or (home and home.holds(box)):
            return Window.around(home or GRID)
        return self._around(inputs, box)

    def around_fitted(self, inputs: PlotInputs) -> Window:
        return self._around(inputs, inputs.analysis.box) if inputs.analysis.box else self.home(inputs)

    def _around(self, inputs: PlotInputs, box: Box) -> Window:
        return Window.around(box.union(Box(0, 0, 0, 0)) if inputs.analysis.model.through_origin else box, MARGIN)

    def draw(self, frame: Frame, viewport: Viewport, inputs: PlotInputs) -> None:
        if inputs.analysis.n or len(inputs.analysis.excluded):
            super().draw(frame, viewport, inputs)
            return
        top = max(frame.height // 2 - 5, 0)
        caption(frame, top, "Arrow keys move the cursor.", Ink.BOLD)
        caption(frame, top + 1, "Enter places a point.", Ink.BOLD)
        caption(frame, frame.height - top - 2, "o opens a file or sample.")
        caption(frame, frame.height - top - 1, "t starts a lesson.")

    def readout(self, inputs: PlotInputs, viewport: Viewport, cursor: Point) -> Words:
        analysis = inputs.analysis
        words = figures(("cursor", f"{analysis.x_text(cursor[0])}, {exact(cursor[1])}"))
        if analysis.fit and np.isfinite(height := analysis.fit.curve.at(cursor[0])):
            words += figures(("line here", short(viewport.y.rounded(height, finer=100), 15)))
        return words
