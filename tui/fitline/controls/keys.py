"""The one table behind the keys, the footer, the help and the command palette."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from fitline.controls.actions import answers, cursor, descent, lessons, opening, own_line, points, saving
from fitline.controls.questions import Menu, MenuItem, Page
from fitline.controls.session import Session
from fitline.drawing.view_state import VIEWS

_NAMES = {"enter": "Enter", "space": "Space", "escape": "Esc", "delete": "Delete", "backspace": "Backspace"}
LEGEND = """\
  ● •         a point; shades where many share a cell
  ◆ ◦         a point that pulls the line hard; an excluded one
  X           the centroid; in Bowl, the minimum
  red         least squares
  yellow      gradient descent (* without colour); dashes where it lies on the red
  cyan        your own line (~ without colour)"""


@dataclass(frozen=True)
class Action:
    keys: tuple[str, ...]  # a character, or Textual's name for a key
    title: str
    run: Callable[[Session], object]
    in_mode: bool = False  # whether it goes on with a grab, a region or steering, which other actions end

    @property
    def label(self) -> str:
        return " ".join(_NAMES.get(key, key.title() if len(key) > 1 else key) for key in self.keys)


def _moves() -> list[Action]:
    directions = {"left": ("h", -1, 0), "down": ("j", 0, -1), "up": ("k", 0, 1), "right": ("l", 1, 0)}
    return [
        Action(keys, f"Move {name}{words}", partial(cursor.move, across=across * cells, up=up * cells), in_mode=True)
        for cells, words in ((1, ""), (cursor.FAR, f" {cursor.FAR} cells"))
        for name, (letter, across, up) in directions.items()
        for keys in [(name, letter) if cells == 1 else (f"shift+{name}", letter.upper())]
    ]


def _help(session: Session) -> None:
    lines = []
    for group, actions in GROUPS.items():
        lines += ["", group, *(f"  {action.label:<14} {action.title}" for action in actions)]
    lines += ["", "Mouse", "  A click places a point, a drag moves one, and the wheel zooms."]
    session.ask(Page("Keys", [*lines[1:], "", "On the plot", *LEGEND.splitlines()]))


def _palette(session: Session) -> None:
    choices = [MenuItem(action.title, partial(perform, session, action), detail=action.label) for action in ACTIONS]
    session.ask(Menu("Commands", choices, searchable=True))


GROUPS = {
    "Points": [
        Action(("enter",), "Place a point; in Bowl and Slope, start descent there", cursor.enter, in_mode=True),
        Action(("a",), "Add a point by typing it", points.type_point),
        Action(("g",), "Grab the point under the cursor, to move it", points.grab, in_mode=True),
        Action(("d", "delete"), "Delete a point", points.delete, in_mode=True),
        Action(("x",), "Exclude a point from the fit, or restore it", points.exclude, in_mode=True),
        Action(("v",), "Mark a region, to exclude or delete all in it", points.mark_region, in_mode=True),
        Action(("c",), "Clear all the points", points.clear),
        Action(("u",), "Undo", points.undo),
        Action(("U",), "Redo", points.redo),
    ],
    "Descent": [
        Action(("space",), "Pause or resume", descent.pause),
        Action((".",), "Take one step", descent.step),
        Action(("r",), "Restart descent", descent.restart),
        Action(("[",), "Lower the rate", partial(descent.change_rate, direction=-1)),
        Action(("]",), "Raise the rate", partial(descent.change_rate, direction=1)),
        Action(("b",), "Use the best rate", descent.best_rate),
        Action(("z",), "Standardise the axes, at the default rate", descent.standardise),
        Action(("<",), "Slower", partial(descent.change_speed, direction=-1)),
        Action((">",), "Faster", partial(descent.change_speed, direction=1)),
        Action(("m",), "Settings: rule, rate, scaling, through the origin, start", descent.settings),
        Action(("R",), "Race the rules, or random starts", descent.race),
        Action(("y",), "Set your own line", own_line.ask),
    ],
    "Files": [
        Action(("o",), "Open a file or a sample", opening.ask),
        Action(("C",), "Choose the columns, or swap x and y", opening.columns),
        Action(("I",), "List the lines of the file that were skipped", answers.lines_read),
        Action(("s",), "Save the points", saving.save),
        Action(("e",), "Export: equation, JSON, CSV, SVG", saving.export),
    ],
    "Answers": [
        Action(("i",), "Details: intervals, residual SD, the equation", answers.details),
        Action(("p",), "Predict y at an x", answers.ask_predict),
        Action(("P",), "Solve for x at a measured y", answers.ask_solve),
        Action(("w",), "Jump to the worst outlier", answers.worst),
        Action(("B",), "Show the confidence band, the prediction band, or none", answers.band),
        Action(("S",), "Show residual sticks, or hide them", answers.sticks),
    ],
    "Views": [
        *(Action((str(n),), f"{name} view", partial(cursor.show_view, name=name)) for n, name in enumerate(VIEWS, 1)),
        Action(("E",), "Show the summed or the mean error in Slope", answers.summed),
        Action(("+", "="), "Zoom in at the cursor", partial(cursor.zoom, factor=0.5), in_mode=True),
        Action(("-",), "Zoom out", partial(cursor.zoom, factor=2.0), in_mode=True),
        Action(("f",), "Fit the view to the data", cursor.fit_view),
    ],
    "Cursor": [
        Action(("n",), "Jump to the next point", partial(cursor.jump, direction=1)),
        Action(("N",), "Jump to the previous point", partial(cursor.jump, direction=-1)),
        *_moves(),
    ],
    "App": [
        Action(("t",), "Lessons", lessons.choose),
        Action(("escape",), "Cancel a move or a load; end your line, a race or a lesson", cursor.escape, in_mode=True),
        Action((":",), "Command palette", _palette),
        Action(("?",), "Help", _help),
        Action(("q", "ctrl+c"), "Quit", saving.ask_to_quit),
        Action(("ctrl+z",), "Suspend to the shell", lambda session: setattr(session, "leaving", "suspend")),
    ],
}
ACTIONS = [action for actions in GROUPS.values() for action in actions]
BY_KEY = {key: action for action in ACTIONS for key in action.keys}
# On a narrow screen those just before help and quit are left out first.
FOOTER = {"enter": "place", "space": "pause", "u": "undo", "o": "open", "s": "save", "i": "details", "t": "lessons"}
FOOTER |= {"r": "restart", "m": "settings", "e": "export", ":": "commands", "?": "help", "q": "quit"}


def perform(session: Session, action: Action) -> None:
    if not action.in_mode:
        session.end_mode()
    session.repeated, session.last_action = session.last_action is action, action
    session.say("")
    session.attempt(partial(action.run, session))
