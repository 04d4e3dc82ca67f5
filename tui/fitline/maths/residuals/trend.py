"""A trial fit to a sample. It carries spare terms beyond the model's, so that a bend can be tried at no cost."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from fitline.frozen import Frozen
from fitline.maths.curve import Curve, Floats
from fitline.maths.model import MAX_DEGREE
from fitline.maths.residuals.sample import Sample
from fitline.maths.residuals.scatter_shapes import Scatter
from fitline.maths.sums import dot, extremes

MOST_SPARE_TERMS = 6
QR_ROWS = 512  # OpenBLAS shares a taller one among threads, which is many times slower on a busy machine
FAINTEST = 1e-9  # what a term must add to the earlier ones, as a share of its size


class Trend(Frozen):
    """Its terms are the model's, then a constant if the model has none, and then higher powers."""

    sample: Sample
    scatter: Scatter | None
    pull: Floats  # what each residual is multiplied by, to make them all of one size
    centre: float
    reach: float
    terms: Floats  # a column for each, of the coefficients of powers of (x - centre)/reach
    q: Floats  # q·r is the pulled terms, with the pulled y as a last column
    r: Floats
    most: int  # how many terms the sample can fix
    size: int  # how many are in use

    @staticmethod
    def of(sample: Sample, scatter: Scatter | None = None, size: int = 0) -> Trend | None:
        """None if the sample does not fix the model with something to spare."""
        model, x = sample.model, sample.x
        if len(x) <= model.size:
            return None
        left, right = extremes(x)
        centre, reach = (left + right) / 2, (right - left) / 2 or abs(left) or 1.0
        dof = len(x) - model.size
        spare = min(MOST_SPARE_TERMS, max(dof - 2, 0), 2 * dof // 3, MAX_DEGREE + 1 - model.size)
        count = model.size + spare
        terms = np.eye(max(count, model.degree + 1), count)
        pull = pull_of(sample, scatter)
        columns = np.empty((len(terms) + 1, len(x)))
        columns[0], place = pull, (x - centre) / reach
        for lower, higher in pairwise(columns[:-1]):
            np.multiply(place, lower, higher)
        if model.through_origin:
            terms[:, : model.size] = (centre * terms + reach * np.roll(terms, 1, 0))[:, : model.size] / (
                abs(centre) + reach
            )
            terms[:, model.size : model.size + 1] = np.eye(len(terms), 1)
            columns[:count] = terms.T @ columns[:-1]
        columns[count] = sample.y * pull
        q, r = _qr(columns[: count + 1].T)
        own, whole = r.diagonal().tolist(), np.vecdot(r.T, r.T).tolist()
        most = next((term for term in range(count) if not own[term] * own[term] > FAINTEST**2 * whole[term]), count)
        if most < model.size:
            return None
        return Trend(sample, scatter, pull, centre, reach, terms, q, r, most, min(max(size, model.size), most))

    def sized(self, size: int) -> Trend:
        return self if size == self.size else replace(self, size=size)

    @property
    def spare(self) -> int:
        """How many terms beyond the model's are in use."""
        return self.size - self.sample.model.size

    @property
    def dof(self) -> int:
        return len(self.pull) - self.size

    @cached_property
    def misses(self) -> Floats:
        """The pulled residuals."""
        misses: Floats = self.q[:, self.size :] @ self.r[self.size :, -1]
        return misses

    @cached_property
    def bend(self) -> Floats:
        """The residuals without the spare terms, in y's units."""
        return self.sized(self.sample.model.size).misses / self.pull

    @cached_property
    def squares(self) -> list[float]:
        """The sum of the squared misses, for each number of terms from 0."""
        return list(accumulate(share * share for share in self.r[::-1, -1].tolist()))[::-1]

    @property
    def variance(self) -> float:
        return self.squares[self.size] / self.dof

    @cached_property
    def rounding(self) -> float:
        """The variance of the misses that floats alone would leave."""
        low, high = extremes(self.sample.y)
        lost = 1e-14 * max(-low, high) + 1e-15 * abs(self.centre) / self.reach * (high - low)
        return max(lost * lost * dot(self.pull, self.pull) / len(self.pull), 1e-300)

    @cached_property
    def floor(self) -> float:
        """The variance below which misses mean nothing: that of rounding, or of the given sigmas."""
        sample = self.sample
        known = np.maximum(sample.grain, sample.sigma / sample.root) * self.pull
        return float(known @ known) / len(sample) + self.rounding

    @cached_property
    def inverse(self) -> Floats:
        """Takes the terms in use to the columns of q."""
        return np.linalg.inv(self.r[: self.size, : self.size]).astype(np.float64, copy=False)

    @cached_property
    def curve(self) -> Curve:
        """As a function of `place(x)`."""
        terms = self.terms[: self.powers, : self.size] @ (self.inverse @ self.r[: self.size, -1])
        return Curve(tuple(terms.tolist()))

    @property
    def powers(self) -> int:
        """How many powers, from 0, the terms in use are made of."""
        return max(self.size, self.sample.model.degree + 1)

    def place(self, x: Floats) -> Floats:
        place = x - self.centre
        place *= 1 / self.reach
        return place

    def in_powers(self, curves: Sequence[Curve]) -> Floats:
        """A column for each curve of the model's degree, like those of `terms`."""
        rows = np.array([curve.about(self.centre).terms for curve in curves]).T
        for power in range(1, len(rows)):
            rows[power:] *= self.reach
        return rows

    def leverage(self, x: Floats) -> Floats:
        """The variance of the trend at x, as a share of `variance`."""
        parts = np.vander(self.place(x), self.powers, True) @ (self.terms[: self.powers, : self.size] @ self.inverse)
        found: Floats = np.vecdot(parts, parts)
        return found

    def cost(self) -> float:
        """-2 log likelihood, less a constant."""
        spread = math.log(max(self.variance, self.floor))
        return len(self.sample) * (spread + 1) - self.size - 2 * float(np.log(self.pull).sum())


def pull_of(sample: Sample, scatter: Scatter | None) -> Floats:
    return sample.root if scatter is None else sample.root / scatter.at(sample.x)


def _qr(columns: Floats) -> tuple[Floats, Floats]:
    """A tall matrix is factored in pieces, and then the pieces' triangles together."""
    count, width = columns.shape
    if count <= QR_ROWS:
        return np.linalg.qr(columns)
    inner, triangles = np.linalg.qr(np.pad(columns, ((0, -count % QR_ROWS), (0, 0))).reshape(-1, QR_ROWS, width))
    outer, r = np.linalg.qr(triangles.reshape(-1, width))
    return (inner @ outer.reshape(-1, width, width)).reshape(-1, width)[:count], r
