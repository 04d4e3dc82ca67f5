"""A descent that is run to its end, for `fit` and for Python."""

from collections.abc import Callable, Sequence
from functools import cached_property
from numbers import Integral, Real

import numpy as np

from fitline.errors import Problem
from fitline.files.options import MAX_VALUE
from fitline.maths.curve import Curve, Floats
from fitline.maths.descent.diagnosis import diagnose
from fitline.maths.descent.rules import RULES
from fitline.maths.descent.run import Mark, Run, advance
from fitline.maths.descent.scaling import SCALINGS
from fitline.maths.descent.settings import (
    HIGHEST_MOMENTUM,
    HIGHEST_RATE,
    LARGEST_BATCH,
    LOWEST_RATE,
    DescentSettings,
    Start,
)

DEFAULT_STEPS = 100_000


class Descent:
    """Unless a number of steps was asked for, a rule that has begun to hover is stopped."""

    def __init__(self, first: Run) -> None:
        self._first = first

    @cached_property
    def run(self) -> Run:
        return self._walk(None)

    @property
    def path_names(self) -> list[str]:
        """The columns of `path`."""
        return ["step", "m", "b", "error", *(f"x^{power}" for power in range(2, len(self._first.curve.terms)))]

    @cached_property
    def path(self) -> Floats:
        """A row for the start and for each step."""
        rows: list[tuple[float, ...]] = []
        self.trace(rows.append)
        return np.array(rows)

    def trace(self, record: Callable[[tuple[float, ...]], object]) -> None:
        """Pass each row of `path` on, without keeping it."""

        def pass_on(mark: Mark) -> None:
            b, m, *higher = mark.curve.coefficients
            record((mark.step, m, b, mark.error, *higher))

        pass_on(self._first.mark)
        self.run = self._walk(pass_on)

    @property
    def coefficients(self) -> tuple[float, ...]:
        return self.run.curve.coefficients

    @property
    def m(self) -> float:
        return self.run.curve.m

    @property
    def b(self) -> float:
        return self.run.curve.b

    @property
    def mse(self) -> float:
        return self.run.mark.error

    @property
    def steps(self) -> int:
        return self.run.steps

    @property
    def status(self) -> str:
        return diagnose(self.run).status

    @property
    def diagnosis(self) -> str:
        return diagnose(self.run).sentence

    def __repr__(self) -> str:
        return f"<Descent by {self.run.rule.name}: {self.diagnosis}>"

    def _walk(self, record: Callable[[Mark], object] | None) -> Run:
        limit = self._first.limit
        return advance(self._first, DEFAULT_STEPS if limit is None else limit, limit is None, record)


def checked_settings(
    method: str,
    rate: float | None,
    scale: str,
    start: Sequence[float] | Curve | str | None,
    seed: int,
    momentum: float,
    batch_size: int | None,
    steps: int | None,
) -> DescentSettings:
    for name, given, known in (("rule", method, RULES), ("scaling", scale, SCALINGS)):
        if not (isinstance(given, str) and given in known):
            raise Problem(f"There is no {name} {given!r}. Choose from {', '.join(known)}.")
    if rate is not None and not (isinstance(rate, Real) and LOWEST_RATE <= rate <= HIGHEST_RATE):
        raise Problem(f"The rate must be a number above zero, such as 0.1, not {rate!r}.")
    if not isinstance(seed, Integral):
        raise Problem(f"The seed must be a whole number, not {seed!r}.")
    if not (isinstance(momentum, Real) and 0 <= float(momentum) <= HIGHEST_MOMENTUM):
        raise Problem(f"The momentum must be from 0 to {HIGHEST_MOMENTUM}, such as 0.9, not {momentum!r}.")
    if batch_size is not None and not (isinstance(batch_size, Integral) and 1 <= batch_size <= LARGEST_BATCH):
        raise Problem(f"The batch size must be a whole number from 1 to {LARGEST_BATCH:,}, not {batch_size!r}.")
    if steps is not None and not (isinstance(steps, Integral) and steps >= 0):
        raise Problem(f"The steps must be a whole number of 0 or more, not {steps!r}.")
    tuning = int(seed), float(momentum), batch_size and int(batch_size)
    return DescentSettings(method, rate and float(rate), scale, _checked_start(start), *tuning, steps and int(steps))


def _checked_start(start: Sequence[float] | Curve | str | None) -> Start:
    if start is None or isinstance(start, Curve):
        return start
    if isinstance(start, str) and start == "random":
        return "random"
    if np.shape(start) != (2,) or not all(isinstance(part, Real) and abs(float(part)) <= MAX_VALUE for part in start):
        raise Problem(f"The start must be two numbers, M,B, or the word random, not {start!r}.")
    return Curve.line(float(start[0]), float(start[1]))
