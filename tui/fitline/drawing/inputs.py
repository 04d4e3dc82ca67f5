"""All that a picture depends on, as one value that can be compared with the last."""

from itertools import cycle
from string import ascii_lowercase
from typing import Literal, NamedTuple

from fitline.drawing.frame import Ink, TerminalStyle
from fitline.drawing.plot_data import PlotData
from fitline.maths.curve import Curve
from fitline.maths.descent.run import Run
from fitline.maths.least_squares import Fit
from fitline.results.result import FitResult
from fitline.workspace.running.pacing import speed_text
from fitline.workspace.running.races import Race
from fitline.workspace.running.timeline import Runs

LANE_INKS = (Ink.YELLOW, Ink.CYAN, Ink.MAGENTA, Ink.BLUE, Ink.PLAIN, Ink.GREEN, Ink.PURPLE, Ink.NAVY, Ink.DIM)

type Band = Literal["confidence", "prediction"]


class Switches(NamedTuple):
    band: Band | None = None
    sticks: bool = False
    squares: bool = False
    summed: bool = False


class Pace(NamedTuple):
    paused: bool
    speed: int  # steps a second

    def __str__(self) -> str:
        return "paused" if self.paused else speed_text(self.speed)


class Lane(NamedTuple):
    """One descent, and how to tell it from the others."""

    run: Run
    ink: Ink
    glyph: str
    name: str
    head: str  # marks where it is now


class PlotInputs(NamedTuple):
    data: PlotData
    runs: Runs
    look: TerminalStyle
    race: Race | None = None
    labels: tuple[str, ...] = ()  # of the runs in a race
    own_line: Curve | None = None
    switches: Switches = Switches()
    guessing: bool = False  # then there are no runs, and `result` is hidden
    pointed_at: Curve | None = None  # the line that the cursor stands for, in a view beside this one

    @property
    def result(self) -> FitResult | None:
        return None if self.guessing else self.data.result

    @property
    def fit(self) -> Fit:
        """For the views that are drawn only when there is one."""
        assert self.result
        return self.result.fit

    @property
    def lanes(self) -> list[Lane]:
        if not self.race:
            return [Lane(run, LANE_INKS[0], "*", "descent", "●") for run in self.runs]
        racers = zip(self.runs, cycle(LANE_INKS), ascii_lowercase, strict=False)
        return [Lane(run, ink, letter, letter, letter) for run, ink, letter in racers]
