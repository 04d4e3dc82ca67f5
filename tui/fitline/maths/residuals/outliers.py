"""Points that lie far from the trend of the rest, judged from a fit that they cannot pull."""

import math

import numpy as np

from fitline.maths.curve import Floats
from fitline.maths.distributions import f_tail, t_for
from fitline.maths.residuals.replicates import are_stray_levels
from fitline.maths.residuals.resistant import seeded_picks, trial_misses
from fitline.maths.residuals.sample import Flags, Sample, run_lengths, spread_rows
from fitline.maths.residuals.trend import Trend, pull_of

CHANCE = 0.006  # that clean data hold an outlier, however many points there are
FEWEST_DOF = 3  # with fewer, any point looks extreme
MOST_ROUNDS = 24  # of taking points back. A set that is still shrinking then is a tail, and not outliers
JUDGES = 200  # the rows on which trial curves are compared
SHAPE_DOUBT = 1.25  # widens the cutoff where the scatter's shape is itself an estimate
LONE = 100  # a point this many times the others' range away in x decides the line by itself


def cutoff(trend: Trend, count: int, dof: int) -> float:
    """The score that one of so many clean points would seldom reach."""
    return t_for(1 - CHANCE / count, dof) * (1.0 if trend.scatter is None else SHAPE_DOUBT)


def outliers_from(whole: Trend, count: int, known: Flags | None = None) -> Flags:
    """Flags for the trend's sample, which stands for `count` rows. The search starts without the `known` ones."""
    sample = whole.sample
    flags = np.zeros(len(sample), bool)
    if whole.dof < FEWEST_DOF or not whole.variance:
        return flags
    limit = cutoff(whole, count, whole.dof - 1)
    suspects = _own_scores(whole) > limit
    if known is not None:
        suspects |= known
    if not whole.spare:
        sizes = _resistant_scores(sample, whole.pull)
        if np.count_nonzero(sizes > min(limit, 6.0)) or np.count_nonzero(suspects):
            suspects |= sizes > 2.5
    for _ in range(MOST_ROUNDS):
        if not (many := np.count_nonzero(suspects)):
            break
        rest = Trend.of(sample.only(~suspects), whole.scatter, whole.size)
        if rest is None or rest.dof < FEWEST_DOF - 1:
            nearest = np.abs(whole.misses[suspects]).argsort()[: many // 3 + 1]
            suspects[np.flatnonzero(suspects)[nearest]] = False
            continue
        misses = (sample.y - rest.curve.at(rest.place(sample.x))) * whole.pull
        sizes = np.where(suspects, scores(rest, sample), 0.0)
        far = sizes > cutoff(rest, count, rest.dof)
        if np.array_equal(far, suspects):
            far = abrupt(misses, far) if sample.rows_tell_time else far
            if (order := sample.x_order) is not None:
                far[order] &= abrupt(misses[order], suspects[order])
        if np.array_equal(far, suspects):
            if _is_beyond_chance(sizes[far], len(sample), rest.dof):
                return flags if are_stray_levels(sample, far, rest, float(sizes[far].min())) else far
            far = sizes > np.sort(sizes[far])[many // 8]
        suspects = far
    return flags


def scores(trend: Trend, others: Sample) -> Floats:
    """How many standard errors each point is from a trend that was fitted without it."""
    misses = np.abs(others.y - trend.curve.at(trend.place(others.x)))
    variance = max(trend.variance, trend.floor)
    own = np.maximum(variance / pull_of(others, trend.scatter) ** 2, trend.sample.grain**2)
    found: Floats = misses / np.sqrt(own + variance * trend.leverage(others.x))
    found[np.abs(trend.place(others.x)) > 2 * LONE] = math.inf if len(trend.sample) >= 8 else 0.0
    return np.nan_to_num(found, nan=math.inf, posinf=math.inf)


def abrupt(misses: Floats, flags: Flags, vouched: Flags | None = None) -> Flags:
    """The runs of flags that hold a jump. A run that the residuals slide into and out of is drift, or a bend."""
    rows = np.flatnonzero(flags)
    if not len(rows):
        return flags
    before, after = misses[np.maximum(rows - 1, 0)], misses[np.minimum(rows + 1, len(misses) - 1)]
    own = misses[rows]
    jumps = np.maximum(np.abs(own - before), np.abs(own - after))
    if vouched is not None:
        jumps[vouched[rows]] = math.inf
    starts = np.flatnonzero(np.diff(rows, prepend=-2) > 1)
    is_gradual = np.maximum.reduceat(jumps, starts) < np.maximum.reduceat(np.abs(own), starts) / 2
    kept = flags.copy()
    kept[rows] = ~np.repeat(is_gradual, run_lengths(starts, len(rows)))
    return kept


def _own_scores(trend: Trend) -> Floats:
    """As `scores`, for each of the trend's own points."""
    terms = trend.q[:, : trend.size]
    room = 1 - np.vecdot(terms, terms)
    explained = trend.misses**2 / room
    found: Floats = np.sqrt(explained * (trend.dof - 1) / np.abs(trend.squares[trend.size] - explained))
    found[room < 1 / LONE**2] = math.inf
    return found


def _resistant_scores(sample: Sample, pull: Floats) -> Floats:
    """Distances from the trial curve with the least median miss, in the sd that this median implies."""
    size, count = sample.model.size, len(sample)
    picks = seeded_picks(count, size, min(6 * 2**size, 400))
    rows = slice(None) if count <= JUDGES else spread_rows(count, JUDGES)
    judges = sample if isinstance(rows, slice) else sample.only(rows)
    sizes = np.abs(trial_misses(sample, judges, picks))
    if pull is not sample.root or sample.is_weighted:
        sizes *= pull[rows]
    medians = np.sort(sizes, axis=1)[:, (len(judges) + size - 1) // 2]
    best = int(medians.argsort()[0])
    misses = sizes[best] if judges is sample else np.abs(trial_misses(sample, sample, picks[best, None])[0]) * pull
    found: Floats = misses / (1.4826 * (1 + 5 / (count - size)) * medians.item(best))
    return found


def _is_beyond_chance(sizes: Floats, count: int, dof: int) -> bool:
    """Among few points, some lie in line by luck and make the others look far. So allow for every choice of them."""
    many, weakest = len(sizes), float(sizes.min())
    choices = math.lgamma(count + 1) - math.lgamma(many + 1) - math.lgamma(count - many + 1)
    chance = f_tail(weakest * weakest, many, dof)
    return many == 1 or not chance or math.log(chance) + choices < math.log(CHANCE / 4)
