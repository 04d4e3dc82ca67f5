"""Everything about the points of a fit but their numbers."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from fitline.files.line_report import LineReport
from fitline.maths.curve import Floats
from fitline.maths.observations import Observations
from fitline.selection.formula.tree import Node, X, Y, evaluate
from fitline.selection.quantity import Quantity
from fitline.selection.recipe import Recipe


class Description(NamedTuple):
    x: Quantity = Quantity("x")
    y: Quantity = Quantity("y")
    lines: LineReport = LineReport()
    notes: tuple[str, ...] = ()  # on how the file was read
    recipe: Recipe = Recipe()
    weighting: Node | None = None  # a point's weight as a formula of its measured x and y, where it has one
    source: str | None = None  # the file, as it was named
    group: str | None = None  # the value of the `by` column
    excluded: int = 0
    edits: Mapping[str, int] = {}  # how many points were placed, moved or deleted by hand

    @property
    def variables(self) -> tuple[str, str]:
        """Plain columns are called x and y. Where there is a formula, both are called by their measured names."""
        is_plain = self.x.column is None and self.y.column is None
        return ("x", "y") if is_plain else (self.x.measured_name, self.y.measured_name)

    def observations(
        self, x: Floats, y: Floats, weights: Floats | None = None, groupings: Mapping[str, Floats] | None = None
    ) -> Observations:
        weight_at = None if self.weighting is None else self.weight_at
        has_sigma = weights is not None and self.recipe.sigma is not None
        is_as_read = self.x.time is None and self.x.formula == X
        return Observations(x, y, weights, has_sigma, weight_at, groupings or {}, self.x.text, self.y.text, is_as_read)

    def weight_at(self, x: Floats, y: Floats) -> Floats:
        """Of new points, given on the fit's axes. Needs a `weighting`."""
        assert self.weighting is not None
        measured = {X: self.x.to_measured(x), Y: self.y.to_measured(y)}
        weights = np.broadcast_to(evaluate(self.weighting, measured), np.shape(x))
        return weights if self.recipe.sigma is None else self.y.weights_for(weights, measured[Y])
