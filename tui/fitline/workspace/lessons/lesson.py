"""A lesson, as its file gives it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from fitline.maths.curve import Box

type Pair = tuple[float, float]
type Aspects = Mapping[str, Any]  # by the names in `values.py`


class Step(NamedTuple):
    """A question if it has choices, a task if it has a goal, and otherwise something to read."""

    text: str
    choices: tuple[str, ...] = ()
    answer: int | None = None  # from 1
    setup: Aspects = frozendict()  # applied as the step begins
    goal: Aspects = frozendict()
    free: tuple[str, ...] = ()  # what else the learner may change without making the text false


class Lesson(NamedTuple):
    title: str
    steps: tuple[Step, ...]
    summary: str = ""
    sample: str | None = None  # in place of points
    points: tuple[Pair, ...] = ()
    excluded: tuple[Pair, ...] = ()
    names: tuple[str, str] = ("x", "y")
    plot: Box | None = None  # a fixed grid, for placing points by hand
    setup: Aspects = frozendict()
