"""The rows on which the residuals are judged: all of them, or an even spread of a large set."""

import math
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
lazy from numpy.typing import NDArray

from fitline.frozen import Frozen
from fitline.maths.curve import Floats
from fitline.maths.least_squares import Fit
from fitline.maths.model import Model
from fitline.maths.sums import median

MOST_ROWS = 8192
APART = 5  # levels of x are at least this many times as far apart as any of them is wide

type Rows = NDArray[np.intp]
type Flags = NDArray[np.bool_]

NO_ROWS: Rows = np.zeros(0, np.intp)


class Sample(Frozen):
    model: Model
    rows: Rows  # in the observations
    x: Floats
    y: Floats
    root: Floats  # of each weight, as a share of the mean weight
    is_weighted: bool
    sigma: float  # that of a point of the mean weight, where sigmas are given, and otherwise 0
    whole: Sample | None = None  # that this is a part of

    @staticmethod
    def of(fit: Fit) -> Sample:
        points, model, mean_weight = fit.points, fit.model, fit.mean_weight
        if points.weights is None:
            rows = spread_rows(len(points), MOST_ROWS)
            return Sample(model, rows, points.x[rows], points.y[rows], np.ones(len(rows)), False, 0.0)
        if fit.used == fit.n:
            rows = spread_rows(len(points), MOST_ROWS)
        else:
            rows = np.flatnonzero(points.weights)
            rows = rows[spread_rows(len(rows), MOST_ROWS)]
        root, sigma = np.sqrt(points.weights[rows] / mean_weight), mean_weight**-0.5 * points.has_sigma
        return Sample(model, rows, points.x[rows], points.y[rows], root, True, sigma)

    def __len__(self) -> int:
        return len(self.x)

    def only(self, chosen: NDArray[Any]) -> Sample:
        rows, x, y, root = (values[chosen] for values in (self.rows, self.x, self.y, self.root))
        return Sample(self.model, rows, x, y, root, self.is_weighted, self.sigma, self.whole or self)

    def apart_from(self, axis: str, value: float) -> Sample:
        """As if the rows with this value had never been read."""
        return replace(self.only((self.x if axis == "x" else self.y) != value), whole=None)

    @cached_property
    def x_order(self) -> Rows | None:
        """None where the rows already run along x, either way."""
        return None if _is_monotone(self.x) else self.x.argsort(kind="stable")

    @cached_property
    def levels(self) -> tuple[Rows, Rows]:
        """The rows in the order of x, and where each level of x starts among them."""
        order = np.arange(len(self)) if self.x_order is None else self.x_order
        return order, _level_starts(self.x[order])

    @property
    def has_replicates(self) -> bool:
        return len(self) >= 1.5 * len(self.levels[1])

    @cached_property
    def rows_tell_time(self) -> bool:
        """A table that was sorted by y has lost the order in which it was taken."""
        return self.x_order is None or not _is_monotone(self.y)

    @cached_property
    def grain(self) -> float:
        """The scatter that comes from rounding y, to an instrument's step or to the digits written."""
        if self.whole:
            return self.whole.grain
        levels = np.sort(self.y)
        gaps = levels[1:] - levels[:-1]
        gaps = gaps[gaps > 0]
        if not len(gaps):
            return 0.0
        step = float(gaps.min())
        is_spike = len(gaps) == 1 and 0 < abs(levels[len(levels) // 2]) < step
        if is_spike or 2 * len(gaps) >= len(levels):  # too few repeats to show the instrument's step
            step = _last_digit(levels, step)
        single = levels.astype(np.float32)
        if np.array_equal(single, levels):
            step = max(step, float(np.spacing(np.abs(single).max())))
        return step / math.sqrt(12)


def _level_starts(x: Floats) -> Rows:
    """Of values in order. Those that nearly coincide, such as a reference's readings at a set point, are one level."""
    gaps = np.empty(len(x))
    gaps[:1], gaps[1:] = math.inf, np.abs(x[1:] - x[:-1])
    distinct = gaps.nonzero()[0]
    wide = np.sort(gaps[distinct])[max(len(distinct) // 2 - 1, 0) : -1]
    for least in wide[1:][wide[1:] > APART * wide[:-1]].tolist():
        starts = np.flatnonzero(gaps >= least)
        widths = np.abs(x[starts + run_lengths(starts, len(x)) - 1] - x[starts])
        # The low end of a dilution series is crowded too, but there the other levels have no width.
        if widths.max() * APART < least and median(widths) > widths.max() / 100 and len(starts) > 2:
            return starts
    return distinct


def _is_monotone(values: Floats) -> bool:
    later, earlier = values[1:], values[:-1]
    return not np.count_nonzero(later < earlier if values[0] <= values[-1] else later > earlier)


def _last_digit(values: Floats, smallest_gap: float) -> float:
    """The place of the last digit written, up to the units. 0 if it is far finer than the gaps between the values."""
    first = min(math.floor(math.log10(smallest_gap) + 1e-6), 0)
    units = [10.0**place for place in range(first, max(first - 4, -300), -1)]
    steps = values / np.array(units)[:, None]
    misses = np.abs(steps - np.rint(steps)).max(axis=1).tolist()
    return next((unit for unit, miss in zip(units, misses, strict=True) if miss < 1e-4), 0.0)


def run_lengths(starts: Rows, count: int) -> Rows:
    """Of runs that start at these rows, of so many."""
    lengths: Rows = np.concatenate((starts[1:], (count,)))[: len(starts)] - starts
    return lengths


def spread_rows(count: int, most: int) -> Rows:
    """One from each stretch, at a place that varies so that no cycle in the data keeps step with them."""
    if count <= most:
        return np.arange(count)
    edges = np.arange(most + 1) * count // most
    rows: Rows = edges[:-1] + (seeded_shares(most) * np.diff(edges)).astype(np.intp)
    return rows


@lru_cache(maxsize=16)
def seeded_shares(count: int) -> Floats:
    """Fixed numbers that look random on [0, 1), by SplitMix64. Importing numpy.random costs more than most fits."""
    bits = np.arange(1, count + 1, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits = (bits ^ (bits >> np.uint64(shift))) * np.uint64(factor)
    return (bits >> np.uint64(11)).astype(np.float64) / 2.0**53
