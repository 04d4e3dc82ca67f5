"""A line or a polynomial, and a rectangle of the plane."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple, TypeVar

import numpy as np
lazy from numpy.typing import NDArray

from fitline.frozen import FrozenValue

type Floats = NDArray[np.float64]
Value = TypeVar("Value", float, Floats)


class Curve(FrozenValue):
    """terms[0] + terms[1]·(x - x0) + … An anchor near the data keeps the digits that are lost far from zero."""

    terms: tuple[float, ...]
    x0: float = 0.0

    @staticmethod
    def line(m: float, y0: float, x0: float = 0.0) -> Curve:
        """Slope m through (x0, y0)."""
        return Curve((y0, m), x0)

    @property
    def is_straight(self) -> bool:
        return len(self.terms) == 2

    @property
    def coefficients(self) -> tuple[float, ...]:
        """Of 1, x, x², …"""
        return self.about(0.0).terms

    @property
    def m(self) -> float:
        return self.terms[1] if self.is_straight else self.coefficients[1]

    @property
    def b(self) -> float:
        return self.at(0.0)

    def at(self, x: Value) -> Value:
        offset = x - self.x0 if self.x0 else x
        height = offset * self.terms[-1]
        for term in self.terms[-2:0:-1]:
            height += term
            height *= offset
        height += self.terms[0]
        return height

    def about(self, x0: float) -> Curve:
        return self if x0 == self.x0 else Curve(tuple(shifted(self.terms, x0 - self.x0)), x0)

    def slopes(self) -> Curve:
        """The derivative."""
        terms = [power * term for power, term in enumerate(self.terms)][1:]
        return Curve(tuple(terms + [0.0] * self.is_straight), self.x0)

    def __sub__(self, other: Curve) -> Curve:
        pairs = zip_longest(self.about(other.x0).terms, other.terms, fillvalue=0.0)
        return Curve(tuple(mine - theirs for mine, theirs in pairs), other.x0)

    def in_terms_of(self, parts: Sequence[Curve]) -> list[float]:
        """How much of each part makes this curve. The parts share an anchor, and each is of one degree more."""
        rest = list(self.about(parts[0].x0).terms) + [0.0] * len(parts[-1].terms)
        shares = []
        for top, part in zip(range(len(parts[-1].terms) - 1, -1, -1), reversed(parts), strict=False):
            shares.append(share := rest[top] / part.terms[top])
            rest = [left - share * term for left, term in zip(rest, part.terms, strict=False)]
        return shares[::-1]

    @staticmethod
    def mix(shares: Iterable[float], parts: Sequence[Curve], height: float = 0.0) -> Curve:
        """The reverse of `in_terms_of`, raised by `height`."""
        terms = [height] + [0.0] * (len(parts[0].terms) - 1)
        for share, part in zip(shares, parts, strict=True):
            for power, term in enumerate(part.terms):
                terms[power] += share * term
        return Curve(tuple(terms), parts[0].x0)


def shifted[Number: (float, int)](terms: Sequence[Number], by: Number) -> list[Number]:
    """The same polynomial about an anchor that is further along by this much."""
    moved = list(terms)
    for done in range(len(moved) - 1):
        for power in range(len(moved) - 2, done - 1, -1):
            moved[power] += by * moved[power + 1]
    return moved


def exact_coefficients(curve: Curve, correction: Curve) -> tuple[float, ...]:
    """Those of the sum of two curves with one anchor, each rounded only once. Raises OverflowError."""
    ratios = [[term.as_integer_ratio() for term in part.terms] for part in (curve, correction)]
    unit = max(bottom for part in ratios for _, bottom in part)  # a power of two, so a multiple of all the others
    anchor, step = curve.x0.as_integer_ratio()
    scales = [step**power for power in reversed(range(len(curve.terms)))]
    terms = [(a * (unit // b) + c * (unit // d)) * scale for (a, b), (c, d), scale in zip(*ratios, scales, strict=True)]
    return tuple(term / (unit * scale) for term, scale in zip(shifted(terms, -anchor), scales, strict=True))


class Box(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    def union(self, other: Box) -> Box:
        return Box(
            min(self.left, other.left),
            max(self.right, other.right),
            min(self.bottom, other.bottom),
            max(self.top, other.top),
        )

    def holds(self, other: Box) -> bool:
        return self.union(other) == self

    @staticmethod
    def around(x: Floats, y: Floats) -> Box:
        return Box(float(x.min()), float(x.max()), float(y.min()), float(y.max()))
