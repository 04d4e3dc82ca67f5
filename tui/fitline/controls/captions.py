"""The footer, and what the message row says when nothing has just happened."""

from functools import cache

from fitline.controls.keys import BY_KEY, FOOTER
from fitline.controls.session import Session
from fitline.drawing.screen import Captions

MODES = {
    "grab": "Moving a point: Enter drops it, Esc puts it back.",
    "region": "Marking a region: x excludes or restores, d deletes, Esc cancels.",
    "steer": "Up and Down shift, Left and Right turn, Enter starts descent, Esc ends.",
}
ADVICE = {"point": " w goes to it.", "repeat": " v marks a region.", "curve": " 2 shows them."}


def captions(session: Session) -> Captions:
    live = bool(session.feed and session.feed.origin is session.workspace.dataset.origin)
    return Captions(
        session.message, _standing(session), _hints(session.view_state.view.enter_does, session.workspace.paused), live
    )


def _standing(session: Session) -> str:
    if session.mode:
        return MODES[session.mode]
    if load := session.opening:
        return f"Reading {load.origin.source.name}: {load.lines:,} lines so far. Esc cancels."
    if warning := session.workspace.analysis.warning:
        return warning[1] + ADVICE.get(warning[0], "")
    if session.journal.failure:
        return f"Your work cannot be kept for --resume: {session.journal.failure}"
    return ""


@cache
def _hints(enter_does: str, paused: bool) -> tuple[tuple[str, str], ...]:
    now = {"place": enter_does, "pause": "run" if paused else "pause"}
    hints = ((BY_KEY[key].label.split()[0], now.get(word, word)) for key, word in FOOTER.items())
    return tuple(hint for hint in hints if hint[1])
