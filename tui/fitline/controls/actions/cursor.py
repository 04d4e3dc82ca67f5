"""Move the cursor or, in a mode, what it holds."""

from functools import partial

from fitline.controls.action import Action, Group
from fitline.controls.actions import editing, own_line
from fitline.controls.session import Session
from fitline.controls.state.camera import stepped
from fitline.errors import Problem

FAR = 5  # cells, for Shift
DIRECTIONS = {"left": ("h", -1, 0), "down": ("j", 0, -1), "up": ("k", 0, 1), "right": ("l", 1, 0)}


def move(session: Session, across: int, up: int) -> None:
    view_state = session.view_state
    if session.modes.current == "steer":
        own_line.steer(session, across, up)
    elif view_state.has_chart:
        (x, y), viewport = view_state.cursor, view_state.viewport
        up *= not view_state.view.has_track
        place = stepped(viewport.x, x, across), stepped(viewport.y, y, up)
        if session.modes.current == "grab":
            editing.drag_to(session, place)
        else:
            view_state.put_cursor(place)


def jump(session: Session, direction: int) -> None:
    view_state = session.view_state
    view_state.points_view()
    held, index = session.workspace.dataset.points, view_state.index_at_cursor()
    x = view_state.cursor[0] if index is None else held.at(index)[0]
    found = held.neighbour(x, (-1 if direction > 0 else held.size) if index is None else index, direction)
    if found is None:
        raise Problem("There are no points to jump to.")
    view_state.go_to(found)


def _move_action(name: str, far: bool) -> Action:
    letter, across, up = DIRECTIONS[name]
    cells, keys = (FAR, (f"shift+{name}", letter.upper())) if far else (1, (name, letter))
    run = partial(move, across=across * cells, up=up * cells)
    return Action(
        f"move-{name}" + "-far" * far, keys, f"Move {name}" + f" {FAR} cells" * far, Group.CURSOR, run, in_mode=True
    )


ACTIONS = [
    Action("next-point", ("n",), "Jump to the next point", Group.CURSOR, partial(jump, direction=1)),
    Action("previous-point", ("N",), "Jump to the previous point", Group.CURSOR, partial(jump, direction=-1)),
    *(_move_action(name, far) for far in (False, True) for name in DIRECTIONS),
]
