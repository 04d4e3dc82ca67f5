"""A value such as -99.99 that a logger writes in place of a reading."""

import math
import re
from typing import Literal, NamedTuple

import numpy as np

from fitline.maths.curve import Box, Floats
from fitline.maths.observations import Observations
from fitline.maths.residuals.outliers import scores
from fitline.maths.residuals.sample import Rows, Sample
from fitline.maths.residuals.trend import Trend
from fitline.maths.sums import median

FAR = 6.0  # standard errors from the trend of the other points
FEWEST_OTHERS = 4
# Rows of nines, an instrument's overload, and the ends of the integer types.
CUSTOMARY = r"-99|-?9\.?9\.?9[9.]*|-999\.25|-?9\.9\d*e\+37|-127|-3276[78]|32767|65535|-?214748364[78]|4294967295"


class Marker(NamedTuple):
    axis: Literal["x", "y"]
    value: float
    rows: Rows


def marker_in(points: Observations, box: Box, sample: Sample) -> Marker | None:
    for value in (box.bottom, box.top):
        is_repeated = np.count_nonzero(sample.y == value) > 1
        if (is_repeated or _is_customary(value) or _lies_apart(value, points, sample)) and (
            marker := _in_y(points, sample, value, value == box.top)
        ):
            return marker
    for value in (box.left, box.right):
        if (_is_customary(value) or value in (0, -1)) and (marker := _in_x(points, sample, value)):
            return marker
    return None


def _is_customary(value: float) -> bool:
    text = f"{value:.10g}"
    return text[-1] in "9785" and bool(re.fullmatch(CUSTOMARY, text))


def _lies_apart(value: float, points: Observations, sample: Sample) -> bool:
    """From a sample that may have missed it."""
    return len(sample) < len(points) and _gap(value, sample.y[sample.y != value]) > 0.3


def _gap(value: float, others: Floats) -> float:
    """As a share of the others' range."""
    if len(others) < FEWEST_OTHERS:
        return 0.0
    low, high = float(others.min()), float(others.max())
    return max(low - value, value - high) / (high - low) if high > low else math.inf


def _in_y(points: Observations, sample: Sample, value: float, is_top: bool) -> Marker | None:
    others, is_customary = sample.apart_from("y", value), _is_customary(value)
    if len(others) < FEWEST_OTHERS or not (is_customary or _gap(value, others.y) * np.ptp(others.y) > others.grain * 4):
        return None
    rows = np.flatnonzero(points.y == value)
    if (len(rows) < 2 and not is_customary) or not (trend := Trend.of(others)):
        return None
    own = _as_sample(points, sample, rows)
    if not is_customary:
        # Replicates agree by chance, and a reading that is clipped or has only two levels repeats by nature.
        is_clipped = (trend.curve.at(trend.place(own.x)) > value) == is_top
        if is_clipped.any() or not np.ptp(own.x) or not np.ptp(others.y):
            return None
        if len(rows) < 3 and _gap(value, others.y) < 1:
            return None
    return Marker("y", value, rows) if median(scores(trend, own)) > FAR else None


def _in_x(points: Observations, sample: Sample, value: float) -> Marker | None:
    """A calibration repeats its end standards too, so the value must be one that is used as a marker."""
    is_customary = _is_customary(value)
    if _gap(value, sample.x[sample.x != value]) < (0.3 if is_customary else 10):
        return None
    if not (trend := Trend.of(sample.apart_from("x", value))):
        return None
    rows = np.flatnonzero(points.x == value)
    if len(rows) < 2 and not is_customary:
        return None
    return Marker("x", value, rows) if median(scores(trend, _as_sample(points, sample, rows))) > FAR else None


def _as_sample(points: Observations, sample: Sample, rows: Rows) -> Sample:
    """Some of these rows, each at the sample's typical weight, since a weight made from a marker means nothing."""
    rows = rows[:: len(rows) // 1000 + 1]
    root = np.full(len(rows), median(sample.root))
    return Sample(sample.model, rows, points.x[rows], points.y[rows], root, False, sample.sigma)
