"""How descent is set up. The app, `fit` and the Python API start it the same way."""

from typing import Literal
lazy import random

from fitline.frozen import FrozenValue
from fitline.maths.curve import Box, Curve
from fitline.maths.descent.rules import RULES
from fitline.maths.descent.run import Run, begin
from fitline.maths.descent.surface import Surface
from fitline.maths.descent.updates import MOMENTUM, Tuning

LOWEST_RATE, HIGHEST_RATE = 1e-300, 1e100
HIGHEST_MOMENTUM = 0.9999
LARGEST_BATCH = 10_000
MOST_STEPS = 10**12

type Start = Curve | Literal["random"] | None


class DescentSettings(FrozenValue):
    method: str = "batch"
    rate: float | None = None  # None: the rule's default
    scale: str = "standard"
    start: Start = None  # None: a flat line at the bottom of the plot
    seed: int = 0
    momentum: float = MOMENTUM  # the share of its speed that `momentum` keeps, and `adam` of its mean gradient
    batch_size: int | None = None  # for `mini-batch`. None: the rule's default
    steps: int | None = None  # descent stops after this many

    @property
    def tuning(self) -> Tuning:
        return Tuning(self.seed, self.momentum, self.batch_size)


def start_run(surface: Surface, home: Box, settings: DescentSettings) -> Run:
    start = settings.start or Curve.line(0.0, home.bottom)
    curve = start if isinstance(start, Curve) else _random_line(home, settings.seed, surface.fit.model.through_origin)
    return begin(surface, RULES[settings.method], settings.rate, curve, settings.tuning, settings.steps)


def _random_line(home: Box, seed: int, through_origin: bool) -> Curve:
    """A line across the plot, which may begin or end somewhat above or below it."""
    margin = (home.top - home.bottom or 1.0) / 2
    chance = random.Random(seed)
    left, right = (chance.uniform(home.bottom - margin, home.top + margin) for _ in range(2))
    if through_origin:
        return Curve.line(left / max(home.left, home.right, key=abs), 0.0)
    return Curve.line((right - left) / (home.right - home.left), left, home.left)
