"""A table as it was read, above the choices that change it."""

from itertools import zip_longest

from textual import events
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from fitline.controls.questions import Reading
from fitline.ui.dialogs import CHOSEN, NOT_CHOSEN, Answer, Dialog, plain, rows_for, scroll_by_key

WIDEST = 120


class ReadingDialog(Dialog):
    HINT = "A key or Enter chooses, Space scrolls, Esc closes"
    DEFAULT_CSS = f"""
    ReadingDialog #box {{ width: {WIDEST}; }}
    ReadingDialog #box Static {{ text-wrap: nowrap; text-overflow: ellipsis; }}
    ReadingDialog #choices {{ border-top: solid ansi_default; }}
    """

    def __init__(self, reading: Reading, answer: Answer) -> None:
        super().__init__(reading.title, answer)
        self._reading, self._at = reading, 0
        self._table, self._choices = Static(), Static(id="choices")
        self._scroll = VerticalScroll(self._table)
        self._rows = (len(reading.choices) + 1) // 2  # they stand in two columns

    def parts(self) -> list[Widget]:
        return [self._scroll, self._choices]

    @property
    def _width(self) -> int:
        return max(min(self.app.size.width, WIDEST) - 5, 12)

    def on_mount(self) -> None:
        self._lay_out()

    def on_resize(self, event: events.Resize) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        self._table.update(plain("\n".join(self._reading.lines(self._width))))
        self._scroll.styles.max_height = max(self.app.size.height - self._rows - 3, 1)
        self._show_choices()

    def _show_choices(self) -> None:
        cells = [
            (Content(CHOSEN) + row).stylize("bold ansi_cyan") if at == self._at else Content(NOT_CHOSEN) + row
            for at, row in enumerate(rows_for([(item.key, item.label, item.detail) for item in self._reading.choices]))
        ]
        cells = [cell.truncate(self._width // 2, ellipsis=True, pad=True) for cell in cells]
        pairs = zip_longest(cells[: self._rows], cells[self._rows :], fillvalue=Content(""))
        self._choices.update(Content("\n").join(left + right for left, right in pairs))

    async def press(self, key: str) -> None:
        choices = self._reading.choices
        moves = {"down": 1, "j": 1, "tab": 1, "up": -1, "k": -1, "right": self._rows, "left": -self._rows}
        if key == "enter":
            self.answer(choices[self._at])
        elif key in moves:
            self._at = (self._at + moves[key]) % len(choices)
            self._show_choices()
        elif key == "space" and self._scroll.scroll_y >= self._scroll.max_scroll_y:
            scroll_by_key(self._scroll, "home")
        else:
            scroll_by_key(self._scroll, key)
