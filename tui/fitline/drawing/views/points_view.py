"""What the Fit and Residuals views share: the points, the lines through them, and a cursor that edits them."""

from dataclasses import replace

import numpy as np

from fitline.drawing.axis import Point, Viewport, Window
from fitline.drawing.frame import Frame, Ink, Mask
from fitline.drawing.inputs import PlotInputs
from fitline.drawing.scatter import Scatter
from fitline.drawing.strokes import curve, ink_in, straight
from fitline.drawing.views.base import View, mark
from fitline.maths.curve import Curve

DASH = 3  # cells of each colour where the two lines coincide
BAND_POINTS = 25


class PointsView(View):
    enter_does = "place"

    def baseline(self, inputs: PlotInputs) -> Curve | None:
        """The line from which heights are measured, if not from zero."""
        raise NotImplementedError

    def around_fitted(self, inputs: PlotInputs) -> Window:
        """As `home`, but leaving the excluded points out."""
        raise NotImplementedError

    def to_data(self, inputs: PlotInputs, viewport: Viewport, cursor: Point) -> Point:
        baseline = self.baseline(inputs)
        return (cursor[0], viewport.y.rounded(baseline.at(cursor[0]) + cursor[1])) if baseline else cursor

    def from_data(self, inputs: PlotInputs, point: Point) -> Point:
        baseline = self.baseline(inputs)
        return (point[0], point[1] - baseline.at(point[0])) if baseline else point

    def scatter(self, inputs: PlotInputs, viewport: Viewport) -> Scatter:
        points, baseline = inputs.analysis.dataset.points, self.baseline(inputs)
        return self.memo.get("scatter", (inputs.analysis, viewport), lambda: Scatter(points, viewport, baseline))

    def draw(self, frame: Frame, viewport: Viewport, inputs: PlotInputs) -> None:
        scatter = self.scatter(inputs, viewport)
        still = replace(inputs, runs=()), viewport
        frame.paste(self.memo.get("backdrop", still, lambda: self._backdrop(viewport, inputs)), 0, 0)
        scatter.draw_dots(frame, self._draw_lines(frame, viewport, inputs), inputs.look.colour)
        analysis = inputs.analysis
        if analysis.fit and not analysis.model.through_origin:
            centroid = self.from_data(inputs, (analysis.fit.sums.x_mean, analysis.fit.sums.y_mean))
            on_a_point = viewport.shows(centroid) and scatter.dotted[viewport.cell(centroid)]
            mark(frame, viewport, centroid, "⊗" if on_a_point else "X", Ink.BOLD_RED)
        for pull in analysis.influences:
            if pull.stands_out:
                point = float(analysis.x[pull.index]), float(analysis.y[pull.index])
                mark(frame, viewport, self.from_data(inputs, point), "◆", Ink.MAGENTA)

    def _relative(self, inputs: PlotInputs, line: Curve) -> Curve:
        baseline = self.baseline(inputs)
        return line - baseline if baseline else line

    def _backdrop(self, viewport: Viewport, inputs: PlotInputs) -> Frame:
        frame, scatter, fit = Frame(*viewport.shape[::-1]), self.scatter(inputs, viewport), inputs.analysis.fit
        if inputs.own_line:
            _draw_sticks(frame, viewport, scatter, self._relative(inputs, inputs.own_line), Ink.CYAN)
        elif fit and inputs.switches.sticks:
            _draw_sticks(frame, viewport, scatter, self._relative(inputs, fit.curve), Ink.DIM_RED)
        scatter.draw_shades(frame)
        if fit and fit.dof and inputs.switches.band:
            x = np.linspace(viewport.x.low, viewport.x.high, BAND_POINTS)
            with np.errstate(all="ignore"):
                middle = self._relative(inputs, fit.curve).at(x)
                half = inputs.analysis.require_result().uncertainty.half_band(
                    x, 1 if inputs.switches.band == "prediction" else None
                )
                edges = middle - half, middle + half
            dots = curve(viewport, x, edges[0]) | curve(viewport, x, edges[1])
            ink_in(frame, dots, Ink.DIM_RED, inputs.look, ":")
        return frame

    def _draw_lines(self, frame: Frame, viewport: Viewport, inputs: PlotInputs) -> Mask:
        """Returns the cells of the least-squares line."""
        covered = np.zeros(viewport.shape, bool)
        strokes = [(lane.run.curve, lane.ink, lane.glyph) for lane in reversed(inputs.lanes)]
        for line, ink, glyph in [(inputs.own_line, Ink.CYAN, "~"), *strokes] if inputs.own_line else strokes:
            dots = straight(viewport, self._relative(inputs, line))
            ink_in(frame, dots, ink, inputs.look, glyph)
            covered |= dots > 0
        if fit := inputs.analysis.fit:
            dots = straight(viewport, self._relative(inputs, fit.curve))
            rows, columns = np.indices(viewport.shape)
            along = columns if np.count_nonzero(dots.any(axis=0)) >= np.count_nonzero(dots.any(axis=1)) else rows
            ink_in(frame, dots * ~(covered & (along // DASH % 2 == 1)), Ink.RED, inputs.look)
            return dots > 0
        return np.zeros(viewport.shape, bool)


def _draw_sticks(frame: Frame, viewport: Viewport, scatter: Scatter, line: Curve, ink: Ink) -> None:
    x = viewport.x.first + viewport.x.step * np.arange(viewport.x.cells)
    with np.errstate(all="ignore"):
        line_rows = viewport.y.cells - 1 - np.floor(viewport.y.position(line.at(x)))
    rows, held = np.arange(viewport.y.cells)[:, None], scatter.counts > 0
    point_above, point_below = np.logical_or.accumulate(held), np.logical_or.accumulate(held[::-1])[::-1]
    frame.fill((point_above & (rows < line_rows)) | (point_below & (rows > line_rows)), "│", ink)
