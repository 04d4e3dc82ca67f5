"""Several fields that are filled in and submitted together.

Only the field in hand is a widget. The rows above and below it are text, which keeps the dialog quick to open.
"""

from textual import events
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from fitline.controls.questions import Field, Form
from fitline.text import printable, text_width
from fitline.ui.dialogs import CHOSEN, NOT_CHOSEN, Answer, FieldDialog, plain

MOVES = {"down": 1, "tab": 1, "up": -1, "shift+tab": -1, "pagedown": 5, "pageup": -5}
TURNS = {"right": 1, "space": 1, "left": -1}
OTHER_ROWS = 8  # the border, the text, the hint and a complaint


class FormDialog(FieldDialog):
    HINT = "Up and Down move, Enter applies, Esc cancels"
    DEFAULT_CSS = """
    FormDialog #box .rows { text-wrap: nowrap; text-overflow: ellipsis; }
    FormDialog #box Horizontal { height: 1; }
    FormDialog #box Horizontal Static { width: auto; }
    FormDialog #box Input { margin: 0; width: 1fr; }
    FormDialog #hint { margin-top: 1; text-style: dim; }
    FormDialog #problem { max-height: 3; }
    """

    def __init__(self, form: Form, answer: Answer) -> None:
        super().__init__(form.title, answer)
        self._form, self._values = form, dict(form.values)
        self._at = next((at for at, field in enumerate(form.fields) if field.id == form.current), 0)
        self._above, self._below = Static(classes="rows"), Static(classes="rows")
        self._label, self._hint = Static(), Static(id="hint", classes="rows")

    @property
    def _current(self) -> Field:
        return self._form.fields[self._at]

    def parts(self) -> list[Widget]:
        text = Static(Content.styled(printable(self._form.text), "dim"), classes="rows")
        return [self._above, Horizontal(self._label, self.field), self._below, self._hint, text]

    def on_mount(self) -> None:
        self._go_to(self._at)
        if self._form.complaint:
            self.complain(self._form.complaint)

    def on_resize(self, event: events.Resize) -> None:
        self._show()

    def _go_to(self, at: int) -> None:
        self._at = at % len(self._form.fields)
        self.field.display = not self._current.choices
        self.field.value = printable(self._values[self._current.id])
        self.field.select_all()
        self.set_focus(None if self._current.choices else self.field)
        self._show()

    def _show(self) -> None:
        fields, room = self._form.fields, max(self.app.size.height - OTHER_ROWS, 1)
        first = max(min(self._at - room // 2, len(fields) - room), 0)
        for part, some in ((self._above, fields[first : self._at]), (self._below, fields[self._at + 1 : first + room])):
            part.update(Content("\n").join(map(self._row, some)))
            part.display = bool(some)
        self._label.update(self._row(self._current))
        self._hint.update(plain(self._current.hint))

    def _row(self, field: Field) -> Content:
        width, value = max(text_width(one.label) for one in self._form.fields) + 2, self._values[field.id]
        if field is not self._current:
            return Content(NOT_CHOSEN + field.label.ljust(width) + printable(value))
        choices = [(f"[{one}]", "bold") if one == value else (f" {one} ", "dim") for one in field.choices]
        return Content.assemble((CHOSEN + field.label.ljust(width - bool(choices)), "bold ansi_cyan"), *choices)

    async def press(self, key: str) -> None:
        field = self._current
        if key == "enter":
            self.answer(dict(self._values))
        elif key in MOVES:
            self._go_to(self._at + MOVES[key])
        elif not field.choices:
            await super().press(key)
        else:
            at = field.choices.index(self._values[field.id])
            onward = field.choices[at + 1 :] + field.choices[: at + 1]
            typed = next((choice for choice in onward if choice[0] == key), field.choices[at])
            self._values[field.id] = field.choices[(at + TURNS[key]) % len(onward)] if key in TURNS else typed
            super().edited()
            self._show()

    def paste(self, text: str) -> None:
        if not self._current.choices:
            super().paste(text)

    def edited(self) -> None:
        super().edited()
        if self.field.value != printable(self._values[self._current.id]):
            self._values[self._current.id] = self.field.value
