"""The rows over the footer: the most important finding, and a message or else the view's legend."""

from fitline.drawing.description import ScreenDescription
from fitline.drawing.frame import Frame, Ink, Words, width_of
from fitline.text import printable, wrapped


def draw_notices(frame: Frame, screen: ScreenDescription, legend: Words) -> None:
    """A long message takes the footer's row before a lesson's or a finding's. It never hides the finding."""
    layout, captions = screen.layout, screen.captions
    message = wrapped(printable(captions.message), frame.width - 2)[: frame.height - 2 - len(layout.finding)]
    rows: list[Words] = [[(line, Ink.BOLD)] for line in message]
    if not rows and captions.standing:
        rows = [[(captions.standing, Ink.MAGENTA)]]
    if not rows and layout.message_rows:
        rows = [_fitted(legend, frame.width - 1)]
    end = frame.height - (len(rows) <= layout.message_rows or not (layout.finding or layout.lesson))
    bar = "!" if screen.inputs.look.ascii else "▌"
    rows = [[(bar, Ink.MAGENTA), (line, Ink.PLAIN)] for line in layout.finding] + [
        [(" ", Ink.PLAIN), *row] for row in rows
    ]
    for row, words in enumerate(rows, end - len(rows)):
        frame.paste(Frame(frame.width, 1), 0, row)
        frame.write_words(0, row, words)


def _fitted(legend: Words, room: int) -> Words:
    """The sentence comes first, and then each mark with its name. If the marks have no room, the sentence goes."""
    if width_of(legend) > room and len(legend) > 1:
        legend = legend[1:]
    while width_of(legend) > room and len(legend) > 2:
        legend = legend[:-2]
    return legend
