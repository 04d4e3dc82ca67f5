"""The one widget that shows the screen."""

from collections.abc import Callable
from functools import cache

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from fitline.drawing import ansi
from fitline.drawing.frame import Frame, Ink
from fitline.ui.terminal.driver import Terminal


@cache
def _style(ink: Ink, colour: bool) -> Style:
    attribute, hue = ansi.CODES[ink]
    number = hue - 30 if hue < 90 else hue - 82
    return Style(
        color=f"color({number})" if hue and colour else None,
        bold=attribute == 1 or None,
        dim=attribute == 2 or None,
        reverse=attribute == 7 or None,
    )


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
        return Strip([Segment(text, _style(ink, self._colour)) for _, text, ink in runs], self.frame.width)

    def paint(self, terminal: Terminal | None) -> None:
        """Send only the cells that changed. Textual's own updates resend each row from its start."""
        if not self.size.area:
            return
        self.frame = self._compose_frame(*self.size)
        if terminal is None or not terminal.can_paint(self.frame):
            self.refresh()
        else:
            terminal.paint(self.frame, self._colour)
