"""What one axis of a fit stands for, and the way between it and what was measured."""

import math
from functools import cached_property

import numpy as np

from fitline.frozen import FrozenValue
from fitline.maths.curve import Floats, Value
from fitline.selection.formula.tree import Node, X, evaluate, slope
from fitline.text import short
from fitline.timebase import TimeBase
lazy from fitline.selection.formula.inverse import Branch


class Quantity(FrozenValue):
    """A column, or a formula. A formula of several columns has no one measurement behind it, so it is like a column."""

    name: str
    time: TimeBase | None = None
    column: str | None = None  # the one column that a formula uses
    formula: Node = X  # with x standing for that column
    measured_range: tuple[float, float] = (0.0, 0.0)

    @property
    def measured_name(self) -> str:
        return self.name if self.column is None else self.column

    @property
    def is_reversible(self) -> bool:
        return self.formula == X or self._branch.is_one_way

    @property
    def rises(self) -> bool:
        low, high = self.measured_range
        return self.from_measured(low) <= self.from_measured(high)

    def from_measured(self, value: Value) -> Value:
        """Not finite outside the formula's domain."""
        fitted: Value = evaluate(self.formula, {X: value})
        return fitted

    def to_measured(self, values: Floats) -> Floats:
        """NaN where no measurement gives the value, or where two would."""
        if self.formula == X:
            return values
        return self._branch.solve(values) if self.is_reversible else np.full(np.shape(values), np.nan)

    def weights_for(self, sigmas: Floats, measured: Floats) -> Floats:
        """1/σ², with each measurement's σ carried through the formula."""
        with np.errstate(all="ignore"):
            weights: Floats = (sigmas * slope(self.formula, {X: measured}, X)) ** -2.0
        return weights

    def measured_text(self, measured: float) -> str:
        return self.time.label(measured) if self.time else short(measured, 15 if self.formula == X else 12)

    def text(self, value: float) -> str:
        """A value on this axis, as it was measured."""
        measured = value if self.formula == X else float(self.to_measured(np.array([value]))[0])
        return f"{self.name} = {short(value, 12)}" if math.isnan(measured) else self.measured_text(measured)

    @cached_property
    def _branch(self) -> Branch:
        return Branch(self.formula, *self.measured_range)
