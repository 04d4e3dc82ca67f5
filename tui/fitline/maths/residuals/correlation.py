"""Looks in a sample for residuals that are not independent: along the rows, along x, and among replicates."""

import math

import numpy as np

from fitline.maths.curve import Floats
from fitline.maths.least_squares import Fit
from fitline.maths.residuals.bend import supported
from fitline.maths.residuals.drift import FEWEST_DOF, Drift, Loads, Series, block_starts, drift_of, in_blocks
from fitline.maths.residuals.replicates import shared_error, split_by_level
from fitline.maths.residuals.sample import MOST_ROWS, Rows
from fitline.maths.residuals.trend import Trend

LEVEL_CHANCE, FEW_LEVELS_CHANCE = 0.004, 0.02  # of a false alarm that replicates share an error
SLIGHTEST_DRIFT = 1.1  # how much drift must add to some variance
ROUNDING_DRIFT = 16.0  # as SLIGHTEST_DRIFT, where the residuals are no more than the rounding of y


def sample_drift(fit: Fit, trend: Trend, is_swept: bool = False) -> Drift | None:
    """Along the rows, and failing that along x."""
    sample = trend.sample
    if not trend.variance:
        return None
    split = None if trend.spare else split_by_level(supported(trend))
    is_few = split is not None and split.between_dof < FEWEST_DOF  # too few to show drift from one level to the next
    is_shared = split and split.chance < (FEW_LEVELS_CHANCE if is_few else LEVEL_CHANCE)
    shared = shared_error(trend, split, loads_of(fit, trend)) if split and is_shared else None
    if shared and is_few:
        return shared
    orders: list[tuple[Rows | None, float]] = []
    if sample.rows_tell_time and not is_swept:
        # Drift harms a short log most, and shows least in one. So that gets most of the allowance for false alarms.
        orders.append((None, min(max(1 / len(sample), 0.004), 0.018 if sample.x_order is None else 0.005)))
    if sample.x_order is not None:
        orders.append((sample.x_order, 0.003))
    for order, allowed in orders:
        series = Series.of(trend, order)
        if series.drifts(allowed) and trend.variance > trend.rounding:
            loads, misses = loads_of(fit, trend), trend.misses[:, None]
            if order is not None:
                loads, misses = loads[order], misses[order]
            blocks = in_blocks(loads)
            moves = np.add.reduceat(loads * misses, block_starts(len(loads)))
            return drift_of(series, Loads(blocks, moves - blocks * series.blocks[:, -1:]))
    return shared


def loads_of(fit: Fit, trend: Trend) -> Floats:
    """How far each pulled miss would move the coefficients, if the sample were all the rows."""
    sample = trend.sample
    share = sample.root**2 / trend.pull / min(fit.used, MOST_ROWS)
    return np.transpose(fit.basis.at(sample.x)) * share[:, None]


def matters(drift: Drift, fit: Fit, trend: Trend) -> bool:
    """A ripple that cancels over the run, such as that of rounding a ramp, leaves the fit as sure as ever."""
    loads = loads_of(fit, trend)
    independent = np.vecdot(loads.T, loads.T) * trend.variance * min(MOST_ROWS / fit.used, 1.0)
    ratios = drift.odds @ np.log(drift.covariances.diagonal(axis1=1, axis2=2) / independent)
    is_rounding = np.mean((trend.misses / trend.pull) ** 2) < 1.3 * trend.sample.grain**2
    return bool(ratios.max() > math.log(ROUNDING_DRIFT if is_rounding else SLIGHTEST_DRIFT))
