"""Edits to the points, with undo and redo. An edit remembers only what it changed."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import chain, count

import numpy as np

from fitline.text import counted
from fitline.workspace.dataset import Dataset, Provenance
from fitline.workspace.points import ACTIVE, DELETED, EXCLUDED, Indexes

UNDO_STEPS = 10_000
REPLACED_SETS = 10  # each holds a whole data set in memory


@dataclass(frozen=True)
class _Side:
    """How things stand before or after an edit."""

    dataset: Dataset
    version: int
    restore: Callable[[], None] = lambda: None


@dataclass(frozen=True)
class _Edit:
    label: str
    before: _Side
    after: _Side
    leaves_behind: bool = False  # whether other points took the place of those before, as on opening a file


class History:
    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self._done: deque[_Edit] = deque(maxlen=UNDO_STEPS)
        self._undone: list[_Edit] = []
        self._versions = count(1)

    def add(self, x: float, y: float) -> int:
        points = self.dataset.points
        points.append(np.array([x]), np.array([y]), DELETED)
        self.dataset.placed.add(points.dropped + points.size - 1)
        self._restate("placing a point", np.array([points.size - 1]), ACTIVE)
        return points.size - 1

    def delete(self, indexes: Indexes) -> None:
        self._restate(f"deleting {counted(len(indexes), 'point')}", indexes, DELETED)

    def toggle_excluded(self, indexes: Indexes) -> bool:
        """Exclude the points or, if all are excluded already, restore them. True if they are now excluded."""
        exclude = bool((self.dataset.points.state[indexes] == ACTIVE).any())
        verb = "excluding" if exclude else "restoring"
        self._restate(f"{verb} {counted(len(indexes), 'point')}", indexes, EXCLUDED if exclude else ACTIVE)
        return exclude

    def move(self, index: int, to: tuple[float, float], continuing: bool = False) -> None:
        """With `continuing`, this and the move before it are one drag, and are undone as one."""
        points = self.dataset.points
        point_id, start = points.dropped + index, points.at(index)
        self.dataset.placed.add(point_id)
        earlier = self._done.pop() if continuing else None
        self._edit("moving a point", lambda: points.move(point_id, start), lambda: points.move(point_id, to))
        if earlier:
            self._done[-1] = replace(self._done[-1], before=earlier.before)

    def replace_dataset(self, dataset: Dataset, label: str, is_edit: bool = False) -> None:
        """With `is_edit` the new set is the old one changed, so the old is not work that is left behind."""
        old = self.dataset
        self._record(_Edit(label, _Side(old, old.version), _Side(dataset, dataset.version), not is_edit))
        while (
            len({edit.before.dataset for edit in self._done if edit.after.dataset is not edit.before.dataset})
            > REPLACED_SETS
        ):
            oldest = self._done[0].before.dataset
            if oldest.unsaved:
                break
            while self._done[0].before.dataset is oldest:
                self._done.popleft()

    def undo(self) -> str | None:
        if not self._done:
            return None
        self._undone.append(edit := self._done.pop())
        self._go_to(edit.before)
        return edit.label

    def redo(self) -> str | None:
        if not self._undone:
            return None
        self._done.append(edit := self._undone.pop())
        self._go_to(edit.after)
        return edit.label

    @property
    def is_blank(self) -> bool:
        return not (self._done or self._undone or self.dataset.points.size)

    def latest_from(self, origin: Provenance) -> Dataset | None:
        """Where a live feed's points belong, even while the user looks at something else."""
        sides = chain((edit.before for edit in reversed(self._done)), (edit.after for edit in reversed(self._undone)))
        datasets = chain([self.dataset], (side.dataset for side in sides))
        return next((dataset for dataset in datasets if dataset.origin is origin), None)

    def unsaved_earlier(self) -> bool:
        """Whether opening another file has left edited points behind, which only undo still holds."""
        left = (edit.before.dataset for edit in self._done if edit.leaves_behind)
        return any(dataset.unsaved for dataset in left)

    def _restate(self, label: str, indexes: Indexes, state: int) -> None:
        points = self.dataset.points
        ids, before = indexes + points.dropped, points.state[indexes]
        self._edit(label, lambda: points.set_state(ids, before), lambda: points.set_state(ids, state))

    def _edit(self, label: str, undo: Callable[[], None], redo: Callable[[], None]) -> None:
        dataset = self.dataset
        self._record(_Edit(label, _Side(dataset, dataset.version, undo), _Side(dataset, next(self._versions), redo)))

    def _record(self, edit: _Edit) -> None:
        self._done.append(edit)
        self._undone.clear()
        self._go_to(edit.after)

    def _go_to(self, side: _Side) -> None:
        side.restore()
        self.dataset = side.dataset
        self.dataset.version = side.version
