"""The footer, and what the message row says when nothing has just happened."""

from functools import cache

from fitline.controls.desk import Desk
from fitline.controls.keys import BY_KEY, FOOTER
from fitline.drawing.screen import Captions

MODES = {
    "grab": "Moving a point: Enter drops it, Esc puts it back.",
    "region": "Marking a region: x excludes or restores, d deletes, Esc cancels.",
    "steer": "Up and Down shift, Left and Right turn, Enter starts descent, Esc ends.",
}
ADVICE = {"point": " w goes to it.", "repeat": " v marks a region.", "curve": " 2 shows them."}


def captions(desk: Desk) -> Captions:
    live = bool(desk.feed and desk.feed.origin is desk.workspace.dataset.origin)
    return Captions(desk.message, _standing(desk), _hints(desk.stage.view.enter_does, desk.workspace.paused), live)


def _standing(desk: Desk) -> str:
    if desk.mode:
        return MODES[desk.mode]
    if load := desk.opening:
        return f"Reading {load.origin.source.name}: {load.lines:,} lines so far. Esc cancels."
    if warning := desk.workspace.analysis.warning:
        return warning[1] + ADVICE.get(warning[0], "")
    if desk.journal.failure:
        return f"Your work cannot be kept for --resume: {desk.journal.failure}"
    return ""


@cache
def _hints(enter_does: str, paused: bool) -> tuple[tuple[str, str], ...]:
    now = {"place": enter_does, "pause": "run" if paused else "pause"}
    hints = ((BY_KEY[key].label.split()[0], now.get(word, word)) for key, word in FOOTER.items())
    return tuple(hint for hint in hints if hint[1])
