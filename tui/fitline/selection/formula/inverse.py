"""Turn a formula of one name back into that name's value."""

from collections.abc import Iterator

import numpy as np

from fitline.maths.curve import Floats
from fitline.selection.formula.tree import Node, Operation, X, apply, evaluate, names_in, slope

INSIDE = 257  # samples across the measured range
MOST_STEPS = 80
_OPPOSITES = {"ln": "exp", "exp": "ln", "negative": "negative", "sin": "asin", "cos": "acos", "tan": "atan"}
_OPPOSITES |= {"asin": "sin", "acos": "cos", "atan": "tan"}


class Branch:
    """The stretch of a formula of x that holds the measured range, as far as it goes on rising or falling."""

    def __init__(self, formula: Node, low: float, high: float) -> None:
        self._formula = formula
        inside = np.unique(np.linspace(low, high, INSIDE))
        rises = np.diff(evaluate(formula, {X: inside})) if len(inside) > 1 else slope(formula, {X: inside}, X)
        self._sign = 1.0 if np.all(rises >= 0) else -1.0
        self.is_one_way = bool(np.all(rises * self._sign >= 0) and np.any(rises))
        reach = (high - low) / INSIDE or abs(low) / INSIDE or 1.0
        self._x = np.concatenate([self._beyond(low, -reach)[::-1], inside, self._beyond(high, reach)])
        self._heights = self._height(self._x)

    def solve(self, values: Floats) -> Floats:
        """NaN where this stretch never reaches the value. Newton's method, kept between two samples."""
        targets = values * self._sign
        reached = (self._heights[0] <= targets) & (targets <= self._heights[-1])
        above = np.clip(np.searchsorted(self._heights, targets), 1, len(self._x) - 1)
        low, high, x = self._x[above - 1], self._x[above], np.interp(targets, self._heights, self._x)
        with np.errstate(all="ignore"):
            for _ in range(MOST_STEPS):
                miss = self._height(x) - targets
                low, high = np.where(miss <= 0, x, low), np.where(miss >= 0, x, high)
                guess = x - miss / (self._sign * slope(self._formula, {X: x}, X))
                before, x = x, np.where((low <= guess) & (guess <= high), guess, (low + high) / 2)
                if np.all((np.abs(x - before) <= 1e-13 * np.abs(x)) | ~reached):
                    break
        return np.where(reached, x, np.nan)

    def _height(self, x: Floats) -> Floats:
        heights: Floats = evaluate(self._formula, {X: x}) * self._sign
        return heights

    def _beyond(self, start: float, step: float) -> Floats:
        """Samples ever further apart, and then ever closer to where the stretch ends."""
        found = [np.array([start])]
        x = start + step * 2.0 ** np.arange(-1, 330, 0.5)
        for _ in range(40):
            x = np.concatenate([found[-1][-1:], x])
            with np.errstate(all="ignore"):
                heights, slopes = self._height(x), self._sign * slope(self._formula, {X: x[1:]}, X)
                goes_on = np.isfinite(heights[1:]) & (np.diff(heights) * step >= 0) & (slopes > 0)
            end = len(goes_on) if goes_on.all() else int(np.argmin(goes_on))
            found += [x[1 : end + 1]] if end else []
            if end == len(goes_on) or np.nextafter(x[end], x[end + 1]) == x[end + 1]:
                break
            x = np.linspace(x[end], x[end + 1], 65)[1:]
        return np.concatenate(found)[1:]


def rearrangements(formula: Node, value: Node) -> Iterator[Node]:
    """Candidates for x, given that the formula equals `value`. x may appear twice only as in x/(1 - x)."""
    if formula == X:
        yield value
    if not isinstance(formula, Operation):
        return
    at, *others = (at for at, operand in enumerate(formula.operands) if names_in(operand))
    if not others:
        for undone in _undone(formula, at, value):
            yield from rearrangements(formula.operands[at], undone)
    elif formula.operator == "/":
        # These hold if both sides are straight lines in x, which the caller finds out by trying the candidate.
        (b, a), (d, c) = ((evaluate(side, {X: 0.0}), float(slope(side, {X: 0.0}, X))) for side in formula.operands)
        yield apply("/", _straight(d, value, -b), _straight(-c, value, a))


def _straight(slope: float, value: Node, start: float) -> Node:
    scaled = value if abs(slope) == 1 else apply("*", abs(slope), value)
    if not start:
        return scaled if slope > 0 else apply("negative", scaled)
    return apply("+" if slope > 0 else "-", start, scaled)


def _undone(formula: Operation, at: int, value: Node) -> list[Node]:
    operator, other = formula.operator, formula.operands[at - 1]
    match operator, at:
        case "+" | "*", _:
            return [apply("-" if operator == "+" else "/", value, other)]
        case "-" | "/", 0:
            return [apply("+" if operator == "-" else "*", value, other)]
        case "-" | "/", 1:
            return [apply(operator, other, value)]
        case "^", 0:
            bases = value, apply("negative", value)
            roots = [apply("sqrt", base) if other == 2 else apply("^", base, apply("/", 1.0, other)) for base in bases]
            return [*roots, *(apply("negative", root) for root in roots)]
        case "^", 1:
            return [apply("/", apply("ln", value), apply("ln", other))]
        case "log10" | "log2", _:
            return [apply("^", float(operator[3:]), value)]
        case "sqrt", _:
            return [apply("^", value, 2.0)]
        case "abs", _:
            return [value, apply("negative", value)]
    return [apply(_OPPOSITES[operator], value)]
