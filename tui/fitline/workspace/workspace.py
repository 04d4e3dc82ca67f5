"""The state of the app that has nothing to do with the screen."""

from dataclasses import replace
from typing import Any

from fitline.errors import Problem
from fitline.maths.curve import Box, Curve
from fitline.maths.descent.run import Run, advance, carry_on
from fitline.maths.descent.settings import start_run
from fitline.maths.descent.surface import Surface, surface_of
from fitline.maths.least_squares import Fit
from fitline.workspace.analysis import Analysis
from fitline.workspace.dataset import Dataset
from fitline.workspace.fitter import Fitter
from fitline.workspace.history import History
from fitline.workspace.running.pacing import DEFAULT_SPEED
from fitline.workspace.running.races import OF_RULES, Race, entrants
from fitline.workspace.running.timeline import Bookmark, Runs, Timeline, latest_step
from fitline.workspace.settings import Settings

CARRIED_ON = {"rate", "scale", "confidence"}  # settings that can change under a descent without restarting it


class Workspace:
    def __init__(self, dataset: Dataset | None = None, settings: Settings | None = None) -> None:
        self.history = History(dataset or Dataset())
        self.settings = settings or Settings()
        self.speed = DEFAULT_SPEED
        self.paused = False
        self.own_line: Curve | None = None
        self.race: Race | None = None
        self.guessing = False  # whether least squares, and all that would give it away, is hidden
        self.scaling_refused = ""  # why descent runs with standard scaling, though another is set
        self._labels: tuple[str, ...] = ()
        self._timeline = Timeline()
        self.fitter = Fitter()
        self._runs: Runs = ()
        self._runs_analysis: Analysis | None = None

    @property
    def dataset(self) -> Dataset:
        return self.history.dataset

    @property
    def analysis(self) -> Analysis:
        return self.fitter.analysis(self.dataset, self.settings.model, self.settings.confidence)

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

    @property
    def labels(self) -> tuple[str, ...]:
        """A name for each of `runs`."""
        return self._labels if self.runs else ()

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
        return run.ending is None and not (run.stopped or self.guessing or (self.race and run.hovering))

    def accept(self, before: Runs, after: Runs) -> None:
        """Take a worker's result, unless something changed while it worked."""
        if self.runs is before:
            self._timeline.note(before)
            self._runs = after

    def step(self) -> None:
        self.paused = True
        self.accept(self.runs, tuple(advance(run, 1) if self.is_moving(run) else run for run in self.runs))

    def step_back(self, to: int | None = None) -> bool:
        """One step, or to the one given. The rate and scaling stay as they are set. False if it cannot."""
        self.paused, runs = True, self.runs
        earlier = self._timeline.back_to(latest_step(runs) - 1 if to is None else to, runs)
        if earlier:
            self._runs = tuple(
                then if (then.surface, then.rate) == (now.surface, now.rate) else carry_on(then, now.surface, now.rate)
                for then, now in zip(earlier, runs, strict=True)
            )
        return bool(earlier)

    def restart(self) -> None:
        self._set_up(())

    def bookmark(self) -> Bookmark:
        return self._timeline.bookmark(self.runs)

    def go_to(self, bookmark: Bookmark) -> None:
        """Exactly, if the points and settings are as they were; otherwise descent carries on from that line."""
        self._set_up(())
        if list(map(_terms, bookmark.runs)) == list(map(_terms, self._runs)):
            self._runs = tuple(replace(then, surface=self._runs[0].surface) for then in bookmark.runs)
            self._timeline.go_to(bookmark)
        elif [run.rule for run in bookmark.runs] == [run.rule for run in self._runs]:
            self._set_up(bookmark.runs)

    def configure(self, **changes: Any) -> None:
        """A new rate or scaling carries on from the line reached; anything else starts again."""
        runs = self.runs
        self.settings = replace(self.settings, **changes)
        if changes.keys() == {"rate"} and runs:
            self._set_up(runs, runs[0].surface)
        else:
            self._set_up(runs if changes.keys() <= CARRIED_ON else ())

    def start_from(self, line: Curve) -> None:
        self.race = None if self.race == "starts" else self.race
        self.configure(start=line)
        self.paused = False

    def use_best_rate(self) -> None:
        if self.race in OF_RULES:
            self.set_race("best")
        elif run := self.run:
            self.configure(rate=run.best_rate)

    def set_race(self, race: Race | None) -> None:
        self.race = race
        self.restart()

    def _surface(self, fit: Fit, home: Box) -> Surface:
        self.scaling_refused = ""
        try:
            return surface_of(fit, self.settings.scale, home)
        except Problem as problem:
            self.scaling_refused = str(problem)
            return surface_of(fit, "standard", home)

    def _set_up(self, earlier: Runs, surface: Surface | None = None) -> None:
        analysis = self.analysis
        if analysis is not self._runs_analysis or not earlier or any(map(_is_spent, earlier)):
            self._timeline.clear()
        self._runs_analysis = analysis
        if analysis.fit is None:
            self._runs, self.scaling_refused = (), ""
            return
        if earlier and earlier[0].surface.fit.model != analysis.fit.model:
            earlier = ()
        home = analysis.home or analysis.fit.sums.box
        surface = surface or self._surface(analysis.fit, home)
        field = entrants(self.race, self.settings, surface)
        self._labels = tuple(entrant.label for entrant in field)
        self._runs = tuple(
            carry_on(earlier[lane], surface, entrant.settings.rate)
            if earlier and not _is_spent(earlier[lane])
            else start_run(surface, home, entrant.settings)
            for lane, entrant in enumerate(field)
        )


def _terms(run: Run) -> tuple[object, ...]:
    """All that decides a run's next step, besides its state."""
    fit = run.surface.fit
    return run.rule, run.rate, run.tuning, run.limit, run.surface.scale, fit.n, fit.curve, fit.sse


def _is_spent(run: Run) -> bool:
    """Out of steps, or too far out to be worth carrying on from."""
    is_out_of_steps = run.limit is not None and run.steps >= run.limit
    return (
        is_out_of_steps or run.ending == "diverged" or run.distance > 100 * max(run.first_distance, run.surface.spread)
    )
