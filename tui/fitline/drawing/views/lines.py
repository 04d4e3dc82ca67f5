"""The lines among the points: least squares, descent with its fading past, and the user's own."""

from typing import NamedTuple

import numpy as np

from fitline.drawing.axis import Viewport
from fitline.drawing.braille import BITS, Dots
from fitline.drawing.frame import Frame, Ink, Mask, Words
from fitline.drawing.glyphs import arrow
from fitline.drawing.inputs import PlotInputs
from fitline.drawing.strokes import ink_in, places_across, traced
from fitline.drawing.views.base import mark
from fitline.maths.curve import Curve
from fitline.maths.descent.run import Run
from fitline.workspace.points import Indexes

DASH = 3  # cells of each colour where two lines coincide
FADING, FADING_UNTIL = 3, 30  # earlier lines, and for how many steps they are far enough apart
HALF_THE_DOTS = np.bitwise_or.reduce(BITS[:, 0])


class Line(NamedTuple):
    curve: Curve
    ink: Ink
    glyph: str
    name: str


class Lines:
    """Heights are measured from `baseline`, if there is one."""

    def __init__(self, inputs: PlotInputs, viewport: Viewport, baseline: Curve | None) -> None:
        self._inputs, self._viewport, self._baseline = inputs, viewport, baseline
        self._red = Line(inputs.result.fit.curve, Ink.RED, "", "least squares") if inputs.result else None
        self._others = [Line(inputs.own_line, Ink.CYAN, "~", "your line")] if inputs.own_line else []
        self._others += [Line(lane.run.curve, lane.ink, lane.glyph, lane.name) for lane in reversed(inputs.lanes)]
        if inputs.pointed_at:
            self._others.append(Line(inputs.pointed_at, Ink.BOLD_CYAN, "+", "the cursor's line"))

    def draw(self, frame: Frame) -> Mask:
        """Returns the cells of the least-squares line or, while that is hidden, of the others."""
        look, covered = self._inputs.look, np.zeros(self._viewport.shape, bool)
        if len(self._inputs.runs) == 1 and not (self._inputs.pointed_at or self._inputs.switches.squares):
            self._draw_earlier(frame, self._inputs.runs[0])
        for line in self._others:
            dots = self._dots(line.curve)
            ink_in(frame, dots, line.ink, look, line.glyph)
            covered |= dots > 0
        if self._red is None:
            return covered
        dots = self._dots(self._red.curve)
        ink_in(frame, dots * ~(covered & (along(dots > 0) // DASH % 2 == 1)), Ink.RED, look)
        return dots > 0

    def draw_letters(self, frame: Frame) -> None:
        """Each racer's letter has its own place along the lines, so that all show where the lines coincide."""
        x, lanes = self._viewport.x, self._inputs.lanes if self._inputs.race else []
        for number, lane in enumerate(lanes, 1):
            at = x.first + x.step * (x.cells * number // (len(lanes) + 1))
            mark(frame, self._viewport, (at, relative(lane.run.curve, self._baseline).at(at)), lane.glyph, lane.ink)

    def _draw_earlier(self, frame: Frame, run: Run) -> None:
        if run.ending == "converged" or run.steps - run.changed_at > FADING_UNTIL:
            return
        for age, curve in enumerate(run.earlier_curves(FADING)):
            dots = self._dots(curve) & (HALF_THE_DOTS if age else 255)
            ink_in(frame, dots * (frame.chars == " "), Ink.DIM_YELLOW, self._inputs.look, ".")

    def _dots(self, curve: Curve) -> Dots:
        """Within half a dot of the red line, a line is drawn on it. Rounding could put it a whole dot away."""
        if self._red and curve is not self._red.curve:
            gap = max(map(abs, self._range(curve - self._red.curve)))
            curve = self._red.curve if gap < self._viewport.y.step / 8 else curve
        return traced(self._viewport, relative(curve, self._baseline))

    def _range(self, curve: Curve) -> tuple[float, float]:
        heights = [curve.at(x) for x in places_across(self._viewport, curve)]
        return min(heights), max(heights)

    def whereabouts(self) -> Words:
        """Where the lines are that have left the plot."""
        y, gone = self._viewport.y, {1: list[Line](), -1: list[Line]()}
        for line in self._others + ([self._red] if self._red else []):
            lowest, highest = self._range(relative(line.curve, self._baseline))
            if lowest > y.high or highest < y.low:
                gone[1 if lowest > y.high else -1].append(line)
        words: Words = []
        for way, lines in gone.items():
            if lines:
                is_one = len(lines) == 1
                name, ink = (f"{lines[0].name} is", lines[0].ink) if is_one else (f"{len(lines)} lines", Ink.PLAIN)
                words.append((f" {arrow(0, way, self._inputs.look)} {name} {'above' if way > 0 else 'below'}", ink))
        return words


def relative(curve: Curve, baseline: Curve | None) -> Curve:
    return curve - baseline if baseline else curve


def along(line: Mask) -> Indexes:
    """For each cell, its column or its row: whichever changes more along this line."""
    rows, columns = line.shape
    is_flat = np.count_nonzero(line.any(axis=0)) >= np.count_nonzero(line.any(axis=1))
    return np.arange(columns)[None, :] if is_flat else np.arange(rows)[:, None]
