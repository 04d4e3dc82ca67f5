"""All that a picture depends on, as one value that can be compared with the last."""

from dataclasses import dataclass
from itertools import chain, cycle
from string import ascii_lowercase
from typing import Literal

from fitline.drawing.frame import Ink, TerminalStyle
from fitline.maths.curve import Curve
from fitline.maths.descent.run import Run
from fitline.workspace.analysis import Analysis
from fitline.workspace.workspace import Race, Runs, Workspace

LANE_INKS = (Ink.YELLOW, Ink.CYAN, Ink.MAGENTA, Ink.BLUE, Ink.GREEN, Ink.PLAIN)

Band = Literal["confidence", "prediction"]


@dataclass(frozen=True)
class Switches:
    band: Band | None = None
    sticks: bool = False
    summed: bool = False


@dataclass(frozen=True)
class Pace:
    paused: bool
    speed: int  # steps a second

    def __str__(self) -> str:
        return "paused" if self.paused else f"{self.speed:,}/s"


@dataclass(frozen=True)
class Lane:
    """One descent, and how to tell it from the others."""

    run: Run
    ink: Ink
    glyph: str


@dataclass(frozen=True)
class PlotInputs:
    analysis: Analysis
    runs: Runs
    race: Race | None
    own_line: Curve | None
    switches: Switches
    look: TerminalStyle

    @staticmethod
    def of(workspace: Workspace, switches: Switches, look: TerminalStyle) -> "PlotInputs":
        return PlotInputs(workspace.analysis, workspace.runs, workspace.race, workspace.own_line, switches, look)

    @property
    def lanes(self) -> list[Lane]:
        # There is one colour too few for the rules. `sum` races along the very path of `batch`, so they share one.
        inks = chain(LANE_INKS[:1] if self.race == "rules" else (), cycle(LANE_INKS))
        return [Lane(*lane) for lane in zip(self.runs, inks, ascii_lowercase if self.race else "*", strict=False)]
