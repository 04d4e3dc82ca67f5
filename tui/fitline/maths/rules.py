"""The update rules. Each is a pure function from one state to the next."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fitline.maths.bowl import Bowl
from fitline.maths.line import Floats

MOMENTUM = 0.9
ADAM_DECAYS = (0.9, 0.999)
ADAM_EPSILON = 1e-8
MINI_BATCH = 16


class State(NamedTuple):
    m: float
    b: float
    memory: tuple[float, ...] = ()  # whatever the rule carries from step to step; empty at the start


def batch(bowl: Bowl, state: State, rate: float, seed: int) -> State:
    dm, db = bowl.gradient(state.m, state.b)
    return State(state.m - rate * dm, state.b - rate * db)


def summed(bowl: Bowl, state: State, rate: float, seed: int) -> State:
    return batch(bowl, state, rate * bowl.n / 2, seed)


def fixed_step(bowl: Bowl, state: State, rate: float, seed: int) -> State:
    dm, db = bowl.gradient(state.m, state.b)
    return State(state.m - rate * ((dm > 0) - (dm < 0)), state.b - rate * ((db > 0) - (db < 0)))


def momentum(bowl: Bowl, state: State, rate: float, seed: int) -> State:
    dm, db = bowl.gradient(state.m, state.b)
    m_speed, b_speed = state.memory or (0.0, 0.0)
    m_speed, b_speed = MOMENTUM * m_speed + dm, MOMENTUM * b_speed + db
    return State(state.m - rate * m_speed, state.b - rate * b_speed, (m_speed, b_speed))


def adam(bowl: Bowl, state: State, rate: float, seed: int) -> State:
    first, second = ADAM_DECAYS
    count, m_mean, m_square, b_mean, b_square = state.memory or (0.0,) * 5
    count += 1

    def update(value: float, slope: float, mean: float, square: float) -> tuple[float, float, float]:
        mean = first * mean + (1 - first) * slope
        square = second * square + (1 - second) * slope * slope
        move = mean / (1 - first**count) / (math.sqrt(square / (1 - second**count)) + ADAM_EPSILON)
        return value - rate * move, mean, square

    dm, db = bowl.gradient(state.m, state.b)
    m, m_mean, m_square = update(state.m, dm, m_mean, m_square)
    b, b_mean, b_square = update(state.b, db, b_mean, b_square)
    return State(m, b, (count, m_mean, m_square, b_mean, b_square))


def subset(n: int, seed: int, draw: int) -> list[int]:
    """Half the points, or MINI_BATCH of them if that is fewer."""
    return random.Random(f"{seed}/{draw}").sample(range(n), min(MINI_BATCH, (n + 1) // 2))


def mini_batch(bowl: Bowl, state: State, rate: float, seed: int) -> State:
    (draw,) = state.memory or (0,)
    ((u, v),) = bowl.points(subset(bowl.n, seed, int(draw)))
    errors = state.m * u + state.b - v
    pace = rate * 2 / len(u)
    return State(state.m - pace * float(u @ errors), state.b - pace * float(errors.sum()) * bowl.b_is_free, (draw + 1,))


def per_point(bowl: Bowl, state: State, rate: float, seed: int) -> State:
    """One point's update is an affine map of (m, b). So is a whole pass, which is worked out once for each rate."""
    if rate not in bowl.passes:
        maps = [_compose(_point_maps(u, v, rate, bowl.b_is_free)) for u, v in bowl.points()]
        bowl.passes[rate] = _compose(np.concatenate(maps, axis=2)).ravel().tolist()
    mm, mb, m1, bm, bb, b1 = bowl.passes[rate]
    m, b, _ = state
    return State(m + (mm * m + mb * b + m1), b + (bm * m + bb * b + b1))


def _point_maps(u: Floats, v: Floats, rate: float, b_is_free: float) -> Floats:
    """For each point, the 2×3 matrix that takes (m, b, 1) to the change in (m, b)."""
    error = np.stack([u, np.ones_like(u), -v])
    return np.stack([-rate * u * error, -rate * b_is_free * error])


def _compose(maps: Floats) -> Floats:
    """The change that all the maps make in turn, found by merging neighbours."""
    while maps.shape[2] > 1:
        paired = maps.shape[2] // 2 * 2
        first, then = maps[:, :, 0:paired:2], maps[:, :, 1:paired:2]
        merged = first + then + then[:, 0:1] * first[0] + then[:, 1:2] * first[1]
        maps = merged if paired == maps.shape[2] else np.concatenate([merged, maps[:, :, paired:]], axis=2)
    return maps


@dataclass(frozen=True)
class Rule:
    name: str
    summary: str
    step: Callable[[Bowl, State, float, int], State]
    default_rate: Callable[[Bowl], float]
    best_rate: Callable[[Bowl], float]
    # What the rate is multiplied by to give the `batch` rate that moves alike; None where the slope sets no stride.
    gain: Callable[[Bowl], float] | None = None
    # The rate above which the rule diverges, where that is known exactly.
    rate_limit: Callable[[Bowl], float] | None = None
    # For a rule that may never settle: this many steps with no progress mean that it hovers.
    patience: int | None = None
    # Whether the rule is `batch` at `gain` times the rate, so that its steps to go are known exactly.
    predictable: bool = False


def _best_batch_rate(bowl: Bowl) -> float:
    # In a narrow valley the optimum is a hair under the limit. 2% less is as fast, and its zigzag dies out.
    return min(2 / (bowl.flattest + bowl.steepest), 0.98 * 2 / bowl.steepest)


def _safe_for_any_point(bowl: Bowl) -> float:
    return 1 / (bowl.u_reach * bowl.u_reach + bowl.b_is_free)


def _momentum_limit(bowl: Bowl) -> float:
    return 2 * (1 + MOMENTUM) / bowl.steepest


_ALL = (
    Rule(
        "batch",
        "down the mean gradient",
        batch,
        default_rate=lambda bowl: 0.1,
        best_rate=_best_batch_rate,
        gain=lambda bowl: 1.0,
        rate_limit=lambda bowl: 2 / bowl.steepest,
        predictable=True,
    ),
    Rule(
        "sum",
        "down the summed gradient",
        summed,
        default_rate=lambda bowl: 0.2 / bowl.n,
        best_rate=lambda bowl: _best_batch_rate(bowl) * 2 / bowl.n,
        gain=lambda bowl: bowl.n / 2,
        rate_limit=lambda bowl: 4 / bowl.steepest / bowl.n,
        predictable=True,
    ),
    Rule(
        "per-point",
        "one point at a time, in order",
        per_point,
        default_rate=lambda bowl: 0.1 / bowl.n,
        best_rate=lambda bowl: min(0.4 / bowl.steepest / bowl.n, _safe_for_any_point(bowl)),
        gain=lambda bowl: bowl.n / 2,
        patience=30,
    ),
    Rule(
        "mini-batch",
        f"on up to {MINI_BATCH} random points",
        mini_batch,
        default_rate=lambda bowl: 0.05,
        best_rate=lambda bowl: min(0.1 / bowl.steepest, _safe_for_any_point(bowl) / 2),
        gain=lambda bowl: 1.0,
        patience=60,
    ),
    Rule(
        "fixed-step",
        "equal steps against the gradient's sign",
        fixed_step,
        default_rate=lambda bowl: 0.01,
        best_rate=lambda bowl: 0.01 * bowl.spread / math.sqrt(bowl.steepest / 2),
        patience=30,
    ),
    Rule(
        "momentum",
        "keeps 90% of its speed",
        momentum,
        default_rate=lambda bowl: 0.02,
        # Critical damping along the flattest direction, kept stable along the steepest.
        best_rate=lambda bowl: min((1 - math.sqrt(MOMENTUM)) ** 2 / bowl.flattest, 0.9 * _momentum_limit(bowl)),
        gain=lambda bowl: 1 / (1 - MOMENTUM),
        rate_limit=_momentum_limit,
    ),
    Rule(
        "adam",
        "momentum, with a stride for each parameter",
        adam,
        default_rate=lambda bowl: 0.1,
        best_rate=lambda bowl: 0.1 * bowl.spread / math.sqrt(bowl.steepest / 2),
        patience=200,
    ),
)
RULES = {rule.name: rule for rule in _ALL}
