"""Sums of the residuals from a first curve. They give the least error, and the rounding error in that curve."""

import math

import numpy as np

from fitline.maths import twofold
from fitline.maths.basis import Basis
from fitline.maths.curve import Curve, Floats
from fitline.maths.model import Model
from fitline.maths.observations import BLOCK, Observations, weighted
from fitline.maths.sums import dot, total, totals


def residual_sums(
    points: Observations, model: Model, basis: Basis, curve: Curve, is_close: bool
) -> tuple[list[float], int]:
    """Σw·r², and then Σw·r·q for each q of the basis. Also the index of the largest r."""
    extremes: list[tuple[float, int]] = []

    def plain(x: Floats, y: Floats, w: Floats | None) -> list[float]:
        offset = x - curve.x0
        if is_close:
            misses = twofold.residuals(x, y, curve)[0]
        else:
            misses = y - curve.terms[0]
            misses -= offset * (curve.terms[1] if model.is_straight else rise.at(offset))
        low, high = int(misses.argmin()), int(misses.argmax())
        row = low if -misses.item(low) > misses.item(high) else high
        extremes.append((abs(misses.item(row)), len(extremes) * BLOCK + row))
        heavy = weighted(misses, w)
        if model.is_straight:
            return [dot(heavy, misses), total(heavy, None), dot(heavy, offset)]
        return [dot(heavy, other) for other in (misses, *basis.at(x))]

    rise = Curve(curve.terms[1:])
    if model.is_straight or len(points) > BLOCK:
        squares, *rest = totals(plain(*block) for block in points.blocks())
        return [squares, *(_in_basis(basis, rest) if model.is_straight else rest)], max(extremes)[1]
    # A polynomial's coefficients magnify the rounding of these sums, and few points do not average it away.
    misses = twofold.residuals(points.x, points.y, curve)
    moments = twofold.moments(points.x, curve.x0, misses, points.weights, len(curve.terms))
    return [total(misses[0] ** 2, points.weights), *_in_basis(basis, moments)], int(np.abs(misses[0]).argmax())


def _in_basis(basis: Basis, moments: list[float]) -> list[float]:
    """Σv·q for each q, from Σv·(x - x0)^k for k from 0."""
    return [math.sumprod(part.terms, moments) for part in basis.curves]
