"""The footer, and what the message row says when nothing has just happened."""

from fitline.controls.actions.loading import is_live
from fitline.controls.keys import BY_ID
from fitline.controls.session import Session
from fitline.controls.state.lesson import Play
from fitline.drawing.description import Captions

type Hints = list[tuple[str, str]]

MODES = {
    "grab": "Moving a point: Enter drops it, Esc puts it back.",
    "region": "Marking a region: x excludes or restores, d deletes, Esc cancels.",
    "steer": "Up and Down shift your line, and Left and Right turn it.",
}
GUESSING = "Fit the points by eye: Up and Down shift your line, Left and Right turn it."
HIDDEN = "Both fits are hidden. Once there are points, Y gives you a line to steer."
# Words for the footer, by action.
FOOTER = {
    "type-point": "type a point",
    "step": "step",
    "step-back": "back",
    "restart": "rerun",
    "lessons": "lessons",
    "details": "details",
    "undo": "undo",
    "open": "open",
    "save": "save",
    "settings": "settings",
    "race": "race",
    "guess": "guess",
    "export": "export",
    "palette": "commands",
    "help": "help",
    "quit": "quit",
}
RATE = "[ ]", "rate"


def captions(session: Session) -> Captions:
    hints = _in_lesson(session.lesson.play) if session.lesson.play else _in_mode(session) or _at_large(session)
    return Captions(session.conversation.message, _standing(session), (*hints, *_for("help", "quit")), is_live(session))


def _standing(session: Session) -> str:
    workspace = session.workspace
    if workspace.guessing:
        return "" if session.lesson.play else GUESSING if workspace.own_line else HIDDEN
    if session.modes.current:
        return MODES[session.modes.current]
    if load := session.loads.opening:
        return f"Reading {load.origin.source.name}: {load.lines:,} lines so far. Esc cancels."
    if session.journal.failure:
        return f"Your work cannot be kept for --resume: {session.journal.failure}"
    return workspace.scaling_refused if workspace.runs else ""


def _for(*action_ids: str) -> Hints:
    return [(BY_ID[action_id].key_labels[0], FOOTER[action_id]) for action_id in action_ids]


def _in_lesson(play: Play) -> Hints:
    step, rest = play.step, [("Esc", "leave")] + [("Shift+Tab", "back")] * bool(play.index)
    if play.strayed:
        return [("Tab", "put it back"), *rest]
    if step.choices:
        return [(f"1-{len(step.choices)}", "predict"), ("Tab", "skip"), *rest]
    return [("Tab", "more lessons" if play.is_at_end else "show me" if step.goal else "go on"), *rest]


def _in_mode(session: Session) -> Hints:
    if session.workspace.guessing and not session.workspace.own_line:
        return [("Enter", "place"), *_for("open", "guess"), ("Esc", "show the fits")]
    if session.workspace.guessing:
        return [("Enter", "reveal and score"), ("y", "type a line"), ("S", "misses"), ("Esc", "give up")]
    match session.modes.current:
        case "grab":
            return [("Arrows", "move"), ("Enter", "drop"), ("Esc", "put back")]
        case "region":
            return [("Arrows", "stretch"), ("x", "exclude"), ("d", "delete"), ("Esc", "cancel")]
        case "steer":
            return [("Arrows", "steer"), ("Enter", "descend from here"), ("y", "type"), ("Esc", "remove")]
    return []


def _at_large(session: Session) -> Hints:
    """Most wanted first, since a narrow screen leaves out the last."""
    workspace = session.workspace
    enter = [("Enter", does)] if (does := session.view_state.view.enter_does) else []
    if not workspace.runs:
        return enter + _for("type-point", "open", "lessons", "undo", "palette")
    rest = _for("save", "undo") if workspace.dataset.unsaved else _for("details")
    rest += _for("open", "settings", "race", "guess", "export", "palette")
    if workspace.race:
        lead = [("Space", "run" if workspace.paused else "pause"), *_for("step", "restart"), ("Esc", "end the race")]
        return lead + [RATE] * (workspace.race in ("shared", "starts")) + _for("lessons") + rest
    if workspace.paused:
        return [("Space", "run"), *_for("step", "step-back", "restart"), RATE, *_for("lessons"), *enter, *rest]
    pause = [("Space", "pause")] * any(map(workspace.is_moving, workspace.runs))
    has_diverged = workspace.runs[0].ending == "diverged"
    return [*pause, *_for("step-back" if has_diverged else "step", "restart"), RATE, *_for("lessons"), *enter, *rest]
