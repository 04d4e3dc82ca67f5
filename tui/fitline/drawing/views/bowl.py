"""The error over the plane in which descent moves, with the path that it has taken."""

import math

import numpy as np

from fitline.drawing.axis import CELL_ASPECT, Point, Span, Viewport, Window, bounded
from fitline.drawing.frame import Frame, Ink, TerminalStyle, Words
from fitline.drawing.glyphs import arrow, power_of
from fitline.drawing.inputs import Lane, PlotInputs
from fitline.drawing.strokes import curve, growing_path, ink_in
from fitline.drawing.views.base import Axes, Figures, View, legend_of, mark, off_the_plot
from fitline.drawing.views.plane import Plane
from fitline.drawing.views.relief import relief
from fitline.maths.curve import Curve, Floats
from fitline.text import short

ARROW = 5  # columns
BEADS_APART = 1.5  # columns: steps that are shorter merge into the path
ROUND = 1.15  # the most that length over width may be


class BowlView(View):
    """A unit is as long both ways, so that a narrow valley looks narrow and the gradient crosses each contour."""

    enter_does = "start here"

    def _plane(self, inputs: PlotInputs) -> Plane:
        surface = inputs.runs[0].surface
        return self.memo.get("plane", surface, lambda: Plane(surface))

    def legend(self, inputs: PlotInputs) -> list[Words]:
        if inputs.data.model.size > 2:
            sentence = "A slice of the error, with the lower powers at their best."
        elif inputs.look.shades:
            sentence = f"Every line's error; {'darker' if inputs.look.light else 'lighter'} is lower."
        else:
            sentence = "Every line's error; each contour is a level."
        marks = [("X", Ink.BOLD_RED, "least")]
        if not inputs.race:
            marks += [(_head(inputs.look), Ink.YELLOW, "descent"), (arrow(1, 0, inputs.look), Ink.BOLD, "downhill")]
        return legend_of(sentence, *marks, *[("◆", Ink.CYAN, "yours")] * bool(inputs.own_line))

    def axes(self, inputs: PlotInputs) -> Axes:
        model, scaling = inputs.data.model, inputs.runs[0].surface.scaling
        up, across = (f"{power_of('x', power, inputs.look) or 1} term" for power in model.powers[-2:])
        up, across = ("b", "m") if model.is_straight else (up, across)
        if scaling == "raw":
            return Axes(across, up, equal=True)
        return Axes(f"{across}'", f"{up}' ({scaling} scaling)", equal=True)

    def home(self, inputs: PlotInputs) -> Window:
        lines = tuple(run.start for run in inputs.runs) + ((inputs.own_line,) if inputs.own_line else ())
        plane = self._plane(inputs)
        return self.memo.get("home", (plane, lines), lambda: _around(plane, lines))

    def draw(self, frame: Frame, viewport: Viewport, inputs: PlotInputs) -> None:
        plane, look = self._plane(inputs), inputs.look
        frame.paste(self.memo.get("relief", (plane, viewport, look), lambda: relief(plane, viewport, look)), 0, 0)
        paths = [(lane, plane.places([at.curve for at in lane.run.marks])) for lane in reversed(inputs.lanes)]
        for lane, path in paths:
            ink_in(frame, growing_path(viewport, path), lane.ink, look, lane.glyph)
        if not inputs.race:
            _draw_beads(frame, viewport, *paths[0])
            _draw_downhill(frame, viewport, inputs, plane)
        for lane, path in paths:
            mark(frame, viewport, plane.place(lane.run.start), "◦", lane.ink)
            mark(frame, viewport, tuple(path[-1]), lane.glyph if inputs.race else _head(look), lane.ink)
        if inputs.own_line:
            mark(frame, viewport, plane.place(inputs.own_line), "◆", Ink.CYAN)
        arrived = viewport.cell(plane.best) == viewport.cell(plane.place(inputs.runs[0].curve))
        mark(frame, viewport, plane.best, "⊗" if arrived else "X", Ink.BOLD_RED)

    def remark(self, inputs: PlotInputs, viewport: Viewport) -> Words:
        plane = self._plane(inputs)
        if not inputs.race and (gone := off_the_plot(viewport, plane.place(inputs.runs[0].curve), inputs.look)):
            return gone
        ratio = plane.length_over_width
        return [("a round bowl" if ratio < ROUND else f"a valley, {short(ratio, 2)} to 1", Ink.DIM)]

    def landmark(self, inputs: PlotInputs) -> Point:
        return self._plane(inputs).best

    def rest(self, inputs: PlotInputs, viewport: Viewport) -> Point:
        return viewport.point(viewport.y.cells // 4, viewport.x.cells * 3 // 4)

    def line_at(self, inputs: PlotInputs, cursor: Point) -> Curve:
        return self._plane(inputs).curve_at(cursor)

    def readout(self, inputs: PlotInputs, viewport: Viewport, cursor: Point) -> Figures:
        """In the data's units, whatever the axes are in."""
        line, model = self.line_at(inputs, cursor), inputs.data.model
        if model.is_straight:
            digits = min(4 + round(math.log10(1 + max(map(abs, cursor)) / viewport.x.step)), 15)
            across, up = ("m", short(line.m, digits)), ("b", short(line.b, digits))
        else:
            across, up = ((power_of("x", k, inputs.look), short(line.coefficients[k])) for k in model.powers[:-3:-1])
        return [(f"cursor {across[0]}", across[1]), up, ("error", short(bounded(inputs.fit.error_of(line))))]


def _head(look: TerminalStyle) -> str:
    """Where descent is now, larger than the beads behind it."""
    return "O" if look.ascii else "●"


def _around(plane: Plane, lines: tuple[Curve, ...]) -> Window:
    """Centred on the minimum, since an overshoot lands as far out on the other side."""
    gaps = np.abs(plane.places(lines) - plane.best)
    least = max(0.8 * float(np.hypot(*gaps.T).max()), plane.typical_step)
    across, up = (2.2 * max(float(gap), least) for gap in gaps.max(axis=0))
    return Window(Span.about(plane.best[0], across), Span.about(plane.best[1], up))


def _draw_beads(frame: Frame, viewport: Viewport, lane: Lane, path: Floats) -> None:
    """One for each step, for as long as single steps can be told apart."""
    strides = np.hypot(*np.diff(path, axis=0).T) / viewport.x.step
    single = np.diff([at.step for at in lane.run.marks]) == 1
    for place in path[1:][single & (strides >= BEADS_APART)].tolist():
        mark(frame, viewport, tuple(place), "•", lane.ink)


def _draw_downhill(frame: Frame, viewport: Viewport, inputs: PlotInputs, plane: Plane) -> None:
    """Against the gradient. Its length means nothing, and it is left out where it would cover the minimum."""
    run = inputs.runs[0]
    place, (across, up) = plane.place(run.curve), plane.downhill(run.state.parameters)
    length = min(ARROW * viewport.x.step, math.dist(place, plane.best) - CELL_ASPECT * viewport.x.step)
    size = math.hypot(across, up)
    if viewport.shows(place) and length >= CELL_ASPECT * viewport.x.step and 0 < size < math.inf:
        tip = place[0] + across / size * length, place[1] + up / size * length
        if not inputs.look.ascii:  # there the shaft would pass for a contour
            shaft = curve(viewport, (place[0], tip[0]), (place[1], tip[1]))
            ink_in(frame, shaft * (frame.inks != inputs.lanes[0].ink), Ink.PLAIN, inputs.look)
        mark(frame, viewport, tip, arrow(across, up, inputs.look), Ink.BOLD)
