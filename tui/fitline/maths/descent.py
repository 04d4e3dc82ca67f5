"""One descent, as an immutable value that a worker can advance while the screen reads it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np

from fitline.maths.bowl import Bowl
from fitline.maths.line import Line
from fitline.maths.rules import Rule, State

BLOWN_UP = 1e6  # times the starting distance
LARGEST = 1e140  # a distance in data units whose square, summed over any data set, is still finite
TRAIL_LENGTH = 512

Ending = Literal["converged", "diverged", "stalled"]


class Mark(NamedTuple):
    step: int
    m: float
    b: float
    error: float


@dataclass(frozen=True, eq=False)
class Run:
    bowl: Bowl
    rule: Rule
    rate: float
    seed: int
    start: Line
    state: State
    first_distance: float
    closest: float
    steps: int = 0
    steps_since_closest: int = 0
    ending: Ending | None = None
    trail: tuple[Mark, ...] = field(default=(), repr=False)

    @property
    def line(self) -> Line:
        return self.bowl.scale.to_line(self.state.m, self.state.b)

    @property
    def distance(self) -> float:
        return self.bowl.distance(self.state.m, self.state.b)

    @property
    def mark(self) -> Mark:
        return _mark(self.bowl, self.state, self.steps)

    @property
    def marks(self) -> tuple[Mark, ...]:
        """The trail, up to where the run is now."""
        return (*self.trail, self.mark)

    @property
    def rate_limit(self) -> float | None:
        return self.rule.rate_limit(self.bowl) if self.rule.rate_limit else None

    @property
    def slowest_pace(self) -> float | None:
        """The share of the distance along the valley that one step covers."""
        return self.rate * self.rule.gain(self.bowl) * self.bowl.flattest if self.rule.gain else None

    @property
    def patience(self) -> float:
        """Steps without progress that show hovering. Noise can hide a slow drift, so a slow rule gets longer."""
        if self.rule.patience is None:
            return math.inf
        pace = self.slowest_pace
        return self.rule.patience if pace is None else max(self.rule.patience, 3 / max(pace, 1e-300))

    @property
    def hovering(self) -> bool:
        return self.steps_since_closest >= self.patience


def begin(bowl: Bowl, rule: Rule, rate: float | None, start: Line, seed: int = 0) -> Run:
    m, b = bowl.scale.to_scaled(start)
    state = State(m, b if bowl.b_is_free else 0.0)
    if not _representable(bowl, state):  # only a start that dwarfs the data by a hundred powers of ten
        state = State(0.0, 0.0)
    distance = bowl.distance(state.m, state.b)
    return Run(
        bowl,
        rule,
        rate or rule.default_rate(bowl),
        seed,
        bowl.scale.to_line(state.m, state.b),
        state,
        first_distance=distance,
        closest=distance,
        ending="converged" if distance <= bowl.tolerance else None,
        trail=(_mark(bowl, state, 0),),
    )


def carry_on(run: Run, bowl: Bowl, rate: float | None) -> Run:
    """The same descent from the line it has reached, after a change of points, scaling or rate."""
    fresh = begin(bowl, run.rule, rate, run.line, run.seed)
    state = run.state if bowl is run.bowl else fresh.state
    return replace(fresh, start=run.start, state=state, steps=run.steps, trail=run.trail)


def advance(run: Run, steps: int, stop_hovering: bool = False, record: Callable[[Mark], object] | None = None) -> Run:
    """Take at most `steps` steps. A step that would overflow is not taken, so every figure stays finite."""
    bowl, step, rate, seed = run.bowl, run.rule.step, run.rate, run.seed
    state, count, closest, stale, ending = run.state, run.steps, run.closest, run.steps_since_closest, run.ending
    trail = list(run.trail)
    patience = run.patience if stop_hovering else math.inf
    # A rule whose stride does not grow with the slope can go far astray, but it cannot blow up.
    too_far = BLOWN_UP * max(run.first_distance, bowl.spread) if run.rule.gain else math.inf
    routine = min(too_far, 1e6 * bowl.spread)
    last, next_mark = count + steps, _next_mark(trail)
    with np.errstate(all="ignore"):
        while ending is None and count < last and stale < patience:
            moved = step(bowl, state, rate, seed)
            distance = bowl.distance(moved.m, moved.b)
            if not distance < routine and not _representable(bowl, moved):
                ending = "diverged"
                break
            if distance <= bowl.tolerance:
                ending = "converged"
            elif distance > too_far:
                ending = "diverged"
            elif moved == state and run.rule.patience is None:  # the steps have become smaller than rounding
                ending = "converged" if distance <= 1e-9 * bowl.spread else "stalled"
            state, count = moved, count + 1
            closest, stale = (distance, 0) if distance < closest * (1 - 1e-9) else (closest, stale + 1)
            if record:
                record(_mark(bowl, state, count))
            if count >= next_mark:
                trail.append(_mark(bowl, state, count))
                if len(trail) > TRAIL_LENGTH:
                    del trail[TRAIL_LENGTH // 8 : -1 : 2]
                next_mark = _next_mark(trail)
    return replace(
        run, state=state, steps=count, closest=closest, steps_since_closest=stale, ending=ending, trail=tuple(trail)
    )


def _next_mark(trail: list[Mark]) -> int:
    """Early steps are all kept, later ones ever more thinly. An odd gap shows both sides of a zigzag."""
    return trail[-1].step + (trail[-1].step // 128 | 1)


def _mark(bowl: Bowl, state: State, step: int) -> Mark:
    line = bowl.scale.to_line(state.m, state.b)
    return Mark(step, line.m, line.b, bowl.error(state.m, state.b))


def _representable(bowl: Bowl, state: State) -> bool:
    line = bowl.scale.to_line(state.m, state.b)
    return bowl.distance(state.m, state.b) * bowl.scale.y_unit < LARGEST and math.isfinite(line.m + line.b)
