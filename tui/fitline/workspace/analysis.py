"""The fit of the points as they stand. It is worked out afresh after each edit."""

from functools import cached_property

import numpy as np

from fitline.errors import Problem
from fitline.maths.curve import Box
from fitline.maths.influence import Influence
from fitline.maths.least_squares import Fit
from fitline.maths.model import Confidence, Model
from fitline.results.result import FitResult
from fitline.selection.description import Description
from fitline.selection.quantity import Quantity
from fitline.workspace.dataset import Dataset
from fitline.workspace.points import ACTIVE, EXCLUDED, Indexes


class Analysis:
    """A FitResult, or the reason that there is none, and the way back from its points to the dataset's."""

    def __init__(self, dataset: Dataset, model: Model, confidence: Confidence) -> None:
        points, heading = dataset.points, dataset.heading
        self.dataset, self.revision, self.model, self.confidence = dataset, points.revision, model, confidence
        self._active = points.state == ACTIVE if points.state.any() else None
        self.x, self.y = (values if self._active is None else values[self._active] for values in (points.x, points.y))
        self.excluded: Indexes = (
            np.empty(0, np.intp) if self._active is None else np.flatnonzero(points.state == EXCLUDED)
        )
        axes = Quantity(heading.x_name, heading.time), Quantity(heading.y_name)
        self.description = Description(*axes, heading.account, heading.notes, excluded=len(self.excluded))
        self.result: FitResult | None = None
        self.why_no_line = ""
        try:
            self.result = FitResult(self.description.observations(self.x, self.y), model, confidence, self.description)
        except Problem as problem:
            self.why_no_line = "Every point is excluded." if len(self.excluded) and not self.n else str(problem)

    @property
    def n(self) -> int:
        return len(self.x)

    @property
    def fit(self) -> Fit | None:
        return self.result.fit if self.result else None

    def require_result(self) -> FitResult:
        if self.result is None:
            raise Problem(self.why_no_line)
        return self.result

    def require_fit(self) -> Fit:
        return self.require_result().fit

    @cached_property
    def box(self) -> Box | None:
        """Around the points that are in the fit."""
        return self.fit.sums.box if self.fit else Box.around(self.x, self.y) if self.n else None

    @property
    def home(self) -> Box | None:
        home = self.dataset.home
        return home.union(self.box) if home and self.box else home or self.box

    @property
    def influences(self) -> list[Influence]:
        """Their indexes count the fitted points; `index_of` finds them among all the points."""
        return self.result.influences if self.result else []

    @cached_property
    def _indexes(self) -> Indexes | None:
        return None if self._active is None else np.flatnonzero(self._active)

    def index_of(self, influence: Influence) -> int:
        return influence.index if self._indexes is None else int(self._indexes[influence.index])

    def x_text(self, x: float) -> str:
        return self.description.x.text(x)

    def point_text(self, x: float, y: float) -> str:
        return f"({self.x_text(x)}, {self.description.y.text(y)})"
