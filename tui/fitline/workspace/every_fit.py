"""The fit of each group, from a copy of the points, so that a thread can work while editing goes on."""

import numpy as np

from fitline.errors import Problem
from fitline.results.result import FitResult
from fitline.selection.select import Selection
from fitline.workspace.dataset import Dataset
from fitline.workspace.points import DELETED, EXCLUDED, GROUP, GROUPING, WEIGHT, Indexes
from fitline.workspace.settings import Settings


class EveryFit:
    def __init__(self, dataset: Dataset, settings: Settings) -> None:
        self._model, self._confidence = settings.model, settings.confidence
        self._arrays = dataset.points.snapshot()
        self._series = dataset.series
        self._groups: list[tuple[int, str | None]] = [*dataset.group_codes] or [(0, None)]

    def results(self) -> list[FitResult | Problem]:
        """One for each group, or the one of a set that has none."""
        state, codes = self._arrays["state"], self._arrays.get(GROUP)
        present = np.flatnonzero(state != DELETED)
        parts = [present]
        if codes is not None:
            order = present[np.argsort(codes[present].astype(np.int16), kind="stable")]
            parts = np.split(order, np.searchsorted(codes[order], np.arange(1, len(self._groups))))
        return [self._result(at, *group) for at, group in zip(parts, self._groups, strict=True)]

    def require_results(self) -> dict[str, FitResult]:
        """By label, less the groups that have no fit."""
        outcomes = zip(self._groups, results := self.results(), strict=True)
        if not (found := {label or "": result for (_, label), result in outcomes if isinstance(result, FitResult)}):
            raise Problem(str(results[0]))
        return found

    def _result(self, at: Indexes, series: int, label: str | None) -> FitResult | Problem:
        arrays = self._arrays
        excluded, weights = arrays["state"][at] == EXCLUDED, arrays.get(WEIGHT)
        selection = Selection(
            self._series[series]._replace(group=label),
            arrays["x"][at],
            arrays["y"][at],
            weights=None if weights is None else weights[at],
            excluded=excluded if excluded.any() else None,
            rows=None,
            groups=None,
            groupings={name.removeprefix(GROUPING): arrays[name][at] for name in arrays if name.startswith(GROUPING)},
        )
        points, description = selection.fitted()
        given = selection.x, selection.y, selection.excluded
        try:
            return FitResult(points, self._model, self._confidence, description, given)
        except Problem as problem:
            return problem
