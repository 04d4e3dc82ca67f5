"""Student's t distribution. Importing scipy for it would cost more than the fit."""

import math
from functools import lru_cache

SERIES_DOF = 400


def two_tailed(t: float, dof: int) -> float:
    """P(|T| > t), from the finite series in cos θ. Past SERIES_DOF it errs a little high."""
    dof = min(dof, SERIES_DOF)
    angle = math.atan(abs(t) / math.sqrt(dof))
    cosine, odd = math.cos(angle), dof % 2
    total, term = 0.0, cosine if odd else 1.0
    for power in range(odd, dof - 1, 2):
        total += term
        term *= cosine * cosine * (power + 1) / (power + 2)
    inside = math.sin(angle) * total
    return max(1 - ((angle + inside) * 2 / math.pi if odd else inside), 0.0)


@lru_cache(maxsize=64)
def t_for(level: float, dof: int) -> float:
    """The t for a two-sided interval."""
    low, high = 0.0, 1e6
    for _ in range(75):
        middle = (low + high) / 2
        outside = math.erfc(middle / math.sqrt(2)) if dof > SERIES_DOF else two_tailed(middle, dof)
        low, high = (middle, high) if outside > 1 - level else (low, middle)
    return _cornish_fisher(high, dof) if dof > SERIES_DOF else high


def _cornish_fisher(z: float, dof: int) -> float:
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return sum(term / dof**order for order, term in enumerate(terms))
