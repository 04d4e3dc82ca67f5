"""The update rules. Each is a pure function from one state to the next."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from operator import mul
from typing import NamedTuple

import numpy as np

from fitline.maths.curve import Floats
from fitline.maths.descent.scaling import Parameters
from fitline.maths.descent.surface import Surface

MOMENTUM = 0.9
ADAM_DECAYS = (0.9, 0.999)
ADAM_EPSILON = 1e-8
MINI_BATCH = 16


class State(NamedTuple):
    parameters: Parameters
    memory: tuple[Parameters, ...] = ()  # what the rule carries for each parameter; empty at the start
    taken: int = 0  # steps, for the rules that need to know


def _moved(state: State, rate: float, direction: Parameters) -> Parameters:
    return [value - rate * direction[k] for k, value in enumerate(state.parameters)]


def batch(surface: Surface, state: State, rate: float, seed: int) -> State:
    return State(_moved(state, rate, surface.gradient(state.parameters)))


def summed(surface: Surface, state: State, rate: float, seed: int) -> State:
    return batch(surface, state, rate * surface.n / 2, seed)


def fixed_step(surface: Surface, state: State, rate: float, seed: int) -> State:
    return State(_moved(state, rate, [(slope > 0) - (slope < 0) for slope in surface.gradient(state.parameters)]))


def momentum(surface: Surface, state: State, rate: float, seed: int) -> State:
    gradient = surface.gradient(state.parameters)
    (speeds,) = state.memory or ([0.0] * len(gradient),)
    speeds = [MOMENTUM * speeds[k] + slope for k, slope in enumerate(gradient)]
    return State(_moved(state, rate, speeds), (speeds,))


def adam(surface: Surface, state: State, rate: float, seed: int) -> State:
    (first, second), count, gradient = ADAM_DECAYS, state.taken + 1, surface.gradient(state.parameters)
    means, squares = state.memory or ([0.0] * len(gradient),) * 2
    means = [first * means[k] + (1 - first) * slope for k, slope in enumerate(gradient)]
    squares = [second * squares[k] + (1 - second) * slope * slope for k, slope in enumerate(gradient)]
    direction = [
        mean / (1 - first**count) / (math.sqrt(squares[k] / (1 - second**count)) + ADAM_EPSILON)
        for k, mean in enumerate(means)
    ]
    return State(_moved(state, rate, direction), (means, squares), count)


def subset(n: int, seed: int, draw: int) -> list[int]:
    """Half the points, or MINI_BATCH of them if that is fewer."""
    return random.Random(f"{seed}/{draw}").sample(range(n), min(MINI_BATCH, (n + 1) // 2))


def mini_batch(surface: Surface, state: State, rate: float, seed: int) -> State:
    ((features, v, weights),) = surface.points(subset(surface.n, seed, state.taken))
    gradient = features @ (weights * (np.array(state.parameters) @ features - v)) * (2 / len(v))
    return State(_moved(state, rate, gradient.tolist()), taken=state.taken + 1)


def per_point(surface: Surface, state: State, rate: float, seed: int) -> State:
    """One point's update is an affine map of the parameters. So is a whole pass, worked out once for each rate."""
    if rate not in surface.passes:
        maps = [_compose(_point_maps(features, v, rate * weights)) for features, v, weights in surface.points()]
        surface.passes[rate] = _compose(np.concatenate(maps, axis=2))[:, :, 0].tolist()
    before = *state.parameters, 1.0
    return State([before[k] + sum(map(mul, row, before)) for k, row in enumerate(surface.passes[rate])])


def _point_maps(features: Floats, v: Floats, rates: Floats | float) -> Floats:
    """For each point, the matrix that takes the parameters, followed by a 1, to the change in them."""
    maps: Floats = (-rates * features)[:, None] * np.vstack([features, -v])
    return maps


def _compose(maps: Floats) -> Floats:
    """The change that all the maps make in turn, found by merging neighbours."""
    while maps.shape[2] > 1:
        paired = maps.shape[2] // 2 * 2
        first, then = maps[:, :, 0:paired:2], maps[:, :, 1:paired:2]
        merged = first + then
        for k, row in enumerate(first):
            merged += then[:, k : k + 1] * row
        maps = merged if paired == maps.shape[2] else np.concatenate([merged, maps[:, :, paired:]], axis=2)
    return maps


@dataclass(frozen=True)
class Rule:
    name: str
    summary: str
    step: Callable[[Surface, State, float, int], State]
    default_rate: Callable[[Surface], float]
    best_rate: Callable[[Surface], float]
    # What the rate is multiplied by to give the `batch` rate that moves alike; None where the slope sets no stride.
    gain: Callable[[Surface], float] | None = None
    # The rate above which the rule diverges, where that is known exactly.
    rate_limit: Callable[[Surface], float] | None = None
    # For a rule that may never settle: this many steps with no progress mean that it hovers.
    patience: int | None = None
    # Whether the rule is `batch` at `gain` times the rate, so that its steps to go are known exactly.
    predictable: bool = False


def _best_batch_rate(surface: Surface) -> float:
    # In a narrow valley the optimum is a hair under the limit. 2% less is as fast, and its zigzag dies out.
    return min(2 / (surface.flattest + surface.steepest), 0.98 * 2 / surface.steepest)


def _momentum_limit(surface: Surface) -> float:
    return 2 * (1 + MOMENTUM) / surface.steepest


_ALL = (
    Rule(
        "batch",
        "down the mean gradient",
        batch,
        default_rate=lambda surface: 0.1,
        best_rate=_best_batch_rate,
        gain=lambda surface: 1.0,
        rate_limit=lambda surface: 2 / surface.steepest,
        predictable=True,
    ),
    Rule(
        "sum",
        "down the summed gradient",
        summed,
        default_rate=lambda surface: 0.2 / surface.n,
        best_rate=lambda surface: _best_batch_rate(surface) * 2 / surface.n,
        gain=lambda surface: surface.n / 2,
        rate_limit=lambda surface: 4 / surface.steepest / surface.n,
        predictable=True,
    ),
    Rule(
        "per-point",
        "one point at a time, in order",
        per_point,
        default_rate=lambda surface: 0.1 / surface.n,
        best_rate=lambda surface: min(0.4 / surface.steepest / surface.n, 1 / surface.sharpest_point),
        gain=lambda surface: surface.n / 2,
        patience=30,
    ),
    Rule(
        "mini-batch",
        f"on up to {MINI_BATCH} random points",
        mini_batch,
        default_rate=lambda surface: 0.05,
        best_rate=lambda surface: min(0.1 / surface.steepest, 0.5 / surface.sharpest_point),
        gain=lambda surface: 1.0,
        patience=60,
    ),
    Rule(
        "fixed-step",
        "equal steps against the gradient's sign",
        fixed_step,
        default_rate=lambda surface: 0.01,
        best_rate=lambda surface: 0.01 * surface.spread / math.sqrt(surface.steepest / 2),
        patience=30,
    ),
    Rule(
        "momentum",
        "keeps 90% of its speed",
        momentum,
        default_rate=lambda surface: 0.02,
        # Critical damping along the flattest direction, kept stable along the steepest.
        best_rate=lambda surface: min(
            (1 - math.sqrt(MOMENTUM)) ** 2 / surface.flattest, 0.9 * _momentum_limit(surface)
        ),
        gain=lambda surface: 1 / (1 - MOMENTUM),
        rate_limit=_momentum_limit,
    ),
    Rule(
        "adam",
        "momentum, with a stride for each parameter",
        adam,
        default_rate=lambda surface: 0.1,
        best_rate=lambda surface: 0.1 * surface.spread / math.sqrt(surface.steepest / 2),
        patience=200,
    ),
)
RULES = {rule.name: rule for rule in _ALL}
