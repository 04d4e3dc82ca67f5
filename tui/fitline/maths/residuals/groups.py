"""A column whose values sort the points onto different lines."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from fitline.maths.curve import Floats
from fitline.maths.distributions import chi2_tail, f_tail
from fitline.maths.residuals.drift import FEWEST_DOF, Series
from fitline.maths.residuals.trend import Trend

CHANCE = 0.003  # of a false alarm, over all the columns
SLIGHTEST = 0.1  # the share of the squared error that the groups must account for
FEWEST_EACH = 3  # points in a group, on average


class Groups(NamedTuple):
    column: str
    many: int
    share: float  # of the squared error, which a line for each group removes


def groups_in(trend: Trend, groupings: Mapping[str, Floats]) -> Groups | None:
    """The column that accounts for most. It must add to the trend's spare terms, or a bend would pass for groups."""
    found = (
        _tried(trend, name, codes[trend.sample.rows], CHANCE / len(groupings)) for name, codes in groupings.items()
    )
    return max(filter(None, found), key=lambda groups: groups.share, default=None)


def _tried(trend: Trend, name: str, codes: Floats, chance: float) -> Groups | None:
    names, group = np.unique(codes, return_inverse=True)
    if not 2 <= len(names) <= len(codes) / FEWEST_EACH or trend.variance <= trend.rounding:
        return None
    pull = trend.pull

    def along(direction: Floats, values: Floats) -> Floats:
        """The part of the values that lies along the direction, within each group."""
        sizes = np.bincount(group, direction * direction)
        return direction * (np.bincount(group, direction * values) / np.where(sizes > 0, sizes, 1.0))[group]

    slope = trend.place(trend.sample.x) * pull
    slope -= along(pull, slope)
    is_sloped = np.bincount(group, slope * slope) > 1e-20 * np.bincount(group, pull * pull)
    if 2 * np.count_nonzero(is_sloped) <= len(names):  # the column only names the levels of x
        return None
    slope *= is_sloped[group]
    *terms, left = (v - along(pull, v) - along(slope, v) for v in (*trend.q[:, : trend.size].T, trend.misses))
    used = len(names) + int(np.count_nonzero(is_sloped))
    if curved := [term for term in terms if term @ term > 1e-16]:
        shares, _, rank, _ = np.linalg.lstsq(np.transpose(curved), left, rcond=1e-8)
        left, used = left - shares @ curved, used + int(rank)
    added, dof = used - trend.size, len(codes) - used
    if added < 1 or dof < 2:
        return None
    before, after = trend.squares[trend.size], float(left @ left)
    if after > (1 - SLIGHTEST) * before:
        return None
    after = max(after, trend.floor * dof)
    ratio = (before - after) / added / (after / dof)
    if f_tail(ratio, added, dof) > chance:
        return None
    if _is_drift(trend, trend.misses - left, added, chance):
        return None
    return Groups(name, len(names), 1 - after / trend.squares[trend.sample.model.size])


def _is_drift(trend: Trend, effect: Floats, freedom: int, chance: float) -> bool:
    """Drift sets one stretch of rows apart from the next. It cannot do so to groups whose rows are interleaved."""
    if trend.dof - freedom < FEWEST_DOF or effect[1:] @ effect[:-1] < effect @ effect / 2:
        return False
    series = Series.of(trend, None, effect[:, None] / np.abs(effect).max())
    return chi2_tail(float(series.gains(trend.size, np.array([0.0, freedom]))[1]), freedom) > chance
