"""The exact best line, and its standard errors."""

import math
from dataclasses import dataclass
from fractions import Fraction

from fitline.errors import Problem
from fitline.maths.line import Box, Floats, Line, Value
from fitline.maths.sums import Sums, blocks, sum_up, totals

SMALLEST_SPREAD = 1e-100
NEARLY_PERFECT = 1e-4  # below this 1 - R², plain residuals lose digits that the standard errors need


@dataclass(frozen=True)
class Fit:
    sums: Sums
    through_origin: bool
    line: Line
    b: float
    sse: float
    sxx: float  # Σx² and Σy² about the point that the line must pass through: the centroid or the origin
    syy: float

    @property
    def m(self) -> float:
        return self.line.m

    @property
    def n(self) -> int:
        return self.sums.n

    @property
    def dof(self) -> int:
        return self.n - (1 if self.through_origin else 2)

    @property
    def x_spread(self) -> float:
        return math.sqrt(self.sxx / self.n)

    @property
    def mse(self) -> float:
        return self.sse / self.n

    @property
    def r2(self) -> float | None:
        return max(1 - self.sse / self.syy, 0.0) if self.syy else None

    @property
    def residual_sd(self) -> float | None:
        return math.sqrt(self.sse / self.dof) if self.dof else None

    @property
    def m_stderr(self) -> float | None:
        sd = self.residual_sd
        return None if sd is None else sd / math.sqrt(self.sxx)

    @property
    def b_stderr(self) -> float | None:
        sd = self.residual_sd
        return None if sd is None or self.through_origin else sd * math.sqrt(self.leverage(0.0))

    @property
    def rounding(self) -> float:
        """The size of residual that comes from storing the points as floats."""
        box = self.sums.box
        return 4e-16 * (max(-box.bottom, box.top) + abs(self.m) * max(-box.left, box.right))

    @property
    def is_exact(self) -> bool:
        return math.sqrt(self.mse) <= self.rounding

    def leverage(self, x: Value) -> Value:
        """The variance of the line's height at x, as a share of the variance of one point."""
        reach = (x - self.line.x0) / math.sqrt(self.sxx)
        return reach * reach + (0.0 if self.through_origin else 1 / self.n)

    def error_of(self, line: Line) -> float:
        """The mean squared error of any line: the minimum, plus what its tilt and shift add."""
        return self.mse + self.excess_error(line - self.line)

    def excess_error(self, gap: Line) -> float:
        sums = self.sums
        tilt, shift = gap.m * math.sqrt(sums.sxx / sums.n), gap.at(sums.x_mean)
        # Through the origin the residuals need not average zero, so a line with b ≠ 0 can gain on the fit.
        mean_residual = sums.y_mean - self.line.at(sums.x_mean) if self.through_origin else 0.0
        return tilt * tilt + shift * shift - 2 * gap.b * mean_residual


def least_squares(x: Floats, y: Floats, through_origin: bool = False) -> Fit:
    """Raises Problem, with the reason, where the points have no line."""
    if not len(x):
        raise Problem("There are no points to fit.")
    sums = sum_up(x, y)
    _require_line(sums, through_origin)
    sxx, sxy, syy = sums.about_zero() if through_origin else (sums.sxx, sums.sxy, sums.syy)
    x0, y0, x_rest = (0.0, 0.0, 0.0) if through_origin else (sums.x0, sums.y0, sums.x_rest)
    rough = Line(sxy / sxx, y0, x0)

    # The minimum error comes from the residuals themselves: Syy - Sxy²/Sxx cancels on a good line.
    residuals = _exact_residuals if syy - rough.m * sxy < NEARLY_PERFECT * syy else _plain_residuals
    parts = (residuals(xs, ys, rough) for xs, ys in blocks(x, y))
    total, moment, squares = totals([(r.sum(), float(r @ dx), float(r @ r)) for dx, r in parts])

    # The residuals' own line is the rounding error in the rough one.
    shift = 0.0 if through_origin else total / sums.n
    moment -= x_rest * total
    tilt = moment / sxx
    sse = max(squares - shift * total - tilt * moment, 0.0) if sums.n > (1 if through_origin else 2) else 0.0
    m = Fraction(rough.m) + Fraction(tilt)
    height = Fraction(y0) + Fraction(shift - tilt * x_rest)
    b = float(height - m * Fraction(x0))
    return Fit(sums, through_origin, Line(float(m), float(height), x0), b, sse, sxx, syy)


def _require_line(sums: Sums, through_origin: bool) -> None:
    box = sums.box.union(Box(0, 0, 0, 0)) if through_origin else sums.box
    if box.left == box.right:
        if through_origin:
            raise Problem("Every x is 0, so no line through the origin fits best.")
        if sums.n == 1:
            raise Problem("One point does not fix a line: it takes a second, at another x.")
        raise Problem("All the points share one x, so their line is vertical and has no slope.")
    for name, spread in (("x", box.right - box.left), ("y", box.top - box.bottom)):
        if 0 < spread < SMALLEST_SPREAD:
            raise Problem(f"The {name} values differ by less than {SMALLEST_SPREAD}, too little to fit. Scale them up.")


def _plain_residuals(x: Floats, y: Floats, line: Line) -> tuple[Floats, Floats]:
    dx = x - line.x0
    return dx, (y - line.y0) - line.m * dx


def _exact_residuals(x: Floats, y: Floats, line: Line) -> tuple[Floats, Floats]:
    """As `_plain_residuals`, but what each operation rounds away is added back."""
    dx, dx_lost = _exact_difference(x, line.x0)
    dy, dy_lost = _exact_difference(y, line.y0)
    (m_high, m_low), (dx_high, dx_low) = _halves(line.m), _halves(dx)
    return dx, (dy - m_high * dx_high) - m_high * dx_low - m_low * dx + (dy_lost - line.m * dx_lost)


def _exact_difference(a: Floats, b: float) -> tuple[Floats, Floats]:
    """Knuth's two-sum: a - b, and its rounding error."""
    difference = a - b
    taken = a - difference
    return difference, (a - (difference + taken)) + (taken - b)


def _halves(value: Value) -> tuple[Value, Value]:
    """Dekker's split into two parts of 26 bits, whose products are exact."""
    spread = value * (2.0**27 + 1)
    high = spread - (spread - value)
    return high, value - high
