"""How far the fitted curve may be from the true one."""

import math
from dataclasses import replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from fitline.frozen import Frozen
from fitline.maths.curve import Floats
from fitline.maths.distributions import chi2_tail, t_for, t_for_each, two_tailed
from fitline.maths.least_squares import Fit
from fitline.maths.model import Confidence
from fitline.maths.noise import Noise, noise_shown
from fitline.maths.residuals.drift import LIKELY_WALK
from fitline.maths.residuals.survey import survey_of
from fitline.text import short
lazy from fitline.maths.spreads import Spreads

PIECE = 2048  # of x at a time, since each takes a number for every candidate noise
SIGMA_CHANCE = 0.05  # below this, χ² says that the sigmas are too small

type Interval = tuple[float, float]
type Kind = Literal["textbook", "correlated", "uneven", "sigma"]


class ChiSquared(NamedTuple):
    value: float
    dof: int
    p: float  # the chance of one so large, if the model and the sigmas are right

    @property
    def bars(self) -> Literal["too small", "too large", "agree"]:
        return "too small" if self.p < SIGMA_CHANCE else "too large" if self.p > 1 - SIGMA_CHANCE else "agree"

    @property
    def verdict(self) -> str:
        if self.bars == "too small":
            return "The points scatter more than their error bars allow: the bars are too small, or the model is wrong."
        if self.bars == "too large":
            return "The points scatter less than their error bars suggest: the bars may be too large."
        return "The scatter agrees with the error bars."


class Uncertainty(Frozen):
    fit: Fit
    level: float
    judged: Fit  # the fit whose residuals were judged: the same one, unless that is robust
    noise: Noise | None  # None where the points leave nothing to judge by
    kind: Kind = "textbook"
    sentence: str = ""  # says how the standard errors were found, unless in the textbook way
    chi2: ChiSquared | None = None  # where sigmas are given

    @property
    def stderrs(self) -> tuple[float | None, ...]:
        """Of the coefficients, constant first. One that is held at zero has none."""
        return tuple(None if error is None else error[0] for error in self._errors)

    @property
    def intervals(self) -> tuple[Interval | None, ...]:
        halves = (None if error is None else error[0] * t_for(self.level, error[1]) for error in self._errors)
        pairs = zip(self.fit.coefficients, halves, strict=True)
        return tuple(None if half is None else (value - half, value + half) for value, half in pairs)

    @property
    def has_bands(self) -> bool:
        return self.noise is not None

    def half_band(self, x: Floats, readings: int | None = None) -> Floats:
        """Half the height of the band for the true curve, or for the mean of so many new readings."""
        return self.margin(self.level, x, readings, x)

    def margin(self, level: float, x: Floats, readings: int | None, read_at: Floats) -> Floats:
        """As `half_band`, at any level, for readings that scatter as they do at `read_at`."""
        noise = self.noise
        assert noise is not None
        if len(x) > PIECE:
            pieces = (slice(start, start + PIECE) for start in range(0, len(x), PIECE))
            return np.concatenate([self.margin(level, x[piece], readings, read_at[piece]) for piece in pieces])
        with np.errstate(all="ignore"):
            variances = self._variances(np.array(self.judged.basis.at(x)))
            if readings:
                share = (noise.shared + (1 - noise.shared) / readings) * self.judged.mean_weight
                variances = variances + noise.variances(read_at) * share / self._weights_at(read_at)
            stderrs, dofs = noise.pooled(variances)
            return stderrs * t_for_each(level, dofs)

    def term_chances(self) -> list[float]:
        """For each power of x in the model, the p-value of what it adds to the lower ones."""
        fit = self.judged
        assert self.noise is not None
        stderrs, dofs = self.noise.pooled(self._variances(np.eye(fit.model.size)))
        terms = zip(fit.curve.in_terms_of(fit.basis.curves), stderrs.tolist(), dofs.tolist(), strict=True)
        return [two_tailed(share / max(stderr, fit.rounding, 1e-300), dof) for share, stderr, dof in terms]

    def _variances(self, mixes: Floats) -> Floats:
        """Of each column's mix of the basis, under each candidate."""
        assert self.noise is not None
        variances: Floats = np.abs(np.vecdot(mixes.T @ self.noise.covariances, mixes.T))
        return variances

    @cached_property
    def _errors(self) -> list[tuple[float, float] | None]:
        """Each coefficient's standard error and degrees of freedom."""
        model = self.fit.model
        if self.noise is None:
            return [None] * (model.degree + 1)
        mixes = np.array([curve.coefficients[model.powers[0] :] for curve in self.judged.basis.curves])
        sizes = np.abs(mixes).max(axis=0)  # their squares could overflow
        stderrs, dofs = self.noise.pooled(self._variances(mixes / sizes))
        pairs = zip(stderrs.tolist(), sizes.tolist(), dofs.tolist(), strict=True)
        return [*[None] * model.through_origin, *((stderr * size, dof) for stderr, size, dof in pairs)]

    def _weights_at(self, x: Floats) -> Floats:
        """Of new readings: from the weights' formula where that gives one, and otherwise from the points' weights."""
        points = self.judged.points
        if points.weights is None:
            return np.ones(len(x))
        weights = self._spreads.at(x) ** -2.0
        if points.weight_at is not None:
            given = points.weight_at(x, self.fit.curve.at(x))
            weights = np.where(given > 0, given, weights)
        # Weights such as 1/x² claim that a blank has no scatter, so none has less than the steadiest standard.
        capped: Floats = np.minimum(weights, self._spreads.sds.min() ** -2.0)
        return capped

    @cached_property
    def _spreads(self) -> Spreads:
        return Spreads(self.judged.points)


def uncertainty_of(fit: Fit, confidence: Confidence) -> Uncertainty:
    judged = fit.robustness.stand_in if fit.robustness else fit
    noise = Noise.even(judged, judged.sse / judged.mean_weight / judged.dof, judged.dof) if judged.dof else None
    plain = Uncertainty(fit, confidence.level, judged, noise)
    if judged.points.has_sigma:
        plain = _from_sigmas(plain, may_scale=not confidence.textbook)
    if confidence.textbook:
        return plain
    survey = survey_of(judged)
    with np.errstate(all="ignore"):
        shown = noise_shown(judged, survey)
    if shown is None:
        return plain
    if not shown.is_correlated:
        return replace(plain, noise=shown, kind="uneven", sentence="The ± and intervals allow for uneven scatter.")
    if survey.drift and survey.drift.walk_odds > LIKELY_WALK:
        sentence = "The ± and intervals allow for residuals that wander like a random walk, so they are wide."
    else:
        is_shared = survey.drift and survey.drift.level_variance
        trouble = "an error that replicates share" if is_shared else "residuals that drift together"
        also = ", and for uneven scatter" if survey.uneven is not None else ""
        sentence = f"The ± and intervals allow for {trouble}{also}."
    return replace(plain, noise=shown, kind="correlated", sentence=sentence)


def _from_sigmas(plain: Uncertainty, may_scale: bool) -> Uncertainty:
    fit = plain.judged
    chi2 = ChiSquared(fit.sse, fit.dof, chi2_tail(fit.sse, fit.dof)) if fit.dof else None
    sentence = "The ± and intervals come from the error bars"
    if may_scale and chi2 and chi2.p < SIGMA_CHANCE:
        scale = short(math.sqrt(chi2.value / chi2.dof), 3)
        return replace(plain, kind="sigma", sentence=f"{sentence}, scaled by {scale} to match the scatter.", chi2=chi2)
    noise = Noise.even(fit, 1 / fit.mean_weight, math.inf)
    return replace(plain, noise=noise, kind="sigma", sentence=f"{sentence}.", chi2=chi2)
