"""y at a given x, and x for a measured y, each with its interval."""

import math
from dataclasses import dataclass

import numpy as np

from fitline.errors import Problem
from fitline.maths.uncertainty import Interval, Uncertainty


@dataclass(frozen=True)
class Estimate:
    """A point on the curve, and the interval of whichever coordinate was asked for."""

    x: float
    y: float
    interval: Interval | None
    extrapolating: bool
    other_x: tuple[float, ...] = ()  # where else, within the data's range, the curve reaches this y


def predict(uncertainty: Uncertainty, x: float) -> Estimate:
    y = uncertainty.fit.curve.at(x)
    if not uncertainty.has_bands:
        return _estimate(uncertainty, x, y, None)
    with np.errstate(all="ignore"):
        half = float(uncertainty.half_band(np.array([x]), 1)[0])
    return _estimate(uncertainty, x, y, (y - half, y + half))


def solve(uncertainty: Uncertainty, y: float, readings: int = 1) -> Estimate:
    """The interval is every x whose prediction interval holds y. It is unbounded (None) if m may be zero."""
    fit = uncertainty.fit
    if not fit.model.is_straight:
        raise Problem("Only a straight line can be solved for x.")
    if not fit.m:
        raise Problem("The line is flat, so it cannot be solved for x.")
    x0, slopes = fit.curve.x0, uncertainty.intervals[1]
    offset = (y - fit.curve.terms[0]) / fit.m
    if slopes is None or (doubt := (slopes[1] - slopes[0]) / 2 / abs(fit.m)) >= 1:
        return _estimate(uncertainty, x0 + offset, y, None)
    shrink, scatter = 1 - doubt * doubt, float(uncertainty.half_band(np.array([x0]), readings)[0])
    half = math.hypot(doubt * offset, math.sqrt(shrink) * scatter / fit.m)
    return _estimate(uncertainty, x0 + offset, y, (x0 + (offset - half) / shrink, x0 + (offset + half) / shrink))


def _estimate(uncertainty: Uncertainty, x: float, y: float, bounds: Interval | None) -> Estimate:
    if not all(map(math.isfinite, (x, y, *(bounds or ())))):
        raise Problem("That is too far from the data to work out.")
    box = uncertainty.fit.sums.box
    return Estimate(x, y, bounds, not box.left <= x <= box.right)
