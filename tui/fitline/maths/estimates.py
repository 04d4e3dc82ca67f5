"""y at a given x, and x for a measured y, each with its interval."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from fitline.errors import Problem
from fitline.maths.curve import Curve, Floats
from fitline.maths.least_squares import Fit
from fitline.maths.uncertainty import Interval, Uncertainty

STEPS = 2.0 ** np.arange(-50, 40, 0.25)  # outward from a root, as shares of the data's range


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
    half = float(uncertainty.half_band(np.array([x]), 1)[0])
    return _estimate(uncertainty, x, y, (y - half, y + half))


def solve(uncertainty: Uncertainty, y: float, readings: int = 1) -> Estimate:
    """For the mean of so many readings. The interval is the stretch of x whose prediction intervals hold y.

    It is None where that stretch has no end, as when m may be zero.
    """
    if readings < 1:
        raise Problem(f"The number of readings must be 1 or more, not {readings}.")
    fit = uncertainty.fit
    left, right = fit.sums.box[:2]
    with np.errstate(all="ignore"):
        roots = x_for(fit, y)
        if not roots:
            raise Problem(f"The curve never reaches y = {fit.points.y_text(y)}.")
        slack = 1e-12 * (right - left)
        inside = [root for root in roots if left - slack <= root <= right + slack]
        x = min(max(inside[0], left), right) if inside else min(roots, key=lambda root: max(left - root, root - right))
        bounds = _bounds(uncertainty, x, y, readings) if uncertainty.has_bands and math.isfinite(x) else None
    return _estimate(uncertainty, x, y, bounds, tuple(inside[1:]))


def x_for(fit: Fit, y: float) -> list[float]:
    """Every x at which the curve reaches y, in order."""
    if not any(fit.curve.terms[1:]):
        raise Problem("The line is flat, so it cannot be solved for x.")
    left, right = fit.sums.box[:2]
    return _roots(fit.curve - Curve((y, 0.0), fit.curve.x0), right - left or abs(left))


def first_crossing(excess: Callable[[Floats], Floats], start: float, scale: float) -> float | None:
    """The nearest x, from `start` in the direction of `scale`, at which `excess` rises above 0."""
    x = start + scale * np.append(0.0, STEPS)
    for _ in range(5):
        values = excess(x)
        if not (above := values > 0).any():
            return None
        if not (first := int(above.argmax())):
            return float(x[0])
        low, high, below, over = float(x[first - 1]), float(x[first]), float(values[first - 1]), float(values[first])
        x = np.linspace(low, high, 33)
    return low + (high - low) * (below / (below - over) if math.isfinite(below - over) else 1.0)


def _bounds(uncertainty: Uncertainty, root: float, y: float, readings: int) -> Interval | None:
    fit, slopes = uncertainty.fit, uncertainty.intervals[1]
    if fit.model.is_straight and slopes and slopes[0] <= 0 <= slopes[1]:
        return None

    def excess(x: Floats) -> Floats:
        return np.abs(fit.curve.at(x) - y) - uncertainty.half_band(x, readings)

    left, right = fit.sums.box[:2]
    scale = max(right - left or abs(left), left - root, root - right)
    low, high = first_crossing(excess, root, -scale), first_crossing(excess, root, scale)
    return None if low is None or high is None else (low, high)


def _roots(curve: Curve, scale: float) -> list[float]:
    """In order. There is at most one between each turning point and the next."""
    terms = list(curve.terms)
    while len(terms) > 1 and not terms[-1]:
        terms.pop()
    if len(terms) <= 2:
        return [curve.x0 - terms[0] / terms[1]] if len(terms) == 2 else []
    curve, far = Curve(tuple(terms), curve.x0), scale * 1e6
    turns = [turn for turn in _roots(curve.slopes(), scale) if abs(turn - curve.x0) < far]
    roots = []
    for low, high in pairwise([curve.x0 - far, *turns, curve.x0 + far]):
        at_low, at_high = curve.at(low), curve.at(high)
        if not at_high:
            roots.append(high)
        elif at_low and (at_low > 0) != (at_high > 0):
            while low < (middle := (low + high) / 2) < high and high - low > 1e-18 * scale:
                low, high = (middle, high) if (curve.at(middle) > 0) == (at_low > 0) else (low, middle)
            roots.append(min(low, high, key=lambda x: abs(curve.at(x))))
    return roots


def _estimate(
    uncertainty: Uncertainty, x: float, y: float, bounds: Interval | None, other_x: tuple[float, ...] = ()
) -> Estimate:
    if not all(map(math.isfinite, (x, y, *(bounds or ())))):
        raise Problem("That is too far from the data to work out.")
    box = uncertainty.fit.sums.box
    return Estimate(x, y, bounds, not box.left <= x <= box.right, other_x)
