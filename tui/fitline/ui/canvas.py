"""The one widget that shows the screen."""

from collections.abc import Callable
from functools import cache

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from fitline.drawing.frame import Frame
from fitline.drawing.pens import BOLD, DIM, REVERSE, RGB, Pen, pen_for
from fitline.ui.terminal.driver import Terminal


def _colour(number: int | None) -> str | None:
    return None if number is None else f"color({number})" if number < RGB else f"#{number - RGB:06x}"


@cache
def _style(pen: Pen) -> Style:
    bold, dim, reverse = (pen.attribute == attribute or None for attribute in (BOLD, DIM, REVERSE))
    return Style(color=_colour(pen.colour), bgcolor=_colour(pen.background), bold=bold, dim=dim, reverse=reverse)


class Canvas(Widget):
    """`frame` is always what the terminal shows, or is about to."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Canvas { width: 100%; height: 100%; }"

    def __init__(self, compose_frame: Callable[[int, int], Frame], colour: bool) -> None:
        super().__init__()
        self.frame = Frame(0, 0)
        self._compose_frame, self._colour = compose_frame, colour

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual asks on a resize, and around a dialog."""
        if (self.frame.width, self.frame.height) != self.size:
            self.frame = self._compose_frame(*self.size)
        return [self.render_line(row).crop(crop.x, crop.right) for row in crop.line_range]

    def render_line(self, y: int) -> Strip:
        runs = self.frame.runs(y) if y < self.frame.height else ()
        segments = [Segment("".join(cells), _style(pen_for(ink, paper, self._colour))) for cells, ink, paper in runs]
        return Strip(segments, self.frame.width)

    def paint(self, terminal: Terminal | None) -> None:
        """Send only the cells that changed. Textual's own updates resend each row from its start."""
        if not self.size.area:
            return
        self.frame = self._compose_frame(*self.size)
        if terminal is None or not terminal.can_paint(self.frame):
            self.refresh()
        else:
            terminal.paint(self.frame, self._colour)
