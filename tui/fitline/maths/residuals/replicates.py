"""Readings at one x that agree better with each other than with the trend. Then it is the levels of x that count."""

import math
from typing import NamedTuple

import numpy as np

from fitline.maths.curve import Floats
from fitline.maths.distributions import f_tail
from fitline.maths.residuals.drift import Drift
from fitline.maths.residuals.sample import Flags, Sample, run_lengths
from fitline.maths.residuals.trend import Trend

WITHIN_GAIN = 2.0  # in 2 log likelihood: what a shape of scatter must add among replicates
STRAY_CHANCE = 0.02  # that the error of some level passes for outliers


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
    if between_dof < 1 or not trend.sample.has_replicates:
        return None
    pull = trend.pull[order]
    between = float((np.add.reduceat(trend.misses[order] * pull, starts) ** 2 / np.add.reduceat(pull**2, starts)).sum())
    within = max((trend.squares[trend.size] - between) / within_dof, trend.floor)
    return Split(between / between_dof, between_dof, within, within_dof)


def shared_error(trend: Trend, split: Split, loads: Floats) -> Drift:
    order, starts = trend.sample.levels
    counts, moves = run_lengths(starts, len(order)), np.add.reduceat(loads[order], starts)
    shared = (split.between - split.within) * len(order) / float(counts @ counts)
    covariance = shared * moves.T @ moves + split.within * loads.T @ loads
    variance = shared + split.within
    return Drift(np.ones(1), covariance[None], split.between_dof, shared / variance, level_variance=variance)


def is_even_within_levels(trend: Trend, sds: Floats) -> bool:
    """Whether replicates share an error, and differ from each other more evenly than by these sds.

    A few levels that miss by different amounts would otherwise pass for many points of uneven scatter.
    """
    if not (split := split_by_level(trend)) or split.chance > 0.05:
        return False
    order, starts = trend.sample.levels
    counts, misses = run_lengths(starts, len(order)), trend.misses[order]
    squares = np.add.reduceat((misses - np.repeat(np.add.reduceat(misses, starts) / counts, counts)) ** 2, starts)
    squares, variances = np.maximum(squares, trend.floor * (counts - 1)), sds[order[starts]] ** 2
    loss = split.within_dof * np.log((squares / variances).sum() / squares.sum()) + (counts - 1) @ np.log(variances)
    return bool(loss > -WITHIN_GAIN)


def most_terms(sample: Sample) -> int:
    """That the levels can vouch for. A curve through nearly all of them would fit any errors that they have."""
    levels, size = len(sample.levels[1]), sample.model.size
    return levels // 2 + 1 if sample.has_replicates else size + max(2 * (levels - size) // 3, 1)


def are_stray_levels(sample: Sample, flags: Flags, rest: Trend, weakest: float) -> bool:
    """Whether the flagged points make up most of their levels, which miss by no more than a level's error might.

    `rest` is the trend without them, and `weakest` is the least of their scores from it.
    """
    order, starts = sample.levels
    counts, flagged = run_lengths(starts, len(order)), np.add.reduceat(flags[order], starts, dtype=np.intp)
    many, levels = int(np.count_nonzero(flagged)), len(starts)
    if not sample.has_replicates or ((flagged > 0) & (2 * flagged <= np.maximum(counts, 2))).any():
        return False
    if not (split := split_by_level(rest)):
        return levels - many <= rest.size  # then too few levels are left to say which is off
    doubt = max(split.between * levels / len(sample) / max(rest.variance, rest.floor), 1.0)
    chance = f_tail(weakest * weakest / doubt, many, split.between_dof)
    return chance > STRAY_CHANCE / math.comb(levels, min(many, 20))
