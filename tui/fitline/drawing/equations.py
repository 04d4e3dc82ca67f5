"""A curve written as an equation, in the room that there is."""

from fitline.drawing.frame import TerminalStyle, first_to_fit
from fitline.drawing.glyphs import power_of
from fitline.maths.curve import Curve
from fitline.maths.least_squares import Fit
from fitline.text import short


def equation(curve: Curve, through_origin: bool, look: TerminalStyle, room: int) -> str:
    """With up to five digits in each term. Empty if even two are too many."""
    return first_to_fit((_written(curve, through_origin, look, digits) for digits in (5, 4, 3, 2)), room)


def tidied(fit: Fit) -> Curve:
    """The fit's curve, in which a term that adds no more than rounding does is zero."""
    box = fit.sums.box
    reach = fit.x_spread if fit.model.is_straight else max(-box.left, box.right)
    noise, values = fit.rounding, []
    for value in fit.coefficients:
        values.append(0.0 if abs(value) <= noise else value)
        noise /= reach
    return Curve(tuple(values))


def _written(curve: Curve, through_origin: bool, look: TerminalStyle, digits: int) -> str:
    text = ""
    for power, value in reversed(list(enumerate(curve.coefficients))[through_origin:]):
        sign = (" - " if value < 0 else " + ") if text else "-" * (value < 0)
        number = short(abs(value), digits)
        text += sign + number + " " * (power > 0 and "e" in number) + power_of("x", power, look)
    return f"y = {text}"
