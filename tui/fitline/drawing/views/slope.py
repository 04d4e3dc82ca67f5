"""The error as a curve in m alone, with the other parameter held where descent has it."""

import math

import numpy as np

from fitline.drawing.axis import Point, Span, Viewport, Window, bounded
from fitline.drawing.braille import Dots
from fitline.drawing.frame import Frame, Ink, Words
from fitline.drawing.glyphs import line_sample
from fitline.drawing.inputs import PlotInputs
from fitline.drawing.strokes import curve, growing_path, ink_in, traced
from fitline.drawing.views.base import Axes, Figures, View, legend_of, mark, off_the_plot
from fitline.maths.curve import Curve
from fitline.text import short

CURVE_POINTS = 41


class Section:
    """A parabola in m, in data units. The line turns about the x that scaling puts at zero, as in descent's step."""

    def __init__(self, inputs: PlotInputs, through: Curve | None = None) -> None:
        fit, run = inputs.fit, inputs.runs[0]
        self.pivot = 0.0 if fit.model.through_origin else run.surface.scale.x0
        self.height = (through or run.curve).at(self.pivot)
        tilt = Curve.line(1.0, 0.0, self.pivot).in_terms_of(fit.basis.curves)
        lift = 0.0 if fit.model.through_origin else self.height - fit.curve.at(self.pivot)
        self.size, self._weight = math.hypot(*tilt), fit.sums.weight if inputs.switches.summed else 1
        self.lowest_at = fit.m - tilt[0] / self.size * lift / self.size
        rest = lift * tilt[-1] / self.size  # the part of the lift that no m makes up for
        self._lowest = fit.mse + rest * rest

    def error(self, m: float) -> float:
        gap = (m - self.lowest_at) * self.size
        return bounded((self._lowest + gap * gap) * self._weight)

    def gradient(self, m: float) -> float:
        return bounded(2 * (m - self.lowest_at) * self.size * self.size * self._weight)

    def finite_difference(self, m: float) -> float:
        """Across a step that is small in the data's own units. Any fixed one is too long or too short for some."""
        step = 1e-3 * (abs(m) + math.sqrt(self.error(m) / self._weight) / self.size or 1.0)
        return bounded((self.error(m + step) - self.error(m - step)) / (2 * step))

    def tangent(self, m: float) -> Curve:
        return Curve.line(self.gradient(m), self.error(m), m)

    def dots(self, viewport: Viewport) -> Dots:
        """Sampled over just the part that is in view, however narrow that is."""
        x, y = viewport.x, viewport.y
        reach = math.sqrt(max(y.high / self._weight - self._lowest, 0.0)) / self.size * 1.01
        left, right = np.clip([self.lowest_at - reach, self.lowest_at + reach], x.low, x.high).tolist()
        slopes = np.linspace(left, right, CURVE_POINTS).tolist()
        return curve(viewport, slopes, [self.error(m) for m in slopes])


class SlopeView(View):
    has_track = True
    enter_does = "start here"

    def why_not(self, inputs: PlotInputs) -> str:
        no_slope = (
            "Slope varies m alone, and a curve has no one m. Bowl (4) shows a slice, and Step (6) every gradient."
        )
        return super().why_not(inputs) or ("" if inputs.data.model.is_straight else no_slope)

    def legend(self, inputs: PlotInputs) -> list[Words]:
        tangents = [(line_sample(inputs.look, "*"), Ink.YELLOW, "descent's")]
        tangents.append((line_sample(inputs.look, "~"), Ink.CYAN, "the cursor's"))
        return legend_of("The gradient is the steepness of a tangent:", *tangents)

    def axes(self, inputs: PlotInputs) -> Axes:
        return Axes("m", "summed squared error" if inputs.switches.summed else "mean squared error")

    def home(self, inputs: PlotInputs) -> Window:
        fit = inputs.fit
        typical = fit.y_spread / Section(inputs).size
        starts = [run.start for run in inputs.runs]
        reach = 1.25 * max(typical, *(abs(start.m - fit.m) for start in starts))
        errors = [Section(inputs, start).error(start.m) for start in starts]
        top = 1.1 * max(Section(inputs, fit.curve).error(fit.m + reach), *errors, 1e-290)
        return Window(Span(fit.m - reach, 2 * reach), Span(-0.05 * top, 1.05 * top))

    def zoomed(self, window: Window, factor: float, about: Point) -> Window:
        """Close in, the curve straightens into its tangent. Far out, the error grows as the square of the width."""
        x, y = super().zoomed(window, factor, about)
        floor_shows = window.y.low <= 0 and (factor > 1 or about[1] < 0.1 * window.y.high)
        if not floor_shows or x == window.x:
            return Window(x, y)
        top = bounded(max(window.y.high * factor * factor, about[1] * 1.5))
        return Window(x, Span(-0.05 * top, 1.05 * top))

    def draw(self, frame: Frame, viewport: Viewport, inputs: PlotInputs) -> None:
        section, m = Section(inputs), inputs.runs[0].curve.m
        parabola = section.dots(viewport)
        ink_in(frame, parabola, Ink.PLAIN, inputs.look)
        ink_in(frame, _over(traced(viewport, section.tangent(m)), parabola), Ink.YELLOW, inputs.look, "*")
        mark(frame, viewport, (m, section.error(m)), "●", Ink.YELLOW)

    def remark(self, inputs: PlotInputs, viewport: Viewport) -> Words:
        section, m = Section(inputs), inputs.runs[0].curve.m
        if gone := off_the_plot(viewport, (m, section.error(m)), inputs.look):
            return gone
        held = "b' held" if section.pivot else f"b held at {short(section.height, 5)}"
        return [] if inputs.data.model.through_origin else [(held, Ink.DIM)]

    def rest(self, inputs: PlotInputs, viewport: Viewport) -> Point:
        return inputs.runs[0].curve.m, 0.0

    def on_track(self, inputs: PlotInputs, cursor: Point) -> Point:
        return cursor[0], Section(inputs).error(cursor[0])

    def draw_at_cursor(self, frame: Frame, viewport: Viewport, inputs: PlotInputs, cursor: Point, moved: bool) -> None:
        if moved:
            section = Section(inputs)
            dots = _over(traced(viewport, section.tangent(cursor[0])), section.dots(viewport))
            ink_in(frame, dots * (frame.chars != "●"), Ink.CYAN, inputs.look, "~")

    def line_at(self, inputs: PlotInputs, cursor: Point) -> Curve:
        section = Section(inputs)
        return Curve.line(cursor[0], section.height, section.pivot)

    def readout(self, inputs: PlotInputs, viewport: Viewport, cursor: Point) -> Figures:
        """With scaling it also gives the gradient that Step shows."""
        section, m, surface = Section(inputs), cursor[0], inputs.runs[0].surface
        gradient, is_scaled = section.gradient(m), surface.scaling != "raw"
        scaled = bounded(gradient / surface.scale.x_unit / surface.scale.y_unit)
        digits = 4 if is_scaled else 7
        pairs = [("m", short(m, 5)), ("error", short(cursor[1], 4)), ("gradient", short(gradient, digits))]
        pairs += [("in m'", short(scaled, 5))] * is_scaled
        return [*pairs, ("measured", short(section.finite_difference(m), digits))]


class OriginBowlView(SlopeView):
    """Through the origin the whole bowl is this curve, and a path hops from place to place along it."""

    def legend(self, inputs: PlotInputs) -> list[Words]:
        marks = ("X", Ink.BOLD_RED, "least"), ("●", Ink.YELLOW, "descent")
        return legend_of("With b held at 0, the bowl is one curve.", *marks[: 1 if inputs.race else 2])

    def draw(self, frame: Frame, viewport: Viewport, inputs: PlotInputs) -> None:
        section = Section(inputs)
        ink_in(frame, section.dots(viewport), Ink.PLAIN, inputs.look)
        for lane in reversed(inputs.lanes):
            slopes = [mark.curve.m for mark in lane.run.marks]
            errors = [section.error(m) for m in slopes]
            ink_in(frame, growing_path(viewport, np.column_stack([slopes, errors])), lane.ink, inputs.look, lane.glyph)
            mark(frame, viewport, (slopes[-1], errors[-1]), lane.head, lane.ink)
        mark(frame, viewport, (inputs.fit.m, section.error(inputs.fit.m)), "X", Ink.BOLD_RED)

    def rest(self, inputs: PlotInputs, viewport: Viewport) -> Point:
        return viewport.x.value(viewport.x.cells * 3 // 4), 0.0

    def draw_at_cursor(self, frame: Frame, viewport: Viewport, inputs: PlotInputs, cursor: Point, moved: bool) -> None:
        """No tangent here."""

    def readout(self, inputs: PlotInputs, viewport: Viewport, cursor: Point) -> Figures:
        return [("cursor m", short(cursor[0], 8)), ("error", short(cursor[1]))]


def _over(tangent: Dots, parabola: Dots) -> Dots:
    """A cell has one ink, so the tangent takes in the curve's dots there and leaves no gap in it."""
    return tangent | parabola * (tangent > 0)
