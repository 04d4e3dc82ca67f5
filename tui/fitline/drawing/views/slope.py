"""The error as a curve in m alone, with b held where descent has it."""

import math

import numpy as np

from fitline.drawing.axis import Point, Span, Viewport, Window
from fitline.drawing.frame import Frame, Ink, Words
from fitline.drawing.inputs import PlotInputs
from fitline.drawing.strokes import curve, ink_in, straight
from fitline.drawing.views.base import Axes, View, caption, figures, mark
from fitline.maths.curve import Curve
from fitline.maths.descent.surface import surface_of
from fitline.text import short

H = 1e-6
CURVE_POINTS = 33


class Section:
    """A cut through the bowl at one b, in data units."""

    def __init__(self, inputs: PlotInputs, b: float | None = None) -> None:
        fit = inputs.analysis.require_fit()
        self._surface = (
            inputs.runs[0].surface if inputs.runs[0].surface.scaling == "raw" else surface_of(fit, "raw", fit.sums.box)
        )
        self._weight = fit.n if inputs.switches.summed else 1
        self.b = inputs.runs[0].curve.b if b is None else b

    def error(self, m: float) -> float:
        return min(self._surface.error(self._parameters(m)) * self._weight, 1e300)

    def gradient(self, m: float) -> float:
        return self._surface.gradient(self._parameters(m))[-1] * self._weight

    def _parameters(self, m: float) -> list[float]:
        return self._surface.scale.to_parameters(Curve.line(m, self.b))

    def finite_difference(self, m: float) -> float:
        return (self.error(m + H) - self.error(m)) / H

    def tangent(self, m: float) -> Curve:
        return Curve.line(self.gradient(m), self.error(m), m)


class SlopeView(View):
    has_track = True
    enter_does = "start here"

    def axes(self, inputs: PlotInputs) -> Axes:
        title = "summed error" if inputs.switches.summed else "mean error"
        return Axes("m", title if inputs.analysis.model.through_origin else f"{title}, with b held")

    def home(self, inputs: PlotInputs) -> Window:
        fit = inputs.analysis.require_fit()
        typical = fit.y_spread / math.sqrt(fit.sums.about_zero()[0] / fit.n)
        starts = [run.start for run in inputs.runs]
        reach = 1.25 * max(typical, *(abs(start.m - fit.m) for start in starts))
        errors = [Section(inputs, start.b).error(start.m) for start in starts]
        top = 1.1 * max(Section(inputs, fit.b).error(fit.m + reach), *errors, 1e-290)
        return Window(Span(fit.m - reach, 2 * reach), Span(-0.05 * top, 1.05 * top))

    def draw(self, frame: Frame, viewport: Viewport, inputs: PlotInputs) -> None:
        section, fit = Section(inputs), inputs.analysis.require_fit()
        slopes = np.linspace(viewport.x.low, viewport.x.high, CURVE_POINTS).tolist()
        parabola = curve(viewport, slopes, [section.error(m) for m in slopes])
        self.draw_descent(frame, viewport, inputs, section)
        ink_in(frame, parabola, Ink.PLAIN, inputs.look)
        self.draw_marks(frame, viewport, inputs, section)
        if self.shows_minimum(inputs):
            mark(frame, viewport, (fit.m, Section(inputs, fit.b).error(fit.m)), "X", Ink.BOLD_RED)

    def shows_minimum(self, inputs: PlotInputs) -> bool:
        """Not here, where the point is to find it by eye."""
        return False

    def draw_descent(self, frame: Frame, viewport: Viewport, inputs: PlotInputs, section: Section) -> None:
        ink_in(frame, straight(viewport, section.tangent(inputs.runs[0].curve.m)), Ink.YELLOW, inputs.look, "*")

    def draw_marks(self, frame: Frame, viewport: Viewport, inputs: PlotInputs, section: Section) -> None:
        m = inputs.runs[0].curve.m
        mark(frame, viewport, (m, section.error(m)), "●", Ink.YELLOW)

    def rest(self, inputs: PlotInputs, viewport: Viewport) -> Point:
        return inputs.runs[0].curve.m, 0.0

    def on_track(self, inputs: PlotInputs, cursor: Point) -> Point:
        return cursor[0], Section(inputs).error(cursor[0])

    def draw_at_cursor(self, frame: Frame, viewport: Viewport, inputs: PlotInputs, cursor: Point, moved: bool) -> None:
        section, m = Section(inputs), cursor[0]
        if moved:
            ink_in(frame, straight(viewport, section.tangent(m)) * (frame.chars == " "), Ink.CYAN, inputs.look, "~")
        ink = Ink.CYAN if moved else Ink.YELLOW
        caption(frame, 0, f"gradient {short(section.gradient(m), 8)}", ink)
        caption(frame, 1, f"by difference (h = 1e-6) {short(section.finite_difference(m), 8)}", ink)

    def line_at(self, inputs: PlotInputs, cursor: Point) -> Curve:
        return Curve.line(cursor[0], Section(inputs).b)

    def readout(self, inputs: PlotInputs, viewport: Viewport, cursor: Point) -> Words:
        words = figures(("cursor m", short(cursor[0], 8)), ("error", short(cursor[1])))
        return (
            words if inputs.analysis.model.through_origin else words + figures(("b held at", short(Section(inputs).b)))
        )


class OriginBowlView(SlopeView):
    """Through the origin the whole bowl is this curve, and a path hops from place to place along it."""

    def shows_minimum(self, inputs: PlotInputs) -> bool:
        return True

    def draw_descent(self, frame: Frame, viewport: Viewport, inputs: PlotInputs, section: Section) -> None:
        """The paths go over the curve, with the marks."""

    def draw_marks(self, frame: Frame, viewport: Viewport, inputs: PlotInputs, section: Section) -> None:
        for lane in reversed(inputs.lanes):
            slopes = [mark.curve.m for mark in lane.run.marks]
            errors = [section.error(m) for m in slopes]
            ink_in(frame, curve(viewport, slopes, errors), lane.ink, inputs.look, lane.glyph)
            mark(frame, viewport, (slopes[-1], errors[-1]), lane.glyph if inputs.race else "●", lane.ink)

    def rest(self, inputs: PlotInputs, viewport: Viewport) -> Point:
        return viewport.x.value(viewport.x.cells * 3 // 4), 0.0

    def draw_at_cursor(self, frame: Frame, viewport: Viewport, inputs: PlotInputs, cursor: Point, moved: bool) -> None:
        """No tangent here."""
