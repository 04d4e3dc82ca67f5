"""How many steps each frame shows, and for how long: slowly at first, and quickly once nothing visible changes."""

from collections.abc import Callable
from typing import NamedTuple

from fitline.maths.descent.run import Run, advance
from fitline.workspace.running.timeline import Runs

SPEEDS = (1, 2, 5, 10, 25, 100, 1_000, 10_000, 100_000)  # steps a second
DEFAULT_SPEED = 25  # at this one the pace follows what there is to see
FIRST_HOLD = 0.5  # seconds before the first step
HALVED_AFTER = 4  # steps
LEAP_HOLD = 0.1  # seconds, so that the eye can follow a zigzag
LEAPS_HELD = 40  # steps
HURRY = 1_000  # steps a second at most, so that a crawl still looks like one
VISIBLE, LEAP, OUT_OF_SIGHT = 0.01, 0.5, 100  # distances, in spreads of y
BRISK_AFTER, BRISKEST = 50, 4  # a frame must show more, by VISIBLE for each so many steps, up to so many times


class Beat(NamedTuple):
    seconds: float  # for which the present runs stay on screen
    runs: Runs  # and what then takes their place


def speed_text(speed: int) -> str:
    return "auto" if speed == DEFAULT_SPEED else f"{speed:,}/s"


def next_beat(
    runs: Runs, moving: tuple[bool, ...], speed: int, fps: int, out_of_time: Callable[[], bool] = lambda: False
) -> Beat:
    live = [run for run, on in zip(runs, moving, strict=True) if on]
    per_frame = -(-speed // fps)
    may_hurry = speed == DEFAULT_SPEED and not all(run.hovering for run in live)
    most = per_frame * HURRY // speed if may_hurry else per_frame
    age = max((run.steps - run.changed_at for run in live), default=0)
    worth_a_frame = VISIBLE * min(1 + age / BRISK_AFTER, BRISKEST)
    after, taken, stride, leap = runs, 0, 1 if speed <= DEFAULT_SPEED else min(per_frame, 4), 0.0
    while True:
        after = tuple(advance(run, stride, len(runs) > 1) if on else run for run, on in zip(after, moving, strict=True))
        taken += stride
        if speed <= DEFAULT_SPEED:
            leap = max(map(_seen_to_move, runs, after, strict=True))
        is_visible = leap >= worth_a_frame
        if speed <= DEFAULT_SPEED and taken == 1 and is_visible:
            is_zigzag = leap > LEAP and len(runs) == 1 and age < LEAPS_HELD
            hold = max(FIRST_HOLD / (1 + age / HALVED_AFTER), LEAP_HOLD * is_zigzag)
            if hold >= per_frame / speed:
                return Beat(hold, after)
        if taken >= most or (taken >= per_frame and is_visible) or out_of_time():
            return Beat(per_frame / speed, after)
        stride = min(taken, most - taken, 256)


def _seen_to_move(before: Run, after: Run) -> float:
    surface = before.surface
    move = surface.between(before.state.parameters, after.state.parameters) / surface.spread
    # Far off the plot the figures still change, but there is no leap to follow.
    return move if before.distance < OUT_OF_SIGHT * surface.spread else min(move, LEAP)
