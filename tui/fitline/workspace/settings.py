"""How descent is set up."""

from dataclasses import dataclass
from typing import Literal

from fitline.maths.line import Line
from fitline.workspace.starting import make_bowl, start_run
from fitline.workspace.typed_settings import typed_rate, typed_start

# The functions are passed on from the modules that define them. Import them from there.
__all__ = ["Settings", "Start", "make_bowl", "start_run", "typed_rate", "typed_start"]

Start = Line | Literal["random"] | None


@dataclass(frozen=True)
class Settings:
    method: str = "batch"
    rate: float | None = None  # None: the rule's default
    scale: str = "standard"
    through_origin: bool = False
    start: Start = None  # None: a flat line at the bottom of the plot
    seed: int = 0
