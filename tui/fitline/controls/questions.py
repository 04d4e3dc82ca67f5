"""What an action can ask the user. `ui/dialogs.py` shows these."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class MenuItem:
    label: str
    pick: Callable[[], object]
    key: str = ""
    detail: str = ""
    words: str = ""  # more that a search finds it by

    def matches(self, search: str) -> bool:
        text = f"{self.label} {self.words}".casefold()
        return all(word in text for word in search.casefold().split())


@dataclass(frozen=True)
class Menu:
    """A choice's key picks it, unless the menu is searched by typing."""

    title: str
    choices: Sequence[MenuItem]
    text: str = ""
    searchable: bool = False
    current: int = 0
    on_interrupt: Callable[[], object] | None = None  # what Ctrl+C does here, if it does not just cancel

    def item_for(self, key: str) -> MenuItem | None:
        return None if self.searchable else next((item for item in self.choices if item.key == key), None)


@dataclass(frozen=True)
class Prompt:
    """If `submit` raises Problem, the prompt stays open and says why."""

    title: str
    text: str
    submit: Callable[[str], object]
    suggestion: str = ""


@dataclass(frozen=True)
class FilePrompt:
    """Asks for a path, or the name of a sample."""

    title: str
    submit: Callable[[str], object]


@dataclass(frozen=True)
class Page:
    """A line that starts at the margin, after an empty one, is a heading."""

    title: str
    lines: Sequence[str]


Question = Menu | Prompt | FilePrompt | Page
