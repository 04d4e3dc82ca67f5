"""What the Fit and Residuals views share: the points, the lines through them, and a cursor that edits them."""

from dataclasses import replace

import numpy as np

from fitline.drawing.axis import Point, Viewport, Window
from fitline.drawing.frame import Frame, Ink, Mask
from fitline.drawing.scatter import Scatter
from fitline.drawing.scene import Scene
from fitline.drawing.strokes import curve, ink_in, straight
from fitline.drawing.views.base import View, mark
from fitline.maths.intervals import half_band
from fitline.maths.line import Line

DASH = 3  # cells of each colour where the two lines coincide
BAND_POINTS = 25


class PointsView(View):
    enter_does = "place"

    def baseline(self, scene: Scene) -> Line | None:
        """The line from which heights are measured, if not from zero."""
        raise NotImplementedError

    def around_fitted(self, scene: Scene) -> Window:
        """As `home`, but leaving the excluded points out."""
        raise NotImplementedError

    def to_data(self, scene: Scene, viewport: Viewport, cursor: Point) -> Point:
        baseline = self.baseline(scene)
        return (cursor[0], viewport.y.rounded(baseline.at(cursor[0]) + cursor[1])) if baseline else cursor

    def from_data(self, scene: Scene, point: Point) -> Point:
        baseline = self.baseline(scene)
        return (point[0], point[1] - baseline.at(point[0])) if baseline else point

    def scatter(self, scene: Scene, viewport: Viewport) -> Scatter:
        points, baseline = scene.analysis.dataset.points, self.baseline(scene)
        return self.memo.get("scatter", (scene.analysis, viewport), lambda: Scatter(points, viewport, baseline))

    def draw(self, frame: Frame, viewport: Viewport, scene: Scene) -> None:
        scatter = self.scatter(scene, viewport)
        still = replace(scene, runs=()), viewport
        frame.paste(self.memo.get("backdrop", still, lambda: self._backdrop(viewport, scene)), 0, 0)
        scatter.draw_dots(frame, self._draw_lines(frame, viewport, scene), scene.look.colour)
        analysis = scene.analysis
        if analysis.fit and not analysis.through_origin:
            centroid = self.from_data(scene, (analysis.fit.sums.x_mean, analysis.fit.sums.y_mean))
            on_a_point = viewport.shows(centroid) and scatter.dotted[viewport.cell(centroid)]
            mark(frame, viewport, centroid, "⊗" if on_a_point else "X", Ink.BOLD_RED)
        for pull in analysis.pulls:
            if pull.stands_out:
                point = float(analysis.x[pull.index]), float(analysis.y[pull.index])
                mark(frame, viewport, self.from_data(scene, point), "◆", Ink.MAGENTA)

    def _relative(self, scene: Scene, line: Line) -> Line:
        baseline = self.baseline(scene)
        return line - baseline if baseline else line

    def _backdrop(self, viewport: Viewport, scene: Scene) -> Frame:
        frame, scatter, fit = Frame(*viewport.shape[::-1]), self.scatter(scene, viewport), scene.analysis.fit
        if scene.own_line:
            _draw_sticks(frame, viewport, scatter, self._relative(scene, scene.own_line), Ink.CYAN)
        elif fit and scene.switches.sticks:
            _draw_sticks(frame, viewport, scatter, self._relative(scene, fit.line), Ink.DIM_RED)
        scatter.draw_shades(frame)
        if fit and fit.dof and scene.switches.band:
            x = np.linspace(viewport.x.low, viewport.x.high, BAND_POINTS)
            with np.errstate(all="ignore"):
                middle = self._relative(scene, fit.line).at(x)
                half = half_band(fit, x, scene.switches.band == "prediction")
                edges = middle - half, middle + half
            dots = curve(viewport, x, edges[0]) | curve(viewport, x, edges[1])
            ink_in(frame, dots, Ink.DIM_RED, scene.look, ":")
        return frame

    def _draw_lines(self, frame: Frame, viewport: Viewport, scene: Scene) -> Mask:
        """Returns the cells of the least-squares line."""
        covered = np.zeros(viewport.shape, bool)
        strokes = [(lane.run.line, lane.ink, lane.glyph) for lane in reversed(scene.lanes)]
        for line, ink, glyph in [(scene.own_line, Ink.CYAN, "~"), *strokes] if scene.own_line else strokes:
            dots = straight(viewport, self._relative(scene, line))
            ink_in(frame, dots, ink, scene.look, glyph)
            covered |= dots > 0
        if fit := scene.analysis.fit:
            dots = straight(viewport, self._relative(scene, fit.line))
            rows, columns = np.indices(viewport.shape)
            along = columns if np.count_nonzero(dots.any(axis=0)) >= np.count_nonzero(dots.any(axis=1)) else rows
            ink_in(frame, dots * ~(covered & (along // DASH % 2 == 1)), Ink.RED, scene.look)
            return dots > 0
        return np.zeros(viewport.shape, bool)


def _draw_sticks(frame: Frame, viewport: Viewport, scatter: Scatter, line: Line, ink: Ink) -> None:
    x = viewport.x.first + viewport.x.step * np.arange(viewport.x.cells)
    with np.errstate(all="ignore"):
        line_rows = viewport.y.cells - 1 - np.floor(viewport.y.position(line.at(x)))
    rows, held = np.arange(viewport.y.cells)[:, None], scatter.counts > 0
    point_above, point_below = np.logical_or.accumulate(held), np.logical_or.accumulate(held[::-1])[::-1]
    frame.fill((point_above & (rows < line_rows)) | (point_below & (rows > line_rows)), "│", ink)
