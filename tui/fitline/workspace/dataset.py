"""A set of points with its names and where it came from."""

from dataclasses import dataclass, field, replace

import numpy as np

from fitline.files.options import ReadOptions
from fitline.files.sources.streams import Source
from fitline.files.table import Pairs, TableInfo
from fitline.maths.curve import Box
from fitline.workspace.points import DELETED, EXCLUDED, Points

GRID = Box(0.0, 20.0, 0.0, 15.0)


@dataclass(frozen=True, eq=False)
class Provenance:
    source: Source
    options: ReadOptions
    stamp: tuple[int, int] | None = None  # a file's size and time of change when it was read
    window: int | None = None  # how many of the latest points are kept


@dataclass(eq=False)
class Dataset:
    points: Points = field(default_factory=lambda: Points(np.empty(0), np.empty(0)))
    heading: TableInfo = field(default_factory=TableInfo)
    origin: Provenance | None = None
    home: Box | None = (
        GRID  # what `unit` scaling maps to 0…1, with descent starting at its bottom; None: the data's box
    )
    on_grid: bool = True  # shown in equal round steps, as for placing points by hand
    version: int = 0  # names the state of the hand edits; undo goes back to an earlier one
    saved_version: int = 0
    batches: int = 0  # how many times a live feed has added points
    placed: set[int] = field(default_factory=set)  # ids of the points whose x and y were set by hand

    @staticmethod
    def of(table: Pairs, origin: Provenance | None = None) -> "Dataset":
        state = None if table.excluded is None else table.excluded.astype(np.uint8)
        return Dataset(Points(table.x, table.y, state), table.heading, origin, home=None, on_grid=False)

    @property
    def name(self) -> str:
        return self.origin.source.name if self.origin else ""

    @property
    def count(self) -> int:
        return int(np.count_nonzero(self.points.state != DELETED))

    @property
    def unsaved(self) -> bool:
        return self.version != self.saved_version and self.count > 0

    def emptied(self) -> "Dataset":
        """No points, on the same axes."""
        return replace(self, points=Dataset().points, placed=set(), version=0, saved_version=0)

    def swapped(self) -> "Dataset":
        points, old = self.points, self.heading
        heading = replace(old, x_name=old.y_name, y_name=old.x_name, x_index=old.y_index, y_index=old.x_index)
        swapped = Points(points.y.copy(), points.x.copy(), points.state.copy())
        return replace(self, points=swapped, heading=heading, placed=set())

    def extend(self, table: Pairs) -> None:
        self.points.append(table.x, table.y, 0 if table.excluded is None else table.excluded.astype(np.uint8))
        self.heading = table.heading
        self.batches += 1
        if self.origin and self.origin.window:
            self.points.keep_latest(self.origin.window)

    def as_table(self) -> Pairs:
        """A copy, so that a thread can write it while editing goes on."""
        points = self.points
        present = points.state != DELETED
        return Pairs(self.heading, points.x[present], points.y[present], points.state[present] == EXCLUDED)
