"""Least squares worked by its formula, to set beside descent's one step."""

from fitline.drawing.equations import equation, tidied
from fitline.drawing.frame import Ink, Words, width_of
from fitline.drawing.glyphs import spelled
from fitline.drawing.inputs import PlotInputs
from fitline.drawing.views.step.page import Lines, Need, paragraph
from fitline.text import short


def closed_form(inputs: PlotInputs, width: int) -> Lines:
    fit, look = inputs.fit, inputs.look
    sums, w = fit.sums, "w·" * (fit.points.weights is not None)
    x_mean, y_mean = ("mean x", "mean y") if look.ascii else ("x\u0304", "ȳ")

    def worked(formula: str, numbers: str, value: float) -> Words:
        return [(spelled(f"{formula} = {numbers} = ", look), Ink.PLAIN), (short(value, 5), Ink.BOLD_RED)]

    pieces: list[Words] = [[("Least squares, at once:", Ink.BOLD_RED)]]
    if not fit.model.is_straight:
        pieces.append([(f"it solves the {fit.model.size} equations 'gradient = 0' together", Ink.PLAIN)])
        text = equation(tidied(fit), fit.model.through_origin, look, width)
        return paragraph(pieces, width, Need.RESULT) + [(Need.ASIDE, [(text, Ink.RED)])] * bool(text)
    if fit.model.through_origin:
        sxx, sxy, *_ = sums.about_zero()
        pieces.append(worked(f"m = Σ{w}x·y / Σ{w}x²", f"{short(sxy, 5)}/{short(sxx, 5)}", fit.m))
        return paragraph(pieces, width, Need.RESULT)
    pieces.append(worked("m = Sxy/Sxx", f"{short(sums.sxy, 5)}/{short(sums.sxx, 5)}", fit.m))
    numbers = f"{short(sums.y_mean, 5)} - {_operand(fit.m)}·{_operand(sums.x_mean)}"
    intercept = tidied(fit).b
    pieces.append(worked(f"b = {y_mean} - m·{x_mean}", numbers, intercept))
    meanings = f"Sxy = Σ{w}(x - {x_mean})(y - {y_mean})", f"Sxx = Σ{w}(x - {x_mean})²"
    asides = paragraph([[(spelled(text, look), Ink.DIM)] for text in meanings], width, Need.ASIDE)
    title, m, b = pieces
    indent = width_of(title) + 3
    if indent + max(width_of(m), width_of(b)) > width:
        brief = f"Least squares: m = {short(fit.m, 5)}, b = {short(intercept, 5)}"
        return [(Need.RESULT, [(brief, Ink.BOLD_RED)]), (Need.ASIDE, m), (Need.ASIDE, b)]
    margin = " " * indent, Ink.PLAIN
    lines: Lines = [(Need.RESULT, [*title, ("   ", Ink.PLAIN), *m]), (Need.RESULT, [margin, *b])]
    return lines + [(need, [margin, *words] if indent + width_of(words) <= width else words) for need, words in asides]


def _operand(value: float) -> str:
    return f"({short(value, 5)})" if value < 0 else short(value, 5)
