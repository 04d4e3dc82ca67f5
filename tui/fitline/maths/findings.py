"""What spoils a fit, each in one sentence."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from fitline.errors import Problem
from fitline.maths.curve import Floats
from fitline.maths.influence import Influence
from fitline.maths.least_squares import Fit, least_squares
from fitline.maths.student import two_tailed
from fitline.maths.uncertainty import Uncertainty

SAMPLE = 20_000

Kind = Literal["curve", "outliers", "marker", "correlated", "uneven", "groups", "intercept", "flat"]


@dataclass(frozen=True)
class Finding:
    """The app words the cure for each kind as a key, and the command line as a flag."""

    kind: Kind
    text: str
    subject: str = ""  # what the cure needs: the marker's value, the groups' column, a degree, a formula of weights
    points: tuple[int, ...] = ()  # the outliers or the markers, as indexes of the observations


def find(uncertainty: Uncertainty, influences: Sequence[Influence]) -> list[Finding]:
    """The most important first."""
    fit = uncertainty.fit
    found = _flat(fit) or _marker(fit) or _outliers(fit, influences) or _curve(fit)
    return [found] if found else []


def _flat(fit: Fit) -> Finding | None:
    return None if fit.syy else Finding("flat", "Every y is the same, so the line is flat and R² is undefined.")


def _outliers(fit: Fit, influences: Sequence[Influence]) -> Finding | None:
    if not (influences and influences[0].dominates):
        return None
    index = influences[0].index
    return Finding("outliers", f"One point, {fit.points.point_text(index)}, dominates the fit.", points=(index,))


def _marker(fit: Fit) -> Finding | None:
    """A value such as -99.99 that lies apart from the rest, comes again and again, and spoils the fit."""
    x, y, box = fit.points.x, fit.points.y, fit.sums.box
    extremes: list[tuple[Literal["x", "y"], Floats, float]]
    extremes = [("y", y, box.bottom), ("y", y, box.top), ("x", x, box.left), ("x", x, box.right)]
    for axis, values, value in extremes:
        sample = _sample(values)
        others = sample[sample != value]
        if len(others) < 5 or np.abs(others - value).min() < 0.3 * np.ptp(others):
            continue
        keep = values != value
        count = fit.n - int(keep.sum())
        if count < 2:
            continue
        try:
            without = least_squares(fit.points.only(keep), fit.model)
        except Problem:
            continue
        scatter = math.sqrt(without.sse / without.dof) + without.rounding
        miss = np.abs(y[~keep] - without.curve.at(x[~keep]))
        if without.syy and np.median(miss) > 6 * scatter and without.mse < fit.mse / 2:
            text = (fit.points.x_text if axis == "x" else fit.points.y_text)(value)
            return Finding("marker", f"{axis} = {text} comes {count:,} times and dominates the fit.", text)
    return None


def _curve(fit: Fit) -> Finding | None:
    """Whether a parabola explains much of what a straight line leaves, beyond chance."""
    x, y = _sample(fit.points.x), _sample(fit.points.y)
    if len(x) < 6 or fit.is_exact or not np.ptp(x):
        return None
    u = (x - x.mean()) / np.ptp(x)
    straight = np.linalg.qr(np.column_stack([np.ones_like(u), u]))[0]
    bend, residuals = (v - straight @ (straight.T @ v) for v in (u * u, y - fit.curve.at(x)))
    if bend.std() < 1e-9 or residuals.std() <= fit.rounding:
        return None
    share = min(float((bend @ residuals) ** 2 / (bend @ bend) / (residuals @ residuals)), 1 - 1e-15)
    dof = len(x) - 3
    if share <= 0.25 or two_tailed(math.sqrt(dof * share / (1 - share)), dof) >= 0.001:
        return None
    return Finding("curve", "The residuals curve: a straight line misses the shape of this data.", "2")


def _sample(values: Floats) -> Floats:
    return values[:: len(values) // SAMPLE | 1]
