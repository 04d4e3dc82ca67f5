"""The numbers that go into a fit, after formulas, filters and exclusions."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import field, replace
from typing import Any

import numpy as np
lazy from numpy.typing import NDArray

from fitline.frozen import Frozen
from fitline.maths.curve import Floats
from fitline.text import short

BLOCK = 1 << 14

type Block = tuple[Floats, Floats, Floats | None]


def plain_text(value: float) -> str:
    return short(value, 15)


class Observations(Frozen):
    """In the order in which they were taken. All are finite, and no weight is below zero."""

    x: Floats
    y: Floats
    weights: Floats | None = None  # they multiply the squared errors
    has_sigma: bool = False  # whether each weight is 1/σ², so that its size means something too
    weight_at: Callable[[Floats, Floats], Floats] | None = None  # of a new point, where a formula gives it
    groupings: Mapping[str, Floats] = field(default_factory=dict)  # columns that may sort the points into groups
    x_text: Callable[[float], str] = plain_text  # a value as it was measured: a date, or before its formula
    y_text: Callable[[float], str] = plain_text
    is_x_as_read: bool = True  # not a time or a formula's result, so a formula of weights would see this same x

    def __len__(self) -> int:
        return len(self.x)

    def blocks(self) -> Iterator[Block]:
        """In pieces that stay in the processor's cache, so that no temporary is as large as the data."""
        for start in range(0, len(self.x), BLOCK):
            piece = slice(start, start + BLOCK)
            yield self.x[piece], self.y[piece], None if self.weights is None else self.weights[piece]

    def only(self, chosen: NDArray[Any] | slice) -> Observations:
        return replace(
            self,
            x=self.x[chosen],
            y=self.y[chosen],
            weights=None if self.weights is None else self.weights[chosen],
            groupings={name: codes[chosen] for name, codes in self.groupings.items()},
        )

    def point_text(self, index: int) -> str:
        return f"({self.x_text(float(self.x[index]))}, {self.y_text(float(self.y[index]))})"


def weighted(values: Floats, weights: Floats | None) -> Floats:
    return values if weights is None else np.multiply(values, weights)
