"""Textual screens for the questions. The app hands them each key in turn, so that nothing typed ahead is lost."""

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static

from fitline.controls.questions import Menu, MenuItem, Page, Prompt, Reply
from fitline.text import hanging, printable, shortened, text_width
from fitline.ui.terminal.internals import bound_actions

type Answer = Callable[[Reply], None]
LIST_KEYS = ("up", "down", "pageup", "pagedown")
MOST_CHOICES = 300
LONGEST_TEXT = 4096
LEAST_DETAIL = 8  # cells
CHOSEN, NOT_CHOSEN = "> ", "  "  # before each row, so that the chosen one is plain without colour


def plain(text: str) -> Content:
    """Users' text is never read as markup."""
    return Content("\n".join(map(printable, text.split("\n"))))


class Dialog(ModalScreen[None], inherit_bindings=False):
    ALLOW_SELECT = False
    HINT: ClassVar[str] = "Esc closes"
    DEFAULT_CSS = """
    Dialog { align: center middle; background: transparent; }
    Dialog:ansi { background: transparent; }
    Dialog #box {
        width: 80; max-width: 100%; height: auto; max-height: 100%; padding: 0 1;
        border: round ansi_default; border-title-style: bold; background: ansi_default; color: ansi_default;
    }
    #box Input { border: none; height: 1; padding: 0; margin: 1 0 0 0; width: 100%; }
    #box OptionList {
        border: none; padding: 0; margin: 1 0 0 0; height: auto;
        text-wrap: nowrap; text-overflow: ellipsis;
    }
    #box Input > .input--cursor, #box Input > .input--selection {
        background: ansi_default; color: ansi_default; text-style: reverse;
    }
    #box OptionList > .option-list--option-highlighted {
        background: ansi_default; color: ansi_cyan; text-style: bold;
    }
    #box VerticalScroll { height: auto; }
    #box #heading { text-style: bold; text-wrap: nowrap; text-overflow: ellipsis; }
    #box OptionList.headed { margin: 0; }
    #box OptionList, #box VerticalScroll {
        scrollbar-size-vertical: 1; scrollbar-color: ansi_bright_black; scrollbar-background: ansi_default;
    }
    Dialog #problem { text-style: bold; color: ansi_red; }
    """

    def __init__(self, title: str, answer: Answer) -> None:
        super().__init__()
        self.answer, self._title = answer, title
        self._problem = Static(id="problem")
        self._problem.display = False

    def parts(self) -> list[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        box = Vertical(*self.parts(), self._problem, id="box")
        box.border_title, box.border_subtitle = plain(self._title.replace("\n", " ")), plain(self.HINT)
        yield box

    def complain(self, message: str) -> None:
        self._problem.update(plain(message))
        self._problem.display = True

    async def press(self, key: str) -> None:
        raise NotImplementedError

    def paste(self, text: str) -> None:
        """Only a dialog with a field takes pasted text."""

    async def use_binding(self, widget: Widget, key: str) -> None:
        for action in bound_actions(widget, key):
            await self.app.run_action(action, widget)


class FieldDialog(Dialog):
    def __init__(self, title: str, answer: Answer, text: str = "", placeholder: str = "") -> None:
        super().__init__(title, answer)
        self.field = Input(printable(text), placeholder, select_on_focus=False)
        self.field.cursor_blink = False

    def on_mount(self) -> None:
        self.field.select_all()

    def paste(self, text: str) -> None:
        self.field.replace(printable(text.strip("\r\n"))[:LONGEST_TEXT], *self.field.selection)
        self.edited()

    async def press(self, key: str) -> None:
        if len(key) == 1 or key == "space":
            self.paste(" " if key == "space" else key)
        else:
            await self.use_binding(self.field, key)
            self.edited()

    def edited(self) -> None:
        self._problem.display = False


class PromptDialog(FieldDialog):
    HINT = "Enter accepts, Esc cancels"

    def __init__(self, prompt: Prompt, answer: Answer) -> None:
        super().__init__(prompt.title, answer, prompt.suggestion)
        self._prompt = prompt

    def parts(self) -> list[Widget]:
        return [Static(plain(self._prompt.text)), self.field]

    async def press(self, key: str) -> None:
        if key == "enter":
            self.answer(self.field.value)
        else:
            await super().press(key)


def rows_for(choices: list[tuple[str, str, str]], room: int = 80) -> list[Content]:
    """A key, a label and a detail on each row, in columns. A detail that would be cut to a stub is left out."""
    labels = [shortened(printable(label), 58 if detail else 74) for _, label, detail in choices]
    width = max(map(text_width, labels), default=0)
    left, rows = room - width - 5, []
    for (key, _, detail), label in zip(choices, labels, strict=True):
        fits = left >= LEAST_DETAIL or text_width(detail) <= left + 3 * (not key)
        padded = label + " " * (width + 2 - text_width(label))
        rows.append(Content.assemble((f"{key}  " if key else "", "bold"), padded, (printable(detail) * fits, "dim")))
    return rows


class ChoiceList(OptionList):
    can_focus = False

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[Content] = []
        self._marked: int | None = None

    def show(self, rows: list[Content], chosen: int | None) -> None:
        self._rows, self._marked = rows, None
        self.set_options([Content(NOT_CHOSEN) + row for row in rows])
        self.highlighted = chosen

    def watch_highlighted(self, highlighted: int | None) -> None:
        super().watch_highlighted(highlighted)
        for index, mark in ((self._marked, NOT_CHOSEN), (highlighted, CHOSEN)):
            if index is not None:
                self.replace_option_prompt_at_index(index, Content(mark) + self._rows[index])
        self._marked = highlighted


class MenuDialog(FieldDialog):
    HINT = "Enter chooses, Esc cancels"

    def __init__(self, menu: Menu, answer: Answer) -> None:
        super().__init__(menu.title, answer, placeholder="Type to search")
        self._menu, self._list = menu, ChoiceList()
        self._shown: list[MenuItem] = []

    def parts(self) -> list[Widget]:
        text = [Static(plain(self._menu.text))] if self._menu.text else []
        heading = [Static(plain(NOT_CHOSEN + self._menu.heading), id="heading")] if self._menu.heading else []
        self._list.set_class(bool(heading), "headed")
        return [*text, *([self.field] if self._menu.searchable else []), *heading, self._list]

    def on_mount(self) -> None:
        self.on_resize()
        self.edited()
        self._list.highlighted = self._menu.current if self._menu.current < len(self._shown) else 0

    def on_resize(self) -> None:
        self._list.styles.max_height = max(self.app.size.height * 3 // 5, 1)  # in rows: the box cannot measure a share

    def edited(self) -> None:
        search = self.field.value.casefold()
        found = [choice for choice in self._menu.choices if choice.matches(search)]
        self._shown = sorted(found, key=lambda choice: not choice.label.casefold().startswith(search))[:MOST_CHOICES]
        rows = rows_for(
            [(choice.key, choice.label, choice.detail) for choice in self._shown], min(self.app.size.width, 80) - 7
        )
        self._list.show(rows, 0 if rows else None)

    async def press(self, key: str) -> None:
        if key == "enter":
            if self._list.highlighted is not None:
                self.answer(self._shown[self._list.highlighted])
        elif self._menu.searchable and key not in LIST_KEYS:
            await super().press(key)
        else:
            await self.use_binding(self._list, {"j": "down", "k": "up"}.get(key, key))

    def paste(self, text: str) -> None:
        if self._menu.searchable:
            super().paste(text)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.answer(self._shown[event.option_index])


class PageDialog(Dialog):
    HINT = "Up and Down scroll, Esc closes"
    DEFAULT_CSS = "PageDialog #box { width: 84; }"

    def __init__(self, page: Page, answer: Answer) -> None:
        super().__init__(page.title, answer)
        self._page, self._text = page, Static()
        self._scroll = VerticalScroll(self._text)

    def parts(self) -> list[Widget]:
        return [self._scroll]

    def on_mount(self) -> None:
        self._lay_out(*self.app.size)

    def on_resize(self, event: events.Resize) -> None:
        self._lay_out(*event.size)

    def _lay_out(self, width: int, height: int) -> None:
        room, lines = max(min(width, 84) - 5, 12), list(map(printable, self._page.lines))
        rows: list[Content] = []
        for line, below in zip(lines, [*lines[1:], ""], strict=True):
            is_heading = below.startswith(" ") and not line.startswith(" ")
            rows += [Content.styled(piece, "bold" * is_heading) for piece in hanging(line, room)]
        self._text.update(Content("\n").join(rows))
        self._scroll.styles.max_height = max(height - 2, 1)

    async def press(self, key: str) -> None:
        scroll_by_key(self._scroll, key)


def scroll_by_key(area: VerticalScroll, key: str) -> None:
    page = max(area.size.height - 1, 1)
    moves = {"up": -1, "k": -1, "down": 1, "j": 1, "pageup": -page, "pagedown": page, "space": page}
    if move := (moves | {"home": -(10**6), "end": 10**6}).get(key):
        area.scroll_relative(y=move, animate=False, immediate=True)
