"""The error as a quadratic bowl, over the parameters that descent moves."""

import math
from collections.abc import Iterator
from functools import cached_property
from operator import sub

import numpy as np

from fitline.maths.curve import Box, Floats
from fitline.maths.descent.scaling import Parameters, choose_scale
from fitline.maths.least_squares import Fit

TOLERANCE = 1e-10


class Surface:
    """`gradient` and `points` are all that a rule sees. The least-squares answer only judges the result.

    Each feature is a mix of the fit's orthonormal basis, given by a row of `_mixes`. In that basis the error is a
    plain sum of squares, so a step costs the same however many points there are.
    """

    def __init__(self, fit: Fit, scaling: str, home: Box) -> None:
        self.fit, self.n, self.scaling = fit, fit.n, scaling
        self.scale = scale = choose_scale(scaling, fit, home)
        self._mixes = [feature.in_terms_of(fit.basis.curves) for feature in scale.features]
        self._columns = list(zip(*self._mixes, strict=True))
        lift = 0.0 if fit.model.through_origin else fit.sums.y0 - scale.y0
        self._targets = [(share + lift * (k == 0)) / scale.y_unit for k, share in enumerate(fit.projections)]
        self.passes: dict[float, list[list[float]]] = {}  # what `per-point` has worked out, by rate

        self.best = scale.to_parameters(fit.curve)
        self.spread = fit.y_spread / scale.y_unit
        # A weak slope, or a small scatter far from the origin, needs a finer tolerance to get its own digits right.
        detail = math.sqrt(fit.sums.syy / fit.syy if fit.model.through_origin else fit.r2 or 0.0) if fit.syy else 1.0
        self.tolerance = TOLERANCE * self.spread * max(detail, 1e-4)

        # The eigenvalues of the Hessian, steepest first. The last is lost to rounding unless taken from the inverse.
        _, sizes, self._axes = np.linalg.svd(self._mixes)
        inverse = [curve.in_terms_of(scale.features) for curve in fit.basis.curves]
        smallest = 1 / float(np.linalg.norm(inverse, 2))
        self.curvatures = [
            max(2 * size * size, 1e-300) for size in (*np.maximum(sizes[:-1], smallest).tolist(), smallest)
        ]
        self.steepest, self.flattest = self.curvatures[0], self.curvatures[-1]

    def gradient(self, parameters: Parameters) -> Parameters:
        """(2/n)·Σ feature·miss, for each feature, from the sums alone."""
        misses = list(map(sub, self._in_basis(parameters), self._targets, strict=True))
        return [2 * math.sumprod(mix, misses) for mix in self._mixes]

    def distance(self, parameters: Parameters) -> float:
        """The root mean square gap between this curve and the best one, over the points."""
        return math.hypot(*self._gaps(parameters))

    def between(self, one: Parameters, other: Parameters) -> float:
        """The same gap, between any two curves."""
        return math.hypot(*self._in_basis(list(map(sub, one, other, strict=True))))

    def distances_by_axis(self, parameters: Parameters) -> list[float]:
        """The parts of `distance` along the directions whose `curvatures` are listed."""
        return [abs(part) for part in (self._axes @ self._gaps(parameters)).tolist()]

    def error(self, parameters: Parameters) -> float:
        """The mean squared error in data units."""
        gap = self.distance(parameters) * self.scale.y_unit
        return self.fit.mse + gap * gap

    def points(self, chosen: list[int] | None = None) -> Iterator[tuple[Floats, Floats, Floats | float]]:
        """The points in order, a block at a time: a row for each feature, v, and weights that average 1."""
        fit, scale = self.fit, self.scale
        points = fit.points if chosen is None else fit.points.only(np.array(chosen))
        for x, y, w in points.blocks():
            features = np.array([feature.at(x) for feature in scale.features])
            yield features, (y - scale.y0) / scale.y_unit, 1.0 if w is None else w * (self.n / fit.sums.weight)

    @cached_property
    def sharpest_point(self) -> float:
        """The most that one point's weighted features, squared, add up to."""
        if self.fit.points.weights is None and self.fit.model.is_straight:
            box = self.fit.sums.box
            return max(sum(feature.at(x) ** 2 for feature in self.scale.features) for x in (box.left, box.right))
        return max(float((w * (features * features).sum(axis=0)).max()) for features, _, w in self.points())

    def _gaps(self, parameters: Parameters) -> list[float]:
        return self._in_basis(list(map(sub, parameters, self.best, strict=True)))

    def _in_basis(self, parameters: Parameters) -> list[float]:
        return [math.sumprod(column, parameters) for column in self._columns]


class _LineSurface(Surface):
    """The same sums written out for b and m, which is several times quicker."""

    def __init__(self, fit: Fit, scaling: str, home: Box) -> None:
        super().__init__(fit, scaling, home)
        self._u_mean, self._u_sd = self._mixes[1]

    def gradient(self, parameters: Parameters) -> Parameters:
        (b, m), (v_mean, v_tilt) = parameters, self._targets
        mean_miss = m * self._u_mean + b - v_mean
        return 2 * mean_miss, 2 * (self._u_sd * (m * self._u_sd - v_tilt) + self._u_mean * mean_miss)

    def distance(self, parameters: Parameters) -> float:
        (b, m), (best_b, best_m) = parameters, self.best
        return math.hypot((m - best_m) * self._u_sd, (m - best_m) * self._u_mean + (b - best_b))


def surface_of(fit: Fit, scaling: str, home: Box) -> Surface:
    return (_LineSurface if fit.model.powers == range(2) else Surface)(fit, scaling, home)
