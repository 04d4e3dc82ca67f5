"""The help and the command palette, which list every action."""

from collections.abc import Callable
from functools import partial

from fitline.controls.action import Action, Group, perform
from fitline.controls.questions import Menu, MenuItem, Page
from fitline.controls.session import Session

LEGEND = """\
  ● •         a point; shades where many share a cell
  ◆ ◦         a point that pulls the line hard; an excluded one
  X           the centroid; in Bowl, the minimum
  red         least squares
  yellow      gradient descent (* without colour); dashes where it lies on the red
  cyan        your own line (~ without colour)"""


def show_help(session: Session, listed: list[Action]) -> None:
    lines = []
    for group in Group:
        rows = (f"  {action.label:<14} {action.title}" for action in listed if action.group is group)
        lines += ["", group.value, *rows]
    lines += ["", "Mouse", "  A click places a point, a drag moves one, and the wheel zooms."]
    session.ask(Page("Keys", [*lines[1:], "", "On the plot", *LEGEND.splitlines()]))


def show_palette(session: Session, listed: list[Action]) -> None:
    choices = [
        MenuItem(action.title, partial(perform, session, action), detail=action.label, words=action.words)
        for action in listed
    ]
    session.ask(Menu("Commands", choices, searchable=True))


def actions(every_action: Callable[[], list[Action]]) -> list[Action]:
    """These two are on the list that they show, so they are told how to get it later."""
    return [
        Action("palette", (":",), "Command palette", Group.APP, lambda session: show_palette(session, every_action())),
        Action("help", ("?",), "Help", Group.APP, lambda session: show_help(session, every_action())),
    ]
