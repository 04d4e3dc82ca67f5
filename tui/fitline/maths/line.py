"""A straight line, and a rectangle of the plane."""

from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Value = TypeVar("Value", float, Floats)


@dataclass(frozen=True)
class Line:
    """Slope m through (x0, y0). An anchor near the data keeps the digits that b loses when x is far from zero."""

    m: float
    y0: float
    x0: float = 0.0

    @property
    def b(self) -> float:
        return self.at(0.0)

    def at(self, x: Value) -> Value:
        return self.y0 + self.m * (x - self.x0)

    def __sub__(self, other: "Line") -> "Line":
        return Line(self.m - other.m, self.at(other.x0) - other.y0, other.x0)


class Box(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    def union(self, other: "Box") -> "Box":
        return Box(
            min(self.left, other.left),
            max(self.right, other.right),
            min(self.bottom, other.bottom),
            max(self.top, other.top),
        )

    def holds(self, other: "Box") -> bool:
        return self.union(other) == self

    @staticmethod
    def around(x: Floats, y: Floats) -> "Box":
        return Box(float(x.min()), float(x.max()), float(y.min()), float(y.max()))
