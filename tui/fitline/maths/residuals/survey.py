"""All that one fit's residuals show, worked out once for its intervals, its findings and its marks."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from fitline.maths.curve import Floats
from fitline.maths.least_squares import Fit
from fitline.maths.residuals.account import Account, account_of
from fitline.maths.residuals.bend import STRETCHES, turns_one_way
from fitline.maths.residuals.correlation import loads_of, matters, sample_drift
from fitline.maths.residuals.drift import Drift, drift_of
from fitline.maths.residuals.groups import Groups, groups_in
from fitline.maths.residuals.likelihood import products
from fitline.maths.residuals.marker import Marker, marker_in
from fitline.maths.residuals.sample import MOST_ROWS, NO_ROWS, Rows, Sample
from fitline.maths.residuals.scatter import uneven_scatter
from fitline.maths.residuals.trend import Trend
lazy from fitline.maths.residuals.kink import kink_in
lazy from fitline.maths.residuals.sweep import blocks, sweep

WAVY = 3  # spare terms
SMOOTH = 6.0  # in -2 log likelihood: what a kink must gain on a bend that leaves no other trouble
DWARFED = 0.05  # the share of the squared error below which what a bend leaves is not worth a word


class Survey(NamedTuple):
    trend: Trend | None = None  # without the marker and the outliers. None where there is too little to judge
    marker: Marker | None = None
    outliers: Rows = NO_ROWS
    groups: Groups | None = None
    drift: Drift | None = None
    uneven: Floats | None = None  # the coefficients' covariance under each candidate shape of the scatter
    is_dwarfed: bool = False  # whether a bend is so much the larger trouble that the noise cannot be judged
    kink: float | None = None  # the x at which the bend is one sharp change of slope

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
    sample = Sample.of(fit)
    if marker := marker_in(fit.points, fit.sums.box, sample):
        sample = sample.apart_from(marker.axis, marker.value)
    plain = Trend.of(sample)
    if plain is None:
        return Survey(marker=marker)
    account, groups = _with_groups(plain, account_of(plain, fit.used), fit)
    trend, outliers = account.trend, sample.rows[account.outliers]
    found = Survey(trend, marker, outliers, groups)
    is_wavy = trend.spare >= WAVY and not turns_one_way(trend)
    if is_wavy or _is_dwarfed(trend):
        survey = _beside_a_large_bend(fit, trend, found, is_wavy)
    else:
        survey = _with_noise(fit, trend, found)
    is_troubled = bool(survey.drift or trend.scatter or len(outliers))
    may_kink = (is_troubled or trend.spare) and not groups
    if may_kink and (kink := kink_in(plain, account, 0.0 if is_troubled else SMOOTH)) is not None:
        size = min(max(trend.size, fit.model.degree + 2), plain.most)
        return Survey(plain.sized(size), marker, is_dwarfed=True, kink=kink)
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
        moves = loads_of(fit, trend) / trend.scatter.at(sample.x)[:, None]
        uneven = products(moves, moves, np.exp(2 * trend.scatter.log_sds(sample.x)))
    drift = drift or sample_drift(fit, trend, is_swept)
    drift = drift if drift and matters(drift, fit, trend) else None
    # Across a few levels, drift cannot be told from what the polynomial leaves of a bend.
    is_dwarfed = trend.spare > 0 and len(sample.levels[1]) < STRETCHES
    return found._replace(outliers=outliers, drift=drift, uneven=uneven, is_dwarfed=is_dwarfed)


def _is_dwarfed(trend: Trend) -> bool:
    if not trend.spare:
        return False
    left = trend.misses / trend.pull
    return bool(left @ left < DWARFED * (trend.bend @ trend.bend))


def _beside_a_large_bend(fit: Fit, trend: Trend, found: Survey, is_wavy: bool) -> Survey:
    """What is left may be only the polynomial's failure to follow, so it is no finding unless the bend is wavy.

    Where the bend is wavy, or what is left drifts, the whole bend may be drift, and the intervals allow for that.
    """
    outliers = found.outliers
    if fit.used > MOST_ROWS:
        even = Trend.of(trend.sample, None, trend.size) or trend
        outliers = np.concatenate([block.outliers for block in blocks(fit, even, outliers, found.marked)])
    drifts = sample_drift(fit, trend) is not None
    straight = Trend.of(trend.sample) if is_wavy or drifts else None
    drift = sample_drift(fit, straight) if straight else None
    return found._replace(outliers=outliers, drift=drift, is_dwarfed=not (is_wavy and drifts))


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
