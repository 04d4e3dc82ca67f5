"""The error as a curve in m alone, with b held where descent has it."""

import math

import numpy as np

from fitline.drawing.axis import Point, Span, Viewport, Window
from fitline.drawing.frame import Frame, Ink, Words
from fitline.drawing.scene import Scene
from fitline.drawing.strokes import curve, ink_in, straight
from fitline.drawing.views.base import Axes, View, caption, figures, mark
from fitline.maths.bowl import Bowl, y_spread
from fitline.maths.line import Line
from fitline.text import short

H = 1e-6
CURVE_POINTS = 33


class Section:
    """A cut through the bowl at one b, in data units."""

    def __init__(self, scene: Scene, b: float | None = None) -> None:
        analysis, fit = scene.analysis, scene.analysis.require_fit()
        self._bowl = Bowl(fit, analysis.x, analysis.y, "raw", fit.sums.box)
        self._weight = fit.n if scene.switches.summed else 1
        self.b = scene.runs[0].line.b if b is None else b

    def error(self, m: float) -> float:
        return min(self._bowl.error(m, self.b) * self._weight, 1e300)

    def gradient(self, m: float) -> float:
        return self._bowl.gradient(m, self.b)[0] * self._weight

    def finite_difference(self, m: float) -> float:
        return (self.error(m + H) - self.error(m)) / H

    def tangent(self, m: float) -> Line:
        return Line(self.gradient(m), self.error(m), m)


class SlopeView(View):
    has_track = True
    enter_does = "start here"

    def axes(self, scene: Scene) -> Axes:
        title = "summed error" if scene.switches.summed else "mean error"
        return Axes("m", title if scene.analysis.through_origin else f"{title}, with b held")

    def home(self, scene: Scene) -> Window:
        fit = scene.analysis.require_fit()
        typical = y_spread(fit) / math.sqrt(fit.sums.about_zero()[0] / fit.n)
        starts = [run.start for run in scene.runs]
        reach = 1.25 * max(typical, *(abs(start.m - fit.m) for start in starts))
        errors = [Section(scene, start.b).error(start.m) for start in starts]
        top = 1.1 * max(Section(scene, fit.b).error(fit.m + reach), *errors, 1e-290)
        return Window(Span(fit.m - reach, 2 * reach), Span(-0.05 * top, 1.05 * top))

    def draw(self, frame: Frame, viewport: Viewport, scene: Scene) -> None:
        section, fit = Section(scene), scene.analysis.require_fit()
        slopes = np.linspace(viewport.x.low, viewport.x.high, CURVE_POINTS).tolist()
        parabola = curve(viewport, slopes, [section.error(m) for m in slopes])
        self.draw_descent(frame, viewport, scene, section)
        ink_in(frame, parabola, Ink.PLAIN, scene.look)
        self.draw_marks(frame, viewport, scene, section)
        if self.shows_minimum(scene):
            mark(frame, viewport, (fit.m, Section(scene, fit.b).error(fit.m)), "X", Ink.BOLD_RED)

    def shows_minimum(self, scene: Scene) -> bool:
        """Not here, where the point is to find it by eye."""
        return False

    def draw_descent(self, frame: Frame, viewport: Viewport, scene: Scene, section: Section) -> None:
        ink_in(frame, straight(viewport, section.tangent(scene.runs[0].line.m)), Ink.YELLOW, scene.look, "*")

    def draw_marks(self, frame: Frame, viewport: Viewport, scene: Scene, section: Section) -> None:
        m = scene.runs[0].line.m
        mark(frame, viewport, (m, section.error(m)), "●", Ink.YELLOW)

    def rest(self, scene: Scene, viewport: Viewport) -> Point:
        return scene.runs[0].line.m, 0.0

    def on_track(self, scene: Scene, cursor: Point) -> Point:
        return cursor[0], Section(scene).error(cursor[0])

    def draw_at_cursor(self, frame: Frame, viewport: Viewport, scene: Scene, cursor: Point, moved: bool) -> None:
        section, m = Section(scene), cursor[0]
        if moved:
            ink_in(frame, straight(viewport, section.tangent(m)) * (frame.chars == " "), Ink.CYAN, scene.look, "~")
        ink = Ink.CYAN if moved else Ink.YELLOW
        caption(frame, 0, f"gradient {short(section.gradient(m), 8)}", ink)
        caption(frame, 1, f"by difference (h = 1e-6) {short(section.finite_difference(m), 8)}", ink)

    def line_at(self, scene: Scene, cursor: Point) -> Line:
        return Line(cursor[0], Section(scene).b)

    def readout(self, scene: Scene, viewport: Viewport, cursor: Point) -> Words:
        words = figures(("cursor m", short(cursor[0], 8)), ("error", short(cursor[1])))
        return words if scene.analysis.through_origin else words + figures(("b held at", short(Section(scene).b)))


class OriginBowlView(SlopeView):
    """Through the origin the whole bowl is this curve, and a path hops from place to place along it."""

    def shows_minimum(self, scene: Scene) -> bool:
        return True

    def draw_descent(self, frame: Frame, viewport: Viewport, scene: Scene, section: Section) -> None:
        """The paths go over the curve, with the marks."""

    def draw_marks(self, frame: Frame, viewport: Viewport, scene: Scene, section: Section) -> None:
        for lane in reversed(scene.lanes):
            slopes = [mark.m for mark in lane.run.marks]
            errors = [section.error(m) for m in slopes]
            ink_in(frame, curve(viewport, slopes, errors), lane.ink, scene.look, lane.glyph)
            mark(frame, viewport, (slopes[-1], errors[-1]), lane.glyph if scene.race else "●", lane.ink)

    def rest(self, scene: Scene, viewport: Viewport) -> Point:
        return viewport.x.value(viewport.x.cells * 3 // 4), 0.0

    def draw_at_cursor(self, frame: Frame, viewport: Viewport, scene: Scene, cursor: Point, moved: bool) -> None:
        """No tangent here."""
