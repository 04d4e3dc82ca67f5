"""Where a function crosses zero."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from fitline.maths.curve import Curve, Floats

GROWTH = 1.5  # of each step outward
MOST_STEPS = 100
FURTHEST = 1e6  # how far roots are sought, in the scale given


def first_crossings(excess: Callable[[Floats], Floats], starts: Floats, steps: Floats) -> Floats:
    """From each start, in the direction of its first step, the nearest x at which `excess` rises to 0. NaN for none.

    `excess` is given an x for every start.
    """
    low, high = starts, starts + steps
    below, above = np.minimum(excess(low), 0.0), excess(high)
    for _ in range(MOST_STEPS):
        if not (is_short := above < 0).any():
            break
        low, below = np.where(is_short, high, low), np.where(is_short, above, below)
        high = np.where(is_short, starts + (high - starts) * GROWTH, high)
        above = excess(high)
    return _narrowed(excess, low, np.where(above >= 0, high, np.nan), below, above)


def _narrowed(function: Callable[[Floats], Floats], old: Floats, new: Floats, at_old: Floats, at_new: Floats) -> Floats:
    """The Illinois method: a secant that keeps the root between its two ends."""
    least = 1e-13 * np.abs(new - old)
    for _ in range(MOST_STEPS):
        x = new - (new - old) * np.where(at_new == at_old, 0.0, at_new / (at_new - at_old))
        if not (np.abs(x - new) > least).any():
            break
        at_x = function(x)
        is_across = (at_x > 0) != (at_new > 0)
        old, at_old = np.where(is_across, new, old), np.where(is_across, at_new, at_old / 2)
        new, at_new = x, at_x
    return x


def reaching(curve: Curve, heights: Floats, scale: float) -> Floats:
    """A row for each height: every x at which the curve reaches it, in order, with NaN to fill the row."""
    terms = list(curve.terms)
    while len(terms) > 2 and not terms[-1]:
        terms.pop()
    if len(terms) == 2:
        return (curve.x0 + (heights - terms[0]) / terms[1])[:, None]
    curve = Curve(tuple(terms), curve.x0)
    turns = [
        turn for turn in reaching(curve.slopes(), np.zeros(1), scale)[0] if abs(turn - curve.x0) < FURTHEST * scale
    ]
    return np.sort(_between(curve, heights, [curve.x0 - FURTHEST * scale, *turns, curve.x0 + FURTHEST * scale]), axis=1)


def _between(curve: Curve, heights: Floats, ends: Sequence[float]) -> Floats:
    """The curve only rises or only falls from each end to the next, so each stretch holds one root at most."""
    low, high = np.array(list(pairwise(ends))).T
    first, last, targets = curve.at(low), curve.at(high), heights[:, None]
    sign = np.sign(last - first)
    is_reached = (sign * (targets - first) > 0) & (sign * (last - targets) >= 0)
    for _ in range(80):
        middle = (low + high) / 2
        is_short = sign * (curve.at(middle) - targets) < 0
        low, high = np.where(is_short, middle, low), np.where(is_short, high, middle)
    roots: Floats = np.where(is_reached, high, np.nan)
    return roots
