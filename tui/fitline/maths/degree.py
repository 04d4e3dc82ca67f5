"""Which degree of polynomial the points support."""

from typing import NamedTuple

import numpy as np

from fitline.maths.residuals.bend import supported
from fitline.maths.residuals.replicates import most_terms
from fitline.maths.residuals.survey import survey_of
from fitline.maths.uncertainty import Uncertainty

CHANCE = 0.01  # that a needless term looks needed


class DegreeHint(NamedTuple):
    degree: int
    sentence: str


def degree_hint(uncertainty: Uncertainty) -> DegreeHint | None:
    """None where there are too few points to say, or where the slope changes too sharply for any degree."""
    degree, survey = uncertainty.fit.model.degree, survey_of(uncertainty.fit.plain)
    if (trend := survey.trend) is None or survey.kink is not None or not uncertainty.has_bands:
        return None
    if trend.sample.has_replicates and trend.sample.model.size > most_terms(trend.sample):
        with np.errstate(all="ignore"):
            size, levels = supported(trend).size, len(trend.sample.levels[1])
        if size > most_terms(trend.sample):
            return None
        enough = max(size - 1, 1)
        return DegreeHint(enough, f"The data support degree {enough}: {levels} levels of x are too few for {degree}.")
    if trend.size > degree + 1:
        return DegreeHint(trend.size - 1, f"The data support degree {trend.size - 1}: degree {degree} leaves a bend.")
    chances = dict(zip(uncertainty.fit.model.powers, uncertainty.term_chances(), strict=True))
    needed = max((power for power, chance in chances.items() if power and chance < CHANCE), default=1)
    if needed < degree:
        return DegreeHint(needed, f"The data support degree {needed}: the higher terms add no more than chance would.")
    return DegreeHint(degree, f"The data support degree {degree}.")
