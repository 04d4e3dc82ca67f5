"""The state of the app that has nothing to do with the screen."""

from dataclasses import replace
from typing import Any, Literal

from fitline.maths.curve import Curve
from fitline.maths.descent.rules import RULES
from fitline.maths.descent.run import Run, advance, carry_on
from fitline.maths.descent.settings import start_run
from fitline.maths.descent.surface import Surface, surface_of
from fitline.workspace.analysis import Analysis
from fitline.workspace.dataset import Dataset
from fitline.workspace.history import History
from fitline.workspace.settings import Settings

SPEEDS = (1, 2, 5, 10, 25, 100, 1_000, 10_000, 100_000)  # steps a second
DEFAULT_SPEED = 25
RANDOM_STARTS = 5

Race = Literal["rules", "starts"]
Runs = tuple[Run, ...]


class Workspace:
    def __init__(self, dataset: Dataset | None = None, settings: Settings | None = None) -> None:
        self.history = History(dataset or Dataset())
        self.settings = settings or Settings()
        self.speed = DEFAULT_SPEED
        self.paused = False
        self.own_line: Curve | None = None
        self.race: Race | None = None
        self._race_at_best_rates = False
        self._analysis: Analysis | None = None
        self._runs: Runs = ()
        self._runs_analysis: Analysis | None = None

    @property
    def dataset(self) -> Dataset:
        return self.history.dataset

    @property
    def analysis(self) -> Analysis:
        known, dataset, settings = self._analysis, self.dataset, self.settings
        now = dataset, dataset.points.revision, settings.model, settings.confidence
        if known is None or (known.dataset, known.revision, known.model, known.confidence) != now:
            known = self._analysis = Analysis(dataset, settings.model, settings.confidence)
        return known

    @property
    def runs(self) -> Runs:
        """The descent, or all those in a race. When the points change, each carries on from its line."""
        if self._runs_analysis is not self.analysis:
            same_set = self._runs_analysis is not None and self._runs_analysis.dataset is self.dataset
            self._set_up(self._runs if same_set else ())
        return self._runs

    @property
    def run(self) -> Run | None:
        return self.runs[0] if self.runs else None

    def open(self, dataset: Dataset, settings: Settings | None = None) -> None:
        """A start or a line that was set for the old points means nothing for the new."""
        if self.history.is_blank:
            self.history = History(dataset)
        else:
            self.history.replace_dataset(dataset, f"opening {dataset.name}")
            if isinstance(self.settings.start, Curve):
                self.settings = replace(self.settings, start=None)
        self.settings = settings or self.settings
        self.own_line = self.race = None

    def is_moving(self, run: Run) -> bool:
        """Alone, a rule that hovers goes on hovering. In a race it stops, so that its steps can be compared."""
        return run.ending is None and not (self.race and run.hovering)

    def accept(self, before: Runs, after: Runs) -> None:
        """Take a worker's result, unless something changed while it worked."""
        if self.runs is before:
            self._runs = after

    def step(self) -> None:
        self.paused = True
        self._runs = tuple(advance(run, 1) for run in self.runs)

    def restart(self) -> None:
        self._set_up(())

    def configure(self, **changes: Any) -> None:
        """A new rate or scaling carries on from the line reached; anything else starts again."""
        runs = self.runs
        self.settings = replace(self.settings, **changes)
        if changes.keys() == {"rate"} and runs:
            self._set_up(runs, runs[0].surface)
        else:
            self._set_up(runs if changes.keys() <= {"rate", "scale"} else ())

    def start_from(self, line: Curve) -> None:
        self.race = None if self.race == "starts" else self.race
        self.configure(start=line)
        self.paused = False

    def use_best_rate(self) -> None:
        if self.race == "rules":
            self._race_at_best_rates = True
            self.restart()
        elif run := self.run:
            self.configure(rate=run.rule.best_rate(run.surface))

    def set_race(self, race: Race | None) -> None:
        self.race, self._race_at_best_rates = race, False
        self.restart()

    def _entrants(self, surface: Surface) -> list[Settings]:
        settings = self.settings
        if self.race == "rules":
            return [
                replace(settings, method=name, rate=rule.best_rate(surface) if self._race_at_best_rates else None)
                for name, rule in RULES.items()
            ]
        if self.race == "starts":
            return [replace(settings, start="random", seed=settings.seed + n) for n in range(RANDOM_STARTS)]
        return [settings]

    def _set_up(self, earlier: Runs, surface: Surface | None = None) -> None:
        self._runs_analysis = analysis = self.analysis
        if analysis.fit is None:
            self._runs = ()
            return
        home = analysis.home or analysis.fit.sums.box
        surface = surface or surface_of(analysis.fit, self.settings.scale, home)
        self._runs = tuple(
            carry_on(earlier[lane], surface, entrant.rate)
            if earlier and not _is_lost(earlier[lane])
            else start_run(surface, home, entrant)
            for lane, entrant in enumerate(self._entrants(surface))
        )


def _is_lost(run: Run) -> bool:
    """Too far out to be worth carrying on from."""
    return run.ending == "diverged" or run.distance > 100 * max(run.first_distance, run.surface.spread)
