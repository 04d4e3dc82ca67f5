"""How far the points lie from the curve."""

import numpy as np

from fitline.maths.least_squares import Fit
from fitline.maths.observations import BLOCK


def worst_residual(fit: Fit) -> tuple[int, float]:
    """The index of the point that is furthest from the curve, and its residual."""
    worst = 0, 0.0
    for number, (x, y, _) in enumerate(fit.points.blocks()):
        misses = y - fit.curve.at(x)
        if abs(misses[at := int(np.argmax(np.abs(misses)))]) > abs(worst[1]):
            worst = number * BLOCK + at, float(misses[at])
    return worst
