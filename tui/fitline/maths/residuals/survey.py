"""All that one fit's residuals show, worked out once for its intervals, its findings and its marks."""

import math
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from fitline.maths.curve import Floats
from fitline.maths.least_squares import Fit
from fitline.maths.residuals.account import Account, account_of
from fitline.maths.residuals.drift import FEWEST_DOF, Drift, Loads, Series, block_starts, drift_of, in_blocks
from fitline.maths.residuals.groups import Groups, groups_in
from fitline.maths.residuals.kink import is_kinked
from fitline.maths.residuals.likelihood import products
from fitline.maths.residuals.marker import Marker, marker_in
from fitline.maths.residuals.replicates import shared_error, split_by_level
from fitline.maths.residuals.sample import MOST_ROWS, NO_ROWS, Rows, Sample
from fitline.maths.residuals.scatter import uneven_scatter
from fitline.maths.residuals.sweep import blocks, sweep
from fitline.maths.residuals.trend import Trend

DWARFED = 0.05  # the share of the squared error below which what a bend leaves is not worth a word
LEVEL_CHANCE = 0.004  # of a false alarm that replicates share an error
SLIGHTEST_DRIFT = 1.1  # how much drift must add to some variance


class Survey(NamedTuple):
    trend: Trend | None = None  # without the marker and the outliers. None where there is too little to judge
    marker: Marker | None = None
    outliers: Rows = NO_ROWS
    groups: Groups | None = None
    drift: Drift | None = None
    uneven: Floats | None = None  # the coefficients' covariance under each candidate shape of the scatter
    is_dwarfed: bool = False  # whether a bend is so much the larger trouble that the noise cannot be judged

    @property
    def marked(self) -> Rows:
        return self.marker.rows if self.marker else NO_ROWS

    @property
    def strays(self) -> Rows:
        """The outliers and the marker's rows, in order."""
        return np.sort(np.concatenate([self.outliers, self.marked])) if self.marker else self.outliers


_SURVEYS: WeakKeyDictionary[Fit, Survey] = WeakKeyDictionary()


def survey_of(fit: Fit) -> Survey:
    if (survey := _SURVEYS.get(fit)) is None:
        with np.errstate(all="ignore"):
            survey = _SURVEYS[fit] = _surveyed(fit)
    return survey


def _surveyed(fit: Fit) -> Survey:
    if fit.dof < 2 or fit.sums.box.bottom == fit.sums.box.top:
        return Survey()
    sample = Sample.of(fit.points, fit.model, fit.mean_weight)
    if marker := marker_in(fit.points, fit.sums.box, sample):
        sample = sample.apart_from(marker.axis, marker.value)
    plain = Trend.of(sample)
    if plain is None:
        return Survey(marker=marker)
    account, groups = _with_groups(plain, account_of(plain, fit.used), fit)
    trend, outliers = account.trend, sample.rows[account.outliers]
    found = Survey(trend, marker, outliers, groups)
    survey = _beside_a_large_bend(fit, trend, found) if _is_dwarfed(trend) else _with_noise(fit, trend, found)
    if (survey.drift or trend.scatter or len(outliers)) and not groups and is_kinked(plain, account):
        return Survey(plain.sized(min(max(trend.size, fit.model.degree + 2), plain.most)), marker, is_dwarfed=True)
    return survey._replace(outliers=_apart_from_bend(fit, trend, survey.outliers)) if trend.spare else survey


def _with_noise(fit: Fit, trend: Trend, found: Survey) -> Survey:
    """Adds the drift and the uneven scatter, and the outliers that the sample missed."""
    sample, outliers, drift, uneven = trend.sample, found.outliers, None, None
    if is_swept := fit.used > MOST_ROWS:
        outliers, series, loads, sandwich = sweep(fit, trend, outliers, found.marked)
        if sample.rows_tell_time and series.variance > trend.rounding and series.drifts(0.002):
            drift = drift_of(series, loads)
        if trend.scatter:
            uneven = np.array([sandwich] * len(trend.scatter.odds))
    elif trend.scatter:
        moves = _loads(fit, trend) / trend.scatter.at(sample.x)[:, None]
        uneven = products(moves, moves, np.exp(2 * trend.scatter.log_sds(sample.x)))
    drift = drift or _sample_drift(fit, trend, is_swept)
    return found._replace(
        outliers=outliers, drift=drift if drift and _matters(drift, fit, trend) else None, uneven=uneven
    )


def _is_dwarfed(trend: Trend) -> bool:
    if not trend.spare:
        return False
    left = trend.misses / trend.pull
    return bool(left @ left < DWARFED * (trend.bend @ trend.bend))


def _beside_a_large_bend(fit: Fit, trend: Trend, found: Survey) -> Survey:
    """What is left may be only the polynomial's failure to follow. If it drifts, the whole bend may be drift."""
    outliers = found.outliers
    if fit.used > MOST_ROWS:
        even = Trend.of(trend.sample, None, trend.size) or trend
        outliers = np.concatenate([block.outliers for block in blocks(fit, even, outliers, found.marked)])
    straight = _sample_drift(fit, trend) and Trend.of(trend.sample)
    return found._replace(outliers=outliers, drift=_sample_drift(fit, straight) if straight else None, is_dwarfed=True)


def _apart_from_bend(fit: Fit, trend: Trend, outliers: Rows) -> Rows:
    """A polynomial follows a sharp bend only roughly, and falls furthest short at the ends."""
    place, bend = trend.place(fit.points.x[outliers]), trend.bend
    misses = fit.points.y[outliers] - trend.curve.at(place)
    ends = np.where(place < 0, bend[trend.sample.x.argmin()], bend[trend.sample.x.argmax()])
    is_further = (np.abs(place) > 0.95) & (misses / ends > 0) & (misses / ends < 10)
    is_rough = np.abs(misses) < np.abs(bend).max() / 6
    apart: Rows = outliers[~(is_further | is_rough)]
    return apart


def _with_groups(plain: Trend, account: Account, fit: Fit) -> tuple[Account, Groups | None]:
    """Groups account for what looked like a bend, and a small group for what looked like outliers."""
    groupings, (trend, flags) = fit.points.groupings, account
    if not groupings:
        return account, None
    groups = groups_in(trend, groupings)
    if flags.any():
        whole = Trend.of(plain.sample, trend.scatter, trend.size)
        if whole and (with_outliers := groups_in(whole, groupings)) and with_outliers.share > 0.8:
            groups, trend, flags = with_outliers, whole, np.zeros_like(flags)
    if groups and (even := Trend.of(trend.sample)):
        return Account(Trend.of(even.sample, uneven_scatter(even)) or even, flags), groups
    return account, None


def _sample_drift(fit: Fit, trend: Trend, is_swept: bool = False) -> Drift | None:
    """Along the rows, and failing that along x."""
    sample = trend.sample
    if not trend.variance:
        return None
    split = None if trend.spare else split_by_level(trend)
    is_shared = split and split.between_dof > 1 and split.chance < LEVEL_CHANCE
    shared = shared_error(trend, split, _loads(fit, trend)) if split and is_shared else None
    if shared and shared.dof < FEWEST_DOF:  # too few levels to show drift from one to the next
        return shared
    orders: list[tuple[Rows | None, float]] = []
    if sample.rows_tell_time and not is_swept:
        # Drift harms a short log most, and shows least in one. So that gets most of the allowance for false alarms.
        orders.append((None, min(max(1 / len(sample), 0.004), 0.022 if sample.x_order is None else 0.005)))
    if sample.x_order is not None:
        orders.append((sample.x_order, 0.003))
    for order, allowed in orders:
        series = Series.of(trend, order)
        if series.drifts(allowed) and trend.variance > trend.rounding:
            loads, misses = _loads(fit, trend), trend.misses[:, None]
            if order is not None:
                loads, misses = loads[order], misses[order]
            blocks = in_blocks(loads)
            moves = np.add.reduceat(loads * misses, block_starts(len(loads)))
            return drift_of(series, Loads(blocks, moves - blocks * series.blocks[:, -1:]))
    return shared


def _loads(fit: Fit, trend: Trend) -> Floats:
    """How far each pulled miss would move the coefficients, if the sample were all the rows."""
    sample = trend.sample
    share = sample.root**2 / trend.pull / min(fit.used, MOST_ROWS)
    return np.transpose(fit.basis.at(sample.x)) * share[:, None]


def _matters(drift: Drift, fit: Fit, trend: Trend) -> bool:
    """A ripple that cancels over the run, such as that of rounding a ramp, leaves the fit as sure as ever."""
    loads = _loads(fit, trend)
    independent = np.vecdot(loads.T, loads.T) * trend.variance * min(MOST_ROWS / fit.used, 1.0)
    ratios = drift.odds @ np.log(drift.covariances.diagonal(axis1=1, axis2=2) / independent)
    return bool(ratios.max() > math.log(SLIGHTEST_DRIFT))
