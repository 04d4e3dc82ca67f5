"""The few sums that stand for all the points."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from fitline.errors import Problem
from fitline.maths.curve import Box, Floats
from fitline.maths.observations import BLOCK, Observations, weighted

PIVOT_POINTS = 256
LONGEST_DOT = 8192  # OpenBLAS shares longer ones among threads, which is many times slower on a busy machine

_ONES = np.ones(BLOCK)  # a dot product is quicker than a sum


def totals(rows: Iterable[Sequence[float]]) -> list[float]:
    return list(map(math.fsum, zip(*rows, strict=True)))


def total(values: Floats, weights: Floats | None) -> float:
    """Of at most one block."""
    return dot(values, _ONES[: len(values)] if weights is None else weights)


def dot(a: Floats, b: Floats) -> float:
    if len(a) <= LONGEST_DOT:
        return float(a.dot(b))
    if rest := len(a) % LONGEST_DOT:
        return dot(a[:-rest], b[:-rest]) + dot(a[-rest:], b[-rest:])
    return float(sum(np.vecdot(a.reshape(-1, LONGEST_DOT), b.reshape(-1, LONGEST_DOT)).tolist()))


def extremes(values: Floats) -> tuple[float, float]:
    """The least and the greatest, several times as quickly as `min` and `max` find them."""
    return values.item(values.argmin()), values.item(values.argmax())


def median(values: Floats) -> float:
    """`np.median` first imports numpy.ma, which takes longer than most fits."""
    places = [(len(values) - 1) // 2, len(values) // 2, -1]
    low, high, last = np.partition(values, places)[places].tolist()
    return math.nan if math.isnan(last) else float((low + high) / 2)


class Sums(NamedTuple):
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
    # One pass serves, about the mean of a few of the points, unless they turn out to be unlike the rest.
    step = len(points) // PIVOT_POINTS + 1
    few = None if points.weights is None or not points.weights[::step].any() else points.weights[::step]
    sums = _about(points, _middle(points.x[::step], few), _middle(points.y[::step], few), used, weight)
    if weight * sums.x_rest**2 > 4 * sums.sxx or weight * sums.y_rest**2 > 4 * sums.syy:
        sums = _about(points, sums.x0 + sums.x_rest, sums.y0 + sums.y_rest, used, weight)
    x0, y0 = sums.x_mean, sums.y_mean
    return sums._replace(x0=x0, y0=y0, x_rest=sums.x0 - x0 + sums.x_rest, y_rest=sums.y0 - y0 + sums.y_rest)


def _middle(values: Floats, weights: Floats | None) -> float:
    """Their mean, in such a way that a constant column centres to exactly zero."""
    first = values.item(0)
    return first + total(values - first, weights) / (len(values) if weights is None else total(weights, None))


def _about(points: Observations, x0: float, y0: float, used: int, weight: float) -> Sums:
    ends, rows = [], []
    for x, y, w in points.blocks():
        dx, dy = x - x0, y - y0
        wx, wy = weighted(dx, w), weighted(dy, w)
        ends.append((*extremes(x), *extremes(y)))
        rows.append((total(wx, None), total(wy, None), dot(wx, dx), dot(wx, dy), dot(wy, dy)))
    lefts, rights, bottoms, tops = zip(*ends, strict=True)
    box = Box(min(lefts), max(rights), min(bottoms), max(tops))
    sx, sy, sxx, sxy, syy = totals(rows)
    x_rest, y_rest = sx / weight, sy / weight
    sxx, sxy, syy = sxx - sx * x_rest, sxy - sx * y_rest, syy - sy * y_rest
    return Sums(len(points), used, weight, x0, y0, x_rest, y_rest, sxx, sxy, syy, box)
