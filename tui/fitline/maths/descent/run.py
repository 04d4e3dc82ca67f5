"""One descent, as an immutable value that a worker can advance while the screen reads it."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from fitline.frozen import Frozen
from fitline.maths.curve import Curve
from fitline.maths.descent.rules import Rule
from fitline.maths.descent.surface import Surface
from fitline.maths.descent.updates import State, Tuning

BLOWN_UP = 1e6  # times the starting distance
LARGEST = 1e140  # a distance in data units whose square, summed over any data set, is still finite
TRAIL_LENGTH = 512
NEVER = 10**18  # steps

type Ending = Literal["converged", "diverged", "stalled"]


class Mark(NamedTuple):
    step: int
    curve: Curve
    error: float


class Run(Frozen):
    surface: Surface
    rule: Rule
    rate: float
    tuning: Tuning
    start: Curve
    state: State
    first_distance: float
    closest: float
    steps: int = 0
    limit: int | None = None  # it takes no more steps than this
    changed_at: int = 0  # the step at which it last set out afresh
    steps_since_closest: int = 0
    ending: Ending | None = None
    trail: tuple[Mark, ...] = ()

    @property
    def seed(self) -> int:
        return self.tuning.seed

    @property
    def stopped(self) -> bool:
        """Whether it is held at the number of steps that was set."""
        return self.ending is None and self.limit is not None and self.steps >= self.limit

    @property
    def curve(self) -> Curve:
        return self.surface.scale.to_curve(self.state.parameters) if self.steps else self.start

    @property
    def distance(self) -> float:
        return self.surface.distance(self.state.parameters)

    @property
    def mark(self) -> Mark:
        return Mark(self.steps, self.curve, self.surface.error(self.state.parameters))

    @property
    def marks(self) -> tuple[Mark, ...]:
        """The trail, up to where the run is now."""
        return (*self.trail, self.mark)

    def earlier_curves(self, count: int) -> list[Curve]:
        """Where it has just been, latest first."""
        return [mark.curve for mark in self.trail[: -count - 2 : -1] if mark.step < self.steps][:count]

    @property
    def best_rate(self) -> float:
        return self.rule.best_rate(self.surface, self.tuning)

    @property
    def batch_rate(self) -> float | None:
        """The rate at which `batch` moves alike."""
        return self.rate * self.rule.gain(self.surface, self.tuning) if self.rule.gain else None

    @property
    def rate_limit(self) -> float | None:
        return self.rule.rate_limit(self.surface, self.tuning) if self.rule.rate_limit else None

    @property
    def slowest_pace(self) -> float | None:
        """The share of the distance along the valley that one step covers."""
        return None if self.batch_rate is None else self.batch_rate * self.surface.flattest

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


def begin(
    surface: Surface, rule: Rule, rate: float | None, start: Curve, tuning: Tuning, limit: int | None = None
) -> Run:
    state = State(tuple(surface.scale.to_parameters(start)))
    model = surface.fit.model
    if not _representable(surface, state):  # only a start that dwarfs the data by a hundred powers of ten
        state = State((0.0,) * len(state.parameters))
        start = surface.scale.to_curve(state.parameters)
    elif len(start.terms) != model.degree + 1 or (model.through_origin and start.b):
        start = surface.scale.to_curve(state.parameters)  # otherwise it is kept as given, free of rounding
    distance = surface.distance(state.parameters)
    return Run(
        surface,
        rule,
        rate or rule.default_rate(surface, tuning),
        tuning,
        start,
        state,
        first_distance=distance,
        closest=distance,
        limit=limit,
        ending="converged" if distance <= surface.tolerance else None,
        trail=(Mark(0, start, surface.error(state.parameters)),),
    )


def carry_on(run: Run, surface: Surface, rate: float | None) -> Run:
    """The same descent from the line it has reached, after a change of points, scaling or rate."""
    fresh = begin(surface, run.rule, rate, run.curve, run.tuning, run.limit)
    state = run.state if surface is run.surface else fresh.state
    # A stream of new points must not keep it at its slow first steps.
    is_under_way = run.ending is None and surface.fit is not run.surface.fit
    changed_at = run.changed_at if is_under_way else run.steps
    start = run.start if run.steps else fresh.start
    return replace(fresh, start=start, state=state, steps=run.steps, changed_at=changed_at, trail=run.trail)


def advance(run: Run, steps: int, stop_hovering: bool = False, record: Callable[[Mark], object] | None = None) -> Run:
    """Take at most `steps` steps. A step that would overflow is not taken, so every figure stays finite."""
    surface, step, rate, tuning = run.surface, run.rule.step, run.rate, run.tuning
    state, count, closest, stale, ending = run.state, run.steps, run.closest, run.steps_since_closest, run.ending
    trail = list(run.trail)
    patience = math.ceil(min(run.patience if stop_hovering else math.inf, NEVER))
    # A rule whose stride does not grow with the slope can go far astray, but it cannot blow up.
    too_far = BLOWN_UP * max(run.first_distance, surface.spread) if run.rule.gain else math.inf
    routine = min(too_far, 1e6 * surface.spread)
    last, next_mark = min(count + steps, NEVER if run.limit is None else run.limit), _next_mark(trail)
    distance_of, tolerance, may_stall = surface.distance, surface.tolerance, run.rule.patience is None
    with np.errstate(all="ignore"):
        while ending is None and count < last and stale < patience:
            moved = step(surface, state, rate, tuning)
            distance = distance_of(moved.parameters)
            if not distance < routine and not _representable(surface, moved):
                ending = "diverged"
                break
            if distance <= tolerance:
                ending = "converged"
            elif distance > too_far:
                ending = "diverged"
            elif stale and may_stall and moved == state:  # the steps have become smaller than rounding
                ending = "converged" if distance <= 1e-9 * surface.spread else "stalled"
            state, count = moved, count + 1
            if distance < closest * (1 - 1e-9):
                closest, stale = distance, 0
            else:
                stale += 1
            if record:
                record(_mark(surface, state, count))
            if count >= next_mark:
                trail.append(_mark(surface, state, count))
                if len(trail) > TRAIL_LENGTH:
                    del trail[TRAIL_LENGTH // 8 : -1 : 2]
                next_mark = _next_mark(trail)
    return replace(
        run, state=state, steps=count, closest=closest, steps_since_closest=stale, ending=ending, trail=tuple(trail)
    )


def _next_mark(trail: list[Mark]) -> int:
    """Early steps are all kept, later ones ever more thinly. An odd gap shows both sides of a zigzag."""
    return trail[-1].step + (trail[-1].step // 128 | 1)


def _mark(surface: Surface, state: State, step: int) -> Mark:
    return Mark(step, surface.scale.to_curve(state.parameters), surface.error(state.parameters))


def _representable(surface: Surface, state: State) -> bool:
    curve = surface.scale.to_curve(state.parameters)
    return surface.distance(state.parameters) * surface.scale.y_unit < LARGEST and math.isfinite(
        sum(curve.coefficients)
    )
