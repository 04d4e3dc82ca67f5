"""95% intervals: of m and b, of y at a given x, and of x for a measured y."""

import math
from dataclasses import dataclass

from fitline.errors import Problem
from fitline.maths.least_squares import Fit
from fitline.maths.line import Value
from fitline.maths.student import t95

Interval = tuple[float, float]


@dataclass(frozen=True)
class Estimate:
    """A point on the line, and the interval of whichever coordinate was asked for."""

    x: float
    y: float
    interval: Interval | None
    extrapolating: bool


def interval(fit: Fit, value: float, stderr: float | None) -> Interval | None:
    if stderr is None:
        return None
    return value - t95(fit.dof) * stderr, value + t95(fit.dof) * stderr


def half_band(fit: Fit, x: Value, prediction: bool) -> Value:
    """Half the height of the band for the true line or, with `prediction`, for one new point. Needs dof > 0."""
    width: Value = t95(fit.dof) * math.sqrt(fit.sse / fit.dof) * (fit.leverage(x) + prediction) ** 0.5
    return width


def predict(fit: Fit, x: float) -> Estimate:
    y = fit.line.at(x)
    half = half_band(fit, x, prediction=True) if fit.dof else None
    return _estimate(fit, x, y, None if half is None else (y - half, y + half))


def solve(fit: Fit, y: float) -> Estimate:
    """The interval is every x whose prediction interval holds y. It is unbounded (None) if m may be zero."""
    if not fit.m:
        raise Problem("The line is flat, so it cannot be solved for x.")
    x0 = fit.line.x0
    offset = (y - fit.line.y0) / fit.m
    if fit.m_stderr is None or (doubt := t95(fit.dof) * fit.m_stderr / abs(fit.m)) >= 1:
        return _estimate(fit, x0 + offset, y, None)
    shrink = 1 - doubt * doubt
    half = doubt * math.hypot(offset, math.sqrt(shrink * fit.sxx * (1 + fit.leverage(x0))))
    return _estimate(fit, x0 + offset, y, (x0 + (offset - half) / shrink, x0 + (offset + half) / shrink))


def _estimate(fit: Fit, x: float, y: float, bounds: Interval | None) -> Estimate:
    if not all(map(math.isfinite, (x, y, *(bounds or ())))):
        raise Problem("That is too far from the data to work out.")
    return Estimate(x, y, bounds, not fit.sums.box.left <= x <= fit.sums.box.right)
