"""Something that the user can do. It appears in the help and the palette, and its keys run it."""

import enum
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from fitline.controls.session import Session


class Group(enum.Enum):
    """The headings of the help, in order."""

    POINTS = "Points"
    DESCENT = "Descent"
    FILES = "Files"
    ANSWERS = "Answers"
    VIEWS = "Views"
    CURSOR = "Cursor"
    APP = "App"


@dataclass(frozen=True)
class Action:
    id: str  # what code knows it by, since titles and keys may change
    keys: tuple[str, ...]  # a character, or Textual's name for a key
    title: str
    group: Group
    run: Callable[[Session], object]
    in_mode: bool = False  # whether it goes on with a grab, a region or steering, which other actions end
    words: str = ""  # what else people may call it, for the palette

    @property
    def key_labels(self) -> list[str]:
        return ["Esc" if key == "escape" else key.title() if len(key) > 1 else key for key in self.keys]

    @property
    def label(self) -> str:
        return " ".join(self.key_labels)


def perform(session: Session, action: Action) -> None:
    if not action.in_mode:
        session.modes.end()
    session.conversation.begin(action.id)
    session.attempt(partial(action.run, session))
