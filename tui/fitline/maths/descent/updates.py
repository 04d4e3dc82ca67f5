"""One step of each rule, as a pure function from one state to the next."""

import math
from typing import NamedTuple
lazy import random

import numpy as np

from fitline.maths.curve import Floats
from fitline.maths.descent.scaling import Parameters
from fitline.maths.descent.surface import Surface

MOMENTUM = 0.9
MINI_BATCH = 16
RMSPROP_DECAY, ADAM_DECAY = 0.9, 0.999  # of the mean square
EPSILON = 1e-8

type Memory = tuple[Parameters, ...]


class Tuning(NamedTuple):
    """What some rules need to know besides the rate."""

    seed: int = 0
    momentum: float = MOMENTUM
    batch_size: int | None = None  # None: half the points, or MINI_BATCH if that is fewer

    def batch_of(self, n: int) -> int:
        return min(self.batch_size, n) if self.batch_size else min(MINI_BATCH, (n + 1) // 2)


class State(NamedTuple):
    parameters: Parameters
    direction: Parameters = ()  # the step to here took away the rate times this
    memory: Memory = ()  # what the rule carries for each parameter; empty at the start
    taken: int = 0  # steps, for the rules that need to know


_new = tuple.__new__  # State(...) itself would be a third of a step's cost


def _moved(state: State, rate: float, direction: Parameters, memory: Memory = (), taken: int = 0) -> State:
    if len(direction) == 2:  # a line, written out for speed
        (b, m), (along_b, along_m) = state[0], direction
        return _new(State, ((b - rate * along_b, m - rate * along_m), direction, memory, taken))
    return State(tuple(value - rate * direction[k] for k, value in enumerate(state[0])), direction, memory, taken)


def recalled(state: State, count: int) -> Memory:
    """A rule's memories, which begin as zeros."""
    return state.memory or ([0.0] * len(state.parameters),) * count


def batch(surface: Surface, state: State, rate: float, tuning: Tuning) -> State:
    return _moved(state, rate, surface.gradient(state.parameters))


def summed(surface: Surface, state: State, rate: float, tuning: Tuning) -> State:
    return _moved(state, rate, [slope * surface.n / 2 for slope in surface.gradient(state.parameters)])


def fixed_step(surface: Surface, state: State, rate: float, tuning: Tuning) -> State:
    return _moved(state, rate, [(slope > 0) - (slope < 0) for slope in surface.gradient(state.parameters)])


def momentum(surface: Surface, state: State, rate: float, tuning: Tuning) -> State:
    (speeds,) = recalled(state, 1)
    speeds = [tuning.momentum * speeds[k] + slope for k, slope in enumerate(surface.gradient(state.parameters))]
    return _moved(state, rate, speeds, (speeds,))


def adagrad(surface: Surface, state: State, rate: float, tuning: Tuning) -> State:
    gradient, (squares,) = surface.gradient(state.parameters), recalled(state, 1)
    squares = [squares[k] + slope * slope for k, slope in enumerate(gradient)]
    return _moved(state, rate, _over_roots(gradient, squares), (squares,))


def rmsprop(surface: Surface, state: State, rate: float, tuning: Tuning) -> State:
    gradient, (squares,) = surface.gradient(state.parameters), recalled(state, 1)
    squares = _blend(RMSPROP_DECAY, squares, [slope * slope for slope in gradient])
    return _moved(state, rate, _over_roots(gradient, squares), (squares,))


def adam(surface: Surface, state: State, rate: float, tuning: Tuning) -> State:
    gradient, (means, squares), count = surface.gradient(state.parameters), recalled(state, 2), state.taken + 1
    means = _blend(tuning.momentum, means, gradient)
    squares = _blend(ADAM_DECAY, squares, [slope * slope for slope in gradient])
    direction = _over_roots(
        [mean / filled(tuning.momentum, count) for mean in means],
        [square / filled(ADAM_DECAY, count) for square in squares],
    )
    return _moved(state, rate, direction, (means, squares), count)


def filled(decay: float, count: int) -> float:
    """How much of a running mean that began at zero has come from its values."""
    return 1 - decay**count


def _blend(decay: float, old: Parameters, new: Parameters) -> Parameters:
    return [decay * old[k] + (1 - decay) * value for k, value in enumerate(new)]


def _over_roots(values: Parameters, squares: Parameters) -> Parameters:
    return [value / (math.sqrt(squares[k]) + EPSILON) for k, value in enumerate(values)]


def subset(n: int, tuning: Tuning, draw: int) -> list[int]:
    return random.Random(f"{tuning.seed}/{draw}").sample(range(n), tuning.batch_of(n))


def mini_batch(surface: Surface, state: State, rate: float, tuning: Tuning) -> State:
    ((features, v, weights),) = surface.points(subset(surface.n, tuning, state.taken))
    gradient = features @ (weights * (np.array(state.parameters) @ features - v)) * (2 / len(v))
    return _moved(state, rate, gradient.tolist(), taken=state.taken + 1)


def per_point(surface: Surface, state: State, rate: float, tuning: Tuning) -> State:
    """One point's update is an affine map of the parameters. So is a whole pass, worked out once for each rate."""
    if rate not in surface.passes:
        maps = [_compose(point_maps(features, v, rate * weights)) for features, v, weights in surface.points()]
        surface.passes[rate] = _compose(np.concatenate(maps, axis=2))[:, :, 0].tolist()
    before = *state.parameters, 1.0
    return _moved(state, rate, [-math.sumprod(row, before) / rate for row in surface.passes[rate]])


def point_maps(features: Floats, v: Floats, rates: Floats | float) -> Floats:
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
