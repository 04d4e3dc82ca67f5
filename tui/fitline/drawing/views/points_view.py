"""What the Fit and Residuals views share: the points, the lines through them, and a cursor that edits them."""

import math

import numpy as np

from fitline.drawing import glyphs
from fitline.drawing.axis import Point, Viewport, Window
from fitline.drawing.frame import Frame, Ink, Mask, Words
from fitline.drawing.inputs import PlotInputs
from fitline.drawing.scatter import CROWD, Scatter, point_glyph
from fitline.drawing.strokes import cells_holding, curve, ink_in, squares, uprights
from fitline.drawing.views.base import Figures, View, legend_of, mark
from fitline.drawing.views.lines import DASH, Lines, along, relative
from fitline.maths.curve import Curve, Value
from fitline.maths.observations import Observations
from fitline.workspace.points import ACTIVE, Indexes

BAND_POINTS = 41
MOST_SQUARES = 40
MOSTLY_HIDDEN = 0.7  # the share of a line's cells


class PointsView(View):
    enter_does = "place"
    sentence = ""

    def baseline(self, inputs: PlotInputs) -> Curve | None:
        """The line from which heights are measured, if not from zero."""
        raise NotImplementedError

    def around_fitted(self, inputs: PlotInputs) -> Window:
        """As `home`, but leaving out the points that are not in the fit."""
        raise NotImplementedError

    def to_data(self, inputs: PlotInputs, viewport: Viewport, cursor: Point) -> Point:
        baseline = self.baseline(inputs)
        return (cursor[0], viewport.y.rounded(baseline.at(cursor[0]) + cursor[1])) if baseline else cursor

    def from_data(self, inputs: PlotInputs, point: tuple[Value, Value]) -> tuple[Value, Value]:
        (x, y), baseline = point, self.baseline(inputs)
        return (x, y - baseline.at(x)) if baseline else point

    def scatter(self, inputs: PlotInputs, viewport: Viewport) -> Scatter:
        data = inputs.data
        return self.memo.get("scatter", (data, viewport), lambda: Scatter(data, viewport, self.baseline(inputs)))

    def draw(self, frame: Frame, viewport: Viewport, inputs: PlotInputs) -> None:
        still = inputs._replace(runs=(), pointed_at=None), viewport
        frame.paste(self.memo.get("backdrop", still, lambda: self._backdrop(viewport, inputs)), 0, 0)
        if inputs.switches.squares:
            self._draw_squares(frame, viewport, inputs)
        lines = Lines(inputs, viewport, self.baseline(inputs))
        line = lines.draw(frame)
        lines.draw_letters(frame)
        marks, fitted = self.memo.get("marks", still, lambda: self._marks(viewport, inputs))
        shown = marks.chars != " "
        if np.count_nonzero(fitted & line) > MOSTLY_HIDDEN * np.count_nonzero(line):
            shown &= ~(fitted & line & (along(line) % DASH == 0))
        frame.chars[shown], frame.inks[shown] = marks.chars[shown], marks.inks[shown]

    def remark(self, inputs: PlotInputs, viewport: Viewport) -> Words:
        return Lines(inputs, viewport, self.baseline(inputs)).whereabouts()

    def legend(self, inputs: PlotInputs) -> list[Words]:
        data, look, switches = inputs.data, inputs.look, inputs.switches
        if data.is_empty:
            return []
        marks = [(point_glyph(data, look), Ink.PLAIN, "point")]
        if inputs.result:
            chosen, glyph, ink = _singled_out(inputs)
            marks += [(glyph, ink, "discounted" if data.model.robust else "outlier")] * bool(len(chosen))
            marks += [("X", Ink.BOLD_RED, "mean point")] * _has_centroid(inputs)
        marks += [(glyphs.EXCLUDED, Ink.DIM, "excluded")] * bool(len(data.excluded))
        if _with_bars(inputs):
            marks.append(("|" if look.ascii else "⡇", Ink.DIM, glyphs.spelled("±σ", look)))
        if _has_band(inputs):
            marks.append((glyphs.line_sample(look, ":"), Ink.DIM_RED, f"{switches.band} band"))
        sentence = "Each square's area is a squared miss." if switches.squares else self.sentence
        return legend_of("Fit a line by eye." if inputs.guessing else sentence, *marks)

    def point_readout(self, inputs: PlotInputs, viewport: Viewport, cursor: Point, index: int | None) -> Figures:
        scatter, data = self.scatter(inputs, viewport), inputs.data
        if index is not None and viewport.shows(cursor):
            here = scatter.counts[viewport.cell(cursor)] + scatter.excluded_counts[viewport.cell(cursor)]
            x, y = data.points.at(index)
            text = f"({data.description.x.text(x)}, {data.description.y.text(y)})"
            text += f" and {here - 1:,} more" if here > 1 else ""
            return [("point" if data.points.state[index] == ACTIVE else "excluded", text)]
        return [(f"{scatter.out_of_view:,} out of view: f shows all", "")] if scatter.out_of_view else []

    def _backdrop(self, viewport: Viewport, inputs: PlotInputs) -> Frame:
        """What lies under the lines, and stays as it is while descent runs."""
        frame, scatter, result = Frame(*viewport.shape[::-1]), self.scatter(inputs, viewport), inputs.result
        points, baseline = inputs.data.points, self.baseline(inputs)
        sticks_to = inputs.own_line or (result.fit.curve if result and inputs.switches.sticks else None)
        if sticks_to and not inputs.switches.squares:
            x, y = self.from_data(inputs, (points.x[scatter.sample], points.y[scatter.sample]))
            dots = uprights(viewport, x, y, relative(sticks_to, baseline).at(x))
            ink_in(frame, dots, Ink.DIM_CYAN if inputs.own_line else Ink.DIM_RED, inputs.look)
        if (barred := _with_bars(inputs)) and barred.weights is not None:
            (x, y), sigmas = self.from_data(inputs, (barred.x, barred.y)), barred.weights**-0.5
            ink_in(frame, uprights(viewport, x, y - sigmas, y + sigmas), Ink.DIM, inputs.look)
        scatter.draw_under(frame, inputs.look)
        if result and _has_band(inputs):
            x = np.linspace(viewport.x.low, viewport.x.high, BAND_POINTS)
            middle = relative(result.fit.curve, baseline).at(x)
            half = result.uncertainty.half_band(x, 1 if inputs.switches.band == "prediction" else None)
            dots = curve(viewport, x, middle - half) | curve(viewport, x, middle + half)
            ink_in(frame, dots, Ink.DIM_RED, inputs.look, ":")
        return frame

    def _draw_squares(self, frame: Frame, viewport: Viewport, inputs: PlotInputs) -> None:
        """On the line that is being moved, by hand or by descent, so that they can be seen to shrink."""
        if inputs.own_line:
            line, ink = inputs.own_line, Ink.DIM_CYAN
        elif len(inputs.runs) == 1 and inputs.runs[0].ending != "converged":
            line, ink = inputs.runs[0].curve, Ink.DIM_YELLOW
        elif inputs.result:
            line, ink = inputs.fit.curve, Ink.DIM_RED
        else:
            return
        points, sample = inputs.data.points, self.scatter(inputs, viewport).sample
        chosen = sample[:: math.ceil(len(sample) / MOST_SQUARES) or 1]
        x, y = self.from_data(inputs, (points.x[chosen], points.y[chosen]))
        ink_in(frame, squares(viewport, x, y, relative(line, self.baseline(inputs))), ink, inputs.look)

    def _marks(self, viewport: Viewport, inputs: PlotInputs) -> tuple[Frame, Mask]:
        """What lies over the lines, and the cells of it that hold nothing but ordinary points."""
        frame, scatter = Frame(*viewport.shape[::-1]), self.scatter(inputs, viewport)
        scatter.draw_points(frame, inputs.look)
        if result := inputs.result:
            if _has_centroid(inputs):
                centroid = self.from_data(inputs, (result.fit.sums.x_mean, result.fit.sums.y_mean))
                on_a_point = viewport.shows(centroid) and scatter.dotted[viewport.cell(centroid)]
                if inputs.data.on_grid or not on_a_point:  # it never hides a measurement
                    mark(frame, viewport, centroid, "⊗" if on_a_point else "X", Ink.BOLD_RED)
            chosen, glyph, ink = _singled_out(inputs)
            x, y = self.from_data(inputs, (result.points.x[chosen], result.points.y[chosen]))
            frame.fill(cells_holding(viewport, x, y), glyph, ink)
        return frame, scatter.dotted & (frame.inks == Ink.PLAIN)


def _has_centroid(inputs: PlotInputs) -> bool:
    """Only a free straight line must pass through it."""
    return inputs.data.model.powers == range(2)


def _singled_out(inputs: PlotInputs) -> tuple[Indexes, str, Ink]:
    """The outliers or, where a robust fit has dealt with those, the points that it discounted."""
    if inputs.data.model.robust:
        return inputs.data.discounted, glyphs.spelled(glyphs.DISCOUNTED, inputs.look), Ink.BOLD_MAGENTA
    return inputs.data.outliers, glyphs.OUTLIER, Ink.ALARM


def _has_band(inputs: PlotInputs) -> bool:
    return bool(inputs.switches.band and inputs.result and inputs.result.uncertainty.has_bands)


def _with_bars(inputs: PlotInputs) -> Observations | None:
    """They stay while the fit is hidden."""
    result = inputs.data.result
    return result.points if result and result.points.has_sigma and result.n <= CROWD else None
