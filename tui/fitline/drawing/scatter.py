"""Points counted into cells, once for each change of data or view."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from fitline.drawing.axis import Point, Viewport
from fitline.drawing.frame import Frame, Ink, Mask
from fitline.maths.curve import Curve, Floats
from fitline.maths.observations import BLOCK
from fitline.workspace.points import ACTIVE, DELETED, EXCLUDED, Indexes, Points

FEW = 25  # points that are drawn large
CROWD = 300  # points past which shared cells are drawn as shades
SHADES = np.array(list("░▒▓"))


class Scatter:
    """With a `baseline`, a point's height is its residual from that line."""

    def __init__(self, points: Points, viewport: Viewport, baseline: Curve | None) -> None:
        self._points, self._viewport, self._baseline = points, viewport, baseline
        # A border of one cell all round catches what is out of view, and each state has a sheet of its own.
        rows, columns = (size + 2 for size in viewport.shape)
        counts = np.zeros(3 * rows * columns, np.intp)
        last = np.full(len(counts), -1, np.intp)
        for start, up, across in self._positions():
            slots = _bordered_cells(up, rows) * columns + _bordered_cells(across, columns)
            if (state := points.state[start : start + BLOCK]).any():
                slots += state.astype(np.intp) * (rows * columns)
            counts += np.bincount(slots, minlength=len(counts))
            last[slots] = np.arange(start, start + len(slots))
        sheets, owners = (values.reshape(3, rows, columns)[:DELETED, -2:0:-1, 1:-1] for values in (counts, last))
        self.counts: Indexes = sheets[ACTIVE]
        self.excluded_counts: Indexes = sheets[EXCLUDED]
        self.owners: Indexes = owners.max(axis=0)  # the latest point in each cell, or -1
        self.shown = int(sheets.sum())
        self.out_of_view = int(counts[: DELETED * rows * columns].sum()) - self.shown

    def _positions(self) -> Iterator[tuple[int, Floats, Floats]]:
        points, viewport = self._points, self._viewport
        for start in range(0, points.size, BLOCK):
            x, y = points.x[start : start + BLOCK], points.y[start : start + BLOCK]
            with np.errstate(all="ignore"):
                heights = y - self._baseline.at(x) if self._baseline else y
                positions = viewport.y.position(heights), viewport.x.position(x)
            yield start, *positions

    def within(self, corner: Point, other: Point) -> Indexes:
        """The points in the rectangle of cells between two places, which need not be in view."""
        x_axis, y_axis = self._viewport.x, self._viewport.y
        left, right = sorted((x_axis.cell(corner[0]), x_axis.cell(other[0])))
        bottom, top = sorted((y_axis.cell(corner[1]), y_axis.cell(other[1])))
        inside = self._points.state != DELETED
        for start, up, across in self._positions():
            inside[start : start + BLOCK] &= (across >= left) & (across < right + 1) & (up >= bottom) & (up < top + 1)
        return np.flatnonzero(inside)

    @cached_property
    def shaded(self) -> Mask:
        return self.counts > 1 if self.shown > CROWD else np.zeros(self.counts.shape, bool)

    @cached_property
    def dotted(self) -> Mask:
        return np.greater(self.counts, 0) & ~self.shaded

    @cached_property
    def _shades(self) -> NDArray[np.str_]:
        crowding = np.log(self.counts[self.shaded] / 2) / np.log(max(self.counts.max(), 16) / 2)
        shades: NDArray[np.str_] = SHADES[(crowding * (len(SHADES) - 0.001)).astype(int)]
        return shades

    def draw_shades(self, frame: Frame) -> None:
        """These go under the lines, which a crowd would otherwise hide."""
        frame.chars[self.shaded], frame.inks[self.shaded] = self._shades, Ink.DIM

    def draw_dots(self, frame: Frame, line: Mask, colour: bool) -> None:
        """Where the dots hide much of the line, or the line much of a thin crowd, the points take its colour."""
        if colour and np.count_nonzero(self.shaded & line) > 0.5 * np.count_nonzero(self.shaded):
            frame.chars[self.shaded] = self._shades
        frame.fill((self.excluded_counts > 0) & (self.counts == 0), "◦", Ink.DIM)
        hiding = np.count_nonzero(self.dotted & line) > 0.3 * np.count_nonzero(line)
        frame.chars[self.dotted] = "●" if self.shown <= FEW else "•"
        frame.inks[self.dotted & ~line if hiding else self.dotted] = Ink.PLAIN


def _bordered_cells(positions: Floats, size: int) -> Indexes:
    positions += 1
    return np.clip(positions, 0, size - 1, out=positions).astype(np.intp)
