"""x for a measured y, with its interval."""

import math
from typing import NamedTuple

import numpy as np

from fitline.errors import Problem
from fitline.maths.curve import Floats
from fitline.maths.least_squares import Fit
from fitline.maths.roots import first_crossings, reaching
from fitline.maths.uncertainty import Interval, Uncertainty


class Estimate(NamedTuple):
    """The interval is the stretch of x whose prediction intervals hold y. It is None where that has no end."""

    x: float
    y: float
    interval: Interval | None
    extrapolating: bool
    other_x: tuple[float, ...] = ()  # where else, within the data's range, the curve reaches this y


def solve_each(uncertainty: Uncertainty, y: Floats, readings: int = 1) -> list[Estimate]:
    """Each y is the mean of so many readings. Its x is the lowest among the data, or else the nearest to them."""
    fit = uncertainty.fit
    left, right = fit.sums.box[:2]
    with np.errstate(all="ignore"):
        roots = x_for(fit, y)
        if len(missed := y[np.isnan(roots).all(axis=1)]):
            raise Problem(f"The curve never reaches y = {fit.points.y_text(float(missed[0]))}.")
        beyond = np.maximum(np.maximum(left - roots, roots - right) - 1e-12 * (right - left), 0.0)
        choice = np.arange(len(y)), np.where(np.isnan(roots), math.inf, beyond).argmin(axis=1)
        x, is_outside = roots[choice], beyond[choice] > 0
        if not np.isfinite(x).all():
            raise Problem("That is too far from the data to work out.")
        intervals = _intervals(uncertainty, x, y, readings)
    others: list[tuple[float, ...]] = [()] * len(y)
    for row in np.flatnonzero((beyond == 0).sum(axis=1) > 1).tolist():
        others[row] = tuple(roots[row, beyond[row] == 0][1:].tolist())
    return list(map(Estimate, x.tolist(), y.tolist(), intervals, is_outside.tolist(), others, strict=True))


def x_for(fit: Fit, y: Floats) -> Floats:
    """A row for each y: every x at which the curve reaches it, in order, with NaN to fill the row."""
    if not any(fit.curve.terms[1:]):
        raise Problem("The line is flat, so it cannot be solved for x.")
    return reaching(fit.curve, y, fit.x_spread)


def _intervals(uncertainty: Uncertainty, x: Floats, y: Floats, readings: int) -> list[Interval | None]:
    fit, slopes = uncertainty.fit, uncertainty.intervals[1]
    if slopes is None or (fit.model.is_straight and slopes[0] <= 0 <= slopes[1]):
        return [None] * len(x)
    starts, heights = np.append(x, x), np.append(y, y)

    def excess(at: Floats) -> Floats:
        return np.abs(fit.curve.at(at) - heights) - uncertainty.half_band(at, readings)

    steps = uncertainty.half_band(x, readings) / np.abs(fit.curve.slopes().at(x))
    steps = np.maximum(steps if fit.model.is_straight else np.fmin(steps, fit.x_spread) / 4, 4 * np.spacing(np.abs(x)))
    lows, highs = first_crossings(excess, starts, np.append(-steps, steps)).reshape(2, -1).tolist()
    return [(low, high) if math.isfinite(high - low) else None for low, high in zip(lows, highs, strict=True)]
