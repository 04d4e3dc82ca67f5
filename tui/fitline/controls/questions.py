"""What an action can ask the user. `ui/dialogs.py` shows these."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from fitline.frozen import FrozenValue


class MenuItem(NamedTuple):
    label: str
    pick: Callable[[], object]
    key: str = ""
    detail: str = ""
    words: str = ""  # more that a search finds it by

    def matches(self, search: str) -> bool:
        text = f"{self.label} {self.words}".casefold()
        return all(word in text for word in search.casefold().split())


class Menu(FrozenValue):
    """A choice's key picks it, unless the menu is searched by typing."""

    title: str
    choices: Sequence[MenuItem]
    text: str = ""
    searchable: bool = False
    current: int = 0
    on_interrupt: Callable[[], object] | None = None  # what Ctrl+C does here, if it does not just cancel
    heading: str = ""  # names the columns of the labels
    back: Callable[[], object] | None = None  # what Esc goes back to

    def item_for(self, key: str) -> MenuItem | None:
        return None if self.searchable else next((item for item in self.choices if item.key == key), None)


class Reading(Menu):
    """A menu under a table."""

    lines: Callable[[int], Sequence[str]] = lambda width: ()


class Field(NamedTuple):
    id: str
    label: str
    hint: str
    choices: tuple[str, ...] = ()  # none if it takes any text


class Form(NamedTuple):
    """Its fields are submitted together. If `submit` raises Problem, the form stays open and says why."""

    title: str
    fields: Sequence[Field]
    values: Mapping[str, str]  # by id
    submit: Callable[[Mapping[str, str]], object]
    text: str = ""
    complaint: str = ""  # about these values, if they have been submitted before
    current: str = ""  # the id of the field to begin in


class Prompt(NamedTuple):
    """If `submit` raises Problem, the prompt stays open and says why."""

    title: str
    text: str
    submit: Callable[[str], object]
    suggestion: str = ""
    back: Callable[[], object] | None = None  # what Esc goes back to


class FilePrompt(NamedTuple):
    """Asks for a path, or the name of a sample."""

    title: str
    submit: Callable[[str], object]


class Page(NamedTuple):
    """A line that starts at the margin, after an empty one, is a heading."""

    title: str
    lines: Sequence[str]
    choices: Sequence[MenuItem] = ()  # keys that the lines offer

    def item_for(self, key: str) -> MenuItem | None:
        return next((item for item in self.choices if item.key == key), None)


type Question = Menu | Form | Prompt | FilePrompt | Page
type Reply = MenuItem | str | Mapping[str, str]
