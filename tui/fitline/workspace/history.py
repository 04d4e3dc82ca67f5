"""Edits to the points, with undo and redo. An edit remembers only what it changed.

Steps may be forgotten, but a data set with unsaved edits never is: it goes on a shelf, which undo reaches last.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import numpy as np

from fitline.errors import Problem
from fitline.frozen import Frozen
from fitline.maths.curve import Floats
from fitline.text import counted
from fitline.workspace.dataset import Dataset, Provenance
from fitline.workspace.points import ACTIVE, DELETED, EXCLUDED, Indexes

UNDO_STEPS = 10_000
REPLACED_SETS = 10  # each holds a whole data set in memory

type Act = Callable[[], object]


class Aside(NamedTuple):
    """A data set that is not on show, and whose edits no other set carries on."""

    dataset: Dataset
    label: str  # of the step that put it aside
    cleared: bool = False  # by the user, on purpose


class _Side(NamedTuple):
    """How things stand before or after an edit."""

    dataset: Dataset
    version: int
    restore: Act = lambda: None
    aside: Aside | None = None  # what becomes of this set while the other side holds


class _Edit(Frozen):
    label: str
    before: _Side
    after: _Side
    ids: Indexes | None = None  # of the points that it changes; None if it replaces the whole set
    is_outdated: bool = False  # its points have since been replaced by a new reading of them


class _Stack:
    """The few edits that replace a set are listed apart, so that finding them does not mean reading all the rest."""

    def __init__(self) -> None:
        self.edits: deque[_Edit] = deque()
        self.replacements: deque[_Edit] = deque()

    def push(self, edit: _Edit) -> None:
        self.edits.append(edit)
        if edit.ids is None:
            self.replacements.append(edit)

    def pop(self) -> _Edit:
        if self.edits[-1].ids is None:
            self.replacements.pop()
        return self.edits.pop()

    def refuse_outdated(self, done: str) -> None:
        """Such steps are dropped, so that the next try reaches what lies beyond them."""
        if self.edits and (edit := self.edits[-1]).is_outdated:
            while self.edits and self.edits[-1].is_outdated:
                self.pop()
            raise Problem(f"{edit.after.dataset.name} has been read anew, so your earlier edits cannot be {done}.")

    def drop_oldest(self) -> _Edit:
        if self.edits[0].ids is None:
            self.replacements.popleft()
        return self.edits.popleft()


class History:
    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self.edits_made = 0  # opening is not counted
        self._done, self._undone = _Stack(), _Stack()
        self._shelf: list[Aside] = []
        self._touched: dict[Dataset, list[Indexes]] = {}
        self._versions = count(1)

    def add(self, x: float, y: float) -> int:
        return int(self.add_all(np.array([x]), np.array([y]), "placing a point")[0])

    def add_all(self, x: Floats, y: Floats, label: str) -> Indexes:
        points = self.dataset.points
        points.append(x, y, DELETED)
        indexes = np.arange(points.size - len(x), points.size)
        self.dataset.placed.update((indexes + points.dropped).tolist())
        self._restate(label, indexes, ACTIVE)
        return indexes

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
        ids = np.array([point_id])
        self._edit("moving a point", ids, lambda: points.move(point_id, start), lambda: points.move(point_id, to))
        if earlier:
            self._done.push(replace(self._done.pop(), before=earlier.before))

    def record(self, label: str, undo: Act, redo: Act) -> None:
        """A step that changes no point, such as a new model. `redo` is called now, to take it."""
        now = _Side(self.dataset, self.dataset.version)
        self._record(_Edit(label, now._replace(restore=undo), now._replace(restore=redo), np.empty(0, np.intp)))

    def attach(self, undo: Act, redo: Act) -> None:
        """Make another change part of the step that has just replaced a set. `redo` is called now."""
        edit = self._done.pop()
        before, after = edit.before._replace(restore=undo), edit.after._replace(restore=redo)
        self._done.push(replace(edit, before=before, after=after))
        redo()

    def replace_dataset(self, dataset: Dataset, label: str, is_edit: bool = False, by_hand: bool = False) -> None:
        """With `is_edit` the new set carries on the old one's edits, or clears them. Otherwise the old is left behind.

        With `by_hand` the step is itself something to save, as a swap is.
        """
        old, clears = self.dataset, is_edit and not dataset.points.size
        before = _Side(old, old.version, aside=Aside(old, label, clears) if clears or not is_edit else None)
        version = next(self._versions) if by_hand else dataset.version
        after = _Side(dataset, version, aside=None if is_edit else _gone_back_from(dataset))
        self.edits_made += is_edit
        self._record(_Edit(label, before, after))

    def shelve(self, asides: Iterable[Aside]) -> None:
        self._shelf += (aside for aside in asides if aside.dataset.unsaved)

    def outdate_edits(self, dataset: Dataset) -> None:
        """Its points have been replaced in place. No step reaches them now, so none may call them saved either."""

        def as_now(side: _Side) -> _Side:
            return side._replace(version=dataset.version) if side.dataset is dataset else side

        stacks, self._done, self._undone = (self._done, self._undone), _Stack(), _Stack()
        for old, new in zip(stacks, (self._done, self._undone), strict=True):
            for edit in old.edits:
                edits_it = edit.after.dataset is dataset and edit.ids is not None and len(edit.ids) > 0
                before, after = as_now(edit.before), as_now(edit.after)
                new.push(replace(edit, before=before, after=after, is_outdated=edit.is_outdated or edits_it))

    def undo(self) -> str | None:
        self._done.refuse_outdated("undone")
        if self._done.edits:
            edit = self._done.pop()
        elif self._shelf:
            aside, now = self._shelf.pop(), self.dataset
            before = _Side(aside.dataset, aside.dataset.version, aside=aside)
            edit = _Edit(aside.label, before, _Side(now, now.version, aside=_gone_back_from(now)))
        else:
            return None
        self._undone.push(edit)
        self._go_to(edit, edit.before)
        return edit.label

    def redo(self) -> str | None:
        self._undone.refuse_outdated("redone")
        if not self._undone.edits:
            return None
        self._done.push(edit := self._undone.pop())
        self._go_to(edit, edit.after)
        return edit.label

    @property
    def is_blank(self) -> bool:
        return not (self._done.edits or self._undone.edits or self._shelf or self.dataset.points.size)

    def datasets(self) -> Iterator[Dataset]:
        """All that undo and redo can reach, the nearest first."""
        yield self.dataset
        yield from (edit.before.dataset for edit in reversed(self._done.replacements))
        yield from (edit.after.dataset for edit in reversed(self._undone.replacements))
        yield from (aside.dataset for aside in reversed(self._shelf))

    def latest_from(self, origin: Provenance) -> Dataset | None:
        """Where a live feed's points belong, even while the user looks at something else."""
        return next((dataset for dataset in self.datasets() if dataset.origin is origin), None)

    def asides(self) -> list[Aside]:
        """Those with unsaved edits, the furthest first."""
        found = [*self._shelf, *self._ahead(), *(edit.before.aside for edit in self._done.replacements)]
        return [aside for aside in found if aside and aside.dataset.unsaved]

    def unsaved(self) -> list[Dataset]:
        """What quitting would lose. The quit question asks about these, and the journal keeps them."""
        asides = [aside.dataset for aside in self.asides() if not aside.cleared]
        return asides + [self.dataset] * self.dataset.unsaved

    def is_ahead(self, dataset: Dataset) -> bool:
        """Whether it takes redo, not undo, to reach it."""
        return any(aside.dataset is dataset for aside in self._ahead())

    def take_touched(self) -> dict[Dataset, list[Indexes]]:
        """The ids of the points that have changed since the last call."""
        touched, self._touched = self._touched, {}
        return touched

    def _ahead(self) -> list[Aside]:
        return [edit.after.aside for edit in self._undone.replacements if edit.after.aside]

    def _restate(self, label: str, indexes: Indexes, state: int) -> None:
        points = self.dataset.points
        ids, before = indexes + points.dropped, points.state[indexes]
        self._edit(label, ids, lambda: points.set_state(ids, before), lambda: points.set_state(ids, state))

    def _edit(self, label: str, ids: Indexes, undo: Act, redo: Act) -> None:
        dataset = self.dataset
        before, after = _Side(dataset, dataset.version, undo), _Side(dataset, next(self._versions), redo)
        self.edits_made += 1
        self._record(_Edit(label, before, after, ids))

    def _record(self, edit: _Edit) -> None:
        self.shelve(self._ahead())
        self._undone = _Stack()
        self._done.push(edit)
        self._go_to(edit, edit.after)
        while len(self._done.edits) > UNDO_STEPS or len(self._done.replacements) > REPLACED_SETS:
            if aside := self._done.drop_oldest().before.aside:
                self.shelve([aside])

    def _go_to(self, edit: _Edit, side: _Side) -> None:
        self.dataset = side.dataset
        self.dataset.version = side.version
        side.restore()
        if edit.ids is not None:
            self._touched.setdefault(self.dataset, []).append(edit.ids)


def _gone_back_from(dataset: Dataset) -> Aside:
    return Aside(dataset, f"leaving {dataset.name or 'your points'}")
