"""Which points pull the line most."""

import math

import numpy as np

from fitline.frozen import FrozenValue
from fitline.maths.curve import Floats
from fitline.maths.least_squares import Fit
from fitline.maths.observations import BLOCK, weighted
from fitline.maths.residuals.sample import Rows
from fitline.maths.residuals.survey import survey_of
from fitline.maths.residuals.trend import Trend

RANKED = 5
MOST_STRAYS = 20


class Influence(FrozenValue):
    """A point's hold on the line."""

    index: int
    cooks_distance: float  # for a point that stands out, in a fit without the others that do
    stands_out: bool


def most_influential(fit: Fit) -> list[Influence]:
    """The outliers, and then the other points that move the line most. Each part is ranked by Cook's distance."""
    fit = fit.plain
    survey = survey_of(fit)
    strays = survey.strays
    with np.errstate(all="ignore"):
        ranked = _strays(fit, survey.trend, strays) if survey.trend and len(strays) else []
        if len(ranked) < RANKED and fit.dof > 0 and not fit.is_exact:
            ranked += [pull for pull in _by_cooks_distance(fit) if pull.index not in strays][: RANKED - len(ranked)]
    return ranked


def _strays(fit: Fit, trend: Trend, rows: Rows) -> list[Influence]:
    """Outliers hide each other, so each is added alone to the trend of the rest."""
    x, weights = fit.points.x[rows], fit.points.weights
    pulls = np.ones(len(rows)) if weights is None else weights[rows] / fit.mean_weight
    if trend.scatter:
        pulls /= trend.scatter.at(x) ** 2
    misses = fit.points.y[rows] - trend.curve.at(trend.place(x))
    leverages = trend.leverage(x) * pulls * min(len(trend.sample) / max(fit.used - len(rows), 1), 1.0)
    distances = misses**2 * pulls / (1 + 1 / leverages) / (trend.size * max(trend.variance, trend.floor))
    distances = np.nan_to_num(distances, nan=1e300, posinf=1e300)
    return [Influence(int(rows[k]), float(distances[k]), True) for k in _largest(distances, MOST_STRAYS)]


def _by_cooks_distance(fit: Fit) -> list[Influence]:
    ranked: list[tuple[float, int]] = []
    least = 0.0  # the smallest residual that could still be ranked, even at the greatest leverage
    for number, (x, y, weights) in enumerate(fit.points.blocks()):
        misses = np.abs(y - fit.curve.at(x))
        rivals = np.flatnonzero(misses >= least)
        w = None if weights is None else weights[rivals]
        scores = weighted(misses[rivals] ** 2, w) * _hold(weighted(fit.leverage(x[rivals]), w))
        best = _largest(scores, RANKED)
        ranked += zip(scores[best].tolist(), (number * BLOCK + rivals[best]).tolist(), strict=True)
        ranked = sorted(ranked, reverse=True)[:RANKED]
        if fit.n > BLOCK and weights is None and fit.model.is_straight:
            least = math.sqrt(ranked[-1][0] / _hold(fit.leverage(np.array(fit.sums.box[:2]))).max())
    unit = fit.model.size * fit.sse / fit.dof
    return [Influence(index, score / unit, False) for score, index in ranked]


def _hold(leverage: Floats) -> Floats:
    """What a squared residual counts for in Cook's distance."""
    hold: Floats = leverage / np.maximum(1 - leverage, 1e-12) ** 2
    return hold


def _largest(values: Floats, count: int) -> Rows:
    """Their places, largest first."""
    rows = np.argpartition(values, -count)[-count:] if len(values) > count else np.arange(len(values))
    return rows[np.argsort(-values[rows])]
