"""The footer, and what the message row says when nothing has just happened."""

from functools import cache

from fitline.controls.advice import key_for
from fitline.controls.keys import BY_ID
from fitline.controls.session import Session
from fitline.drawing.description import Captions

MODES = {
    "grab": "Moving a point: Enter drops it, Esc puts it back.",
    "region": "Marking a region: x excludes or restores, d deletes, Esc cancels.",
    "steer": "Up and Down shift, Left and Right turn, Enter starts descent, Esc ends.",
}
# Words for the footer, by action. On a narrow screen those just before help and quit are left out first.
FOOTER = {
    "enter": "place",
    "pause": "pause",
    "undo": "undo",
    "open": "open",
    "save": "save",
    "details": "details",
    "lessons": "lessons",
    "restart": "restart",
    "settings": "settings",
    "export": "export",
    "palette": "commands",
    "help": "help",
    "quit": "quit",
}


def captions(session: Session) -> Captions:
    live = bool(session.loads.feed and session.loads.feed.origin is session.workspace.dataset.origin)
    return Captions(
        session.conversation.message,
        _standing(session),
        _hints(session.view_state.view.enter_does, session.workspace.paused),
        live,
    )


def _standing(session: Session) -> str:
    if session.modes.current:
        return MODES[session.modes.current]
    if load := session.loads.opening:
        return f"Reading {load.origin.source.name}: {load.lines:,} lines so far. Esc cancels."
    if (result := session.workspace.analysis.result) and result.findings:
        return f"{result.findings[0].text} {key_for(result.findings[0])}".strip()
    if session.journal.failure:
        return f"Your work cannot be kept for --resume: {session.journal.failure}"
    return ""


@cache
def _hints(enter_does: str, paused: bool) -> tuple[tuple[str, str], ...]:
    words = FOOTER | {"enter": enter_does} | ({"pause": "run"} if paused else {})
    return tuple((BY_ID[action_id].key_labels[0], word) for action_id, word in words.items() if word)
