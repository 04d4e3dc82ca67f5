"""How the screen is shared out."""

from typing import NamedTuple

from fitline.drawing.views.catalogue import POINTS, VIEWS
from fitline.text import printable, wrapped
from fitline.workspace.lessons.card import TEXT_ROWS, Card

SMALLEST = 50, 14
BODY = 1  # the row under the title
PANEL, NARROW_PANEL, WIDE_PANEL, RACE_PANEL = 30, 26, 36, 38
GUTTER = 2
SHORTEST_BODY = 6
ROOMY = 20  # rows, from which a finding and a message each have their own


class Columns(NamedTuple):
    left: int
    width: int


class ScreenLayout(NamedTuple):
    """From the top: the title, the body, the readout, any lesson, any finding, a message, and the footer.

    The body has the view, on a wide screen a second view, and the panel.
    """

    width: int
    height: int
    chart: Columns
    beside: Columns | None
    panel_width: int  # 0: the view takes the whole width
    lesson: Card | None
    lesson_rows: int  # with its title's
    finding: tuple[str, ...]
    message_rows: int

    @staticmethod
    def of(
        size: tuple[int, int], view_id: str, racing: bool, lesson: Card | None, finding: str, on_grid: bool
    ) -> ScreenLayout:
        """The grid would turn coarser for want of a row, so there a finding takes the message's."""
        width, height, tab = max(size[0], SMALLEST[0]), max(size[1], SMALLEST[1]), VIEWS[view_id]
        panel = NARROW_PANEL if width < 76 else PANEL if width < 116 else WIDE_PANEL
        panel = max(panel, min(RACE_PANEL, width - 22)) if racing else panel
        panel *= width - panel - GUTTER >= tab.width_needed
        room = width - (panel + GUTTER if panel else 0)
        chart, beside = Columns(0, room), None
        if tab.beside and room >= tab.room_for_two:
            other = int(room * tab.share_beside)
            first = other if tab.beside == POINTS else room - other - GUTTER
            left, right = Columns(0, first), Columns(first + GUTTER, room - first - GUTTER)
            chart, beside = (right, left) if tab.beside == POINTS else (left, right)

        spare = height - 3 - SHORTEST_BODY
        least = TEXT_ROWS * (height >= ROOMY)  # so that the plot keeps still from one instruction to the next
        lesson_rows = min(1 + max(len(lesson.lines(width - 2)), least), height - 2) if lesson else 0
        found = tuple(wrapped(printable(finding), width - 2)[: max(spare - lesson_rows, 0)])
        has_room = height >= ROOMY and not on_grid if found else lesson_rows < spare
        return ScreenLayout(width, height, chart, beside, panel, lesson, lesson_rows, found, int(has_room))

    @property
    def body_height(self) -> int:
        """On a short screen a long lesson covers the readout and the foot of this, since it must be read whole."""
        return max(self.lesson_top - BODY - 1, SHORTEST_BODY)

    @property
    def lesson_top(self) -> int:
        return self.height - 1 - self.message_rows - len(self.finding) - self.lesson_rows
