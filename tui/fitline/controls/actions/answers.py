"""What the line says, and how far to trust it."""

from dataclasses import replace

from fitline.controls.action import Action, Group
from fitline.controls.actions.editing import read_x
from fitline.controls.advice import KEYS
from fitline.controls.questions import Page, Prompt
from fitline.controls.session import Session
from fitline.drawing.inputs import Band
from fitline.drawing.views.points_view import PointsView
from fitline.errors import Problem
from fitline.files.typed import typed_number
from fitline.results import summary
from fitline.results.answers import sentence as answer_text
from fitline.text import exact, short

_NEXT_BAND: dict[Band | None, tuple[Band | None, str]] = {
    None: ("confidence", "95% confidence band: where the true line lies. B again for the prediction band."),
    "confidence": ("prediction", "95% prediction band: where a new point would fall."),
    "prediction": (None, "No band."),
}


def details(session: Session) -> None:
    result = session.workspace.analysis.require_result()
    session.ask(Page("Details", summary.as_lines(result, session.workspace.runs[0], KEYS)))


def ask_predict(session: Session) -> None:
    workspace, view_state = session.workspace, session.view_state
    middle = workspace.analysis.require_fit().sums.x_mean
    here = view_state.cursor[0] if isinstance(view_state.view, PointsView) else middle

    def submit(text: str) -> None:
        result = workspace.analysis.require_result()
        session.say(answer_text(result, result.predict(read_x(session, text))))

    session.ask(
        Prompt("Predict y", "Type an x. Enter alone takes the cursor's.", submit, workspace.analysis.x_text(here))
    )


def ask_solve(session: Session) -> None:
    workspace, view_state = session.workspace, session.view_state
    workspace.analysis.require_fit()
    here = exact(view_state.cursor[1]) if view_state.view_id == "fit" else ""

    def submit(text: str) -> None:
        result = workspace.analysis.require_result()
        session.say(answer_text(result, result.solve(typed_number(text))))

    session.ask(Prompt("Solve for x", "Type a measured y.", submit, here))


def worst(session: Session) -> None:
    """From one of the ranked points it goes on to the next."""
    analysis, view_state = session.workspace.analysis, session.view_state
    if analysis.require_fit() and not analysis.influences:
        raise Problem("The line passes through every point, so none pulls it more than another.")
    view_state.points_view()
    indexes, here = [analysis.index_of(pull) for pull in analysis.influences], view_state.chosen_index()
    rank = (indexes.index(here) + 1) % len(indexes) if here in indexes and session.conversation.repeated else 0
    view_state.go_to(indexes[rank])
    pull = analysis.influences[rank]
    verdict = "x excludes it, w goes on." if pull.stands_out else "That is not unusual."
    session.say(f"Number {rank + 1} in pull (Cook's distance {short(pull.cooks_distance, 2)}). {verdict}")


def band(session: Session) -> None:
    fit, view_state = session.workspace.analysis.require_fit(), session.view_state
    if not fit.dof and not view_state.switches.band:
        raise Problem(f"Too few points for a band: that takes at least {fit.n + 1}.")
    kind, sentence = _NEXT_BAND[view_state.switches.band]
    view_state.switches = replace(view_state.switches, band=kind)
    view_state.points_view()
    session.say(sentence)


def sticks(session: Session) -> None:
    view_state = session.view_state
    view_state.switches = replace(view_state.switches, sticks=not view_state.switches.sticks)
    view_state.points_view()
    session.say("Sticks join each point to the line." if view_state.switches.sticks else "No sticks.")


ACTIONS = [
    Action("details", ("i",), "Details: intervals, residual SD, the equation", Group.ANSWERS, details),
    Action("predict", ("p",), "Predict y at an x", Group.ANSWERS, ask_predict),
    Action("solve", ("P",), "Solve for x at a measured y", Group.ANSWERS, ask_solve),
    Action("worst", ("w",), "Jump to the worst outlier", Group.ANSWERS, worst),
    Action("band", ("B",), "Show the confidence band, the prediction band, or none", Group.ANSWERS, band),
    Action("sticks", ("S",), "Show residual sticks, or hide them", Group.ANSWERS, sticks),
]
