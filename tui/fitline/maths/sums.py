"""The few sums that stand for all the points."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from fitline.errors import Problem
from fitline.maths.curve import Box, Floats
from fitline.maths.observations import Observations, weighted


def totals(rows: Iterable[Sequence[float]]) -> list[float]:
    return [math.fsum(column) for column in zip(*rows, strict=True)]


def total(values: Floats, weights: Floats | None) -> float:
    return float(values.sum() if weights is None else values @ weights)


@dataclass(frozen=True)
class Sums:
    """Centred, weighted sums. Each mean is a pivot plus a tiny rest, since one float is too coarse for epoch times."""

    n: int
    used: int  # the points whose weight is above zero
    weight: float  # of all the points; n where they have no weights
    x0: float
    y0: float
    x_rest: float
    y_rest: float
    sxx: float
    sxy: float
    syy: float
    box: Box

    @property
    def x_mean(self) -> float:
        return self.x0 + self.x_rest

    @property
    def y_mean(self) -> float:
        return self.y0 + self.y_rest

    def about_zero(self) -> tuple[float, float, float]:
        """Σx², Σxy and Σy²."""
        weight, x, y = self.weight, self.x_mean, self.y_mean
        return self.sxx + weight * x * x, self.sxy + weight * x * y, self.syy + weight * y * y


def sum_up(points: Observations) -> Sums:
    """Needs at least one point."""
    weight = len(points) if points.weights is None else float(points.weights.sum())
    if not weight:
        raise Problem("Every weight is zero, so there is nothing to fit.")
    used = len(points) if points.weights is None else int(np.count_nonzero(points.weights > 0))
    first_pass = [(Box.around(x, y), (total(x, w), total(y, w))) for x, y, w in points.blocks()]
    box = reduce(Box.union, (box for box, _ in first_pass))
    x_total, y_total = totals(pair for _, pair in first_pass)
    # Held inside the data's range, so that a constant column centres to exactly zero.
    x0 = min(max(x_total / weight, box.left), box.right)
    y0 = min(max(y_total / weight, box.bottom), box.top)

    def centred(dx: Floats, dy: Floats, w: Floats | None) -> tuple[float, ...]:
        wx, wy = weighted(dx, w), weighted(dy, w)
        return wx.sum(), wy.sum(), float(wx @ dx), float(wx @ dy), float(wy @ dy)

    sx, sy, sxx, sxy, syy = totals(centred(x - x0, y - y0, w) for x, y, w in points.blocks())
    x_rest, y_rest = sx / weight, sy / weight
    return Sums(
        len(points), used, weight, x0, y0, x_rest, y_rest, sxx - sx * x_rest, sxy - sx * y_rest, syy - sy * y_rest, box
    )
