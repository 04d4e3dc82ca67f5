"""A line set by hand: to compare with the other two, or as a guess while they are hidden."""

from fitline.controls.action import Action, Group
from fitline.controls.questions import Prompt
from fitline.controls.session import Session
from fitline.drawing.axis import multiple, round_step
from fitline.errors import Problem
from fitline.maths.curve import Curve
from fitline.maths.least_squares import Fit
from fitline.text import short
from fitline.workspace.typed_settings import typed_line


def _flat_line(session: Session) -> Curve:
    analysis = session.workspace.analysis
    box = None if analysis.model.through_origin else analysis.box
    return Curve.line(0.0, float(short((box.bottom + box.top) / 2, 12)) if box else 0.0)


def ask(session: Session) -> None:
    workspace = session.workspace
    through_origin, line = workspace.settings.model.through_origin, workspace.own_line or _flat_line(session)

    def submit(text: str) -> None:
        workspace.own_line = typed_line(text, through_origin) if text.strip() else None
        if workspace.own_line:
            session.view_state.points_view()
            session.modes.current = "steer"

    example, now = "y = 2x, or just m", f"y = {short(line.m)}x"
    if line.b or not through_origin:
        example, now = "y = 2x + 50, or m and b", f"{now} {'-' if line.b < 0 else '+'} {short(abs(line.b))}"
    text = f"Type a line such as {example}. The arrow keys then adjust it, and Esc removes it."
    session.ask(Prompt("Your own line", text, submit, now))


def guess(session: Session) -> None:
    """Pressed before there are points, it hides the fits from the first, and the line comes with the next press."""
    workspace = session.workspace
    if workspace.guessing and workspace.own_line:
        reveal(session)
        return
    if not workspace.settings.model.is_straight:
        raise Problem("A guess is a straight line, and this model is a curve.")
    if workspace.guessing:
        workspace.analysis.require_fit()
    workspace.guessing, session.view_state.view_id = True, "fit"
    workspace.own_line = _flat_line(session) if workspace.analysis.fit else None
    workspace.set_race(None)


def reveal(session: Session) -> None:
    workspace = session.workspace
    workspace.guessing = False
    if workspace.own_line and workspace.analysis.fit:
        session.say(score(workspace.analysis.fit, workspace.own_line))


def score(fit: Fit, line: Curve) -> str:
    """The least error as a share of the line's. Points that lie on a line would make that 0, so both get a floor."""
    error, least, floor = min(fit.error_of(line), 1e300), 0.0 if fit.is_exact else fit.mse, (0.03 * fit.y_spread) ** 2
    points = min(round(100 * max(least, floor) / (error - least + max(least, floor))), 100)
    return f"You score {points} of 100: your error is {short(error, 4)}, and the least possible is {short(least, 4)}."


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
    Action(
        "own-line", ("y",), "Set your own line", Group.DESCENT, ask, words="equation manual by hand slope intercept"
    ),
    Action(
        "guess",
        ("Y",),
        "Guess first: hide the fit, steer your line, then reveal and score",
        Group.DESCENT,
        guess,
        words="by eye game quiz challenge show",
    ),
]
