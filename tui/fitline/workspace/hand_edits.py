"""Take what was done by hand from one data set to another that is made of the same source.

An edit to a row is known by the row's line, and a place by its measured values. One that means nothing under the new
recipe, such as a point outside a formula's domain, is set aside in the new set, and comes back when it fits again.
"""

from collections import Counter
from typing import Any

import numpy as np
lazy from numpy.typing import NDArray

from fitline.files.options import MAX_VALUE
from fitline.maths.curve import Floats
from fitline.selection.description import Description
from fitline.selection.quantity import Quantity
from fitline.workspace.dataset import Dataset
from fitline.workspace.points import (
    ACTIVE,
    ASIDE,
    DELETED,
    EXCLUDED,
    GIVEN,
    GROUP,
    LINE,
    MEASURED,
    WEIGHT,
    Arrays,
    Indexes,
    Points,
)

type Mask = NDArray[np.bool_]


class HandEdits:
    """Each array has a value for each edited point. `values` are by the names of columns, with times as instants."""

    def __init__(self, dataset: Dataset, every_point: bool = False) -> None:
        """With `every_point`, all count as placed by hand, as they must where there is no source to go back to."""
        points = dataset.points
        is_placed = np.full(points.size, every_point)
        is_placed[dataset.placed_indexes()] = True
        aside, lines = _or_zero(points, ASIDE), _or_zero(points, LINE)
        state = np.where(aside, aside - 1, points.state) if aside.any() else points.state
        edited = is_placed | (state != _or_zero(points, GIVEN)) | (aside != 0)
        self.is_complete = every_point or points.array(LINE) is not None or not (edited.any() and dataset.version)
        at = np.flatnonzero(edited)
        has_row = (lines[at] > 0) & (not every_point)
        kept = has_row | (is_placed[at] & (state[at] != DELETED) & self.is_complete)
        at, has_row = at[kept], has_row[kept]
        self.lines: Indexes = np.where(has_row, lines[at], 0).astype(np.intp)
        self.states, self.is_placed = state[at].astype(np.uint8), is_placed[at]
        self.x, self.y = points.x[at], points.y[at]
        self.weights = points.weights[at] if every_point and points.weights is not None else None
        self.groups, self.labels = _or_zero(points, GROUP)[at], dataset.groups
        self.values = _values(dataset, at)
        self._as_read = {name: np.where(self.is_placed, np.nan, values) for name, values in self.values.items()}

    def __len__(self) -> int:
        return len(self.lines)

    def apply(self, new: Dataset, rows_may_differ: bool = False, allowed: Mask | None = None) -> Counter[str]:
        """How many were `kept`, set `aside`, or `lost` with their rows. `allowed` is a filter on the placed points."""
        if not len(self):
            return Counter()
        points, groups = new.points, self._groups_in(new)
        found = _find(_or_zero(points, LINE), self.lines)
        has_row = (found >= 0) & (self.lines > 0)
        if rows_may_differ:
            has_row[has_row] = self._is_same_row(np.flatnonzero(has_row), _values(new, found[has_row]))
        if points.groups is not None:
            groups[has_row] = points.groups[found[has_row]]
        places = self._places(new, groups)
        fits = self.is_placed & _is_usable(places) & (True if allowed is None else allowed)
        points.set_state(found[has_row] + points.dropped, self.states[has_row])
        self._move(new, np.flatnonzero(fits & has_row), found, places)
        is_lost = (self.lines > 0) & ~has_row & rows_may_differ
        is_added = fits & ((self.lines == 0) | is_lost)
        is_aside = ~is_added & np.where(self.is_placed, ~(fits & has_row), ~has_row & ~is_lost)
        places |= {"x": np.where(is_aside, self.x, places["x"]), "y": np.where(is_aside, self.y, places["y"])}
        places |= {"state": np.where(is_aside, DELETED, self.states), LINE: np.where(is_lost, 0, self.lines)}
        places |= {ASIDE: (self.states + 1) * is_aside} if is_aside.any() else {}
        self._add(new, np.flatnonzero(is_added | is_aside), places | {GROUP: groups}, is_aside)
        lost, aside = int((is_lost & ~self.is_placed).sum()), int(is_aside.sum())
        return +Counter(kept=len(self) - lost - aside, aside=aside, lost=lost)

    def _is_same_row(self, at: Indexes, now: Arrays) -> Mask:
        """By the values that both sets know. A moved point has none of its row's, so its line is trusted."""
        agrees, differs = self.is_placed[at], np.zeros(len(at), bool)
        for name in now.keys() & self._as_read.keys():
            then = self._as_read[name][at]
            agrees |= then == now[name]
            differs |= (then < now[name]) | (then > now[name])
        is_same: Mask = agrees & ~differs
        return is_same

    def _groups_in(self, new: Dataset) -> NDArray[np.int32]:
        codes = {label: code for code, label in enumerate(new.groups)}
        anew = np.array([codes.get(label, new.active) for label in self.labels or [""]], np.int32)
        groups: NDArray[np.int32] = anew[self.groups]
        return groups

    def _places(self, new: Dataset, groups: NDArray[np.int32]) -> Arrays:
        """On the new axes, with their weights where a formula gives them. NaN where a point has none."""
        places: Arrays = {"x": np.full(len(self), np.nan), "y": np.full(len(self), np.nan)}
        series = np.array(new.series_of_groups)[groups]
        for number, about in enumerate(new.series):
            at = np.flatnonzero(self.is_placed & (series == number))
            x, y = places["x"][at], places["y"][at] = self._on_axis(about.x, at), self._on_axis(about.y, at)
            if about.weighting is not None:
                places.setdefault(WEIGHT, np.full(len(self), np.nan))[at] = about.weight_at(x, y)
        return places if self.weights is None else {WEIGHT: self.weights} | places

    def _on_axis(self, quantity: Quantity, at: Indexes) -> Floats:
        if quantity.measured_name not in self.values:
            return np.full(len(at), np.nan)
        measured, time = self.values[quantity.measured_name][at], quantity.time
        values: Floats = time.x(measured) if time else quantity.from_measured(measured)
        return values

    def _move(self, new: Dataset, at: Indexes, found: Indexes, places: Arrays) -> None:
        points = new.points
        for edit, index in zip(at.tolist(), found[at].tolist(), strict=True):
            points.move(index + points.dropped, (float(places["x"][edit]), float(places["y"][edit])))
            new.placed.add(index + points.dropped)
            points.put(index, {MEASURED + name: values[edit] for name, values in self.values.items()})

    def _add(self, new: Dataset, at: Indexes, arrays: Arrays, is_aside: Mask) -> None:
        """In their order, which the uncertainty of a fit depends on."""
        if not len(at):
            return
        points, is_placed = new.points, self.is_placed[at]
        on_axes = {one.name for about in new.series for one in (about.x, about.y)} - points.arrays(MEASURED).keys()
        added: dict[str, Any] = {name: values[at] for name, values in arrays.items()}
        for name, values in self.values.items():
            if np.isfinite(kept := np.where(is_aside[at] | (name not in on_axes), values[at], np.nan)).any():
                added[MEASURED + name] = kept
        if points.array(LINE) is None:
            del added[LINE]
        if points.groups is None:
            del added[GROUP]
        new.placed.update((np.flatnonzero(is_placed) + points.dropped + points.size).tolist())
        points.extend({**points.for_new(), **added})


def _values(dataset: Dataset, at: Indexes) -> Arrays:
    """What these points measure, by the names of the columns. NaN where that is not known."""
    points = dataset.points
    values = {name: measured[at] for name, measured in points.arrays(MEASURED).items()}
    is_shown = _or_zero(points, ASIDE)[at] == 0
    series = np.array(dataset.series_of_groups)[_or_zero(points, GROUP)[at]]
    for number, about in enumerate(dataset.series):
        learn(values, about, np.flatnonzero(is_shown & (series == number)), points.x[at], points.y[at])
    return values


def learn(values: Arrays, about: Description, at: Indexes, x: Floats, y: Floats) -> None:
    """Note the places of some of these points, on the axes that have no one measurement behind them."""
    for quantity, places in ((about.x, x), (about.y, y)):
        if quantity.column is None and len(at):
            time, known = quantity.time, values.setdefault(quantity.name, np.full(len(x), np.nan))
            known[at] = np.rint(places[at] * time.unit_length) + time.origin if time else places[at]


def revive(dataset: Dataset, later: Dataset) -> None:
    """Give a feed's next batch the states that were set aside for its rows, before they had been read again."""
    points = dataset.points
    if (aside := points.array(ASIDE)) is not None:
        at = np.setdiff1d(np.flatnonzero(aside), dataset.placed_indexes())
        found = _find(_or_zero(later.points, LINE), _or_zero(points, LINE)[at])
        later.points.set_state(found[found >= 0] + later.points.dropped, aside[at[found >= 0]] - 1)
        aside[at[found >= 0]] = 0
        points.put(at[found >= 0], {LINE: 0})


def placed_aside(dataset: Dataset) -> int:
    """How many points that were placed by hand the recipe hides."""
    return int(np.count_nonzero(_or_zero(dataset.points, ASIDE)[dataset.placed_indexes()]))


def counts(dataset: Dataset, among: Mask | None = None) -> dict[str, int]:
    """How many of the points that are shown, or were deleted, differ from the source in each way."""
    points, placed = dataset.points, dataset.placed_indexes()
    state, given = points.state, points.array(GIVEN)
    changed = np.flatnonzero(state != (ACTIVE if given is None else given))
    if not (len(placed) or len(changed)):
        return {}
    lines = points.array(LINE)
    if among is not None:
        placed, changed = placed[among[placed]], changed[among[changed]]
    if (aside := points.array(ASIDE)) is not None:
        changed = changed[aside[changed] == 0]
    shown = placed[state[placed] != DELETED]
    moved = 0 if lines is None else int(np.count_nonzero(lines[shown]))
    from_rows = changed[~np.isin(changed, placed)] if lines is None else changed[lines[changed] > 0]
    states = np.bincount(state[from_rows], minlength=3).tolist()
    found = {"placed": len(shown) - moved, "moved": moved, "deleted": states[DELETED]}
    found |= {"excluded": states[EXCLUDED], "restored": states[ACTIVE]}
    return {name: count for name, count in found.items() if count}


def _or_zero(points: Points, name: str) -> NDArray[Any]:
    return np.zeros(points.size, np.uint8) if (values := points.array(name)) is None else values


def _find(lines: Indexes, wanted: Indexes) -> Indexes:
    """The index of each wanted line, or -1."""
    if not len(lines):
        return np.full(len(wanted), -1)
    order = np.argsort(lines) if (lines[1:] < lines[:-1]).any() else None
    at = np.minimum(np.searchsorted(lines, wanted, sorter=order), len(lines) - 1)
    at = at if order is None else order[at]
    return np.where(lines[at] == wanted, at, -1)


def _is_usable(places: Arrays) -> Mask:
    usable: Mask = (np.abs(places["x"]) <= MAX_VALUE) & (np.abs(places["y"]) <= MAX_VALUE)
    return usable & (places[WEIGHT] >= 1 / MAX_VALUE) & (places[WEIGHT] <= MAX_VALUE) if WEIGHT in places else usable
