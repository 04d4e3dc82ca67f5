"""The one way in to a fit, plain or robust. The robust one is an MM-estimate, which outliers cannot move."""

import math
from dataclasses import replace

import numpy as np

from fitline.errors import Problem
from fitline.maths.curve import Floats
from fitline.maths.least_squares import Fit, Robustness, least_squares
from fitline.maths.model import Model
from fitline.maths.observations import Observations, weighted
from fitline.maths.residuals.resistant import seeded_picks, trial_misses
from fitline.maths.residuals.sample import Sample, spread_rows
from fitline.maths.sums import median

RESISTANT = 1.547645  # the reach of Tukey's bisquare, in sd, at which half the points may be outliers
EFFICIENT = 4.685061  # the reach at which clean data give 95% of the efficiency of least squares
DISCOUNTED = 0.1  # a point that keeps less of its weight than this is reported
COARSE = 2.5  # the least scale, in the sd of rounding. A point one step off then keeps 83% of its weight
JUDGES = 500  # the rows on which trial curves are compared
FINALISTS = 5
MOST_ROUNDS = 200
TOO_FEW = "The points that agree with each other are at too few x to fix a robust fit."


def fit_model(points: Observations, model: Model) -> Fit:
    """Raises Problem, with the reason, where the points do not fix a curve."""
    plain = least_squares(points, replace(model, robust=False) if model.robust else model)
    if not model.robust:
        return plain
    if plain.dof < 2:
        raise Problem(f"A robust fit takes at least {model.size + 2} points, to tell which ones to discount.")
    with np.errstate(all="ignore"):
        sample = Sample.of(plain)
        misses, scale = _s_estimate(sample)
        return _m_estimate(plain, sample, misses, scale)


def _s_estimate(sample: Sample) -> tuple[Floats, float]:
    """The pulled misses from the curve whose robust scale is least, and that scale."""
    size = sample.model.size
    judges = sample.only(spread_rows(len(sample), JUDGES))
    picks = seeded_picks(len(sample), size, min(50 * 2**size, 1500))
    sizes = np.abs(trial_misses(sample, judges, picks) * judges.root)
    order = np.sort(sizes, axis=1)[:, (len(judges) + size - 1) // 2].argsort()[:FINALISTS]
    starts = [misses for misses in trial_misses(sample, sample, picks[order]) if np.isfinite(misses).all()]
    finalists = [_descended(sample, misses * sample.root, 8) for misses in starts or [sample.y - median(sample.y)]]
    return _descended(sample, min(finalists, key=lambda found: found[1])[0], 50)


def _descended(sample: Sample, misses: Floats, rounds: int) -> tuple[Floats, float]:
    scale = _scale(misses, sample.model.size)
    for _ in range(rounds):
        if not scale:
            break
        misses, before = _refitted(sample, _kept(misses, RESISTANT * scale)), scale
        scale = _scale(misses, sample.model.size, scale)
        if scale > before * (1 - 1e-7):
            break
    return misses, scale


def _scale(misses: Floats, size: int, start: float = 0.0) -> float:
    """The sd at which the bisquare's loss averages a half. 0 if over half the points are on the curve."""
    target = (len(misses) - size) / 2
    if np.count_nonzero(misses) <= target:
        return 0.0
    scale = start or float(np.sort(np.abs(misses))[-math.floor(target) - 1]) / 0.6745
    for _ in range(MOST_ROUNDS):
        ratios = np.minimum((misses / (RESISTANT * scale)) ** 2, 1.0)
        room = 1 - ratios
        excess, slope = len(misses) - float(room * room @ room) - target, 6 * float(room * room @ ratios)
        step = min(max(excess / (slope or 1e-9), -0.5), 0.5)  # Newton's method, in the logarithm
        scale *= math.exp(step)
        if abs(step) < 1e-6:
            break
    return scale


def _kept(misses: Floats, reach: float) -> Floats:
    """The share of its weight that each point keeps."""
    room: Floats = np.fmax(1 - (misses * (1 / reach)) ** 2, 0.0)
    return room * room


def _refitted(sample: Sample, kept: Floats) -> Floats:
    """The pulled misses from least squares at these shares of the weights."""
    model, counted = sample.model, kept > 0
    if not len(x := sample.x[counted]):
        raise Problem(TOO_FEW)
    place = (sample.x - (x.min() + x.max()) / 2) / (np.ptp(x) / 2 or 1.0)
    columns = np.vander(place, model.size, True)
    if model.through_origin:
        columns *= (sample.x / (np.abs(x).max() or 1.0))[:, None]
    pull = (sample.root * np.sqrt(kept))[counted]
    shares = np.linalg.lstsq(columns[counted] * pull[:, None], sample.y[counted] * pull)[0]
    misses: Floats = np.nan_to_num((sample.y - columns @ shares) * sample.root, nan=math.inf)
    return misses


def _m_estimate(plain: Fit, sample: Sample, misses: Floats, scale: float) -> Fit:
    """Reweights until the curve settles: on the sample, and then on every point."""
    points, model, count = plain.points, replace(plain.model, robust=True), len(sample)
    scale *= 1 + 2 * model.size / (count - model.size)  # one from few points is unsure, and often too small
    rounding = max(_least_scale(sample, misses), 1e-12 * median(np.abs(sample.y)), 1e-150)
    reach = EFFICIENT * max(scale, rounding * median(sample.root))
    for _ in range(MOST_ROUNDS):
        before, misses = misses, _refitted(sample, _kept(misses, reach))
        if np.abs(misses - before)[np.abs(before) < reach].max() < 1e-9 * reach:
            break
    fit = _weighted_fit(Observations(sample.x, sample.y, sample.root**2), model, _kept(misses, reach))
    root = None if points.weights is None else np.sqrt(points.weights / plain.mean_weight)
    for _ in range(MOST_ROUNDS):
        kept = _kept(weighted(points.y - fit.curve.at(points.x), root), reach)
        before_fit, fit = fit, _weighted_fit(points, model, kept)
        moved = fit.error_of(before_fit.curve) - fit.mse
        if moved <= 1e-4 * fit.mse / fit.n + fit.rounding**2:  # a hundredth of a standard error
            break
    is_discounted = kept < DISCOUNTED if points.weights is None else (kept < DISCOUNTED) & (points.weights > 0)
    robustness = Robustness(plain, _stand_in(plain, fit, kept), kept, np.flatnonzero(is_discounted))
    return replace(fit, robustness=robustness)


def _least_scale(sample: Sample, misses: Floats) -> float:
    """Most coarse readings may be one value. Those a step away then tell the slope, and must keep their weight."""
    sizes, step = np.abs(misses / sample.root), sample.grain * math.sqrt(12)
    near = sample.only(sizes <= max(10 * median(sizes), 1.5 * step))
    return COARSE * replace(near, whole=None).grain if len(near) else 0.0


def _weighted_fit(points: Observations, model: Model, kept: Floats) -> Fit:
    try:
        return least_squares(replace(points, weights=weighted(kept, points.weights)), model)
    except Problem:
        raise Problem(TOO_FEW) from None


def _stand_in(plain: Fit, fit: Fit, kept: Floats) -> Fit:
    """Least squares on Huber's pseudo-values. It gives the same curve, with the robust fit's standard errors."""
    counted = kept > 0
    points, kept = (plain.points, kept) if counted.all() else (plain.points.only(counted), kept[counted])
    room = np.sqrt(kept)
    slopes = room * (5 * room - 4)  # of the bisquare's pull on the curve, against the miss
    mean = max(float(slopes.mean()), 0.2)
    stretch = (1 + fit.model.size / len(kept) * float(slopes.var()) / mean**2) / mean
    heights = fit.curve.at(points.x)
    return least_squares(replace(points, y=heights + (points.y - heights) * kept * stretch), plain.model)
