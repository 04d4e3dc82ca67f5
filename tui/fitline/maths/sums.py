"""The few sums that stand for all the points."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce

from fitline.maths.line import Box, Floats

BLOCK = 1 << 14


def blocks(x: Floats, y: Floats) -> Iterator[tuple[Floats, Floats]]:
    """The points in pieces that stay in the processor's cache, so that no temporary is as large as the data."""
    for start in range(0, len(x), BLOCK):
        yield x[start : start + BLOCK], y[start : start + BLOCK]


def totals(rows: list[tuple[float, ...]]) -> list[float]:
    return [math.fsum(column) for column in zip(*rows, strict=True)]


@dataclass(frozen=True)
class Sums:
    """Centred sums. Each mean is a pivot plus a tiny rest, since one float is too coarse for epoch times."""

    n: int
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
        n, x, y = self.n, self.x_mean, self.y_mean
        return self.sxx + n * x * x, self.sxy + n * x * y, self.syy + n * y * y


def sum_up(x: Floats, y: Floats) -> Sums:
    """Needs at least one point."""
    n = len(x)
    first_pass = [(Box.around(xs, ys), (xs.sum(), ys.sum())) for xs, ys in blocks(x, y)]
    box = reduce(Box.union, (box for box, _ in first_pass))
    x_total, y_total = totals([pair for _, pair in first_pass])
    # Held inside the data's range, so that a constant column centres to exactly zero.
    x0 = min(max(x_total / n, box.left), box.right)
    y0 = min(max(y_total / n, box.bottom), box.top)

    def centred(dx: Floats, dy: Floats) -> tuple[float, ...]:
        return dx.sum(), dy.sum(), float(dx @ dx), float(dx @ dy), float(dy @ dy)

    sx, sy, sxx, sxy, syy = totals([centred(xs - x0, ys - y0) for xs, ys in blocks(x, y)])
    return Sums(n, x0, y0, sx / n, sy / n, sxx - sx * sx / n, sxy - sx * sy / n, syy - sy * sy / n, box)
