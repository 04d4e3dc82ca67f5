"""One fit, with all that follows from it. The text, the JSON, the screen and the Python API read this."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
lazy from numpy.typing import ArrayLike, NDArray

from fitline.maths.curve import Curve, Floats
from fitline.maths.descent.settings import DescentSettings, start_run
from fitline.maths.descent.surface import surface_of
from fitline.maths.findings import Finding, find
from fitline.maths.model import Confidence, Model
from fitline.maths.observations import Observations
from fitline.maths.robust import fit_model
from fitline.maths.uncertainty import Interval, Uncertainty, uncertainty_of
from fitline.results import equation, record, summary
from fitline.results.descent import Descent, checked_settings
from fitline.selection.description import Description
lazy from fitline.maths.degree import DegreeHint, degree_hint
lazy from fitline.maths.influence import Influence, most_influential
lazy from fitline.results.answers import Answer, predict, solve

MOST_NAMED = 5


class FitResult:
    """Only least squares is worked out at once; the rest waits until it is read. What is undefined is None."""

    def __init__(
        self,
        points: Observations,
        model: Model,
        confidence: Confidence,
        description: Description,
        given: tuple[Floats, Floats, NDArray[np.bool_] | None] | None = None,  # all x and y, and which are not fitted
    ) -> None:
        self.points, self.model, self.confidence, self.description = points, model, confidence, description
        self.fit = fit_model(points, model)
        self.given = given or (points.x, points.y, None)

    def __reduce__(self) -> tuple[Any, ...]:
        """What has been worked out holds functions, so a copy works it out again."""
        return FitResult, (self.points, self.model, self.confidence, self.description, self.given)

    @cached_property
    def uncertainty(self) -> Uncertainty:
        return uncertainty_of(self.fit, self.confidence)

    @cached_property
    def influences(self) -> list[Influence]:
        return most_influential(self.fit)

    @cached_property
    def findings(self) -> list[Finding]:
        """What spoils the fit, the most important first."""
        return find(self.uncertainty)

    @property
    def standing_out(self) -> list[Influence]:
        """The few outliers that pull most. Without a finding about points there are none, and no need to rank any."""
        influences = self.influences if any(finding.points for finding in self.findings) else []
        return [influence for influence in influences if influence.stands_out][:MOST_NAMED]

    @property
    def degree_hint(self) -> DegreeHint | None:
        """For a line, a finding says so if it should bend."""
        if self.model.is_straight:
            return None
        return degree_hint(self.uncertainty)

    @property
    def n(self) -> int:
        return self.fit.n

    @property
    def m(self) -> float:
        return self.fit.m

    @property
    def b(self) -> float:
        return self.fit.b

    @property
    def coefficients(self) -> tuple[float, ...]:
        """Constant first."""
        return self.fit.coefficients

    @property
    def coefficient_stderrs(self) -> tuple[float | None, ...]:
        return self.uncertainty.stderrs

    @property
    def m_stderr(self) -> float | None:
        return self.uncertainty.stderrs[1]

    @property
    def b_stderr(self) -> float | None:
        return self.uncertainty.stderrs[0]

    @property
    def m_interval(self) -> Interval | None:
        return self.uncertainty.intervals[1]

    @property
    def b_interval(self) -> Interval | None:
        return self.uncertainty.intervals[0]

    @property
    def r2(self) -> float | None:
        return self.fit.r2

    @property
    def residual_sd(self) -> float | None:
        return self.fit.residual_sd

    @property
    def residuals(self) -> Floats:
        """Each y less the curve's height there."""
        x, y, _ = self.given
        with np.errstate(all="ignore"):
            return y - self.fit.curve.at(x)

    @property
    def equation(self) -> str:
        return equation.as_text(self)

    def predict(self, x: ArrayLike) -> Answer:
        """y at an x, or at each of many, with the interval of one new reading."""
        return predict(self, x)

    def solve(self, y: ArrayLike, replicates: int = 1) -> Answer:
        """x for a measured y, or for each of many. Each is the mean of `replicates` readings."""
        return solve(self, y, replicates)

    def descend(
        self,
        method: str = "batch",
        rate: float | None = None,
        steps: int | None = None,
        *,
        scale: str = "standard",
        start: Sequence[float] | Curve | str | None = None,
        seed: int = 0,
        momentum: float = DescentSettings.momentum,
        batch_size: int | None = None,
    ) -> Descent:
        """Gradient descent toward this fit. `start` is (m, b), or "random"."""
        return self.descend_with(checked_settings(method, rate, scale, start, seed, momentum, batch_size, steps))

    def descend_with(self, settings: DescentSettings) -> Descent:
        box = self.fit.sums.box
        return Descent(start_run(surface_of(self.fit, settings.scale, box), box, settings))

    def to_dict(self) -> dict[str, Any]:
        """What `fitline fit --json` prints."""
        return record.as_dict(self, self.descend().run)

    def __str__(self) -> str:
        """What `fitline fit` prints."""
        return "\n".join(summary.as_lines(self, self.descend().run))

    def __repr__(self) -> str:
        return f"<FitResult {self.equation}, from {self.n:,} points>"
