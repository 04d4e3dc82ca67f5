"""What a view must provide. Axes, cursor, zoom and pan are the same for all."""

from dataclasses import dataclass

from fitline.drawing.axis import Point, Viewport, Window
from fitline.drawing.frame import Frame, Ink, Words
from fitline.drawing.inputs import PlotInputs
from fitline.drawing.memo import Memo
from fitline.maths.curve import Curve
from fitline.text import text_width, wrapped
from fitline.timebase import TimeBase


@dataclass(frozen=True)
class Axes:
    x_title: str
    y_title: str
    time: TimeBase | None = None
    on_grid: bool = False
    logarithmic: bool = False


class View:
    """Unless `needs_line` is False, the methods are called only when the inputs have a fit and a descent."""

    needs_line = True
    has_track = False  # whether the cursor slides along a curve, which `on_track` gives
    enter_does = ""  # for the footer

    def __init__(self) -> None:
        self.memo = Memo()

    def axes(self, inputs: PlotInputs) -> Axes:
        raise NotImplementedError

    def home(self, inputs: PlotInputs) -> Window:
        """What to show until the user zooms or pans."""
        raise NotImplementedError

    def draw(self, frame: Frame, viewport: Viewport, inputs: PlotInputs) -> None:
        raise NotImplementedError

    def readout(self, inputs: PlotInputs, viewport: Viewport, cursor: Point) -> Words:
        raise NotImplementedError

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


def figures(*pairs: tuple[str, str]) -> Words:
    return [word for name, value in pairs for word in ((f"{name} ", Ink.DIM), (f"{value}   ", Ink.PLAIN))]


def mark(frame: Frame, viewport: Viewport, point: Point, glyph: str, ink: Ink) -> None:
    if viewport.shows(point):
        cell = viewport.cell(point)
        frame.chars[cell], frame.inks[cell] = glyph, ink


def caption(frame: Frame, row: int, text: str, ink: Ink = Ink.PLAIN) -> None:
    """Centred, and wrapped to the frame."""
    for offset, line in enumerate(wrapped(text, min(frame.width - 2, 60))):
        frame.write((frame.width - text_width(line)) // 2, row + offset, line, ink)
