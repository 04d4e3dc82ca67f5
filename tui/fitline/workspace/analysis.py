"""The fit of the points as they stand. It is worked out afresh after each edit."""

import copy
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from fitline.errors import Problem
from fitline.maths.curve import Box, Floats
from fitline.maths.influence import Influence
from fitline.maths.least_squares import Fit
from fitline.maths.model import Confidence, Model
from fitline.maths.observations import Observations
from fitline.results.result import FitResult
from fitline.workspace import hand_edits
from fitline.workspace.dataset import Dataset
from fitline.workspace.points import ACTIVE, EXCLUDED, GROUPING, Indexes


class Analysis:
    """The active group's FitResult, or the reason that there is none, and the way back to the dataset's points.

    Making one is quick. `work_out` does the rest, and may run on another thread.
    """

    def __init__(self, dataset: Dataset, model: Model, confidence: Confidence) -> None:
        points = dataset.points
        self.dataset, self.revision, self.model, self.confidence = dataset, points.revision, model, confidence
        in_group = None if points.groups is None else points.groups == dataset.active
        self._fitted, self.excluded = in_group, np.empty(0, np.intp)
        if points.state.any():
            among = True if in_group is None else in_group
            self._fitted = (points.state == ACTIVE) & among
            self.excluded = np.flatnonzero((points.state == EXCLUDED) & among)
        self.n = points.size if self._fitted is None else int(np.count_nonzero(self._fitted))
        edits = hand_edits.counts(dataset, in_group)
        self.description = dataset.description._replace(excluded=len(self.excluded), edits=edits)
        self._every = self.description.observations(points.x, points.y, points.weights, points.arrays(GROUPING))
        self.result: FitResult | None = None
        self.why_no_line = f"Fitting {self.n:,} points..."
        self.is_stale = True  # the result, if there is one, is of the points as they were a moment ago

    def work_out(self) -> Analysis:
        try:
            self.result = FitResult(self.observations, self.model, self.confidence, self.description)
        except Problem as problem:
            self.why_no_line = "Every point is excluded." if len(self.excluded) and not self.n else str(problem)
        self.is_stale = False
        return self

    def stand_in(self, earlier: Analysis | None) -> Analysis:
        """To show until this one is worked out. It has the earlier result, if that is of the same model and group."""
        twin = copy.copy(self)
        twin.result, twin.is_stale = None, True
        if earlier and earlier.result and earlier._subject == self._subject:
            twin.result, twin.observations = earlier.result, earlier.result.points
        return twin

    @property
    def _subject(self) -> object:
        about = self.description
        return self.dataset, self.model, self.confidence, about.group, about.x.name, about.x.time, about.y.name

    @cached_property
    def observations(self) -> Observations:
        if self._fitted is None:
            return self._every
        # A mask is the quicker where it has long runs, and indexes where groups take turns.
        return self._every.only(self._fitted if self.description.group is None else np.flatnonzero(self._fitted))

    @property
    def x(self) -> Floats:
        return self.observations.x

    @property
    def y(self) -> Floats:
        return self.observations.y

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
        """Their indexes count the fitted points; see `among_all`."""
        return self.result.influences if self.result and not self.is_stale else []

    def among_all(self, fitted: Sequence[int]) -> Indexes:
        """From indexes of the fitted points to indexes of all the points."""
        indexes = np.array(fitted, np.intp)
        return indexes if self._fitted is None else np.flatnonzero(self._fitted)[indexes]
