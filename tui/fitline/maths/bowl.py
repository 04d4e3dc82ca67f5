"""The error as a quadratic bowl, in the scaled coordinates where descent runs."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from fitline.maths.least_squares import Fit
from fitline.maths.line import Box, Floats, Line
from fitline.maths.sums import blocks

SCALINGS = {
    "standard": "centre each axis and divide by its spread",
    "unit": "the plot's home range is 0 to 1",
    "raw": "the numbers as given",
}
TOLERANCE = 1e-10


@dataclass(frozen=True)
class Scale:
    """u = (x - x0) / x_unit, and v = (y - y0) / y_unit."""

    x0: float = 0.0
    y0: float = 0.0
    x_unit: float = 1.0
    y_unit: float = 1.0

    def to_scaled(self, line: Line) -> tuple[float, float]:
        return line.m * self.x_unit / self.y_unit, (line.at(self.x0) - self.y0) / self.y_unit

    def to_line(self, m: float, b: float) -> Line:
        return Line(m * self.y_unit / self.x_unit, self.y0 + b * self.y_unit, self.x0)


def y_spread(fit: Fit) -> float:
    """The size of y that distances are compared with."""
    return math.sqrt(fit.syy / fit.n) or abs(fit.sums.y0) or 1.0


def choose_scale(scaling: str, fit: Fit, home: Box) -> Scale:
    if scaling == "raw":
        return Scale()
    if scaling == "standard":
        x0, y0 = (0.0, 0.0) if fit.through_origin else (fit.sums.x0, fit.sums.y0)
        return Scale(x0, y0, fit.x_spread, y_spread(fit))
    if fit.through_origin:
        return Scale(0.0, 0.0, max(-home.left, home.right), max(-home.bottom, home.top) or 1.0)
    return Scale(home.left, home.bottom, home.right - home.left, home.top - home.bottom or 1.0)


class Bowl:
    """`gradient` and `points` are all that a rule sees. The least-squares answer only judges the result."""

    def __init__(self, fit: Fit, x: Floats, y: Floats, scaling: str, home: Box) -> None:
        sums = fit.sums
        self.fit, self.n, self.scaling = fit, fit.n, scaling
        self._x, self._y = x, y
        self.scale = scale = choose_scale(scaling, fit, home)
        self.b_is_free = 0.0 if fit.through_origin else 1.0
        self.u_mean = (sums.x0 - scale.x0 + sums.x_rest) / scale.x_unit
        self.v_mean = (sums.y0 - scale.y0 + sums.y_rest) / scale.y_unit
        self.u_variance = sums.sxx / sums.n / scale.x_unit / scale.x_unit
        self.covariance = sums.sxy / sums.n / scale.x_unit / scale.y_unit
        self.u_reach = max(scale.x0 - sums.box.left, sums.box.right - scale.x0) / scale.x_unit
        self.passes: dict[float, list[float]] = {}  # what `per-point` has worked out, by rate

        self.best_m = fit.m * scale.x_unit / scale.y_unit
        self.best_b = (self.v_mean - self.best_m * self.u_mean) * self.b_is_free
        self.spread = y_spread(fit) / scale.y_unit
        self._u_sd = math.sqrt(self.u_variance)
        # A weak slope, or a small scatter far from the origin, needs a finer tolerance to get its own digits right.
        detail = math.sqrt(sums.syy / fit.syy if fit.through_origin else fit.r2 or 0.0) if fit.syy else 1.0
        self.tolerance = TOLERANCE * self.spread * max(detail, 1e-4)
        self.flattest, self.steepest = self._curvatures()

    def _curvatures(self) -> tuple[float, float]:
        """The eigenvalues of the Hessian 2·[[mean(u²), ū], [ū, 1]]."""
        mean_square = self.u_variance + self.u_mean * self.u_mean
        if not self.b_is_free:
            return 2 * mean_square, 2 * mean_square
        steepest = mean_square + 1 + math.hypot(mean_square - 1, 2 * self.u_mean)
        return max(4 * self.u_variance / steepest, 1e-300), steepest  # from the determinant, which does not cancel

    def gradient(self, m: float, b: float) -> tuple[float, float]:
        """(2/n)·Σu·e and (2/n)·Σe, from the sums alone."""
        mean_error = m * self.u_mean + b - self.v_mean
        return 2 * (m * self.u_variance - self.covariance + self.u_mean * mean_error), 2 * mean_error * self.b_is_free

    def points(self, chosen: list[int] | None = None) -> Iterator[tuple[Floats, Floats]]:
        """The scaled points in order, a block at a time."""
        scale = self.scale
        for x, y in blocks(self._x, self._y) if chosen is None else [(self._x[chosen], self._y[chosen])]:
            yield (x - scale.x0) / scale.x_unit, (y - scale.y0) / scale.y_unit

    def distance(self, m: float, b: float) -> float:
        """The root mean square gap between this line and the best one, over the points."""
        tilt = m - self.best_m
        return math.hypot(tilt * self._u_sd, tilt * self.u_mean + (b - self.best_b))

    def distances_by_axis(self, m: float, b: float) -> tuple[float, float]:
        """The parts of `distance` along the flattest and the steepest direction."""
        if not self.b_is_free:
            return 0.0, self.distance(m, b)
        angle = math.atan2(2 * self.u_mean, self.u_variance + self.u_mean * self.u_mean - 1) / 2
        tilt, shift = m - self.best_m, b - self.best_b
        along, across = (
            shift * math.cos(angle) - tilt * math.sin(angle),
            tilt * math.cos(angle) + shift * math.sin(angle),
        )
        return abs(along) * math.sqrt(self.flattest / 2), abs(across) * math.sqrt(self.steepest / 2)

    def error(self, m: float, b: float) -> float:
        """The mean squared error in data units."""
        gap = self.distance(m, b) * self.scale.y_unit
        return self.fit.mse + gap * gap
