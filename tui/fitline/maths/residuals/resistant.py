"""Curves through a few points each. If enough are tried, one of them misses every outlier."""

from functools import lru_cache

import numpy as np

from fitline.maths.curve import Floats
from fitline.maths.residuals.sample import Rows, Sample, seeded_shares


def trial_misses(sample: Sample, judged: Sample, picks: Rows) -> Floats:
    """A row for each row of picks: the judged points' residuals from the curve through the sample's picked points.

    Picks that fix no curve give a row that is not finite.
    """
    x, shares = sample.x[picks], sample.y[picks]
    if sample.model.through_origin:
        shares /= x
    for gap in range(1, picks.shape[1]):  # Newton's divided differences
        shares[:, gap:] = (shares[:, gap:] - shares[:, gap - 1 : -1]) / (x[:, gap:] - x[:, :-gap])
    heights = shares[:, -1:]
    for k in range(picks.shape[1] - 2, -1, -1):
        heights = heights * (judged.x - x[:, k, None])
        heights += shares[:, k, None]
    misses: Floats = judged.y - (heights * judged.x if sample.model.through_origin else heights)
    return misses


@lru_cache(maxsize=256)
def seeded_picks(count: int, size: int, trials: int) -> Rows:
    """So many sets of `size` different rows. They are shared, so leave them as they are."""
    picks = (seeded_shares(trials * size).reshape(trials, size) * (count - size + 1)).astype(np.intp)
    picks.sort(axis=1)
    return picks + np.arange(size)
