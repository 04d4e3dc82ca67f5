"""How far each point lies from the least-squares line."""

import numpy as np

from fitline.drawing.axis import Point, Span, Viewport, Window, round_step
from fitline.drawing.inputs import PlotInputs
from fitline.drawing.views.base import Axes, Figures
from fitline.drawing.views.fit import MARGIN
from fitline.drawing.views.measured import axis_time, axis_title, log_base, place_text
from fitline.drawing.views.points_view import PointsView
from fitline.maths.curve import Box, Curve
from fitline.text import short


class ResidualsView(PointsView):
    sentence = "Each point's miss. A good fit leaves no pattern."

    def baseline(self, inputs: PlotInputs) -> Curve:
        return inputs.fit.curve

    def axes(self, inputs: PlotInputs) -> Axes:
        x, y = inputs.data.description.x, inputs.data.description.y
        return Axes(axis_title(x), f"residual of {y.name}", axis_time(x), x_log=log_base(x))

    def home(self, inputs: PlotInputs) -> Window:
        return self.memo.get("home", inputs.data, lambda: self._around(inputs, with_all=True))

    def around_fitted(self, inputs: PlotInputs) -> Window:
        return self._around(inputs, with_all=False)

    def _around(self, inputs: PlotInputs, with_all: bool) -> Window:
        data, fit = inputs.data, inputs.fit
        shown = fit.points if with_all else data.counted
        points, pieces, box = data.points, [block[:2] for block in shown.blocks()], fit.sums.box
        if with_all and len(data.excluded):
            pieces.append((points.x[data.excluded], points.y[data.excluded]))
            box = box.union(Box.around(*pieces[-1]))
        with np.errstate(all="ignore"):
            largest = min(max(float(np.abs(y - fit.curve.at(x)).max()) for x, y in pieces), 1e200)
        # A round reach keeps the axis still through most edits. Rounding error is not worth magnifying.
        reach = round_step(largest * 1.1 if largest > 10 * fit.rounding else fit.y_spread, (1, 1.5, 2, 3, 5, 7))
        return Window(Span.between(box.left, box.right, MARGIN), Span(-reach, 2 * reach))

    def readout(self, inputs: PlotInputs, viewport: Viewport, cursor: Point) -> Figures:
        x, y = self.to_data(inputs, viewport, cursor)
        description = inputs.data.description
        place = f"{place_text(description.x, x)}, {place_text(description.y, y)}"
        return [("cursor", place), ("residual", short(cursor[1], 4))]
