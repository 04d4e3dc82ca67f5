"""What a calibration says of its own standards, and of the least that it can detect."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fitline.errors import Problem
from fitline.maths.curve import Floats
from fitline.maths.estimates import x_for
from fitline.maths.least_squares import Fit
from fitline.maths.roots import first_crossings
from fitline.maths.uncertainty import Uncertainty

MOST_STANDARDS = 10_000
PRECISION = 3  # DIN 32645's k: at the quantification limit, the interval is ±1/k of the value


class Limits(NamedTuple):
    """Those of DIN 32645, in x's units. The chances of a false positive and of a false negative are both 1 - level."""

    decision: float  # a result above this is unlikely to come from a blank
    detection: float | None  # a true amount above this is likely to give such a result
    quantification: float | None  # above this, a result is good to a third. None, like the last, if never reached


def found_again(fit: Fit) -> Floats:
    """For each standard, the x that its y solves to. NaN if the curve never reaches that y."""
    if fit.n > MOST_STANDARDS:
        raise Problem(f"A calibration may have up to {MOST_STANDARDS:,} standards, and this has {fit.n:,}.")
    with np.errstate(all="ignore"):
        roots = x_for(fit, fit.points.y)
        misses = np.nan_to_num(np.abs(roots - fit.points.x[:, None]), nan=math.inf)
    found: Floats = roots[np.arange(fit.n), misses.argmin(axis=1)]
    return found


def _if_finite(value: float) -> float | None:
    return value if math.isfinite(value) else None


def limits(uncertainty: Uncertainty, readings: int = 1) -> Limits:
    """For results that are each the mean of so many readings."""
    fit, level = uncertainty.fit, uncertainty.level
    if not uncertainty.has_bands or (fit.is_exact and not fit.points.has_sigma):
        raise Problem("The limits come from the standards' scatter about the fit, and these have none.")
    if fit.sums.box.left < 0:
        raise Problem("The limits are amounts above a blank at x = 0, so no standard may have an x below 0.")
    top, blank = fit.sums.box.right, fit.curve.at(0.0)
    sign, slopes = math.copysign(1.0, fit.curve.at(top) - blank), fit.curve.slopes()

    def margin(level: float, x: Floats, read_at: Floats) -> Floats:
        return uncertainty.margin(level, x, readings, read_at)

    def above_blank(x: Floats) -> Floats:
        return sign * (fit.curve.at(x) - blank) - critical

    def least(excess: Callable[[Floats], Floats]) -> float | None:
        return _if_finite(float(first_crossings(excess, np.zeros(1), np.array([top * 1e-9]))[0]))

    one_sided = 2 * level - 1
    critical = float(margin(one_sided, np.zeros(1), np.zeros(1))[0])
    with np.errstate(all="ignore"):
        decision = least(above_blank)
        if decision is None or decision > top:
            raise Problem("Even the top standard cannot be told from a blank, so there are no limits.")
        # The standard takes the curve's own error at the blank. So with even scatter, this is twice the decision limit.
        detection = least(lambda x: above_blank(x) - margin(one_sided, 0 * x, x))
        quantification = least(lambda x: sign * slopes.at(x) * x - PRECISION * margin(level, x, x))
    return Limits(decision, detection, quantification)
