"""The error at each step, on a logarithmic scale, above the least-squares floor."""

import math
from bisect import bisect_right

import numpy as np

from fitline.drawing.axis import Point, Span, Viewport, Window, bounded
from fitline.drawing.frame import Frame, Ink, Words
from fitline.drawing.glyphs import arrow, line_sample
from fitline.drawing.inputs import PlotInputs
from fitline.drawing.strokes import curve, ink_in, traced
from fitline.drawing.views.base import Axes, Figures, View, legend_of
from fitline.maths.curve import Curve
from fitline.maths.descent.run import Mark, Run
from fitline.text import short

FIRST_STEPS = 25
RACE_HEADROOM = 30  # times the error at the start


class LossView(View):
    has_track = True

    def legend(self, inputs: PlotInputs) -> list[Words]:
        floor = [(line_sample(inputs.look), Ink.RED, "the least")] * (not inputs.fit.is_exact)
        return legend_of("The error at each step. Left and Right show a step's line.", *floor)

    def axes(self, inputs: PlotInputs) -> Axes:
        return Axes("step", "error (log scale)", y_log=10.0)

    def home(self, inputs: PlotInputs) -> Window:
        """It grows by doubling, so that the axes seldom move."""
        steps = FIRST_STEPS << ((max(1, *(run.steps for run in inputs.runs)) - 1) // FIRST_STEPS).bit_length()
        floor = math.log10(_floor(inputs))
        highest = bounded(max(mark.error for run in inputs.runs for mark in run.marks))
        if inputs.race:  # one that diverges would flatten all the others
            highest = min(highest, RACE_HEADROOM * max(run.trail[0].error for run in inputs.runs))
        height = math.ceil(2 * max(math.log10(max(highest, _floor(inputs))) - floor, 0.1)) / 2
        return Window(Span(0, steps), Span(floor - 0.08 * height, 1.12 * height))

    def draw(self, frame: Frame, viewport: Viewport, inputs: PlotInputs) -> None:
        floor, fit = _floor(inputs), inputs.fit
        if not fit.is_exact:
            ink_in(frame, traced(viewport, Curve.line(0.0, math.log10(floor))), Ink.RED, inputs.look)
        ends = []
        for lane in reversed(inputs.lanes):
            steps, errors = np.array([(at.step, at.error) for at in lane.run.marks]).T
            heights = np.log10(np.maximum(errors, floor))
            ink_in(frame, curve(viewport, steps, heights), lane.ink, inputs.look, lane.glyph)
            ends.append((lane, (steps[-1], heights[-1])))
        taken: set[tuple[int, int]] = set()
        for lane, end in reversed(ends):
            if viewport.shows(end):  # letters that would share a cell stand in a row
                row, column = viewport.cell(end)
                beside = (*range(column, frame.width), *range(column, -1, -1))
                taken.add(cell := next(((row, at) for at in beside if (row, at) not in taken), (row, column)))
                frame.chars[cell], frame.inks[cell] = lane.head, lane.ink

    def remark(self, inputs: PlotInputs, viewport: Viewport) -> Words:
        gone = [lane for lane in inputs.lanes if math.log10(max(lane.run.mark.error, 1e-300)) > viewport.y.high]
        names = [(f" {lane.name}", lane.ink) for lane in gone]
        return [(arrow(0, 1, inputs.look), Ink.PLAIN), *names, (" above", Ink.PLAIN)] if gone else []

    def rest(self, inputs: PlotInputs, viewport: Viewport) -> Point:
        return 0.0, 0.0

    def on_track(self, inputs: PlotInputs, cursor: Point) -> Point:
        return cursor[0], math.log10(max(mark_at(inputs.runs[0], cursor[0]).error, _floor(inputs)))

    def line_shown(self, inputs: PlotInputs, cursor: Point) -> Curve:
        return mark_at(inputs.runs[0], cursor[0]).curve

    def readout(self, inputs: PlotInputs, viewport: Viewport, cursor: Point) -> Figures:
        at, fit = mark_at(inputs.runs[0], cursor[0]), inputs.fit
        floor = "0" if fit.is_exact else short(fit.mse)
        error = f"{inputs.lanes[0].name}'s error" if inputs.race else "error"
        return [("step", f"{at.step:,}"), (error, short(at.error)), ("least-squares floor", floor)]


def _floor(inputs: PlotInputs) -> float:
    """A perfect fit has no floor, so the scale ends where descent stops."""
    surface = inputs.runs[0].surface
    return max(surface.fit.mse, (surface.tolerance * surface.scale.y_unit) ** 2, 1e-300)


def mark_at(run: Run, step: float) -> Mark:
    marks = run.marks
    return marks[max(bisect_right(marks, step + 0.5, key=lambda mark: mark.step) - 1, 0)]
