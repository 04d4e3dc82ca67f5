"""What is fitted, and how its uncertainty is stated."""

from functools import cached_property
from numbers import Integral, Real

from fitline.errors import Problem
from fitline.frozen import FrozenValue

MAX_DEGREE = 10


class Model(FrozenValue):
    degree: int = 1
    through_origin: bool = False
    robust: bool = False

    def __post_init__(self) -> None:
        if not (isinstance(self.degree, Integral) and 1 <= self.degree <= MAX_DEGREE):
            raise Problem(f"The degree must be a whole number from 1 to {MAX_DEGREE}, not {self.degree!r}.")

    @cached_property
    def powers(self) -> range:
        """The powers of x whose coefficients are free."""
        return range(1 if self.through_origin else 0, self.degree + 1)

    @cached_property
    def size(self) -> int:
        return len(self.powers)

    @cached_property
    def is_straight(self) -> bool:
        return self.degree == 1


class Confidence(FrozenValue):
    level: float = 0.95
    textbook: bool = False  # whether to use the plain formulas, whatever the residuals show

    def __post_init__(self) -> None:
        if not (isinstance(self.level, Real) and 0.5 <= float(self.level) <= 0.999999):
            raise Problem(f"The level must be from 0.5 to 0.999999, such as 0.95, not {self.level!r}.")

    @property
    def percent(self) -> str:
        return f"{100 * self.level:g}%"
