"""A set of points, with what they stand for and where they came from."""

import weakref
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from fitline.errors import Problem
from fitline.files.line_report import LineReport
from fitline.files.options import ROW_NUMBER, ReadOptions
from fitline.files.sources.chunks import Source
from fitline.files.table import Pairs, Schema, Table
from fitline.files.values.cells import Kind
from fitline.frozen import Frozen
from fitline.maths.curve import Box, Floats
from fitline.selection.description import Description
from fitline.selection.quantity import Quantity
from fitline.selection.recipe import Recipe
from fitline.workspace.points import DELETED, GROUP, MEASURED, WEIGHT, Arrays, Indexes, Points

GRID = Box(0.0, 20.0, 0.0, 15.0)
MOST_GROUPS = 1500

type Recipes = tuple[Recipe, ...]  # one for each y; they differ in nothing else
PLAIN: Recipes = (Recipe(),)


class Provenance(Frozen):
    source: Source
    options: ReadOptions
    stamp: tuple[int, int] | None = None  # a file's size and time of change when it was read
    window: int | None = None  # how many of the latest points are kept
    recipes: Recipes = PLAIN


class Header(Schema):
    """The columns that a recipe can use, and those that it gets where it names none."""

    columns: tuple[str, ...] = ("x", "y")
    kinds: tuple[Kind, ...] = (Kind.NUMBER, Kind.NUMBER)
    other_names: tuple[tuple[str, ...], ...] = ()
    x_index: int = 0
    y_index: int = 1
    dialect: str = ""

    def text_for(self, column: str | int) -> str:
        """What one would type for it."""
        if isinstance(column, str):
            return column
        if column == ROW_NUMBER:
            return "row"
        return self.columns[column] if self.columns.index(self.columns[column]) == column else f"${column + 1}"


@dataclass(eq=False)
class Dataset:
    points: Points = field(default_factory=lambda: Points(np.empty(0), np.empty(0)))
    series: list[Description] = field(default_factory=lambda: [Description()])  # one for each y
    header: Header = field(default_factory=Header)
    origin: Provenance | None = None
    home: Box | None = GRID  # what `unit` scaling maps to 0…1, with descent starting at its bottom; None: the data's
    on_grid: bool = True  # shown in equal round steps, as for placing points by hand
    table: Table | None = None  # while it is in memory and whole
    group_codes: dict[tuple[int, str], int] = field(default_factory=dict)  # by series and label, in order
    is_detached: bool = False  # its source no longer gives these points: they were cleared, or it was written over
    active: int = 0  # the code of the group that is fitted
    version: int = 0  # names the state of the hand edits; undo goes back to an earlier one
    saved_version: int | None = 0  # None if the last save left some of the edits out
    placed: set[int] = field(default_factory=set)  # ids of the points whose x and y were set by hand

    def __post_init__(self) -> None:
        self.adopt(self.points)

    @staticmethod
    def of(pairs: Pairs, origin: Provenance | None = None) -> Dataset:
        """Bare points, with no table behind them."""
        info, state = pairs.info, None if pairs.excluded is None else pairs.excluded.astype(np.uint8)
        description = Description(Quantity(info.x_name, info.time), Quantity(info.y_name), info.lines, info.notes)
        header = Header((info.x_name, info.y_name), dialect=info.dialect)
        return Dataset(Points(pairs.x, pairs.y, state), [description], header, origin, home=None, on_grid=False)

    @property
    def name(self) -> str:
        return self.origin.source.name if self.origin else ""

    @property
    def count(self) -> int:
        return int(np.count_nonzero(self.points.state != DELETED))

    @property
    def unsaved(self) -> bool:
        state = self.points.state
        return self.version != self.saved_version and len(state) > 0 and bool(state[-1] != DELETED or self.count)

    @property
    def groups(self) -> list[str]:
        """The label of each; none if the points are not in groups."""
        return [label for _, label in self.group_codes]

    @property
    def description(self) -> Description:
        """Of the active group."""
        if not self.group_codes:
            return self.series[0]
        series, label = list(self.group_codes)[self.active]
        return self.series[series]._replace(group=label)

    @property
    def series_of_groups(self) -> list[int]:
        """By the group's code. Points that are in no groups have the code 0."""
        return [series for series, _ in self.group_codes] or [0]

    @property
    def recipes(self) -> Recipes:
        """With x and y named even where they were left to the reader, so that no other change can shift them."""
        first, header = self.series[0].recipe, self.header
        x, y = header.x_index if first.x is None else first.x, header.y_index if first.y is None else first.y
        return tuple(replace(one.recipe, x=x, y=y if one.recipe.y is None else one.recipe.y) for one in self.series)

    def code_for(self, series: int, label: str) -> int:
        if (series, label) not in self.group_codes and len(self.group_codes) >= MOST_GROUPS:
            raise Problem(f"That makes more than the limit of {MOST_GROUPS:,} groups.")
        return self.group_codes.setdefault((series, label), len(self.group_codes))

    def activate(self, group: int) -> None:
        self.active = group
        self.points.revision += 1

    def activate_as_in(self, other: Dataset) -> None:
        label, labels = other.description.group, self.groups
        self.activate(labels.index(label) if label in labels else 0)

    def adopt(self, points: Points) -> None:
        owner = weakref.proxy(self)  # in a cycle, each batch of a feed would linger until garbage is next collected
        self.points = points
        points.by_hand, points.for_new = partial(Dataset._by_hand, owner), partial(Dataset._for_new, owner)
        self._placed_in_order: Indexes = np.empty(0, np.intp)

    def note_measured(self, at: Indexes | int, x: Floats | float, y: Floats | float) -> None:
        """What was typed for new points, which is more exact than what can be worked back from their places."""
        about = self.description
        given = {about.x.column: x, about.y.column: y}
        self.points.put(at, {MEASURED + name: values for name, values in given.items() if name is not None})

    def placed_indexes(self) -> Indexes:
        """In order, and without the points that were moved but are back where they began."""
        points = self.points
        if len(self._placed_in_order) != len(self.placed):  # it only grows
            self._placed_in_order = np.sort(np.fromiter(self.placed, np.intp))
        back = [point_id for point_id in points.unmoved if point_id >= points.dropped and points.is_back(point_id)]
        indexes: Indexes = np.setdiff1d(self._placed_in_order, back, assume_unique=True) - points.dropped
        return indexes[indexes >= 0]

    def emptied(self) -> Dataset:
        """No points, on the same axes."""
        points = Points.of({name: values[:0] for name, values in self.points.arrays().items()})
        empty = replace(self, points=points, group_codes=dict(self.group_codes), placed=set())
        empty.table, empty.version, empty.saved_version, empty.is_detached = None, 0, 0, True
        empty.series = [about._replace(lines=LineReport()) for about in self.series]
        return empty

    def extend(self, later: Dataset) -> None:
        """By the next batch of a live feed."""
        arrays = later.points.arrays()
        if later.group_codes:
            arrays[GROUP] = np.array([self.code_for(*group) for group in later.group_codes], np.int32)[arrays[GROUP]]
        had, has = self.points.size > 0, later.points.size > 0
        self.series = [_joined(old, new, had, has) for old, new in zip(self.series, later.series, strict=True)]
        self.points.extend(arrays)
        self.header, self.table, self.is_detached = later.header, None, False
        self.keep_to_window()

    def keep_to_window(self) -> None:
        if self.origin and self.origin.window:
            self.points.keep_latest(self.origin.window * len(self.series))

    def _by_hand(self, x: Floats, y: Floats) -> Arrays:
        about = self.description
        arrays = {MEASURED + name: np.full(len(x), np.nan) for name in self.points.arrays(MEASURED)}
        for quantity, values in ((about.x, x), (about.y, y)):
            if quantity.column is not None:
                arrays[MEASURED + quantity.column] = quantity.to_measured(values)
            elif MEASURED + quantity.name in arrays and not quantity.time:
                arrays[MEASURED + quantity.name] = values
        return arrays | ({} if about.weighting is None else {WEIGHT: about.weight_at(x, y)})

    def _for_new(self) -> dict[str, Any]:
        """A point with no row has no weight of its own, unless a formula gives one, so it takes a typical one."""
        points, given = self.points, dict[str, Any]()
        if points.groups is not None:
            given[GROUP] = np.int32(self.active) if self.group_codes else np.int32(self.code_for(0, ""))
        if points.weights is not None:
            some = slice(None, None, points.size // 10_000 + 1)
            weights = points.weights[some][points.state[some] != DELETED]
            given[WEIGHT] = float(np.median(weights)) if len(weights) else 1.0
        return given


def _joined(old: Description, new: Description, had_points: bool, has_points: bool) -> Description:
    def wider(before: Quantity, after: Quantity) -> Quantity:
        if not (had_points and has_points):
            return before if had_points else after
        ends = *before.measured_range, *after.measured_range
        reach = min(ends), max(ends)
        return before if reach == before.measured_range else replace(after, measured_range=reach)

    notes = tuple(dict.fromkeys(old.notes + new.notes))
    return new._replace(x=wider(old.x, new.x), y=wider(old.y, new.y), lines=old.lines.then(new.lines), notes=notes)
