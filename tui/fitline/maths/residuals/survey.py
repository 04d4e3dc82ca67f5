"""All that one fit's residuals show, worked out once for its intervals, its findings and its marks."""

import math
from dataclasses import dataclass, field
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
from fitline.maths.residuals.sample import MOST_ROWS, Rows, Sample
from fitline.maths.residuals.scatter import uneven_scatter
from fitline.maths.residuals.sweep import sweep
from fitline.maths.residuals.trend import Trend

DWARFED = 0.05  # the share of the squared error below which what a bend leaves is not worth a word
LEVEL_CHANCE = 0.004  # of a false alarm that replicates share an error
SLIGHTEST_DRIFT = 1.1  # how much drift must add to some variance


@dataclass(frozen=True, eq=False)
class Survey:
    trend: Trend | None = None  # without the marker and the outliers. None where there is too little to judge
    marker: Marker | None = None
    outliers: Rows = field(default_factory=lambda: np.zeros(0, np.intp))
    groups: Groups | None = None
    drift: Drift | None = None
    uneven: Floats | None = None  # the coefficients' covariance under each candidate shape of the scatter
    is_dwarfed: bool = False  # whether a bend is so much the larger trouble that the noise cannot be judged

    @property
    def strays(self) -> Rows:
        """The outliers and the marker's rows, in order."""
        return np.sort(np.concatenate([self.outliers, self.marker.rows])) if self.marker else self.outliers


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
    trend, flags = account
    outliers = sample.rows[flags]
    drift = uneven = None
    if trend.scatter:
        loads = _loads(fit, trend) / trend.scatter.at(trend.sample.x)[:, None]
        uneven = products(loads, loads, np.exp(2 * trend.scatter.log_sds(trend.sample.x))) * len(sample) / fit.used
    if fit.used > MOST_ROWS:
        swept = sweep(fit, trend, outliers, marker.rows if marker else outliers[:0])
        outliers = swept.outliers
        if uneven is not None:
            uneven[:] = swept.sandwich
        if trend.sample.rows_tell_time and swept.series.variance > trend.rounding and swept.series.drifts(0.002):
            drift = drift_of(swept.series, swept.loads)
    drift = drift or _sample_drift(fit, trend, fit.used > MOST_ROWS)
    is_troubled = drift or trend.scatter or np.count_nonzero(flags)
    if is_troubled and not groups and is_kinked(plain, account):
        return Survey(plain.sized(min(max(trend.size, fit.model.degree + 2), plain.most)), marker, is_dwarfed=True)
    if trend.spare:
        straight = trend.sized(fit.model.size)
        left, bend = trend.misses / trend.pull, straight.misses / trend.pull
        outliers = _apart_from_bend(fit, trend, bend, outliers)
        if left @ left < DWARFED * (bend @ bend):
            # What is left may be only the polynomial's failure to follow. If it drifts, the whole bend may be drift.
            even = drift and Trend.of(trend.sample)
            return Survey(trend, marker, outliers, groups, _sample_drift(fit, even) if even else None, None, True)
    return Survey(trend, marker, outliers, groups, drift if drift and _matters(drift, fit, trend) else None, uneven)


def _apart_from_bend(fit: Fit, trend: Trend, bend: Floats, outliers: Rows) -> Rows:
    """A polynomial follows a sharp bend only roughly, and falls furthest short at the ends."""
    place = trend.place(fit.points.x[outliers])
    misses = fit.points.y[outliers] - trend.curve.at(place)
    ends = np.where(place < 0, bend[trend.sample.x.argmin()], bend[trend.sample.x.argmax()])
    is_further = (np.abs(place) > 1) & (misses / ends > 0) & (misses / ends < 10)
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
        orders.append((None, min(max(0.8 / len(sample), 0.004), 0.018 if sample.x_order is None else 0.005)))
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
