"""A line set by hand, to compare with the other two."""

from fitline.controls.action import Action, Group
from fitline.controls.questions import Prompt
from fitline.controls.session import Session
from fitline.drawing.axis import multiple, round_step
from fitline.files.typed import typed_number
from fitline.maths.curve import Curve
from fitline.text import short
from fitline.workspace.typed_settings import typed_line


def ask(session: Session) -> None:
    workspace, view_state = session.workspace, session.view_state
    through_origin = workspace.settings.model.through_origin
    flat = Curve.line(0.0, 0.0 if through_origin or not workspace.analysis.fit else workspace.analysis.fit.sums.y_mean)
    line = workspace.own_line or flat

    def submit(text: str) -> None:
        workspace.own_line = None
        if text.strip():
            is_slope = through_origin and len(text.replace(",", " ").split()) == 1
            workspace.own_line = Curve.line(typed_number(text), 0.0) if is_slope else typed_line(text)
            view_state.points_view()
            session.modes.current = "steer"

    names, now = ("m", short(line.m)) if through_origin else ("m and b", f"{short(line.m)}, {short(line.b)}")
    session.ask(Prompt("Your own line", f"Type {names}; the arrow keys then adjust it. Empty removes it.", submit, now))


def steer(session: Session, across: int, up: int) -> None:
    """Up and down shift the line. Left and right turn it about the middle of the view."""
    line, viewport = session.workspace.own_line, session.view_state.viewport
    if line is None:
        return
    x, y = viewport.x, viewport.y
    if session.workspace.settings.model.through_origin:
        turn = round_step(y.step / 2 / max(-x.low, x.high))
        session.workspace.own_line = Curve.line(line.m + multiple(up or -across, turn), line.terms[0], line.x0)
        return
    middle = x.value(x.cells // 2)
    turn, shift = round_step(y.step / 2 / (x.high - middle)), round_step(y.step / 4)
    session.workspace.own_line = Curve.line(
        line.m - multiple(across, turn), line.at(middle) + multiple(up, shift), middle
    )


ACTIONS = [
    Action("own-line", ("y",), "Set your own line", Group.DESCENT, ask),
]
