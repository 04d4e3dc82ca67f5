"""A curve written as an equation, in the room that there is."""

from fitline.drawing.frame import TerminalStyle
from fitline.drawing.glyphs import power_of
from fitline.maths.curve import Curve
from fitline.text import short


def equation(curve: Curve, through_origin: bool, look: TerminalStyle, room: int) -> str:
    """With up to five digits in each term. Empty if even two are too many."""
    texts = (_written(curve, through_origin, look, digits) for digits in (5, 4, 3, 2))
    return next((text for text in texts if len(text) <= room), "")


def _written(curve: Curve, through_origin: bool, look: TerminalStyle, digits: int) -> str:
    text = ""
    for power, value in reversed(list(enumerate(curve.coefficients))[through_origin:]):
        sign = (" - " if value < 0 else " + ") if text else "-" * (value < 0)
        number = short(abs(value), digits)
        text += sign + number + " " * (power > 0 and "e" in number) + power_of("x", power, look)
    return f"y = {text}"
