"""How far the fitted curve may be from the true one."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from fitline.maths.curve import Floats
from fitline.maths.least_squares import Fit
from fitline.maths.model import Confidence
from fitline.maths.student import t_for

Interval = tuple[float, float]
Kind = Literal["textbook", "correlated", "uneven", "sigma"]


@dataclass(frozen=True, eq=False)
class Uncertainty:
    fit: Fit
    level: float
    kind: Kind = "textbook"
    sentence: str = ""  # says how the standard errors were found, unless in the textbook way

    @property
    def stderrs(self) -> tuple[float | None, ...]:
        """Of the coefficients, constant first. One that is held at zero has none."""
        fit = self.fit
        columns = zip(*(curve.coefficients for curve in fit.basis.curves), strict=True)
        return tuple(
            math.sqrt(fit.mse / fit.dof) * math.hypot(*column) if fit.dof and power in fit.model.powers else None
            for power, column in enumerate(columns)
        )

    @property
    def intervals(self) -> tuple[Interval | None, ...]:
        return tuple(
            None if stderr is None else (value - self._t * stderr, value + self._t * stderr)
            for value, stderr in zip(self.fit.coefficients, self.stderrs, strict=True)
        )

    @property
    def has_bands(self) -> bool:
        return self.fit.dof > 0

    def half_band(self, x: Floats, readings: int | None = None) -> Floats:
        """Half the height of the band for the true curve, or for the mean of so many new readings."""
        fit = self.fit
        own = fit.n / fit.sums.weight / readings if readings else 0.0
        return self._t * np.sqrt(fit.sse / fit.dof * (fit.leverage(x) + own))

    @property
    def _t(self) -> float:
        return t_for(self.level, self.fit.dof)


def uncertainty_of(fit: Fit, confidence: Confidence) -> Uncertainty:
    return Uncertainty(fit, confidence.level)
