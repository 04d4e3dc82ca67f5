"""Something that the user can do. It appears in the help and the palette, and its keys run it."""

import enum
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from fitline.controls.questions import Menu, MenuItem
from fitline.controls.session import Session


class Group(enum.Enum):
    """The headings of the help, in order."""

    POINTS = "Points"
    DESCENT = "Descent"
    LESSONS = "Lessons"
    FILES = "Files"
    ANSWERS = "Answers"
    VIEWS = "Views"
    CURSOR = "Cursor"
    APP = "App"


class Action(NamedTuple):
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


# Whole groups are held back, so that a new action gives nothing away until it is listed here.
_TELLING = {Group.DESCENT, Group.ANSWERS, Group.VIEWS}
_HARMLESS = {"own-line", "guess", "sticks", "view-fit", "next-group", "zoom-in", "zoom-out", "show-all"}


def _gives_away(action: Action) -> bool:
    return (action.group in _TELLING or action.id == "export") and action.id not in _HARMLESS


def perform(session: Session, action: Action) -> None:
    if not action.in_mode:
        session.modes.end()
    else:
        keep_steering(session)  # the mouse may have ended it
    session.conversation.begin(action.id)
    if session.lesson.is_asking and (_gives_away(action) or action.id == "enter"):
        session.say("Make your prediction first: press its number. Tab skips the question.")
    elif session.workspace.guessing and _gives_away(action):
        _ask_to_reveal(session, action)
    else:
        session.attempt(partial(action.run, session))
    keep_steering(session)


def _ask_to_reveal(session: Session, action: Action) -> None:
    def reveal() -> None:
        session.workspace.guessing = False
        perform(session, action)

    choices = [MenuItem("Keep guessing", lambda: None, "k"), MenuItem("Reveal it, and go on", reveal, "r")]
    session.ask(Menu("That would give the best line away", choices))


def keep_steering(session: Session) -> None:
    """During a guess the arrow keys belong to the user's line."""
    if session.workspace.guessing and session.workspace.own_line and not session.modes.current:
        session.modes.current = "steer"
