"""The next update, set out so that it can be checked by hand."""

import math
from dataclasses import replace

from fitline.drawing.axis import bounded
from fitline.drawing.equations import equation
from fitline.drawing.frame import Frame, Ink, TerminalStyle, Words, first_to_fit, width_of
from fitline.drawing.glyphs import spelled
from fitline.drawing.inputs import PlotInputs
from fitline.drawing.views.base import View, explain, legend_of
from fitline.drawing.views.step.closed_form import closed_form
from fitline.drawing.views.step.page import GAP, Lines, Need, paragraph, trimmed
from fitline.drawing.views.step.table import prime, table
from fitline.maths.descent.run import Run
from fitline.maths.descent.worked import WorkedStep, Working, work_out
from fitline.text import short, text_width

MOST_POINTS = 12
FORMULAS_AT = 46  # the column


class StepView(View):
    is_chart = False

    def legend(self, inputs: PlotInputs) -> list[Words]:
        hint = [("m", Ink.BOLD, "sets the scaling: raw is the textbook's")] * bool(prime(inputs.runs[0]))
        return legend_of("The next step, to check by hand.", *hint)

    def page(self, inputs: PlotInputs, width: int, height: int) -> Frame:
        return self.memo.get("page", (inputs, width, height), lambda: _page(inputs, width, height))


def _page(inputs: PlotInputs, width: int, height: int) -> Frame:
    """Short of rows, fewer parameters are worked through, and the others are only given."""
    frame, run = Frame(width, height), inputs.runs[0]
    step = work_out(run, MOST_POINTS)
    values = [working.value for workings in step.workings for working in workings]
    if not all(map(math.isfinite, (*values, *step.sums, *step.curve.coefficients))):
        explain(frame, "The next step is too large for any number. Press b for the best rate.")
        return frame
    size = len(step.names)
    for first in range(size):
        lines = _lines(inputs, step, range(first, size), width - 1)
        if sum(need >= Need.FIRST_POINTS for need, _ in lines) <= height:
            break
    listed = 1 + sum(need in (Need.FIRST_POINTS, Need.LATER_POINTS) for need, _ in trimmed(lines, height))
    lines = _lines(inputs, replace(step, rows=step.rows[:listed]), range(first, size), width - 1)
    frame.write_lines(1, 0, (words for _, words in trimmed(lines, height)))
    return frame


def _lines(inputs: PlotInputs, step: WorkedStep, shown: range, width: int) -> Lines:
    run, look = inputs.runs[0], inputs.look
    lines = _ending(run) + _setting(run, step, shown, width) + GAP + table(run, step, shown, look, width) + GAP
    for stage in range(len(step.workings[0])):
        lines += _stage(run, step, stage, shown, look, width)
    if rest := [f"{step.names[k]}{prime(run)} ← {short(step.after[k], 5)}" for k in reversed(range(shown.start))]:
        lines.append((Need.RESULT, [("likewise ", Ink.DIM), (spelled(", ".join(rest), look), Ink.YELLOW)]))
    lines += _outcome(run, step, look, width)
    return lines + GAP + closed_form(inputs, width)


def _ending(run: Run) -> Lines:
    """Then the step that is shown will not be taken."""
    ended = run.ending or "stopped" * run.stopped
    return [(Need.MUST, [(f"Descent has {ended}. Comma goes back, r reruns.", Ink.BOLD)])] if ended else []


def _outcome(run: Run, step: WorkedStep, look: TerminalStyle, width: int) -> Lines:
    """In the data's units: the line that the step reaches, and what that does to the error."""
    surface, pieces = run.surface, list[Words]()
    label = "unscaled, that is " if prime(run) else "that is "
    if text := equation(step.curve, surface.fit.model.through_origin, look, width - len(label)):
        pieces.append([(label, Ink.DIM), (text, Ink.YELLOW)])
    errors = (short(bounded(surface.error(parameters)), 5) for parameters in (step.before, step.after))
    pieces.append([("error ", Ink.DIM), (" to ".join(errors), Ink.PLAIN)])
    first, *rest = paragraph(pieces, width, Need.ASIDE)
    return [(Need.RESULT if prime(run) else Need.ASIDE, first[1]), *rest]


def _setting(run: Run, step: WorkedStep, shown: range, width: int) -> Lines:
    """The rule, where it stands, and the numbers that it works on."""
    scale, tick = run.surface.scale, prime(run)
    start = ", ".join(f"{step.names[k]}{tick} = {short(step.before[k], 5)}" for k in reversed(shown))
    pieces: list[Words] = [
        [(f"Step {step.number:,}", Ink.BOLD_YELLOW), (f"  {run.rule.name}, rate {short(run.rate, 5)}", Ink.PLAIN)],
        [("from ", Ink.DIM), (start, Ink.PLAIN)],
    ]
    if not tick:
        return paragraph([*pieces, [("raw numbers, unscaled", Ink.DIM)]], width, Need.MUST)
    x, y = _scaled("x", scale.x0, scale.x_unit), _scaled("y", scale.y0, scale.y_unit)
    scaling: list[Words] = [[(f"{run.surface.scaling} scaling:", Ink.BOLD)], [(x, Ink.PLAIN)], [(y, Ink.PLAIN)]]
    lines = paragraph(pieces, width, Need.MUST) + paragraph(scaling, width, Need.RESULT)
    if run.surface.scaling == "standard" and not run.surface.fit.model.is_straight:
        lines.append((Need.FORMULA, [("fN is x' to the N, less its fit by lower powers, over its spread", Ink.DIM)]))
    return lines


def _scaled(name: str, origin: float, unit: float) -> str:
    digits = 5 + min(max(round(math.log10(abs(origin) / unit or 1)), 0), 10)  # as many as the difference needs
    shifted = f"({name} {'+' if origin < 0 else '-'} {short(abs(origin), digits)})" if origin else name
    return f"{name}' = {shifted}/{short(unit, 5)}"


def _stage(run: Run, step: WorkedStep, stage: int, shown: range, look: TerminalStyle, width: int) -> Lines:
    """One line of arithmetic for each parameter. The formula goes beside them if it can, and otherwise above."""
    is_update, tick = stage == len(step.workings[0]) - 1, prime(run)
    lines, formulas = [], []
    for k in reversed(shown):
        working, name = step.workings[k][stage], step.names[k] + tick
        lead = f"{name} ← " if is_update else f"{working.name} in {name} = "
        lines.append(_arithmetic(lead, working, Ink.BOLD_YELLOW if is_update else Ink.BOLD, look, width))
        update = lead + name + working.formula.removeprefix(step.names[k]).replace("·", " × ")
        formulas.append(spelled(update if is_update else f"{working.name} = {working.formula}", look))
    formulas = list(dict.fromkeys(formulas))
    column = max(FORMULAS_AT, *(width_of(line) + 3 for line in lines))
    column = min(column, width - max(map(text_width, formulas)))
    if any(width_of(line) + 2 > column for line in lines):
        return [(Need.FORMULA, [(formulas[0], Ink.DIM)]), *((Need.MUST, line) for line in lines)]
    for line, formula in zip(lines, formulas, strict=False):
        line.append((" " * (column - width_of(line)) + formula, Ink.DIM))
    return [(Need.MUST, line) for line in lines]


def _arithmetic(lead: str, working: Working, ink: Ink, look: TerminalStyle, width: int) -> Words:
    value = short(working.value, 5)
    texts = (spelled(f"{lead}{working.numbers(digits)} = ", look) for digits in (5, 4, 3))
    return [(first_to_fit(texts, width - len(value), otherwise=spelled(lead, look)), Ink.PLAIN), (value, ink)]
