"""The help and the command palette, which list every action."""

from collections.abc import Callable
from functools import partial

from fitline.controls.action import Action, Group, perform
from fitline.controls.actions import descent_settings, lessons
from fitline.controls.questions import Menu, MenuItem, Page
from fitline.controls.session import Session

LEGEND = """\
  ● ▖         a point, placed or loaded; shades where many share a cell
  ◆ ◦ x       an outlier; an excluded point; one that a robust fit discounts
  X           the mean point; in Bowl, the least error
  red         least squares
  yellow      gradient descent (* without colour), with its last lines fading
  cyan        your own line (~ without colour), or the cursor's"""


def show_help(session: Session, listed: list[Action]) -> None:
    lines = []
    for group in Group:
        rows = (f"  {action.label:<14} {action.title}" for action in listed if action.group is group)
        lines += ["", group.value, *rows]
    lines += ["", "In a lesson", "  Digits answer a question, and Enter goes on from something to read."]
    lines += ["", "Mouse", "  A click places a point, a drag moves one, and the wheel zooms."]
    session.ask(Page("Keys", [*lines[1:], "", "On the plot", *LEGEND.splitlines()]))


def show_palette(session: Session, listed: list[Action]) -> None:
    """Every action, and then what lies inside the menus of settings, rules and lessons."""

    def inside(action_id: str, prefix: str, keys: str, items: list[MenuItem]) -> list[MenuItem]:
        outer = next(action for action in listed if action.id == action_id)
        return [
            MenuItem(
                f"{prefix}: {item.label}",
                partial(perform, session, outer._replace(run=partial(_pick, item))),
                detail=f"{keys} {item.key}",
                words=f"{item.words} {item.detail}",
            )
            for item in items
        ]

    choices = [
        MenuItem(action.title, partial(perform, session, action), detail=action.label, words=action.words)
        for action in listed
    ]
    after_descent = [action.id for action in listed].index("restart") + 1
    choices[after_descent:after_descent] = inside("settings", "Set", "m", descent_settings.setting_items(session))
    choices += inside("settings", "Rule", "m r", descent_settings.rule_items(session))
    choices += inside("lessons", "Lesson", "t", lessons.lesson_items(session))
    session.ask(Menu("Commands", choices, searchable=True))


def _pick(item: MenuItem, session: Session) -> None:
    item.pick()


def actions(every_action: Callable[[], list[Action]]) -> list[Action]:
    """These two are on the list that they show, so they are told how to get it later."""
    return [
        Action("palette", (":",), "Command palette", Group.APP, lambda session: show_palette(session, every_action())),
        Action("help", ("?",), "Help", Group.APP, lambda session: show_help(session, every_action())),
    ]
