"""The scatter that the points' weights imply for a new reading, where no formula gives its weight."""

import numpy as np

from fitline.maths.curve import Floats
from fitline.maths.observations import Observations
from fitline.maths.residuals.sample import MOST_ROWS, spread_rows

# The power of the sd that is straight in x: under weights of 1/x², under 1/x, and, as nearly the logarithm, in a decay.
POWERS = (1.0, 2.0, 1e-4)
MOST_GROWTH = 1e6


class Spreads:
    """Each x that has points, and the root mean square of their 1/√weight."""

    def __init__(self, points: Observations) -> None:
        assert points.weights is not None
        rows = np.flatnonzero(points.weights)
        rows = rows[spread_rows(len(rows), MOST_ROWS)]
        self.x, level = np.unique(points.x[rows], return_inverse=True)
        self.sds: Floats = np.sqrt(np.bincount(level, 1 / points.weights[rows]) / np.bincount(level))
        self._ends = [_outward_trend(self.x[::way], self.sds[::way]) for way in (1, -1)]

    def at(self, x: Floats) -> Floats:
        """Between the nearest points. Beyond the last, it carries on growing as it did towards that end."""
        sds: Floats = np.interp(x, self.x, self.sds)
        for (power, rate), beyond in zip(self._ends, (self.x[0] - x, x - self.x[-1]), strict=True):
            sds *= np.fmin((1 + rate * np.maximum(beyond, 0.0)) ** (1 / power), MOST_GROWTH)
        return sds


def _outward_trend(x: Floats, sds: Floats) -> tuple[float, float]:
    """The power of the sd that is straightest from the steadiest point, or the middle, out to the first x.

    With it, that power's growth there, as a share for each unit of x.
    """
    if len(x) < 2:
        return 1.0, 0.0
    count = max(int(sds.argmin()) + 1, len(x) // 2, 4)
    inward, shares = np.abs(x[:count] - x[0]), sds[:count] / sds[0]
    trends: list[tuple[float, int, float, float]] = []  # of those that fit as well, the earlier power wins
    for power in POWERS:
        heights = shares**power
        weights = heights**-2 / (heights**-2).sum()
        place = (inward - weights @ inward) / inward[-1]
        slope = weights @ (place * heights) / (weights @ place**2)
        line = weights @ heights + slope * place
        misfit = float(np.nan_to_num(np.abs(np.log(line / heights)).sum() / power, nan=np.inf))
        trends.append((round(misfit, 9), len(trends), power, float(-slope / inward[-1] / line[0])))
    *_, power, rate = min(trends)
    return power, rate if rate > 0 else 0.0
