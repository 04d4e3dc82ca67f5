"""The rows over the footer: the most important finding, and a message or else the view's legend."""

from fitline.drawing.description import Captions
from fitline.drawing.frame import Frame, Ink, TerminalStyle, Words, flowed
from fitline.drawing.screen_layout import ScreenLayout
from fitline.text import printable, wrapped


def notices(layout: ScreenLayout, captions: Captions, legend: list[Words], look: TerminalStyle) -> tuple[Frame, int]:
    """The rows, and where the first goes. A long message takes the footer's row, and spares a lesson or a finding."""
    message = wrapped(printable(captions.message), layout.width - 2)[: layout.height - 2 - len(layout.finding)]
    rows: list[Words] = [[(line, Ink.BOLD)] for line in message]
    if not rows and captions.standing:
        rows = [[(captions.standing, Ink.MAGENTA)]]
    if not rows and layout.message_rows:
        rows = [_fitted(legend, layout.width - 1)]
    keeps_footer = len(rows) <= layout.message_rows or not (layout.finding or layout.lesson)
    frame = Frame(layout.width, len(layout.finding) + len(rows))
    bar = "!" if look.ascii else "▌", Ink.MAGENTA
    frame.write_lines(0, 0, ([bar, (line, Ink.PLAIN)] for line in layout.finding))
    frame.write_lines(1, len(layout.finding), rows)
    if layout.lesson and len(rows) > layout.message_rows + 1:
        return frame, max(layout.lesson_top - frame.height, 0)
    return frame, layout.height - keeps_footer - frame.height


def _fitted(legend: list[Words], room: int) -> Words:
    """The sentence comes first, and then each mark with its name. If the marks have no room, the sentence goes."""
    lines = flowed(legend, room, gap=2)
    if len(lines) > 1:
        lines = flowed(legend[1:], room, gap=2)
    return lines[0] if lines else []
