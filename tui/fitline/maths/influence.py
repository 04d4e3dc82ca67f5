"""Which points pull the line most."""

import math
from dataclasses import dataclass

import numpy as np

from fitline.maths.curve import Floats
from fitline.maths.least_squares import Fit
from fitline.maths.observations import BLOCK
from fitline.maths.student import two_tailed

RANKED = 5
FEWEST_DOF = 3  # with fewer, any point looks extreme
LONE_LEVERAGE = 0.95


@dataclass(frozen=True)
class Influence:
    """A point's hold on the line."""

    index: int
    cooks_distance: float
    stands_out: bool
    dominates: bool


def most_influential(fit: Fit) -> list[Influence]:
    """The points that move the line most, by Cook's distance, strongest first."""
    if fit.dof < 1 or fit.is_exact:
        return []
    x, y = fit.points.x, fit.points.y
    far = max(fit.sums.box.left, fit.sums.box.right, key=fit.leverage)
    ranked: list[tuple[float, int]] = []
    least = 0.0  # the smallest residual that could still be ranked, even at the greatest leverage
    for number, (xs, ys, _) in enumerate(fit.points.blocks()):
        misses = np.abs(ys - fit.curve.at(xs))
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


def _pull(fit: Fit, index: int, x: float, y: float, score: float) -> Influence:
    cooks = score / ((fit.n - fit.dof) * fit.sse / fit.dof)
    if fit.dof < FEWEST_DOF:
        return Influence(index, cooks, False, False)
    leverage = fit.leverage(x)
    share = min((y - fit.curve.at(x)) ** 2 / max(1 - leverage, 1e-12) / fit.sse, 1 - 1e-15)
    studentised = math.sqrt((fit.dof - 1) * share / (1 - share))
    chance = fit.n * two_tailed(studentised, fit.dof - 1)  # of so large a residual anywhere among n points
    dominates = leverage > LONE_LEVERAGE or (chance < 0.01 and (cooks > 1 or share > 0.5))
    return Influence(index, cooks, dominates or chance < 0.05 or cooks > 1, dominates)
