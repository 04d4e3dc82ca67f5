"""An axis that is a formula, told in the units that were measured."""

import math

import numpy as np

from fitline.selection.formula.tree import Node, X, apply
from fitline.selection.quantity import Quantity
from fitline.text import short
from fitline.timebase import TimeBase

LOGARITHMS: dict[Node, float] = {apply("ln", X): math.e, apply("log10", X): 10.0, apply("log2", X): 2.0}


def axis_time(quantity: Quantity) -> TimeBase | None:
    return quantity.time if quantity.formula == X else None


def log_base(quantity: Quantity) -> float | None:
    """Where the axis is the logarithm of a column, its ticks can show the column's own values."""
    return LOGARITHMS.get(quantity.formula)


def axis_title(quantity: Quantity) -> str:
    return f"{quantity.measured_name} (log scale)" if log_base(quantity) else quantity.name


def place_text(quantity: Quantity, value: float) -> str:
    """A place on an axis, as it would be measured. Through a formula, a cell is worth only a few digits."""
    if quantity.formula == X:
        return quantity.time.label(value) if quantity.time else short(value, 15)
    measured = float(quantity.to_measured(np.array([value]))[0])
    return f"{quantity.name} = {short(value, 5)}" if math.isnan(measured) else short(measured, 5)
