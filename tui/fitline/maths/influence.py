"""What spoils a fit: points that pull the line, a repeated stand-in value, a curve."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from fitline.errors import Problem
from fitline.maths.least_squares import Fit, least_squares
from fitline.maths.line import Floats
from fitline.maths.student import two_tailed
from fitline.maths.sums import BLOCK, blocks

RANKED = 5
FEWEST_DOF = 3  # with fewer, any point looks extreme
SAMPLE = 20_000
LONE_LEVERAGE = 0.95


@dataclass(frozen=True)
class Pull:
    """A point's hold on the line."""

    index: int
    cooks_distance: float
    stands_out: bool
    dominates: bool


@dataclass(frozen=True)
class Repeat:
    axis: Literal["x", "y"]
    value: float
    count: int


def strongest_pulls(fit: Fit, x: Floats, y: Floats) -> list[Pull]:
    """The points that move the line most, by Cook's distance, strongest first."""
    if fit.dof < 1 or fit.is_exact:
        return []
    far = max(fit.sums.box.left, fit.sums.box.right, key=fit.leverage)
    ranked: list[tuple[float, int]] = []
    least = 0.0  # the smallest residual that could still be ranked, even at the greatest leverage
    for number, (xs, ys) in enumerate(blocks(x, y)):
        misses = np.abs(ys - fit.line.at(xs))
        if len(rivals := np.flatnonzero(misses >= least)):
            scores = misses[rivals] ** 2 * _weight(fit.leverage(xs[rivals]))
            best = np.argpartition(scores, -min(RANKED, len(scores)))[-RANKED:]
            ranked += zip(scores[best].tolist(), (number * BLOCK + rivals[best]).tolist(), strict=True)
            ranked = sorted(ranked, reverse=True)[:RANKED]
            least = math.sqrt(ranked[-1][0] / _weight(np.array(fit.leverage(far))))
    pulls = [_pull(fit, index, float(x[index]), float(y[index]), score) for score, index in ranked]
    # The line passes through a point that is far out in x, so that point's residual may have rounded to nothing.
    if fit.leverage(far) > LONE_LEVERAGE and (index := int(np.argmax(x == far))) not in [p.index for p in pulls]:
        pulls = [_pull(fit, index, far, float(y[index]), 0.0), *pulls[:-1]]
    return sorted(pulls, key=lambda pull: not pull.dominates)


def _weight(leverage: Floats) -> Floats:
    """What a squared residual counts for in Cook's distance."""
    weight: Floats = leverage / np.maximum(1 - leverage, 1e-12) ** 2
    return weight


def _pull(fit: Fit, index: int, x: float, y: float, score: float) -> Pull:
    cooks = score / ((fit.n - fit.dof) * fit.sse / fit.dof)
    if fit.dof < FEWEST_DOF:
        return Pull(index, cooks, False, False)
    leverage = fit.leverage(x)
    share = min((y - fit.line.at(x)) ** 2 / max(1 - leverage, 1e-12) / fit.sse, 1 - 1e-15)
    studentised = math.sqrt((fit.dof - 1) * share / (1 - share))
    chance = fit.n * two_tailed(studentised, fit.dof - 1)  # of so large a residual anywhere among n points
    dominates = leverage > LONE_LEVERAGE or (chance < 0.01 and (cooks > 1 or share > 0.5))
    return Pull(index, cooks, dominates or chance < 0.05 or cooks > 1, dominates)


def dominating_repeat(fit: Fit, x: Floats, y: Floats) -> Repeat | None:
    """A value such as -99.99 that lies apart from the rest, comes again and again, and spoils the fit."""
    box = fit.sums.box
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
            without = least_squares(x[keep], y[keep], fit.through_origin)
        except Problem:
            continue
        scatter = math.sqrt(without.sse / without.dof) + without.rounding
        miss = np.abs(y[~keep] - without.line.at(x[~keep]))
        if without.syy and np.median(miss) > 6 * scatter and without.mse < fit.mse / 2:
            return Repeat(axis, value, count)
    return None


def residuals_curve(fit: Fit, x: Floats, y: Floats) -> bool:
    """Whether a parabola explains much of what a straight line leaves, beyond chance."""
    x, y = _sample(x), _sample(y)
    if len(x) < 6 or fit.is_exact or not np.ptp(x):
        return False
    u = (x - x.mean()) / np.ptp(x)
    straight = np.linalg.qr(np.column_stack([np.ones_like(u), u]))[0]
    bend, residuals = (v - straight @ (straight.T @ v) for v in (u * u, y - fit.line.at(x)))
    if bend.std() < 1e-9 or residuals.std() <= fit.rounding:
        return False
    share = min(float((bend @ residuals) ** 2 / (bend @ bend) / (residuals @ residuals)), 1 - 1e-15)
    dof = len(x) - 3
    return share > 0.25 and two_tailed(math.sqrt(dof * share / (1 - share)), dof) < 0.001


def _sample(values: Floats) -> Floats:
    return values[:: len(values) // SAMPLE | 1]
