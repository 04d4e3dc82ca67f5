"""The noise in y as the residuals show it, in the form that intervals need."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fitline.maths.curve import Floats
from fitline.maths.least_squares import Fit
from fitline.maths.residuals.sample import Rows, run_lengths
from fitline.maths.residuals.survey import Survey
from fitline.maths.residuals.trend import Trend

LONGEST_FLUKE = 10  # more outliers in a row than this are one event, and not so many independent ones


class Noise(NamedTuple):
    """Candidates, each with its odds. The more they disagree, the fewer degrees of freedom an interval has."""

    odds: Floats
    covariances: Floats  # of the coefficients in the fit's basis, under each
    variances: Callable[[Floats], Floats]  # of a new reading of the mean weight at each x: a row for each candidate
    dof: float  # if the candidate were known
    is_correlated: bool = False
    shared: float = 0.0  # the part of a reading's variance that repeating it does not average away

    @staticmethod
    def even(fit: Fit, variance: float, dof: float) -> Noise:
        covariance = np.eye(fit.model.size)[None] * (variance / fit.used)
        return Noise(np.ones(1), covariance, lambda x: np.full((1, len(x)), variance), dof)

    def pooled(self, variances: Floats) -> tuple[Floats, Floats]:
        """From a row of variances for each candidate: one standard error for each column, and its dof."""
        if len(self.odds) == 1:
            return np.sqrt(variances[0]), np.full(variances.shape[1], self.dof)
        logs = np.log(np.maximum(variances, 1e-300))
        middle = self.odds @ logs
        doubt = self.odds @ (logs - middle) ** 2
        # The logarithm of a variance with ν degrees of freedom has a variance of nearly 2/(ν - 1).
        return np.exp(middle / 2) * variances.any(axis=0), 1 + 2 / (2 / max(self.dof - 1, 0.01) + doubt)


def noise_shown(fit: Fit, survey: Survey) -> Noise | None:
    """None if the residuals are independent and of one size, as far as they show."""
    trend, drift, uneven, strays = survey.trend, survey.drift, survey.uneven, survey.strays
    if trend is None or not (drift or uneven is not None or len(survey.outliers) > LONGEST_FLUKE):
        return None
    starts = np.flatnonzero(np.diff(strays, prepend=-2) > 1)
    is_correlated = bool(drift or run_lengths(starts, len(strays)).max(initial=0) > LONGEST_FLUKE)
    if not is_correlated and uneven is None:
        return None
    # What the model leaves of a bend counts as scatter, as it does in the textbook formulas.
    straight = trend.sized(fit.model.size)
    bend = (straight.misses - trend.misses) * trend.sample.root / trend.pull
    misfit = float(bend @ bend) / straight.dof
    extra = np.eye(fit.model.size) * (misfit / fit.used)
    if len(strays):
        moves = np.add.reduceat(_moves(fit, straight, strays), starts)
        extra += moves.T @ moves
    scatter = trend.scatter
    if scatter and uneven is not None and not drift:
        return Noise(
            scatter.odds, uneven + extra, lambda x: np.exp(2 * scatter.log_sds(x)) + misfit, trend.dof, is_correlated
        )

    def variances(x: Floats) -> Floats:
        variance = (drift and drift.level_variance) or trend.variance
        return (variance * (scatter.at(x) ** 2 if scatter else np.ones(len(x))) + misfit)[None]

    if drift:
        return Noise(drift.odds, drift.covariances + extra, variances, drift.dof, True, drift.memory)
    return Noise(np.ones(1), Noise.even(fit, trend.variance, math.inf).covariances + extra, variances, trend.dof, True)


def _moves(fit: Fit, trend: Trend, rows: Rows) -> Floats:
    """How far each of these points moves the coefficients."""
    x, weights = fit.points.x[rows], fit.points.weights
    misses = (fit.points.y[rows] - trend.curve.at(trend.place(x))) / fit.sums.weight
    moves = np.transpose(fit.basis.at(x)) * (misses if weights is None else misses * weights[rows])[:, None]
    bounded: Floats = np.clip(np.nan_to_num(moves), -1e140, 1e140)
    return bounded
