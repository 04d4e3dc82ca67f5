"""Student's t, F and χ². Importing scipy for them would cost more than the fit."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count

import numpy as np

from fitline.maths.curve import Floats

NEARLY_NORMAL = 2000  # from this many degrees of freedom, t is a short series about the normal quantile


def f_tail(f: float, top: float, bottom: float) -> float:
    """P(F > f), with these degrees of freedom."""
    ratio = f * top / bottom
    if not 0 < ratio < math.inf:
        return float(ratio <= 0)
    return _beta(1 / (1 + ratio), ratio / (1 + ratio), bottom / 2, top / 2)


def two_tailed(t: float, dof: float) -> float:
    """P(|T| > t). With infinite `dof`, T is normal."""
    return math.erfc(abs(t) / math.sqrt(2)) if dof == math.inf else f_tail(t * t, 1, dof)


def chi2_tail(chi2: float, dof: int) -> float:
    """P(χ² > chi2)."""
    a, x = dof / 2, chi2 / 2
    if not 0 < x < math.inf:
        return float(x <= 0)
    front = math.exp(a * math.log(x) - x - math.lgamma(a))
    if x > a + 1:
        return front / _continued(x + 1 - a, ((k * (a - k), x + 2 * k + 1 - a) for k in count(1)))
    total = term = 1 / a
    while term > 1e-17 * total:
        a += 1
        term *= x / a
        total += term
    return max(1 - front * total, 0.0)


@lru_cache(maxsize=1024)
def t_for(level: float, dof: float) -> float:
    """The t for a two-sided interval."""
    if level <= 0:
        return 0.0
    if NEARLY_NORMAL <= dof < math.inf:
        return _cornish_fisher(t_for(level, math.inf), dof)
    t = 2.0
    for _ in range(100):  # Newton's method, on logarithms since the tail is nearly straight in them
        tail = two_tailed(t, dof)
        step = math.log(tail / (1 - level)) * tail / (2 * t * _density(t, dof))
        t *= math.exp(min(step, 1.0))
        if abs(step) < 1e-9:
            break
    return t


def t_for_each(level: float, dofs: Floats) -> Floats:
    if not len(dofs) or dofs.min() == dofs.max():
        return np.full(len(dofs), t_for(level, float(dofs.max(initial=1.0))))
    return np.exp(np.interp(1 / dofs, *_log_t_table(level)))


@lru_cache(maxsize=8)
def _log_t_table(level: float) -> tuple[Floats, Floats]:
    knots = np.linspace(0, 1, 41)  # log t is nearly straight in 1/dof
    return knots, np.log([t_for(level, 1 / knot if knot else math.inf) for knot in knots.tolist()])


def _density(t: float, dof: float) -> float:
    if dof == math.inf:
        return math.exp(-t * t / 2) / math.sqrt(2 * math.pi)
    height = math.lgamma((dof + 1) / 2) - math.lgamma(dof / 2) - (dof + 1) / 2 * math.log1p(t * t / dof)
    return math.exp(height) / math.sqrt(dof * math.pi)


def _cornish_fisher(z: float, dof: float) -> float:
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return sum(term / dof**order for order, term in enumerate(terms))


def _beta(x: float, rest: float, a: float, b: float) -> float:
    """The regularised incomplete beta function. `rest` is 1 - x, with its own digits."""
    if x > (a + 1) / (a + b + 2) and rest < (b + 1) / (a + b + 2):
        return 1 - _beta(rest, x, b, a)

    def parts() -> Iterator[tuple[float, float]]:
        for k in count():
            yield -(a + k) * (a + b + k) * x / ((a + 2 * k) * (a + 2 * k + 1)), 1.0
            yield (k + 1) * (b - k - 1) * x / ((a + 2 * k + 1) * (a + 2 * k + 2)), 1.0

    front = math.lgamma(a + b) - math.lgamma(a) - math.lgamma(b) + a * math.log(x) + b * math.log(rest)
    return math.exp(front) / a / _continued(1.0, parts())


def _continued(first: float, parts: Iterable[tuple[float, float]]) -> float:
    """first + a₁/(b₁ + a₂/(b₂ + …)), by Lentz's method."""
    value, upper, lower = first, first, 0.0
    for a, b in parts:
        upper, lower = (b + a / upper) or 1e-300, 1 / ((b + a * lower) or 1e-300)
        value *= upper * lower
        if not abs(upper * lower - 1) > 1e-15:
            break
    return value
