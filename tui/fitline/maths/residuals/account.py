"""The simplest account of a sample: its trend, the shape of its scatter, and which points are outliers.

Each can pass for another, so rival accounts are worked out in full and compared by penalised likelihood.
"""

import math
from typing import NamedTuple

import numpy as np

from fitline.maths.residuals.bend import bent, price
from fitline.maths.residuals.drift import Series
from fitline.maths.residuals.outliers import outliers_from
from fitline.maths.residuals.sample import Flags
from fitline.maths.residuals.scatter import uneven_scatter
from fitline.maths.residuals.scatter_shapes import LEFT
from fitline.maths.residuals.trend import Trend, pull_of
from fitline.maths.sums import median

SCATTER_PRICE = 10.0  # in -2 log likelihood, like a spare term's
OUTLIER_PRICE = 3.0
CLUSTER_PRICE = 8.0
SURE_DOF = 10  # from this many, points that show no bend are taken to have none
MOST_ROUNDS = 4


class Account(NamedTuple):
    trend: Trend  # of the points that are not outliers
    outliers: Flags

    def cost(self, plain: Trend) -> float:
        return _cost(self.trend) + _outliers_cost(plain, self)


def account_of(plain: Trend, count: int) -> Account:
    """`plain` has the model's terms and even scatter. Its sample stands for `count` rows."""
    shaped, suspects = _shaped(plain), outliers_from(plain, count)
    accounts = []
    if np.count_nonzero(suspects):
        accounts.append(_settled(plain, suspects, count))
    if shaped is not plain:
        accounts.append(_settled(plain, outliers_from(shaped, count), count, shaped))
    if len(accounts) < 2:
        return accounts[0] if accounts else Account(plain, suspects)
    rest, rival = (account.trend for account in accounts)
    if rival.spare and not rest.spare and rest.dof >= SURE_DOF and _is_off_course(plain, accounts[0]):
        return accounts[0]  # a polynomial can reach any far cluster, but only by bending where there are no points
    return min(accounts, key=lambda account: account.cost(plain))


def _is_off_course(plain: Trend, account: Account) -> bool:
    """Whether the outliers miss by most of the trend's rise beyond the rest. A gentle bend misses by less."""
    far, trend = plain.sample.only(account.outliers), account.trend
    place = trend.place(far.x)
    heights = trend.curve.at(place)
    rises = np.abs(heights - trend.curve.at(place.clip(-1, 1)))
    return bool(len(far) and (np.abs(far.y - heights) > 0.7 * rises).all())


def _settled(plain: Trend, outliers: Flags, count: int, shaped: Trend | None = None) -> Account:
    """Finds the shape without the outliers, and the outliers from that shape, until they agree."""
    sample = plain.sample
    for rounds_left in reversed(range(MOST_ROUNDS)):
        if not (outliers.any() and (rest := Trend.of(sample.only(~outliers)))):
            return Account(shaped or _shaped(plain), np.zeros_like(outliers))
        trend = _shaped(rest)
        if not rounds_left or (trend is rest and shaped is None):
            break
        again = outliers_from(Trend.of(sample, trend.scatter, trend.size) or plain, count, outliers)
        if np.array_equal(again, outliers):
            break
        outliers = again
    return Account(trend, outliers)


def _shaped(plain: Trend) -> Trend:
    """With the terms and the scatter that the points call for."""
    curved = bent(plain)
    if uneven := _uneven(curved):
        return uneven
    if curved is not plain and (uneven := _uneven(plain, is_rival=True)) and not uneven.spare and _is_white(uneven):
        return uneven if _cost(uneven) - SCATTER_PRICE / 2 < _cost(curved) else curved
    return curved


def _uneven(even: Trend, is_rival: bool = False) -> Trend | None:
    scatter = uneven_scatter(even, is_rival)
    if not (scatter and (weighted := Trend.of(even.sample, scatter, even.size))):
        return None
    trend = bent(weighted)
    if trend.size == even.size or (trend.size < even.size and not _is_white(trend)):
        return weighted
    scatter = uneven_scatter(even.sized(min(trend.size, even.most)), is_rival or trend.size < even.size)
    return Trend.of(even.sample, scatter, trend.size) if scatter or trend.size > even.size else None


def _is_white(trend: Trend) -> bool:
    """Wide scatter can swallow one end of a bend, but it leaves the misses there in a row."""
    return not Series.of(trend, trend.sample.x_order).drifts(0.02)


def _cost(trend: Trend) -> float:
    """A spare term may be of any size, so each costs the logarithm of its own."""
    shares = trend.r[trend.size - trend.spare : trend.size, -1]
    terms = (
        float(np.log1p(shares**2 / max(trend.variance, trend.floor)).sum())
        + price(trend.spare, trend.dof + trend.spare) * 0.6
    )
    return trend.cost() + terms + _scatter_price(trend)


def _scatter_price(trend: Trend) -> float:
    """Standards in a dilution series are as likely to scatter in proportion to x as evenly."""
    if trend.scatter is None:
        return 0.0
    x, (side, _, power) = trend.sample.x, trend.scatter.shapes[0]
    is_dilution = side == LEFT and power > 0 and 0 <= x.min() <= median(x) < x.max() / 4
    return 0.0 if is_dilution else SCATTER_PRICE


def _outliers_cost(plain: Trend, account: Account) -> float:
    """That of saying which points they are, and where they lie: each by itself, or together as a cluster."""
    sample, (trend, flags) = plain.sample, account
    far = sample.only(flags)
    if not len(far):
        return 0.0
    runs = min(np.count_nonzero(np.diff(along, prepend=False) & along) for along in (flags, flags[sample.levels[0]]))
    which = min(2 * len(far) * (math.log(len(sample) / len(far)) + 1), 4 * int(runs) * math.log(len(sample)))
    misses = far.y - trend.curve.at(trend.place(far.x))
    logs = 2 * np.log(np.abs(misses) + 1e-300)
    own = max(trend.variance, trend.floor) * float(np.mean(pull_of(far, trend.scatter) ** -2))
    spread = max(float(misses.var()), own)
    together = float(logs.max()) + CLUSTER_PRICE + (len(far) - 1) * (math.log(spread) + 1)
    return which + min(float(logs.sum()) + len(far) * OUTLIER_PRICE, together)
