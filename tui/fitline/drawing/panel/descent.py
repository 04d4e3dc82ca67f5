"""The panel's yellow part: one descent, or the table of a race."""

from fitline.drawing.frame import Ink, first_to_fit
from fitline.drawing.glyphs import line_sample
from fitline.drawing.inputs import Pace, PlotInputs
from fitline.drawing.panel.rows import (
    Rank,
    Rows,
    equation_row,
    error_rows,
    figure,
    heading,
    sentence,
    squeezed,
    terms,
)
from fitline.maths.descent.diagnosis import diagnose
from fitline.maths.descent.run import Run
from fitline.text import short
from fitline.workspace.lessons.card import Card
from fitline.workspace.running.races import TITLES

CURES = {
    "best rate": "Press b for the best rate.",
    "standard scaling": "Press z to standardise.",
    "lower rate": "Press [ to hover closer.",
}
OUTCOMES = {"converged": ("=", Ink.GREEN), "diverged": ("!", Ink.BOLD_RED)}
NAME, STEPS = 12, 6  # columns of the race's table


def descent_rows(inputs: PlotInputs, pace: Pace, lesson: Card | None, width: int) -> Rows:
    if inputs.race and inputs.runs:
        return [(Rank.FIGURES, [(f"Race: {TITLES[inputs.race]}", Ink.BOLD_YELLOW)]), *_race(inputs, pace, width)]
    rows = heading("Gradient descent", line_sample(inputs.look, "*"), Ink.BOLD_YELLOW, width)
    if not inputs.runs:
        waiting = "Hidden while you guess." if inputs.guessing else "Waiting for a line to find."
        return rows + sentence(waiting, width, Ink.DIM)
    run = inputs.runs[0]
    mark = run.mark
    values = list(mark.curve.coefficients)
    if len(values) <= 3:  # a longer one would come and go with the length of its numbers
        rows += equation_row(inputs, mark.curve, Ink.YELLOW, width)
    rows += terms(inputs, values, [""] * len(values), Rank.DESCENT_TERMS) + error_rows(inputs, mark.error, width)
    steps = f" {run.steps:,} of {run.limit:,}" if run.limit else f" {run.steps:,}"
    rows += figure("step", steps, "" if run.ending and not pace.paused else f" {pace}")
    rows += figure("rate", f" {short(run.rate, 4)}", rank=Rank.SETTING) + _tuning(run)
    rows += figure("rule", f" {run.rule.name}, {run.surface.scaling}", rank=Rank.SETTING)
    return rows + _diagnosis(run, lesson, width)


def _diagnosis(run: Run, lesson: Card | None, width: int) -> Rows:
    """A lesson gives its own instructions, and its question must not be answered here."""
    if lesson and (lesson.choices or not run.steps):
        return []
    diagnosis = diagnose(run)
    ink = {"converged": Ink.GREEN, "diverged": Ink.BOLD}.get(diagnosis.status, Ink.PLAIN)
    rows = sentence(diagnosis.sentence, width, ink)
    return rows + (sentence(CURES[diagnosis.cure], width, Ink.BOLD) if diagnosis.cure and not lesson else [])


def _tuning(run: Run) -> Rows:
    rule, tuning, settings = run.rule, run.tuning, []
    if rule.uses_momentum:
        settings.append(("momentum", short(tuning.momentum)))
    if rule.uses_batch_size and tuning.batch_size:
        settings.append(("batch size", f"{tuning.batch_size:,}"))
    return [(Rank.SETTING, [(f" {name} ", Ink.DIM), (value, Ink.PLAIN)]) for name, value in settings]


def _race(inputs: PlotInputs, pace: Pace, width: int) -> Rows:
    """On a narrow screen the steps are left out."""
    steps_room = STEPS * (width >= 34)
    rate_room = min((width - NAME - steps_room - 1) // 2, 9)
    error_room = width - NAME - steps_room - 1 - rate_room
    titles = f"{'':<{NAME}} {'rate':<{rate_room}}{'error':<{error_room - 1}}" + "steps".rjust(STEPS)[:steps_room]
    rows: Rows = [(Rank.MUST, [(titles, Ink.DIM)])]
    for lane, name in zip(inputs.lanes, inputs.labels, strict=True):
        run = lane.run
        rates = (short(run.rate, digits).replace("e-0", "e-") for digits in (3, 2, 1))
        rate = first_to_fit(rates, rate_room - 1, otherwise=f"{run.rate:.0e}".replace("e-0", "e-"))
        figures = f" {rate}".ljust(rate_room) + squeezed(run.mark.error, error_room).ljust(error_room)
        steps = f"{run.steps}" if run.steps < 1e5 else f"{run.steps:.0e}".replace("+0", "").replace("+", "")
        figures += steps.rjust(STEPS)[:steps_room]
        rows.append((Rank.MUST, [(f"{lane.glyph} {name}".ljust(NAME), lane.ink), (figures, Ink.PLAIN), _outcome(run)]))
    rows.append((Rank.SETTING, [("= converged  ~ hovering  ! diverged", Ink.DIM)]))
    status = f"{inputs.runs[0].surface.scaling} scaling, {pace}"
    return [*rows, (Rank.QUALITY, [(status, Ink.DIM)])]


def _outcome(run: Run) -> tuple[str, Ink]:
    return OUTCOMES.get(run.ending or "") or ("~" if run.hovering else " ", Ink.PLAIN)
