"""The error over every (m, b), as contours, with the path that descent has taken."""

import math

import numpy as np

from fitline.drawing.axis import Point, Span, Viewport, Window, multiple, round_step
from fitline.drawing.braille import Dots
from fitline.drawing.frame import Frame, Ink, Words
from fitline.drawing.inputs import PlotInputs
from fitline.drawing.strokes import curve, dot_centres, ink_in, pack
from fitline.drawing.views.base import Axes, View, figures, mark
from fitline.maths.curve import Curve
from fitline.maths.least_squares import Fit
from fitline.text import exact, short

NARROWEST = 3.5  # x = 0 may lie this many standard deviations from the points before the valley is too thin to draw
SHEARED = 2.5


class BowlView(View):
    """Where the valley is too thin, the line's height at an x nearer the points stands in for b."""

    enter_does = "start here"

    def axes(self, inputs: PlotInputs) -> Axes:
        x = _anchor(inputs.analysis.require_fit())
        return Axes("m", f"height at x = {inputs.analysis.x_text(x)} (for b)" if x else "b")

    def home(self, inputs: PlotInputs) -> Window:
        fit = inputs.analysis.require_fit()
        anchor, spread = _anchor(fit), fit.x_spread
        # Half-widths of the contour that lies one unit of y from the best line.
        across, up = 1 / spread, math.hypot(1, (fit.sums.x_mean - anchor) / spread)
        gaps = [line - fit.curve for line in [run.start for run in inputs.runs] + [inputs.own_line or fit.curve]]
        reach = 1.2 * max(0.5 * fit.y_spread, *(max(abs(gap.m) / across, abs(gap.at(anchor)) / up) for gap in gaps))
        return Window(
            Span(fit.m - reach * across, 2 * reach * across), Span(fit.curve.at(anchor) - reach * up, 2 * reach * up)
        )

    def draw(self, frame: Frame, viewport: Viewport, inputs: PlotInputs) -> None:
        fit = inputs.analysis.require_fit()
        anchor = _anchor(fit)
        contours = self.memo.get("contours", (inputs.analysis, viewport), lambda: _contours(fit, viewport))
        ink_in(frame, contours, Ink.DIM, inputs.look, "·")
        for lane in reversed(inputs.lanes):
            m, height = np.array([(at.curve.m, at.curve.at(anchor)) for at in lane.run.marks]).T
            ink_in(frame, curve(viewport, m, height), lane.ink, inputs.look, lane.glyph)
        for lane in reversed(inputs.lanes):
            for line, glyph in ((lane.run.start, "◦"), (lane.run.curve, lane.glyph if inputs.race else "●")):
                mark(frame, viewport, (line.m, line.at(anchor)), glyph, lane.ink)
        if inputs.own_line:
            mark(frame, viewport, (inputs.own_line.m, inputs.own_line.at(anchor)), "◆", Ink.CYAN)
        best, line = (fit.m, fit.curve.at(anchor)), inputs.runs[0].curve
        arrived = viewport.cell(best) == viewport.cell((line.m, line.at(anchor)))
        mark(frame, viewport, best, "⊗" if arrived else "X", Ink.BOLD_RED)

    def rest(self, inputs: PlotInputs, viewport: Viewport) -> Point:
        return viewport.point(viewport.y.cells // 4, viewport.x.cells * 3 // 4)

    def line_at(self, inputs: PlotInputs, cursor: Point) -> Curve:
        return Curve.line(*cursor, _anchor(inputs.analysis.require_fit()))

    def readout(self, inputs: PlotInputs, viewport: Viewport, cursor: Point) -> Words:
        line = self.line_at(inputs, cursor)
        error = inputs.analysis.require_fit().error_of(line)
        return figures(("cursor m", exact(line.m)), ("b", short(line.b, 8)), ("error", short(error)))


def _anchor(fit: Fit) -> float:
    mean, spread = fit.sums.x_mean, fit.x_spread
    if abs(mean) <= NARROWEST * spread:
        return 0.0
    step = round_step(spread / 2, (1, 5))
    return multiple(round((mean - math.copysign(SHEARED * spread, mean)) / step), step)


def _contours(fit: Fit, viewport: Viewport) -> Dots:
    """Each is twice as far from the minimum as the one inside it, so that they look alike at any zoom."""
    m, height = dot_centres(viewport)
    anchor, spread = _anchor(fit), fit.x_spread
    with np.errstate(all="ignore"):
        tilt, shift = m - fit.m, height[:, None] - fit.curve.at(anchor)
        distance = np.hypot(tilt * spread, tilt * (fit.sums.x_mean - anchor) + shift)
        innermost = 1.2 * viewport.y.step
        ring = np.floor(np.log2(np.maximum(distance / innermost, 0.5)))
    edge = np.zeros(ring.shape, bool)
    for here, beside in (np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1]):
        edge[here] |= ring[here] < ring[beside]
        edge[beside] |= ring[beside] < ring[here]
    return pack(edge)
