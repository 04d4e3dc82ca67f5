"""The update rules, and what is known about the rates that suit each."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from fitline.maths.descent import updates
from fitline.maths.descent.surface import Surface
from fitline.maths.descent.updates import State, Tuning

type Figure = Callable[[Surface, Tuning], float]


class Rule(NamedTuple):
    name: str
    summary: str
    step: Callable[[Surface, State, float, Tuning], State]
    default_rate: Figure
    best_rate: Figure
    # What the rate is multiplied by to give the `batch` rate that moves alike; None where the slope sets no stride.
    gain: Figure | None = None
    # The rate from which the rule no longer converges, where that is known exactly.
    rate_limit: Figure | None = None
    # For a rule that may never settle: this many steps with no progress mean that it hovers.
    patience: int | None = None
    # Whether the rule is `batch` at `gain` times the rate, so that its steps to go are known exactly.
    predictable: bool = False
    uses_momentum: bool = False
    uses_batch_size: bool = False

    def __reduce__(self) -> tuple[Any, ...]:
        """By name, since its functions cannot be pickled."""
        return _rule_named, (self.name,)


def _rule_named(name: str) -> Rule:
    return RULES[name]


def _fixed(value: float) -> Figure:
    return lambda surface, tuning: value


def _stride(share: float) -> Figure:
    """For a rule whose rate is the length of its step: a share of the distance that matters."""
    return lambda surface, tuning: share * surface.spread / math.sqrt(surface.steepest / 2)


def _best_batch_rate(surface: Surface, tuning: Tuning) -> float:
    # In a narrow valley the optimum is a hair under the limit. 2% less is as fast, and its zigzag dies out.
    return min(2 / (surface.flattest + surface.steepest), 0.98 * 2 / surface.steepest)


def _momentum_limit(surface: Surface, tuning: Tuning) -> float:
    return 2 * (1 + tuning.momentum) / surface.steepest


def critical_rate(surface: Surface, tuning: Tuning) -> float:
    """Above this, momentum swings to and fro along even the flattest direction."""
    return (1 - math.sqrt(tuning.momentum)) ** 2 / surface.flattest


_ALL = (
    Rule(
        "batch",
        "down the mean gradient",
        updates.batch,
        default_rate=_fixed(0.1),
        best_rate=_best_batch_rate,
        gain=_fixed(1.0),
        rate_limit=lambda surface, tuning: 2 / surface.steepest,
        predictable=True,
    ),
    Rule(
        "sum",
        "down the summed gradient",
        updates.summed,
        default_rate=lambda surface, tuning: 0.2 / surface.n,
        best_rate=lambda surface, tuning: _best_batch_rate(surface, tuning) * 2 / surface.n,
        gain=lambda surface, tuning: surface.n / 2,
        rate_limit=lambda surface, tuning: 4 / surface.steepest / surface.n,
        predictable=True,
    ),
    Rule(
        "per-point",
        "one point at a time, in order",
        updates.per_point,
        default_rate=lambda surface, tuning: 0.1 / surface.n,
        best_rate=lambda surface, tuning: min(0.4 / surface.steepest / surface.n, 1 / surface.sharpest_point),
        gain=lambda surface, tuning: surface.n / 2,
        patience=30,
    ),
    Rule(
        "mini-batch",
        "on a few random points (stochastic)",
        updates.mini_batch,
        default_rate=_fixed(0.05),
        best_rate=lambda surface, tuning: min(0.1 / surface.steepest, 0.5 / surface.sharpest_point),
        gain=_fixed(1.0),
        patience=60,
        uses_batch_size=True,
    ),
    Rule(
        "fixed-step",
        "equal steps against the gradient's sign",
        updates.fixed_step,
        default_rate=_fixed(0.01),
        best_rate=_stride(0.01),
        patience=30,
    ),
    Rule(
        "momentum",
        "keeps part of its speed",
        updates.momentum,
        default_rate=_fixed(0.02),
        best_rate=lambda surface, tuning: min(critical_rate(surface, tuning), 0.9 * _momentum_limit(surface, tuning)),
        gain=lambda surface, tuning: 1 / (1 - tuning.momentum),
        rate_limit=_momentum_limit,
        uses_momentum=True,
    ),
    Rule(
        "adam",
        "momentum, with a stride for each parameter",
        updates.adam,
        default_rate=_fixed(0.1),
        best_rate=_stride(0.1),
        patience=200,
        uses_momentum=True,
    ),
    Rule(
        "adagrad",
        "strides shrink as past gradients add up",
        updates.adagrad,
        default_rate=_fixed(0.5),
        best_rate=_stride(1.0),
    ),
    Rule(
        "rmsprop",
        "strides set by the recent gradients",
        updates.rmsprop,
        default_rate=_fixed(0.02),
        best_rate=_stride(0.02),
        patience=60,
    ),
)
RULES = {rule.name: rule for rule in _ALL}
