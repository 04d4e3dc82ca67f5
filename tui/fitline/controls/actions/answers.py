"""What the line says, and how far to trust it."""

from dataclasses import replace

from fitline import report
from fitline.controls.actions.points import read_x
from fitline.controls.desk import Desk
from fitline.controls.questions import Page, Prompt
from fitline.drawing.scene import Band
from fitline.drawing.views.points import PointsView
from fitline.errors import Problem
from fitline.files.typed import typed_number
from fitline.maths.intervals import predict, solve
from fitline.text import exact, short

LINES_LISTED = 500
_NEXT_BAND: dict[Band | None, tuple[Band | None, str]] = {
    None: ("confidence", "95% confidence band: where the true line lies. B again for the prediction band."),
    "confidence": ("prediction", "95% prediction band: where a new point would fall."),
    "prediction": (None, "No band."),
}


def details(desk: Desk) -> None:
    analysis = desk.workspace.analysis
    analysis.require_fit()
    desk.ask(Page("Details", report.as_text(analysis, desk.workspace.runs[0], flags=False)))


def lines_read(desk: Desk) -> None:
    dataset = desk.workspace.dataset
    if not dataset.origin:
        raise Problem("These points did not come from a file.")
    lines = report.account_text(dataset.heading.account, LINES_LISTED)
    desk.ask(Page(f"{dataset.name}: {dataset.heading.dialect}", lines))


def ask_predict(desk: Desk) -> None:
    workspace, stage = desk.workspace, desk.stage
    middle = workspace.analysis.require_fit().sums.x_mean
    here = stage.cursor[0] if isinstance(stage.view, PointsView) else middle

    def submit(text: str) -> None:
        analysis = workspace.analysis
        desk.say(report.prediction_text(analysis, predict(analysis.require_fit(), read_x(desk, text))))

    desk.ask(Prompt("Predict y", "Type an x. Enter alone takes the cursor's.", submit, workspace.analysis.x_text(here)))


def ask_solve(desk: Desk) -> None:
    workspace, stage = desk.workspace, desk.stage
    workspace.analysis.require_fit()
    here = exact(stage.cursor[1]) if stage.view_name == "Fit" else ""

    def submit(text: str) -> None:
        analysis = workspace.analysis
        desk.say(report.solution_text(analysis, solve(analysis.require_fit(), typed_number(text))))

    desk.ask(Prompt("Solve for x", "Type a measured y.", submit, here))


def worst(desk: Desk) -> None:
    """From one of the ranked points it goes on to the next."""
    analysis, stage = desk.workspace.analysis, desk.stage
    if analysis.require_fit() and not analysis.pulls:
        raise Problem("The line passes through every point, so none pulls it more than another.")
    stage.points_view()
    indexes, here = [analysis.index_of(pull) for pull in analysis.pulls], stage.chosen_index()
    rank = (indexes.index(here) + 1) % len(indexes) if here in indexes and desk.repeated else 0
    stage.go_to(indexes[rank])
    pull = analysis.pulls[rank]
    verdict = "x excludes it, w goes on." if pull.stands_out else "That is not unusual."
    desk.say(f"Number {rank + 1} in pull (Cook's distance {short(pull.cooks_distance, 2)}). {verdict}")


def band(desk: Desk) -> None:
    fit, stage = desk.workspace.analysis.require_fit(), desk.stage
    if not fit.dof and not stage.switches.band:
        raise Problem(f"Too few points for a band: that takes at least {fit.n + 1}.")
    kind, sentence = _NEXT_BAND[stage.switches.band]
    stage.switches = replace(stage.switches, band=kind)
    stage.points_view()
    desk.say(sentence)


def sticks(desk: Desk) -> None:
    stage = desk.stage
    stage.switches = replace(stage.switches, sticks=not stage.switches.sticks)
    stage.points_view()
    desk.say("Sticks join each point to the line." if stage.switches.sticks else "No sticks.")


def summed(desk: Desk) -> None:
    stage = desk.stage
    stage.switches = replace(stage.switches, summed=not stage.switches.summed)
    stage.view_name = "Slope"
