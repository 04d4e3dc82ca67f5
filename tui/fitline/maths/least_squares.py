"""The curve with the least weighted squared error."""

import math
from typing import NamedTuple

import numpy as np
lazy from numpy.typing import NDArray

from fitline.errors import Problem
from fitline.frozen import Frozen
from fitline.maths.basis import Basis, orthonormal
from fitline.maths.curve import Box, Curve, Floats, Value, exact_coefficients
from fitline.maths.model import Model
from fitline.maths.observations import Observations
from fitline.maths.refinement import residual_sums
from fitline.maths.sums import Sums, sum_up, total

SMALLEST_SPREAD = 1e-100
NEARLY_PERFECT = 0.1  # below this n·(1 - R²), plain residuals lose digits that the standard errors need
MOST_REFINEMENTS = 6
MOST_CANCELLED = 1e10  # a curve's terms, against its height: this leaves it six digits

type Indexes = NDArray[np.intp]


class Robustness(NamedTuple):
    """What a robust fit adds. The fit's own points carry the given weights times `kept`."""

    plain: Fit  # least squares at the given weights
    stand_in: Fit  # whose residuals give the standard errors
    kept: Floats  # the share of its weight that each point keeps
    discounted: Indexes  # the indexes of the points that keep next to none


class Fit(Frozen):
    points: Observations
    model: Model
    sums: Sums
    basis: Basis
    projections: tuple[float, ...]  # see `orthonormal`
    curve: Curve
    coefficients: tuple[float, ...]  # of 1, x, x², …, each rounded once from the exact shift of the curve to x = 0
    sse: float
    worst: int  # the index of the point that is furthest from the curve, in y
    robustness: Robustness | None = None

    @property
    def plain(self) -> Fit:
        """The same points, with none discounted."""
        return self.robustness.plain if self.robustness else self

    @property
    def worst_residual(self) -> float:
        """y less the curve, at the `worst` point."""
        miss = float(self.points.y[self.worst]) - self.curve.at(float(self.points.x[self.worst]))
        return 0.0 if abs(miss) <= self.rounding else miss

    @property
    def m(self) -> float:
        return self.coefficients[1]

    @property
    def b(self) -> float:
        return self.coefficients[0]

    @property
    def n(self) -> int:
        return self.sums.n

    @property
    def used(self) -> int:
        """How many points have any weight."""
        return self.sums.used

    @property
    def mean_weight(self) -> float:
        return self.sums.weight / self.used

    @property
    def dof(self) -> int:
        return self.used - self.model.size

    @property
    def syy(self) -> float:
        """Σy² about the point that a line must pass through: the centroid or the origin."""
        return _syy(self.sums, self.model)

    @property
    def x_spread(self) -> float:
        """The root mean square of x about that same point."""
        return self.basis.norms[0 if self.model.through_origin else 1]

    @property
    def y_spread(self) -> float:
        """The size of y that distances are compared with."""
        return math.sqrt(self.syy / self.sums.weight) or abs(self.sums.y0) or 1.0

    @property
    def mse(self) -> float:
        return self.sse / self.sums.weight

    @property
    def r2(self) -> float | None:
        return max(1 - self.sse / self.syy, 0.0) if self.syy else None

    @property
    def residual_sd(self) -> float | None:
        """In y's own units: with weights, that of a point of the mean weight."""
        return math.sqrt(self.mse * self.used / self.dof) if self.dof else None

    @property
    def rounding(self) -> float:
        """The size of residual that comes from storing the points as floats."""
        box, slopes = self.sums.box, self.curve.slopes()
        return 4e-16 * (max(-box.bottom, box.top) + max(abs(slopes.at(x) * x) for x in (box.left, box.right)))

    @property
    def is_exact(self) -> bool:
        return math.sqrt(self.mse) <= self.rounding

    def leverage(self, x: Value) -> Value:
        """The variance of the curve's height at x, as a share of the variance of a point of weight 1."""
        share = x * 0.0
        for value in self.basis.at(x):
            share += value * value
        return share / self.sums.weight

    def error_of(self, curve: Curve) -> float:
        """The mean squared error of any curve of this degree or lower."""
        if self.model.through_origin and curve.b:  # no mix of the basis, so it takes the points themselves
            with np.errstate(all="ignore"):
                return sum(total((y - curve.at(x)) ** 2, w) for x, y, w in self.points.blocks()) / self.sums.weight
        return self.mse + sum(gap * gap for gap in (curve - self.curve).in_terms_of(self.basis.curves))


def least_squares(points: Observations, model: Model) -> Fit:
    """Raises Problem, with the reason, where the points do not fix a curve."""
    if not len(points):
        raise Problem("There are no points to fit.")
    sums = sum_up(points)
    _require_spread(points, sums, model)
    if sums.used < model.size:
        raise Problem(f"It takes {model.size} points whose weight is above zero to fix this fit, not {sums.used}.")
    try:
        with np.errstate(over="raise", invalid="raise"):
            return _fitted(points, model, sums)
    except OverflowError, FloatingPointError:
        raise Problem(f"The values are too large for a polynomial of degree {model.degree}. Scale them.") from None


def _fitted(points: Observations, model: Model, sums: Sums) -> Fit:
    basis, projections = orthonormal(points, sums, model)
    curve = Curve.mix(projections, basis.curves, 0.0 if model.through_origin else sums.y0)
    if model.through_origin and not model.is_straight:
        _require_digits(curve, sums)

    # The minimum error comes from the residuals themselves, since Syy less the explained part cancels on a good fit.
    # The residuals' own curve is the rounding error in the first one.
    syy = _syy(sums, model)
    is_close = (syy - sums.weight * sum(share * share for share in projections)) * sums.n < NEARLY_PERFECT * syy
    for _ in range(MOST_REFINEMENTS):
        parts, worst = residual_sums(points, model, basis, curve, is_close)
        squares, *shares = (part / sums.weight for part in parts)
        correction, gain = Curve.mix(shares, basis.curves), sum(share * share for share in shares)
        rough, curve = curve, Curve.mix((1.0, 1.0), (curve, correction))
        if model.is_straight or gain * sums.weight <= 1e-26 * syy:
            break
    sse = max(squares - gain, 0.0) * sums.weight if sums.used > model.size else 0.0
    if not math.isfinite(sse):
        raise OverflowError
    return Fit(points, model, sums, basis, tuple(projections), curve, exact_coefficients(rough, correction), sse, worst)


def _syy(sums: Sums, model: Model) -> float:
    return sums.about_zero()[2] if model.through_origin else sums.syy


def _require_digits(curve: Curve, sums: Sums) -> None:
    """Through the origin a curve is held as plain powers of x, which cancel far from zero."""
    largest = Curve(tuple(map(abs, curve.terms))).at(max(-sums.box.left, sums.box.right))
    if not largest <= MOST_CANCELLED * max(-sums.box.bottom, sums.box.top):
        raise Problem("The points are too far from x = 0 for a polynomial of this degree through the origin.")


def _require_spread(points: Observations, sums: Sums, model: Model) -> None:
    box = sums.box.union(Box(0, 0, 0, 0)) if model.through_origin else sums.box
    if box.left == box.right:
        if model.through_origin:
            raise Problem("Every x is 0, so no line through the origin fits best.")
        if sums.n == 1:
            raise Problem("One point does not fix a line: it takes a second, at another x.")
        raise Problem("All the points share one x, so their line is vertical and has no slope.")
    for name, spread in (("x", box.right - box.left), ("y", box.top - box.bottom)):
        if 0 < spread < SMALLEST_SPREAD:
            raise Problem(f"The {name} values differ by less than {SMALLEST_SPREAD}, too little to fit. Scale them up.")
    if not model.is_straight:
        seen: set[float] = set()
        for x, _, _ in points.blocks():
            seen.update(x.tolist())
            if (count := len(seen) - (model.through_origin and 0.0 in seen)) >= model.size:
                return
        raise Problem(f"A polynomial of degree {model.degree} takes points at {model.size} different x, not {count}.")
