"""The fit as a formula of the measured x, with every digit that it needs."""

import math

import numpy as np

from fitline.maths.curve import Floats
from fitline.maths.least_squares import Fit
from fitline.maths.sums import median
from fitline.selection.formula.notation import Notation, name_text
from fitline.selection.formula.tree import Name, Node, X, apply, evaluate, renamed
from fitline.selection.quantity import Quantity
lazy from fitline.results.result import FitResult
lazy from fitline.selection.formula.inverse import rearrangements


def as_text(result: FitResult, rounded: bool = False) -> str:
    across, up = result.description.x, result.description.y
    formula, is_measured = expression(result, rounded=rounded)
    x_name, y_name = result.description.variables
    left = name_text(y_name) if is_measured else up.name
    right = Notation(number=repr).write(renamed(formula, lambda _: Name(x_name)))
    return f"{left} = {right}" + (f"  ({x_name} in {across.time.describe()})" if across.time else "")


def expression(result: FitResult, nested: bool = False, rounded: bool = False) -> tuple[Node, bool]:
    """A formula of X, and whether it gives the measured y: not every formula can be rearranged.

    `nested` writes a polynomial by Horner's rule. `rounded` drops the digits that are far below the scatter.
    """
    fit, across, up = result.fit, result.description.x, result.description.y
    noise = max(fit.rounding / 4, 1e-3 * math.sqrt(fit.mse) * rounded)
    height = _polynomial(fit, across.formula, noise, nested)
    if up.formula == X:
        return height, True
    x = sample_x(result)
    y = up.to_measured(fit.curve.at(across.from_measured(x)))
    x, y = x[np.isfinite(y)], y[np.isfinite(y)]
    for candidate in (*_customary(fit, across, up, noise), *rearrangements(up.formula, height)):
        # A candidate on the wrong branch is wrong by far more than rounding makes it.
        if len(x) and median(np.abs(evaluate(candidate, {X: x}) - y)) <= (0.02 if rounded else 1e-8) * np.abs(y).max():
            return candidate, True
    return height, False


def sample_x(result: FitResult) -> Floats:
    """Measured x, across the range of the data."""
    across, box = result.description.x, result.fit.sums.box
    return np.linspace(*((box.left, box.right) if across.formula == X else across.measured_range), 257)


def _customary(fit: Fit, across: Quantity, up: Quantity, noise: float) -> list[Node]:
    """a·exp(k·x) and a·x^k, as people write them."""
    if up.formula != apply("ln", X) or not fit.model.is_straight or abs(fit.b) > 300:
        return []
    m = _shortest(fit.m, noise / max(-fit.sums.box.left, fit.sums.box.right))
    growth = apply("^", X, m) if across.formula == up.formula else apply("exp", apply("*", m, across.formula))
    return [apply("*", _shortest(math.exp(fit.b), noise * math.exp(fit.b)), growth)]


def _polynomial(fit: Fit, x: Node, noise: float, nested: bool) -> Node:
    """Highest power first. Far from x = 0 plain powers cancel, so then they are powers of x less its mean."""
    box, terms = fit.sums.box, fit.coefficients
    reach = max(-box.left, box.right)
    if not fit.model.is_straight:
        with np.errstate(all="ignore"):
            lost = 4e-16 * np.abs(terms) @ reach ** np.arange(len(terms))
        if not lost <= max(1e-6 * math.sqrt(fit.mse), 1e-12 * fit.y_spread) and not fit.model.through_origin:
            terms, x, reach = fit.curve.terms, _plus(x, -fit.curve.x0), box.right - box.left
    parts = [(_shortest(terms[k], noise * math.exp(min(-k * math.log(reach), 700))), k) for k in fit.model.powers[::-1]]
    (size, power), *others = parts
    total: Node = apply("*", size, x if nested else _power(x, power))
    for size, power in others:
        total = _plus(total, size, _power(x, power) if power and not nested else None)
        total = apply("*", total, x) if nested and power else total
    return total


def _power(x: Node, power: int) -> Node:
    return x if power == 1 else apply("^", x, float(power))


def _plus(total: Node, size: float, factor: Node | None = None) -> Node:
    return apply("-" if size < 0 else "+", total, abs(size) if factor is None else apply("*", abs(size), factor))


def _shortest(value: float, within: float) -> float:
    if abs(value) <= within:
        return 0.0
    if abs(float(f"{value:.13e}") - value) > within:  # the usual case, so the short forms need not be tried
        return next(near for digits in (14, 15, 16) if abs((near := float(f"{value:.{digits}e}")) - value) <= within)
    return next(near for digits in range(14) if abs((near := float(f"{value:.{digits}e}")) - value) <= within)
