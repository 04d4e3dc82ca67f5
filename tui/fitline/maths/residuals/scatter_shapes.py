"""The shapes that scatter may take along x, and how likely each is before the residuals are seen."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from fitline.maths.curve import Floats

LEAST_OFFSET = 2e-5
LEFT, RIGHT, MIDDLE = range(3)


class Scatter(NamedTuple):
    """Candidates for the sd of a point of the mean weight, the likeliest first: scale·(offset + distance)^power.

    The distance is from the left end, the right end or the middle, as a share of the range of x.
    """

    left: float
    right: float
    shapes: Floats  # a row for each candidate: where the distance is from, the offset and the power
    log_scales: Floats
    odds: Floats
    bins: tuple[Floats, Floats] | None = None  # x, and a factor on the sd there, where no candidate fits well

    def at(self, x: Floats) -> Floats:
        """The likeliest sd."""
        side, offset, power = self.shapes[0].tolist()
        sd = self._distance(x, side)  # worked on in place, since every row of a large set comes through here
        sd += offset
        if power != 1:
            sd **= power
        sd *= math.exp(self.log_scales[0])
        return sd if self.bins is None else sd * np.interp(x, *self.bins)

    def log_sds(self, x: Floats) -> Floats:
        """A row for each candidate."""
        sides, offsets, powers = self.shapes.T
        distances = np.array([self._distance(x, side) for side in (LEFT, RIGHT, MIDDLE)])[sides.astype(np.intp)]
        logs: Floats = np.log(distances + offsets[:, None]) * powers[:, None] + self.log_scales[:, None]
        return logs if self.bins is None else logs + np.log(np.interp(x, *self.bins))

    def _distance(self, x: Floats, side: float) -> Floats:
        span = self.right - self.left
        if side == MIDDLE:
            middle = 0.0 if self.left + span / 10 < 0 < self.right - span / 10 else self.left + span / 2
            return np.abs(x - middle) * (2 / span)
        distance = x - self.left if side == LEFT else self.right - x
        distance *= 1 / span
        return distance if distance.min(initial=0.0) >= 0 else np.maximum(distance, 0.0)


def candidates(is_weighted: bool, start: float) -> tuple[Floats, Floats]:
    """The shapes and their log prior odds. The first is even scatter. x = 0 is `start` ranges left of the points."""
    shapes, priors = _usual_candidates(is_weighted)
    if LEAST_OFFSET <= start <= 1:  # powers of x itself are the commonest of all
        powers = (1.0, 0.5, -1.0, -0.5) if is_weighted else (1.0, 0.5)
        shapes = np.concatenate([shapes, [(LEFT, start, power) for power in powers]])
        priors = np.concatenate([priors, [0.25] * 4 if is_weighted else [0.8, 0.2]])
    logs = np.log(priors / priors[1:].sum())
    logs[0] = 0.0
    return shapes, logs


@cache
def _usual_candidates(is_weighted: bool) -> tuple[Floats, Floats]:
    offsets = (3, 1, 0.4, 0.15, 0.06, 0.02, 0.006, 0.002, 5e-4, 1e-4, LEAST_OFFSET)
    # A steep fall from one end would pass for a lone outlier. It is tried only where weights may have caused it.
    falling = offsets if is_weighted else offsets[:5]
    families = [
        (LEFT, 1.0, offsets, 8.0),
        (LEFT, 0.5, offsets[1:9], 2.0),
        (LEFT, 2.0, offsets[1:6], 1.5),
        (LEFT, -1.0, falling, 1 + 2.0 * is_weighted),
        (LEFT, -0.5, falling[2:], 0.3 + is_weighted),
        (RIGHT, 1.0, offsets[:8], 2.0),
        (RIGHT, 2.0, offsets[1:5], 0.5),
        (RIGHT, -1.0, offsets[2:5], 0.5),
        (MIDDLE, 1.0, offsets[:6], 1.5),
        (MIDDLE, -1.0, offsets[1:4], 0.3),
    ]
    shapes = [(side, offset, power) for side, power, tried, _ in families for offset in tried]
    priors = np.array([share / len(tried) for _, _, tried, share in families for _ in tried])
    return np.array([(LEFT, 1.0, 0.0), *shapes]), np.append(1.0, priors / priors.sum())
