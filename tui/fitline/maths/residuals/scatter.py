"""Scatter that changes along x: whether the residuals show it, and its shape."""

import math

import numpy as np

from fitline.maths.curve import Floats
from fitline.maths.distributions import chi2_tail
from fitline.maths.residuals.likelihood import eliminate, inflation, log_total, odds_of, products
from fitline.maths.residuals.replicates import is_even_within_levels
from fitline.maths.residuals.sample import Rows, run_lengths
from fitline.maths.residuals.scatter_shapes import Scatter, candidates
from fitline.maths.residuals.trend import Trend
from fitline.maths.sums import extremes

FEWEST_DOF = 4
# The Bayes factor against even scatter that counts, which clean data reach in under 1 run in 100. Few points show
# uneven scatter only faintly, so they are asked for less.
LEAST_EVIDENCE, MOST_EVIDENCE, EVIDENCE_PER_DOF = 8.0, 20.0, 0.4
SLIGHTEST = 1.25  # the ratio of the widest scatter to the narrowest that is worth allowing for
BIN = 30  # the fewest rows whose scatter may overrule the shape
MOST_BINS = 24


def uneven_scatter(trend: Trend, is_rival: bool = False) -> Scatter | None:
    """Of a trend that was fitted as if the scatter were even. The rival to a bend need only be likely."""
    sample = trend.sample
    if trend.dof < FEWEST_DOF or not _is_worth_a_look(trend) or trend.variance <= trend.rounding:
        return None
    left, right = extremes(sample.x)
    if left == right:
        return None
    needed = math.log(min(max(EVIDENCE_PER_DOF * trend.dof, LEAST_EVIDENCE), MOST_EVIDENCE))
    needed *= not is_rival
    shapes, priors = candidates(sample.is_weighted, left / (right - left))
    order = _order_of_drift(trend)
    x = sample.x[order]
    logs = Scatter(left, right, shapes, np.zeros(len(shapes)), priors).log_sds(x)
    pulls, unit = np.exp(-logs), math.sqrt(trend.variance)
    columns = np.column_stack([trend.q[:, : trend.size], trend.misses / unit])[order]
    weights = pulls * pulls
    grams = products(columns, columns, weights)
    floors = weights @ (sample.grain / unit * sample.root[order]) ** 2

    def weigh(grams: Floats) -> tuple[Floats, Floats, Floats]:
        """The log likelihoods, the sums of squares, and the misses under the likeliest shape."""
        squares, determinants = (part[:, -1] for part in eliminate(grams))
        likelihoods = -(trend.dof * np.log(np.maximum(squares, floors)) + determinants) / 2 - logs.sum(axis=1)
        best = 1 + int((likelihoods + priors)[1:].argmax())
        gram = grams[best] + 1e-12 * np.diag(grams[best].diagonal())
        misses = (columns[:, -1] - columns[:, :-1] @ np.linalg.solve(gram[:-1, :-1], gram[:-1, -1])) * pulls[best]
        return likelihoods, squares, misses

    likelihoods, squares, misses = weigh(grams)
    fresh, memory = misses, float(misses[1:] @ misses[:-1] / (misses @ misses))
    if memory > 2 / math.sqrt(len(sample)):  # drift makes quiet stretches by chance, so judge what is new in each row
        lagged = products(columns[1:], columns[:-1], pulls[:, 1:] * pulls[:, :-1])
        ends = products(columns[[0, -1]], columns[[0, -1]], weights[:, [0, -1]])
        likelihoods, _, misses = weigh(grams + memory**2 * (grams - ends) - memory * (lagged + lagged.mT))
        fresh = np.append(misses[0] * math.sqrt(1 - memory**2), misses[1:] - memory * misses[:-1])
    gains = (likelihoods - likelihoods[0])[1:]
    if log_total(gains + priors[1:]) < needed:
        return None
    best = 1 + int((gains + priors[1:]).argmax())
    sizes = fresh * fresh / np.mean(fresh * fresh) - 1
    # Heavy tails, and bursts of noise, make a shape look surer than it is.
    doubt = max(float(sizes @ sizes) / len(sizes) / 2 * inflation(logs[best] - logs[best].mean(), sizes), 1.0)
    gains = gains / doubt + priors[1:]
    if log_total(gains) < needed or np.ptp(logs[best]) < math.log(SLIGHTEST):
        return None
    odds = odds_of(gains)
    chosen = np.argsort(-odds)[: np.count_nonzero(odds > odds.max() / 300)]
    scales = np.log(np.maximum(squares, floors)[1 + chosen] / trend.dof) / 2 + math.log(unit)
    scatter = Scatter(left, right, shapes[1 + chosen], scales, odds[chosen] / odds[chosen].sum())
    if is_even_within_levels(trend, scatter.at(sample.x)):
        return None
    misses *= unit / pulls[best] / scatter.at(x)
    return scatter._replace(bins=_bins(x, misses, doubt * (1 + memory**2) / (1 - memory**2)))


def _order_of_drift(trend: Trend) -> Rows | slice:
    """That of x, if neighbours are clearly more alike in it than in the order of the rows."""
    order, misses = trend.sample.x_order, trend.misses
    if order is None:
        return slice(None)
    along = misses[order]
    return order if along[1:] @ along[:-1] - misses[1:] @ misses[:-1] > 0.3 * (misses @ misses) else slice(None)


def _is_worth_a_look(trend: Trend) -> bool:
    """A quick, lenient test of whether the sizes of the misses follow x."""
    if trend.dof < 40:
        return True
    sample, place = trend.sample, trend.place(trend.sample.x)
    rows = np.array(
        [np.abs(trend.misses), place, place * place, *([np.log(sample.root)] if sample.is_weighted else [])]
    )
    count = len(place)
    rows -= np.add.reduce(rows, axis=1, keepdims=True) / count
    sums = rows.dot(rows.T).tolist()
    return any(sums[0][k] * sums[0][k] * count > 5 * sums[0][0] * sums[k][k] for k in range(1, len(sums)))


def _bins(x: Floats, misses: Floats, doubt: float) -> tuple[Floats, Floats] | None:
    """Where the misses, which should now have an sd of 1, still differ along x."""
    count = min(int(len(x) / BIN / doubt), MOST_BINS)
    if count < 3:
        return None
    order, starts = x.argsort(), np.arange(count) * len(x) // count
    sizes = run_lengths(starts, len(x))
    variances = np.maximum(np.add.reduceat(misses[order] ** 2, starts) / sizes, 0.01)
    if variances.max() < SLIGHTEST**2 * variances.min():
        return None
    if chi2_tail(float(sizes @ (variances - 1 - np.log(variances))) / doubt, count - 1) > 0.01:
        return None
    return np.add.reduceat(x[order], starts) / sizes, np.sqrt(variances)
