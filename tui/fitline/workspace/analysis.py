"""Everything that follows from the points as they stand. It is worked out afresh after each edit."""

from functools import cached_property

import numpy as np

from fitline.errors import Problem
from fitline.maths.influence import Pull, dominating_repeat, residuals_curve, strongest_pulls
from fitline.maths.least_squares import Fit, least_squares
from fitline.maths.line import Box
from fitline.text import short
from fitline.workspace.dataset import Dataset
from fitline.workspace.points import ACTIVE, EXCLUDED, Indexes


class Analysis:
    def __init__(self, dataset: Dataset, through_origin: bool) -> None:
        points = dataset.points
        self.dataset, self.revision, self.through_origin = dataset, points.revision, through_origin
        self._active = points.state == ACTIVE if points.state.any() else None
        self.x, self.y = (values if self._active is None else values[self._active] for values in (points.x, points.y))
        self.excluded: Indexes = (
            np.empty(0, np.intp) if self._active is None else np.flatnonzero(points.state == EXCLUDED)
        )
        self.fit: Fit | None = None
        self.why_no_line = ""
        try:
            self.fit = least_squares(self.x, self.y, through_origin)
        except Problem as problem:
            self.why_no_line = "Every point is excluded." if len(self.excluded) and not self.n else str(problem)

    @property
    def n(self) -> int:
        return len(self.x)

    def require_fit(self) -> Fit:
        if self.fit is None:
            raise Problem(self.why_no_line)
        return self.fit

    @cached_property
    def box(self) -> Box | None:
        """Around the points that are in the fit."""
        return self.fit.sums.box if self.fit else Box.around(self.x, self.y) if self.n else None

    @property
    def home(self) -> Box | None:
        home = self.dataset.home
        return home.union(self.box) if home and self.box else home or self.box

    @cached_property
    def pulls(self) -> list[Pull]:
        """Their indexes count the fitted points; `index_of` finds them among all the points."""
        return strongest_pulls(self.fit, self.x, self.y) if self.fit else []

    @cached_property
    def _indexes(self) -> Indexes | None:
        return None if self._active is None else np.flatnonzero(self._active)

    def index_of(self, pull: Pull) -> int:
        return pull.index if self._indexes is None else int(self._indexes[pull.index])

    def x_text(self, x: float) -> str:
        time = self.dataset.heading.time
        return time.label(x) if time else short(x, 15)

    def point_text(self, x: float, y: float) -> str:
        return f"({self.x_text(x)}, {short(y, 15)})"

    @cached_property
    def warning(self) -> tuple[str, str] | None:
        """What spoils the fit, if anything does: its kind, and a sentence."""
        fit = self.fit
        if fit is None:
            return None
        if not fit.sums.syy and not fit.through_origin:
            return "flat", "Every y is the same, so the line is flat and R² is undefined."
        if repeat := dominating_repeat(fit, self.x, self.y):
            value = self.x_text(repeat.value) if repeat.axis == "x" else short(repeat.value, 15)
            return "repeat", f"{repeat.axis} = {value} comes {repeat.count:,} times and dominates the fit."
        if self.pulls and self.pulls[0].dominates:
            index = self.pulls[0].index
            return "point", f"One point, {self.point_text(self.x[index], self.y[index])}, dominates the fit."
        if residuals_curve(fit, self.x, self.y):
            return "curve", "The residuals curve: a straight line misses the shape of this data."
        return None
