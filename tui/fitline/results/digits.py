"""How many digits a figure deserves."""

import math

from fitline.maths.least_squares import Fit
from fitline.maths.uncertainty import Interval
from fitline.text import short

DIGITS = 10


def digits_for(bounds: Interval | None) -> int:
    """Enough for the two ends to differ."""
    if bounds is None:
        return DIGITS
    size, width = max(map(abs, bounds)), bounds[1] - bounds[0]
    return next((digits for digits in range(5, 15) if size * 10.0 ** (3 - digits) <= width), 15)


def coefficient_text(fit: Fit, power: int, least: int = DIGITS) -> str:
    """With more digits where fewer would move the curve by a tenth of its own uncertainty."""
    value, box = fit.coefficients[power], fit.sums.box
    within = max(0.1 * math.sqrt(fit.mse / fit.used), 1e-9 * fit.y_spread) / len(fit.coefficients)
    share = abs(value)
    for _ in range(power):
        share *= max(-box.left, box.right)
    return short(value, next((digits for digits in range(least, 17) if share * 5 / 10**digits <= within), 17))


def range_text(bounds: Interval) -> str:
    return " to ".join(short(end, digits_for(bounds)) for end in bounds)


def if_defined(value: float | None, digits: int) -> str:
    return "-" if value is None else short(value, digits)


def r2_text(fit: Fit, digits: int = DIGITS) -> str:
    """It never rounds to 1 unless the curve passes through every point."""
    if fit.r2 is None:
        return "undefined"
    text = short(fit.r2, digits)
    return text if text != "1" or fit.is_exact or not fit.sse else f"1 - {fit.sse / fit.syy:.2g}"
