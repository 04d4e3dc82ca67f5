"""Residuals that move together. Rows are summed in blocks, and the blocks split into cosines, slowest first.

Drift makes the slow cosines large. Their sizes are nearly independent, so a pattern of drift is a variance for each.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fitline.maths.curve import Floats
from fitline.maths.distributions import f_tail, t_for
from fitline.maths.residuals.likelihood import eliminate, log_total, odds_of, products
from fitline.maths.residuals.sample import Flags, Rows, run_lengths
from fitline.maths.residuals.trend import Trend

MOST_BLOCKS = 128
FEWEST_DOF = 8
SLOW_CHANCE = 0.0005  # of a false alarm, for each band of slow cosines
SLIGHTEST = 0.05  # the correlation of neighbours that is worth allowing for
DRIFT_ODDS = 0.5  # before looking, against white noise
SOAK = 4.0  # in 2 log likelihood: what any slow term gains merely by soaking up drift
LIKELY_WALK = 0.25  # with these odds of a random walk, the intervals are those of one
WALK_DOUBT = 1.6  # on its variances, found by simulation: without it, those intervals hold only 85 times in 100
# How steeply a pattern falls, its prior odds, and the paces at which it may meet a floor: 1/f, AR(1) and smoothed.
FAMILIES = (1, 1.0, ()), (2, 1.0, (1.0, 0.4, 0.15, 0.06)), (4, 0.08, (1.6, 0.8, 0.4, 0.2, 0.1))


class Series(NamedTuple):
    """Pulled terms and misses, summed in blocks and divided by the root of each block's length."""

    blocks: Floats  # a row for each block, and a column for each term, with the misses last
    dof: int  # of the rows
    variance: float  # of one row's miss
    memory: float  # the correlation of neighbouring misses, less what fitting the terms causes

    @staticmethod
    def of(trend: Trend, order: Rows | None, more: Floats | None = None) -> Series:
        """With the rows taken in this order, and any `more` terms that are to be tried."""
        parts = trend.q[:, : trend.size], *(() if more is None else (more,)), trend.misses[:, None]
        columns = np.concatenate(parts, axis=1)
        if order is not None:
            columns = columns.take(order, axis=0)
        *terms, misses = np.vecdot(columns[1:].T, columns[:-1].T).tolist()
        memory = misses / trend.squares[trend.size] + sum(terms[: trend.size]) / trend.dof
        return Series(in_blocks(columns), trend.dof, trend.variance, memory)

    def drifts(self, chance: float) -> bool:
        """`chance` is that of a false alarm from the neighbours' correlation."""
        if self.dof < FEWEST_DOF or len(self.blocks) < self.blocks.shape[1] + 4:
            return False
        if self.memory > max(t_for(1 - 2 * chance, math.inf) / math.sqrt(self.dof + 3), SLIGHTEST):
            return True
        # Slow drift under much white noise hardly shows between neighbours.
        size, waves = self.blocks.shape[1] - 1, cosines(len(self.blocks))[: self.dof // 4]
        sizes = waves.dot(self.blocks[:, -1])
        for band in (band for band in (4, 16, 100) if band + size <= len(waves)):
            least = (band + 3 * math.sqrt(2 * band)) * self.variance  # short of what the test asks, and quicker
            if sizes[: band + size].dot(sizes[: band + size]) < least:
                continue
            slow = float(np.linalg.qr(waves[: band + size] @ self.blocks).R[-1, -1]) ** 2
            rest = max(self.variance * self.dof - slow, 1e-9 * slow) / (self.dof - band)
            if f_tail(slow / band / rest, band, self.dof - band) < SLOW_CHANCE:
                return True
        return False

    def eliminated(self) -> tuple[Floats, Floats]:
        """See `eliminate`. For each pattern, with the pattern's own log determinant added."""
        waves, variances = cosines(len(self.blocks)) @ self.blocks, patterns(len(self.blocks)).variances
        waves[:, -1] /= math.sqrt(self.variance)
        squares, determinants = eliminate(products(waves, waves, 1 / variances))
        return squares, determinants + np.log(variances).sum(axis=1)[:, None]

    def gains(self, size: int, freedoms: Floats) -> Floats:
        """What the terms beyond `size` add to 2 log likelihood, when drift may account for the misses instead.

        One figure for each number of them from 0. `freedoms` are the degrees of freedom that they take.
        """
        squares, determinants = self.eliminated()
        _, priors, is_walk = patterns(len(self.blocks))
        priors = np.logaddexp(priors, np.log(is_walk / is_walk.sum())) + math.log(DRIFT_ODDS / 2)
        priors[0] = 0.0
        dof, logs = len(self.blocks) - size, np.log(squares[:, size:])
        costs = dof * logs[:, :1] + determinants[:, size, None] - (dof - freedoms / 2 - 1) * (logs[:, :1] - logs)
        costs[1:] += SOAK * freedoms
        totals = 2 * log_total(priors[:, None] - costs / 2)
        gains: Floats = totals - totals[0]
        return gains


class Loads(NamedTuple):
    """How the misses move the fit's coefficients, in its own basis."""

    blocks: Floats  # by a block's sum of misses, scaled as in Series
    within: Floats  # what each block's misses moved them by, beyond that


class Drift(NamedTuple):
    odds: Floats  # of each pattern
    covariances: Floats  # of the fit's coefficients, under each
    dof: int
    memory: float
    walk_odds: float = 0.0  # that it is a random walk
    level_variance: float = 0.0  # of one reading, where the pattern is an error that replicates share


def drift_of(series: Series, loads: Loads) -> Drift:
    count, size = series.blocks.shape
    variances, priors, is_walk = patterns(count)
    squares, determinants = (part[:, -1] for part in series.eliminated())
    dof = count - size + 1
    likelihoods = -(dof * np.log(squares) + determinants) / 2
    odds = odds_of(likelihoods + priors)
    walk_odds = float(odds @ is_walk)
    if walk_odds > LIKELY_WALK:
        odds, squares = odds * is_walk, squares * WALK_DOUBT
    chosen = odds > odds.max() / 1000
    waves = cosines(count) @ loads.blocks
    between = products(waves, waves, (variances * (squares * series.variance / dof)[:, None])[chosen])
    slow = waves[: count // 8 + 2, -1]
    if slow @ slow < waves[:, -1] @ waves[:, -1] / 2:  # x does not follow the rows, so no walk passes for a trend
        walk_odds = 0.0
    within = loads.within - loads.within.mean(axis=0)
    memory = min(max(series.memory, 0.0), 1.0)
    return Drift(odds[chosen] / odds[chosen].sum(), between + within.T @ within, dof, memory, walk_odds)


def block_starts(rows: int) -> Rows:
    return np.arange(0, rows, -(-rows // MOST_BLOCKS))


def in_blocks(columns: Floats) -> Floats:
    if len(columns) <= MOST_BLOCKS:
        return columns
    starts = block_starts(len(columns))
    return np.add.reduceat(columns, starts) / np.sqrt(run_lengths(starts, len(columns)))[:, None]


@lru_cache(maxsize=MOST_BLOCKS)
def cosines(count: int) -> Floats:
    """Orthonormal rows, slowest first."""
    steps = np.arange(count)
    table = np.cos(np.arange(4 * count) * (math.pi / 2 / count)) * math.sqrt(2 / count)
    waves: Floats = table[np.outer(steps, 2 * steps + 1) % len(table)]
    waves[0] /= math.sqrt(2)
    return waves


class Patterns(NamedTuple):
    variances: Floats  # a row for each pattern, and a column for each cosine. The first row is white noise
    priors: Floats  # log odds
    is_walk: Flags


@lru_cache(maxsize=16)
def patterns(count: int) -> Patterns:
    """Flat up to a corner, and then falling, down to a floor of white noise.

    The priors were tuned by simulation, for intervals that hold without being needlessly wide.
    """
    pace = 2 * np.sin(np.arange(count) * (math.pi / 2 / count))
    rows, priors, walks = [np.ones(count)], [1.0], [False]
    corners = [1 / count, *np.geomspace(4 / count, 3, 12).tolist()]
    for steepness, share, crossings in FAMILIES:
        for corner in corners[steepness > 2 :]:
            is_walk = corner == corners[0] and steepness == 2
            # A corner that is too slow for the run to show is left to the random walk.
            prior = share * corner**0.77 * (1.4 if is_walk else 0.1 if corner * count < 10 else 1.0)
            for floor in (0.0, *(at**-steepness for at in crossings if at > max(corner, 8 / count))):
                rows.append(1 / (corner**steepness + pace**steepness) + floor)
                priors.append(prior)
                walks.append(is_walk)
    return Patterns(np.array(rows), np.log(np.array(priors) / sum(priors)), np.array(walks))
