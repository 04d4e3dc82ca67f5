"""The panel's red part: the model, its coefficients, and how well they fit."""

from fitline.drawing.equations import tidied
from fitline.drawing.frame import Ink, flowed
from fitline.drawing.glyphs import group_mark, line_sample, spelled
from fitline.drawing.inputs import PlotInputs
from fitline.drawing.panel.rows import (
    FIGURE_ENDS,
    Rank,
    Rows,
    equation_row,
    error_rows,
    figure,
    heading,
    sentence,
    terms,
)
from fitline.drawing.scatter import point_glyph
from fitline.drawing.views.measured import axis_time
from fitline.maths.least_squares import Fit
from fitline.results.digits import r2_text
from fitline.results.result import FitResult
from fitline.text import printable, short, shortened, steady

MOST_GROUPS = 9


def least_squares_rows(inputs: PlotInputs, width: int) -> Rows:
    data, result = inputs.data, inputs.result
    rows = least_squares_heading(inputs, width) + _model(inputs, width) + _groups(inputs, width)
    if inputs.guessing and data.result:
        return rows + sentence("Hidden while you guess.", width, Ink.DIM)
    if result is None:
        return rows + sentence("The line appears with the second point." if data.is_empty else data.why_no_line, width)
    fit, curve = result.fit, tidied(result.fit)
    doubts = [_doubt(inputs, fit, stderr, width) for stderr in result.coefficient_stderrs]
    rows += equation_row(inputs, curve, Ink.RED, width)
    rows += terms(inputs, list(curve.terms), doubts, Rank.TERMS)
    if any(doubts):
        rows += sentence(spelled("± is one standard error", inputs.look), width, Ink.DIM, Rank.NOTE)
    if time := axis_time(data.description.x):
        words = f"m per {time.unit}, b at {time.label(0)}" if data.model.is_straight else f"x in {time.describe()}"
        rows += sentence(words, width, Ink.DIM, Rank.NOTE)
    rows += error_rows(inputs, 0.0 if fit.is_exact else fit.mse, width)
    count = f" n {fit.n:,}"
    rows += figure("R²", f" {_r2(fit)}", count * (len(count) <= width - FIGURE_ENDS), Rank.QUALITY)
    return rows + _chi_squared(inputs, result, width)


def least_squares_heading(inputs: PlotInputs, width: int) -> Rows:
    return heading("Least squares", line_sample(inputs.look), Ink.BOLD_RED, width)


def _r2(fit: Fit) -> str:
    text = r2_text(fit, 6)
    return steady(fit.r2).strip() if fit.r2 is not None and text == short(fit.r2) else text


def _doubt(inputs: PlotInputs, fit: Fit, stderr: float | None, width: int) -> str:
    text = "" if stderr is None or fit.is_exact else spelled(f" ± {short(stderr, 2)}", inputs.look)
    return text if FIGURE_ENDS + len(text) <= width else ""


def _chi_squared(inputs: PlotInputs, result: FitResult, width: int) -> Rows:
    if (chi2 := result.uncertainty.chi2) is None:
        return []
    chance = "p < 0.001" if chi2.p < 0.001 else f"p {short(chi2.p, 2)}"
    rows = figure("chi2" if inputs.look.ascii else "χ²", steady(chi2.value, 4), f" dof {chi2.dof:,}", Rank.SETTING)
    return rows + sentence(f"{chance}: bars {chi2.bars}", width, Ink.DIM, Rank.QUALITY)


def _model(inputs: PlotInputs, width: int) -> Rows:
    """A plain line has none."""
    model, description = inputs.data.model, inputs.data.description
    recipe = description.recipe
    traits = [f"degree {model.degree}"] * (not model.is_straight) + ["robust"] * model.robust
    traits += ["through 0"] * (model.through_origin and not model.is_straight)
    traits += [
        f"{axis} is {q.name}" for axis, q in (("y", description.y), ("x", description.x)) if q.column is not None
    ]
    traits += [f"sigma {recipe.sigma}"] * (recipe.sigma is not None)
    traits += [f"weight {recipe.weight}"] * (recipe.weight is not None)
    return sentence(shortened(", ".join(traits), 2 * width - 12), width, Ink.PLAIN, Rank.TERMS)


def _groups(inputs: PlotInputs, width: int) -> Rows:
    """The key to the groups' marks, starting with the one that is fitted."""
    data = inputs.data
    others = [(code, name) for code, name in enumerate(data.group_names) if code != data.active_group]
    entries = [(*group_mark(code, inputs.look), shortened(printable(name), 11)) for code, name in others[:MOST_GROUPS]]
    if others:
        entries.insert(0, (point_glyph(data, inputs.look), Ink.PLAIN, shortened(data.description.group or "", 11)))
    if len(others) > MOST_GROUPS:
        entries.append(("+", Ink.DIM, f"{len(others) - MOST_GROUPS} more"))
    pieces = [[(f" {glyph}", ink), (f" {name}", Ink.DIM)] for glyph, ink, name in entries]
    return [(Rank.GROUPS, words) for words in flowed(pieces, width, gap=1)]
