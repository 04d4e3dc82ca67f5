"""How descent is set up. The app and `fit` start it the same way."""

import math
import random
from dataclasses import dataclass
from typing import Literal

from fitline.errors import Problem
from fitline.files.typed import typed_number, typed_pair
from fitline.maths.bowl import Bowl
from fitline.maths.descent import Run, begin
from fitline.maths.line import Box, Line
from fitline.maths.rules import RULES
from fitline.text import quoted
from fitline.workspace.analysis import Analysis

RATE_NOTCHES = (1, 2, 3, 5, 7)
LOWEST_RATE, HIGHEST_RATE = 1e-300, 1e100

Start = Line | Literal["random"] | None


@dataclass(frozen=True)
class Settings:
    method: str = "batch"
    rate: float | None = None  # None: the rule's default
    scale: str = "standard"
    through_origin: bool = False
    start: Start = None  # None: a flat line at the bottom of the plot
    seed: int = 0


def make_bowl(analysis: Analysis, settings: Settings) -> Bowl:
    fit = analysis.require_fit()
    return Bowl(fit, analysis.x, analysis.y, settings.scale, analysis.home or fit.sums.box)


def start_run(analysis: Analysis, bowl: Bowl, settings: Settings) -> Run:
    home = analysis.home or bowl.fit.sums.box
    start = settings.start or Line(0.0, home.bottom)
    line = start if isinstance(start, Line) else _random_line(home, settings)
    return begin(bowl, RULES[settings.method], settings.rate, line, settings.seed)


def _random_line(home: Box, settings: Settings) -> Line:
    """A line across the plot, which may begin or end somewhat above or below it."""
    margin = (home.top - home.bottom or 1.0) / 2
    chance = random.Random(settings.seed)
    left, right = (chance.uniform(home.bottom - margin, home.top + margin) for _ in range(2))
    if settings.through_origin:
        return Line(left / max(home.left, home.right, key=abs), 0.0)
    return Line((right - left) / (home.right - home.left), left, home.left)


def next_rate(rate: float, direction: int) -> float:
    decade = math.floor(math.log10(rate))
    notches = [float(f"{notch}e{power}") for power in range(decade - 1, decade + 2) for notch in RATE_NOTCHES]
    onward = [notch for notch in notches[::direction] if (notch / rate - 1) * direction > 0.01]
    return min(max(onward[0], LOWEST_RATE), HIGHEST_RATE)


def typed_rate(text: str) -> float:
    try:
        rate = typed_number(text)
    except Problem:
        rate = 0.0
    if rate < LOWEST_RATE:
        raise Problem(f"The rate must be a number above zero, such as 0.1, not {quoted(text)}.")
    return rate


def typed_line(text: str) -> Line:
    m, b = typed_pair(text, "m, b")
    return Line(typed_number(m), typed_number(b))


def typed_start(text: str) -> Start:
    if text.strip().lower() == "random":
        return "random"
    try:
        return typed_line(text)
    except Problem:
        raise Problem(f"The start must be two numbers, M,B, or the word random, not {quoted(text)}.") from None
