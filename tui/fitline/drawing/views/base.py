"""What a view must provide. Axes, cursor, zoom and pan are the same for all."""

from typing import NamedTuple

from fitline.drawing.axis import CELL_ASPECT, Point, Viewport, Window, bounded
from fitline.drawing.frame import Frame, Ink, TerminalStyle, Words
from fitline.drawing.glyphs import arrow
from fitline.drawing.inputs import PlotInputs
from fitline.drawing.memo import Memo
from fitline.maths.curve import Curve
from fitline.text import text_width, wrapped
from fitline.timebase import TimeBase

type Figures = list[tuple[str, str]]  # names and values


class Axes(NamedTuple):
    x_title: str
    y_title: str
    time: TimeBase | None = None
    on_grid: bool = False
    x_log: float | None = None  # the base, where the axis holds logarithms and its ticks show what was measured
    y_log: float | None = None
    equal: bool = False  # whether a unit is as long on the screen one way as the other


class View:
    """The other methods are called only when `why_not` is empty."""

    is_chart = True
    has_track = False  # whether the cursor slides along a curve, which `on_track` gives
    enter_does = ""  # for the footer

    def __init__(self) -> None:
        self.memo = Memo()

    def why_not(self, inputs: PlotInputs) -> str:
        """Why there is nothing to show, if so."""
        if inputs.guessing:
            return "This view would give the line away, so it is hidden while you guess. Press 1 for the points."
        if inputs.runs:
            return ""
        cause = "This view needs a line." if inputs.data.is_empty else inputs.data.why_no_line
        return f"{cause} Press 1 to place points, or o to open a file."

    def legend(self, inputs: PlotInputs) -> list[Words]:
        """What the view is, and what its marks mean. See `legend_of`."""
        raise NotImplementedError

    def axes(self, inputs: PlotInputs) -> Axes:
        raise NotImplementedError

    def home(self, inputs: PlotInputs) -> Window:
        """What to show until the user zooms or pans."""
        raise NotImplementedError

    def draw(self, frame: Frame, viewport: Viewport, inputs: PlotInputs) -> None:
        raise NotImplementedError

    def readout(self, inputs: PlotInputs, viewport: Viewport, cursor: Point) -> Figures:
        raise NotImplementedError

    def remark(self, inputs: PlotInputs, viewport: Viewport) -> Words:
        """A few words for the row over the plot."""
        return []

    def landmark(self, inputs: PlotInputs) -> Point | None:
        """What to zoom in on until the user moves the cursor, if not the cursor itself."""
        return None

    def zoomed(self, window: Window, factor: float, about: Point) -> Window:
        return Window(window.x.zoomed(factor, about[0]), window.y.zoomed(factor, about[1]))

    def rest(self, inputs: PlotInputs, viewport: Viewport) -> Point:
        """Where the cursor is until the user moves it."""
        return viewport.point(viewport.y.cells // 2, (viewport.x.cells - 1) // 2)

    def on_track(self, inputs: PlotInputs, cursor: Point) -> Point:
        return cursor

    def draw_at_cursor(self, frame: Frame, viewport: Viewport, inputs: PlotInputs, cursor: Point, moved: bool) -> None:
        """Whatever follows the cursor, over the cached picture."""

    def line_at(self, inputs: PlotInputs, cursor: Point) -> Curve | None:
        """The line that a place in this view stands for, from which Enter starts descent."""
        return None

    def line_shown(self, inputs: PlotInputs, cursor: Point) -> Curve | None:
        """The line to draw among the points, where they are beside this view."""
        return self.line_at(inputs, cursor)


def legend_of(sentence: str, *marks: tuple[str, Ink, str]) -> list[Words]:
    return [[(sentence, Ink.DIM)], *([(glyph, ink), (f" {name}", Ink.DIM)] for glyph, ink, name in marks)]


def off_the_plot(viewport: Viewport, place: Point, look: TerminalStyle) -> Words:
    """The remark for a descent that is at this place, if that is out of view."""
    if viewport.shows(place):
        return []
    x, y = viewport.x, viewport.y
    across, up = bounded(x.position(place[0]) - x.cells / 2), bounded(y.position(place[1]) - y.cells / 2)
    return [(f"{arrow(across, up * CELL_ASPECT, look)} descent is off the plot", Ink.YELLOW)]


def mark(frame: Frame, viewport: Viewport, point: Point, glyph: str, ink: Ink) -> None:
    if viewport.shows(point):
        cell = viewport.cell(point)
        frame.chars[cell], frame.inks[cell] = glyph, ink


def explain(frame: Frame, text: str) -> None:
    """In the middle, in place of a picture."""
    lines = wrapped(text, min(frame.width - 2, 60))
    for row, line in enumerate(lines, max((frame.height - len(lines)) // 2 - 1, 0)):
        write_centred(frame, row, line)


def write_centred(frame: Frame, row: int, line: str, ink: Ink = Ink.PLAIN) -> None:
    frame.write(max(frame.width - text_width(line), 0) // 2, row, line, ink)
