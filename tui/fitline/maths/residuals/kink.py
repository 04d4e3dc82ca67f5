"""A sharp bend, as where a sensor saturates. No polynomial follows one, so it would pass for other troubles."""

import math

import numpy as np

from fitline.maths.curve import Floats
from fitline.maths.residuals.account import Account
from fitline.maths.residuals.trend import Trend

PRICE = 8.0  # in -2 log likelihood, for the place of the kink
SHARE = 0.75  # of the squared error, that it must remove
GAP = 1.6  # outliers this far from the middle of the rest, in half ranges, have no points to show a kink before them
SHARPER = 3.0  # in -2 log likelihood: what it must gain on a smooth bend, such as a root's or a logarithm's
POLES = 0.1, 10.0, 16  # the nearest, the furthest and how many such bends have, in half ranges beyond either end
KNOTS = 12  # tried in each of several rounds, each closer round the best of the last


def kink_in(plain: Trend, account: Account, margin: float) -> float | None:
    """The last x before a change of slope, from the side with more points, if that beats the account by the margin."""
    far = account.trend.place(plain.sample.x[account.outliers])
    if plain.most <= plain.sample.model.degree + 1 or (len(far) and np.abs(far).min() > GAP):
        return None
    cost, knot = _best_kink(plain)
    if not cost + margin < account.cost(plain):
        return None
    x = plain.sample.x
    is_before = plain.place(x) <= knot
    return float(x[is_before].max() if 2 * np.count_nonzero(is_before) >= len(x) else x[~is_before].min())


def _best_kink(plain: Trend) -> tuple[float, float]:
    """Its cost, as `Trend.cost`, and its place. The cost is infinite unless it leaves only white noise."""
    sample, (order, starts) = plain.sample, plain.sample.levels
    if len(starts) < plain.size + 4:
        return math.inf, 0.0
    place = plain.place(sample.x)
    levels = np.sort(place[order[starts]])
    low, high = levels[1], levels[-2]
    # Two levels must lie well beyond the kink, since a lone outlier at the end always makes one.
    low, high = low + (levels[2] - low) / 4, high - (high - levels[-3]) / 4
    for _ in range(4):
        knots = np.linspace(low, high, KNOTS)
        best, left = _best_term(plain, np.maximum(place - knots[:, None], 0.0))
        low, high = knots[max(best - 1, 0)], knots[min(best + 1, KNOTS - 1)]
    squares, dof = float(left @ left), plain.dof - 2
    if not squares < (1 - SHARE) * plain.squares[plain.size]:
        return math.inf, 0.0
    poles = 1 + np.geomspace(*POLES)[:, None]
    distances = np.concatenate([poles - place, poles + place])
    smooth = _best_term(plain, np.concatenate([np.log(distances), 1 / distances]))[1]
    if dof * math.log(max(float(smooth @ smooth), 1e-300) / max(squares, 1e-300)) < SHARPER:
        return math.inf, 0.0
    variance, left = max(squares / dof, plain.floor), left[order]
    is_drifting = left[1:] @ left[:-1] > variance * dof * max(1 / math.sqrt(dof), 0.1)
    if is_drifting and squares > 0.001 * plain.squares[plain.size]:
        return math.inf, 0.0
    size = math.log1p((plain.squares[plain.size] - squares) / variance)
    gain = len(sample) * math.log(variance / max(plain.variance, plain.floor))
    return plain.cost() + gain - 2 + size + PRICE, float(knots[best])


def _best_term(plain: Trend, rivals: Floats) -> tuple[int, Floats]:
    """Which row does most as one more term of the trend, and the misses that it leaves."""
    terms, rivals = plain.q[:, : plain.size], rivals * plain.pull
    rivals -= rivals @ terms @ terms.T
    rivals /= np.sqrt(np.vecdot(rivals, rivals))[:, None]
    shares = rivals @ plain.misses
    best = int(np.nan_to_num(np.abs(shares)).argmax())
    return best, plain.misses - shares[best] * rivals[best]
