"""What the line says, and how far to trust it."""

import math
import re
from functools import partial

import numpy as np

from fitline.controls.action import Action, Group
from fitline.controls.actions.cures import apply_cure
from fitline.controls.actions.editing import read_x
from fitline.controls.advice import key_for
from fitline.controls.awaiting_fit import Act, refuse_if_no_fit, when_fitted
from fitline.controls.questions import MenuItem, Page, Prompt
from fitline.controls.session import Session
from fitline.controls.slow_question import ask_when_ready
from fitline.controls.state.conversation import Asked
from fitline.drawing.views.points_view import PointsView
from fitline.errors import Problem
from fitline.files.typed import typed_number
from fitline.results import summary
from fitline.results.answers import Answer, sentence
from fitline.selection.quantity import Quantity
from fitline.text import exact, printable, short
lazy from fitline.results import calibration

KEYS = summary.Advice(lambda finding: "", lambda run: "", "I lists the lines.")
REPLICATES = "For replicates, type each reading (4.1 4.3), or their mean and how many there were (4.2 x2)."
MOST_STANDARDS = 500
LISTED = 200  # answers, the latest


def details(session: Session) -> None:
    """The findings come first, each with the key that deals with it."""
    result, run = session.workspace.analysis.require_result(), session.workspace.runs[0]
    keyed = list(zip(result.findings, "F23456789", strict=False))
    found = [f"  {finding.text} {key_for(finding, session.workspace, key)}".rstrip() for finding, key in keyed]
    choices = [MenuItem(finding.kind, partial(apply_cure, session, finding), key) for finding, key in keyed]

    def page() -> Page:
        said = summary.remarks(result, KEYS)
        lines = [line for line in summary.as_lines(result, run, KEYS) if line not in map(printable, said)]
        lines = lines if lines[-1] else lines[:-1]
        return Page("Details", ["Findings", *found, "", *lines] if found else lines, choices)

    ask_when_ready(session, page, "Details")


def asked_so_far(session: Session) -> list[Asked]:
    """About the fit on show."""
    dataset = session.workspace.dataset
    about, source = dataset.description, dataset.origin and dataset.origin.source
    return session.conversation.asked.setdefault(
        (source, about.x.measured_name, about.y.measured_name, about.group), []
    )


def answer_to(session: Session, asked: Asked) -> Answer:
    result = session.workspace.analysis.require_result()
    if asked.kind == "predict":
        return result.predict(read_x(session, asked.value))
    return result.solve(typed_number(asked.value), asked.replicates)


def _sentence(session: Session, asked: Asked) -> str:
    text = sentence(session.workspace.analysis.require_result(), answer_to(session, asked))
    return f"Mean of {asked.replicates}. {text}" if asked.replicates > 1 else text


def _tell(asked: Asked, session: Session) -> None:
    text, earlier = _sentence(session, asked), asked_so_far(session)
    earlier[:] = [*(other for other in earlier if other != asked), asked][-LISTED:]
    session.say(text + " A lists the answers." * (len(earlier) == 2))


def _measured_text(quantity: Quantity, value: float) -> str:
    measured = float(quantity.to_measured(np.array([value]))[0])
    if math.isnan(measured):
        return ""
    return quantity.measured_text(measured if quantity.column is None else float(f"{measured:.6g}"))


def ask_predict(session: Session) -> None:
    refuse_if_no_fit(session)
    analysis, view_state = session.workspace.analysis, session.view_state
    middle, across = analysis.fit.sums.x_mean if analysis.fit else math.nan, analysis.description.x
    here = _measured_text(across, view_state.cursor[0] if isinstance(view_state.view, PointsView) else middle)
    text = f"Type {across.column or 'an x'}. Enter alone takes the cursor's."

    def submit(typed: str) -> None:
        read_x(session, typed.strip())  # a slip is refused while the prompt is still open
        when_fitted(partial(_tell, Asked("predict", typed.strip())), session)

    session.ask(Prompt("Predict y", text, submit, here))


def ask_solve(session: Session) -> None:
    refuse_if_no_fit(session)
    up, view_state = session.workspace.analysis.description.y, session.view_state
    here = _measured_text(up, view_state.cursor[1]) if view_state.view_id == "fit" else ""
    text = f"Type a measured {up.column or 'y'}. {REPLICATES}"
    session.ask(Prompt("Solve for x", text, lambda typed: when_fitted(partial(_tell, _unknown(typed)), session), here))


def _unknown(text: str) -> Asked:
    if stated := re.fullmatch(r"\s*(\S+)\s+[x×]\s*([0-9]{1,6})\s*", text):
        return Asked("solve", exact(typed_number(stated[1])), int(stated[2]))
    readings = [typed_number(word) for word in re.split(r",?\s+|\s*;\s*", text.strip())]
    mean = readings[0] if len(readings) == 1 else float(f"{math.fsum(readings) / len(readings):.15g}")
    return Asked("solve", exact(mean), len(readings))


def list_answers(session: Session) -> None:
    session.workspace.analysis.require_result()
    if not (earlier := asked_so_far(session)):
        raise Problem("There are no answers yet: p predicts, and P solves.")
    lines = []
    for asked in earlier:
        try:
            lines.append(_sentence(session, asked))
        except Problem as problem:
            lines.append(f"{asked.value}: {problem}")
    choices = [MenuItem("Clear", earlier.clear, "c"), MenuItem("Predict", partial(ask_predict, session), "p")]
    choices.append(MenuItem("Solve", partial(ask_solve, session), "P"))
    session.ask(Page("Answers", [*lines, "", "These follow the fit. p and P add one, and c clears them."], choices))


def calibrate(session: Session) -> None:
    """The limits are for as many readings as the last unknown had."""
    result = session.workspace.analysis.require_result()
    if result.n > MOST_STANDARDS:
        raise Problem(f"A calibration here lists at most {MOST_STANDARDS:,} standards. fit --calibration takes more.")
    replicates = [1, *(asked.replicates for asked in asked_so_far(session) if asked.kind == "solve")][-1]
    ask_when_ready(session, lambda: Page("Calibration", calibration.as_lines(result, replicates)), "Calibration")


def worst(session: Session) -> None:
    """From one of the ranked points it goes on to the next."""
    analysis, view_state = session.workspace.analysis, session.view_state
    analysis.require_fit()
    if not analysis.influences:
        raise Problem("The line passes through every point, so none pulls it more than another.")
    view_state.points_view()
    indexes, here = analysis.among_all([pull.index for pull in analysis.influences]).tolist(), view_state.chosen_index()
    rank = (indexes.index(here) + 1) % len(indexes) if here in indexes and session.conversation.repeated else 0
    view_state.go_to(indexes[rank])
    pull = analysis.influences[rank]
    verdict = "It lies far from the rest: x excludes it, w goes on." if pull.stands_out else "It is no outlier."
    session.say(f"Number {rank + 1} in pull (Cook's distance {short(pull.cooks_distance, 2)}). {verdict}")


def _of_the_fit(action_id: str, key: str, title: str, act: Act, words: str = "") -> Action:
    return Action(action_id, (key,), title, Group.ANSWERS, partial(when_fitted, act), words=words)


ACTIONS = [
    _of_the_fit("details", "i", "Details: findings, intervals, the equation", details),
    Action("predict", ("p",), "Predict y at an x", Group.ANSWERS, ask_predict),
    Action("solve", ("P",), "Solve for x at a measured y", Group.ANSWERS, ask_solve),
    _of_the_fit("answers", "A", "List the answers so far", list_answers, "unknowns replicates"),
    _of_the_fit("calibration", "D", "Calibration: recoveries and detection limits", calibrate, "lod loq"),
    _of_the_fit("worst", "w", "Jump to the worst outlier", worst),
]
