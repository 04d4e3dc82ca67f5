"""The points and their fit, as the views need them. They come from the app, or from a result alone."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from fitline.frozen import Frozen
from fitline.maths.curve import Box
from fitline.maths.model import Model
from fitline.maths.observations import Observations
from fitline.results.result import FitResult
from fitline.selection.description import Description
from fitline.workspace.analysis import Analysis
from fitline.workspace.points import DELETED, Indexes, Points


class PlotData(Frozen):
    """It reaches the live points, so it holds only until the next edit."""

    points: Points
    description: Description
    model: Model
    result: FitResult | None
    n: int  # points in the fit
    box: Box | None  # around them
    excluded: Indexes
    why_no_line: str = ""
    name: str = ""
    grid: Box | None = None  # what to show for as long as it holds every point
    on_grid: bool = False
    group_names: Sequence[str] = ()  # by the codes in `points.groups`
    active_group: int = 0

    @staticmethod
    def of(analysis: Analysis) -> PlotData:
        dataset = analysis.dataset
        return PlotData(
            dataset.points,
            analysis.description,
            analysis.model,
            analysis.result,
            analysis.n,
            analysis.box,
            analysis.excluded,
            analysis.why_no_line,
            dataset.name,
            dataset.home,
            dataset.on_grid,
            tuple(dataset.groups),
            dataset.active,
        )

    @staticmethod
    def of_result(result: FitResult) -> PlotData:
        points, box = Points(result.points.x, result.points.y), result.fit.sums.box
        return PlotData(points, result.description, result.model, result, result.n, box, np.empty(0, np.intp))

    @property
    def is_empty(self) -> bool:
        return self.whole_box is None

    @cached_property
    def whole_box(self) -> Box | None:
        """Around every point that is drawn: the excluded ones and those of other groups too."""
        points = self.points
        others = self.excluded if points.groups is None else np.flatnonzero(points.state != DELETED)
        if not len(others):
            return self.box
        box = Box.around(points.x[others], points.y[others])
        return box.union(self.box or box)

    @cached_property
    def outliers(self) -> Indexes:
        """As indexes of the fit's own points."""
        if self.result is None:
            return np.empty(0, np.intp)
        named = [index for finding in self.result.findings for index in finding.points]
        return np.array(named + [pull.index for pull in self.result.influences if pull.stands_out], np.intp)

    @cached_property
    def discounted(self) -> Indexes:
        """By a robust fit, as indexes of its own points."""
        robustness = self.result.fit.robustness if self.result else None
        return robustness.discounted if robustness else np.empty(0, np.intp)

    @cached_property
    def counted(self) -> Observations:
        """The fit's own points, less those that it discounts."""
        assert self.result
        points = self.result.fit.points
        if not 0 < len(self.discounted) < len(points.x):
            return points
        is_counted = np.ones(len(points.x), bool)
        is_counted[self.discounted] = False
        return points.only(is_counted)
