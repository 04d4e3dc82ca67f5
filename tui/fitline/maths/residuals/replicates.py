"""Readings at one x that agree better with each other than with the trend. Then it is the levels of x that count."""

from typing import NamedTuple

import numpy as np

from fitline.maths.curve import Floats
from fitline.maths.distributions import f_tail
from fitline.maths.residuals.drift import Drift
from fitline.maths.residuals.trend import Trend


class Split(NamedTuple):
    """The mean squares of the misses, between the levels and within them."""

    between: float
    between_dof: int
    within: float
    within_dof: int

    @property
    def chance(self) -> float:
        """Of levels that differ so much, if every reading is independent."""
        return f_tail(self.between / self.within, self.between_dof, self.within_dof)


def split_by_level(trend: Trend) -> Split | None:
    """None without enough replicates, or enough levels."""
    order, starts = trend.sample.levels
    between_dof, within_dof = len(starts) - trend.size, len(order) - len(starts)
    if between_dof < 1 or within_dof < len(starts) / 2:
        return None
    pull = trend.pull[order]
    between = float((np.add.reduceat(trend.misses[order] * pull, starts) ** 2 / np.add.reduceat(pull**2, starts)).sum())
    within = max((trend.squares[trend.size] - between) / within_dof, trend.floor)
    return Split(between / between_dof, between_dof, within, within_dof)


def shared_error(trend: Trend, split: Split, loads: Floats) -> Drift:
    order, starts = trend.sample.levels
    counts, moves = np.diff(starts, append=len(order)), np.add.reduceat(loads[order], starts)
    shared = (split.between - split.within) * len(order) / float(counts @ counts)
    covariance = shared * moves.T @ moves + split.within * loads.T @ loads
    return Drift(np.ones(1), covariance[None], split.between_dof, shared / (shared + split.within))
