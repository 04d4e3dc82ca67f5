"""Arithmetic in twice the usual precision: each value is a float, and what that float rounds away."""

import math

from fitline.maths.curve import Curve, Floats, Value

type Twofold = tuple[Floats, Floats]


def residuals(x: Floats, y: Floats, curve: Curve) -> Twofold:
    """y less the curve, by Horner's rule."""
    offset = _sum(x, -curve.x0)
    high, low = _product(offset[0], curve.terms[-1])
    low += offset[1] * curve.terms[-1]
    for term in curve.terms[-2:0:-1]:
        high, lost = _sum(high, term)
        high, low = _times((high, low + lost), offset)
    high, lost = _sum(high, curve.terms[0])
    miss, lost_too = _sum(y, -high)
    return _sum(miss, lost_too - lost - low)


def moments(x: Floats, x0: float, values: Twofold, weights: Floats | None, count: int) -> list[float]:
    """Σ weight·value·(x - x0)^k, for k from 0."""
    offset, found = _sum(x, -x0), []
    values = values if weights is None else _times(values, (weights, weights * 0.0))
    for _ in range(count):
        found.append(math.fsum([*values[0].tolist(), float(values[1].sum())]))
        values = _times(values, offset)
    return found


def _times(a: Twofold, b: Twofold) -> Twofold:
    high, low = _product(a[0], b[0])
    return high, low + (a[0] * b[1] + a[1] * b[0])


def _sum(a: Floats, b: Value) -> Twofold:
    """Knuth's two-sum."""
    result = a + b
    added = result - a
    return result, (a - (result - added)) + (b - added)


def _product(a: Floats, b: Value) -> Twofold:
    result, (a_high, a_low), (b_high, b_low) = a * b, _halves(a), _halves(b)
    return result, (a_high * b_high - result) + a_high * b_low + a_low * b_high + a_low * b_low


def _halves(value: Value) -> tuple[Value, Value]:
    """Dekker's split into two parts of 26 bits, whose products are exact."""
    spread = value * (2.0**27 + 1)
    high = spread - (spread - value)
    return high, value - high
