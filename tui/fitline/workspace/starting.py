"""From the settings to a descent. The app and `fit` start it the same way."""

import random
from typing import TYPE_CHECKING

from fitline.maths.bowl import Bowl
from fitline.maths.descent import Run, begin
from fitline.maths.line import Box, Line
from fitline.maths.rules import RULES
from fitline.workspace.analysis import Analysis

if TYPE_CHECKING:
    from fitline.workspace.settings import Settings


def make_bowl(analysis: Analysis, settings: "Settings") -> Bowl:
    fit = analysis.require_fit()
    return Bowl(fit, analysis.x, analysis.y, settings.scale, analysis.home or fit.sums.box)


def start_run(analysis: Analysis, bowl: Bowl, settings: "Settings") -> Run:
    home = analysis.home or bowl.fit.sums.box
    start = settings.start or Line(0.0, home.bottom)
    line = start if isinstance(start, Line) else _random_line(home, settings)
    return begin(bowl, RULES[settings.method], settings.rate, line, settings.seed)


def _random_line(home: Box, settings: "Settings") -> Line:
    """A line across the plot, which may begin or end somewhat above or below it."""
    margin = (home.top - home.bottom or 1.0) / 2
    chance = random.Random(settings.seed)
    left, right = (chance.uniform(home.bottom - margin, home.top + margin) for _ in range(2))
    if settings.through_origin:
        return Line(left / max(home.left, home.right, key=abs), 0.0)
    return Line((right - left) / (home.right - home.left), left, home.left)
