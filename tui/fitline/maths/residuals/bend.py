"""Whether the points need more terms than the model has, rather than drifting about it."""

import math
from dataclasses import replace

import numpy as np

from fitline.maths.distributions import f_tail, two_tailed
from fitline.maths.residuals.drift import Series
from fitline.maths.residuals.likelihood import inflation
from fitline.maths.residuals.replicates import most_terms, split_by_level
from fitline.maths.residuals.sample import run_lengths
from fitline.maths.residuals.trend import Trend

FIRST_PRICE = 7.5  # in -2 log likelihood, of one more term. Chance pays it 6 times in 1,000
NEXT_PRICE = 7.0
DRIFT_DOF = 12  # fewer points that follow a smooth shape are a bend, and not a log that drifts
FEWEST_STRETCHES, STRETCHES = 6, 12
DISORDER = 20  # among the slopes of 12 stretches, this is a rank correlation of 0.9
CHANCE = 0.005
LEVEL_CHANCE = 0.02  # that the errors of the levels pass for one more term
SURE_LEVELS = 3  # fewer that are left over may lie on a curve by luck


def price(spare: int, dof: int) -> float:
    """Very few points raise few other false alarms, so they can afford a lower one."""
    return (FIRST_PRICE + NEXT_PRICE * (spare - 1)) * (0.8 if dof < 6 else 1.0) if spare else 0.0


def bent(trend: Trend) -> Trend:
    """With as many terms as pay their price."""
    trend = trend.sized(trend.sample.model.size)
    wider = _by_likelihood(trend)
    # A sharp bend in few points leaves so much after any polynomial that its terms cannot pay.
    is_few = len(trend.sample.levels[1]) < STRETCHES and trend.sample.model.is_straight
    if wider is trend and is_few and trend.most > 2 and turns_one_way(trend) and trend.variance > 4 * trend.floor:
        return trend.sized(3)
    return wider


def _by_likelihood(trend: Trend) -> Trend:
    sample, least = trend.sample, trend.size
    if trend.squares[least] <= trend.squares[trend.most] * math.exp(price(1, trend.dof) / trend.dof):
        return trend
    if _best_size(trend, 1e-300) == least or (size := _best_size(trend, trend.floor)) == least:
        return trend
    if trend.dof >= DRIFT_DOF and not turns_one_way(trend):
        size = min(size, _best_size_under_drift(trend))
    if size == least or (size := _best_size_by_level(trend, size)) == least:
        return trend
    wider = trend.sized(size)
    if sample.x_order is not None and sample.rows_tell_time:
        doubt = inflation(trend.misses - wider.misses, wider.misses)
        if _gain(trend, size, trend.floor) < doubt * price(size - least, trend.dof):
            return trend
    return wider


def _gain(trend: Trend, size: int, floor: float) -> float:
    """Nearly χ², with a degree of freedom for each term added."""
    count, squares = len(trend.sample), trend.squares
    ratio = max(squares[trend.size], floor * (count - trend.size)) / max(squares[size], floor * (count - size))
    return (count - (size + trend.size) / 2 - 1) * math.log(ratio)


def _best_size(trend: Trend, floor: float) -> int:
    most = max(min(trend.most, most_terms(trend.sample)), trend.size)
    return max(
        range(trend.size, most + 1), key=lambda size: _gain(trend, size, floor) - price(size - trend.size, trend.dof)
    )


def turns_one_way(trend: Trend) -> bool:
    """Whether the residuals' slope only rises, or only falls, from each stretch of x to the next. Drift's does not."""
    order, starts = trend.sample.levels
    if (count := min(len(starts), STRETCHES)) < FEWEST_STRETCHES:
        return False
    edges = starts[np.arange(count) * len(starts) // count]
    sizes = run_lengths(edges, len(order))
    x, misses = (np.add.reduceat(values[order], edges) / sizes for values in (trend.sample.x, trend.bend))
    ranks, places = ((misses[1:] - misses[:-1]) / (x[1:] - x[:-1])).argsort(), np.arange(count - 1)
    disorder = min(int(shifts @ shifts) for shifts in (ranks - places, ranks[::-1] - places))
    return disorder <= (DISORDER if count == STRETCHES else 0)


def _best_size_under_drift(trend: Trend) -> int:
    order, least = trend.sample.x_order, trend.size
    spare = range(trend.most - least + 1)
    gains = Series.of(trend, order, trend.q[:, least : trend.most]).gains(least, np.array(spare, float))
    size = least + max(spare, key=lambda k: float(gains[k]) - price(k, trend.dof))
    if size == least and trend.sample.model.through_origin and _gain(trend, least + 1, trend.floor) > FIRST_PRICE:
        # An offset is commoner than a drift that happens to look like one.
        return least + (not Series.of(trend.sized(least + 1), order).drifts(0.05))
    return size


def _best_size_by_level(trend: Trend, most: int) -> int:
    """Where replicates may share an error, a bend must beat that error too, judged by the levels that it leaves."""
    split = split_by_level(trend.sized(most))
    is_intercept = most <= trend.sample.model.degree + 1
    if split is None or (split.chance > 0.2 and (split.between_dof >= SURE_LEVELS or is_intercept)):
        return most
    chances = {trend.size: LEVEL_CHANCE}
    for size in range(trend.size + 1, most + 1):
        if left := split_by_level(trend.sized(size)):
            added, gain = size - trend.size, trend.squares[trend.size] - trend.squares[size]
            ratio = gain / added / max(left.between, left.within)
            chances[size] = f_tail(ratio, added, left.between_dof) * 4 ** (added - 1)
    return min(chances, key=chances.__getitem__)


def supported(trend: Trend) -> Trend:
    """Without the model's top terms, where they leave so few levels that they may only fit the levels' errors."""
    sample = trend.sample
    if not sample.has_replicates or trend.size <= most_terms(sample) or sample.model.is_straight:
        return trend
    line = Trend.of(replace(sample, model=replace(sample.model, degree=1)), trend.scatter)
    if line is None or line.most < trend.size:
        return trend
    return line.sized(_best_size_by_level(bent(line), trend.size))


def intercept_of(trend: Trend) -> float | None:
    """Where the model goes through the origin, and the trend clearly does not."""
    if not (trend.sample.model.through_origin and trend.spare):
        return None
    origin = np.zeros(1)
    height = float(trend.curve.at(trend.place(origin))[0])
    doubt = math.sqrt(max(trend.variance, trend.floor) * float(trend.leverage(origin)[0]))
    return height if trend.spare == 1 or two_tailed(height / doubt, trend.dof) < CHANCE else None
