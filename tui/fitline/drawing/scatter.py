"""Points counted into quarters of cells, once for each change of data or view."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from fitline.drawing import glyphs
from fitline.drawing.axis import Point, Viewport
from fitline.drawing.frame import Frame, Ink, Mask, TerminalStyle
from fitline.drawing.plot_data import PlotData
from fitline.maths.curve import Curve, Floats
from fitline.maths.observations import BLOCK
from fitline.workspace.points import ACTIVE, DELETED, EXCLUDED, Indexes

FEW = 25  # points that are drawn large, where they take a whole cell
CROWD = 300  # points past which shared cells are drawn as shades
THICK = 2.2  # cells: a thinner crowd would be hidden by its own line, so it is not shaded
SHADES = np.array(list("░▒▓"))
OTHER_GROUP = DELETED + 1
SHEETS = OTHER_GROUP + 1


class Scatter:
    """With a `baseline`, a point's height is its residual from that line, and other groups are left out."""

    def __init__(self, data: PlotData, viewport: Viewport, baseline: Curve | None) -> None:
        self._data, self._viewport, self._baseline = data, viewport, baseline
        # A border all round catches what is out of view, and each kind of point has a sheet of its own.
        rows, columns = (2 * size + 2 for size in viewport.shape)
        counts = np.zeros(SHEETS * rows * columns, np.intp)
        last = np.full(len(counts), -1, np.intp)
        for start, up, across in self._positions():
            slots = _bordered_halves(up, rows) * columns + _bordered_halves(across, columns)
            if (sheets := self._sheets(start)).any():
                slots += sheets * (rows * columns)
            tally = np.bincount(slots)
            counts[: len(tally)] += tally
            last[slots] = np.arange(start, start + len(slots))
        quarters, latest = (values.reshape(SHEETS, rows, columns)[:, -2:0:-1, 1:-1] for values in (counts, last))
        self._quarters: Mask = quarters[ACTIVE] > 0
        self.sample: Indexes = latest[ACTIVE][self._quarters]  # one fitted point from each quarter that has any
        self.counts: Indexes = np.sum(_corners(quarters[ACTIVE]), axis=0)
        self.excluded_counts: Indexes = np.sum(_corners(quarters[EXCLUDED]), axis=0)
        self.owners: Indexes = np.max(_corners(latest[:DELETED].max(axis=0)), axis=0)  # each cell's latest, or -1
        self._strangers: Indexes = np.max(_corners(latest[OTHER_GROUP]), axis=0)
        self.shown = int(quarters[:DELETED].sum())
        self.out_of_view = int(counts[: DELETED * rows * columns].sum()) - self.shown

    def _positions(self) -> Iterator[tuple[int, Floats, Floats]]:
        points, viewport = self._data.points, self._viewport
        for start in range(0, points.size, BLOCK):
            x, y = points.x[start : start + BLOCK], points.y[start : start + BLOCK]
            with np.errstate(all="ignore"):
                heights = y - self._baseline.at(x) if self._baseline else y
                positions = viewport.y.position(heights), viewport.x.position(x)
            yield start, *positions

    def _sheets(self, start: int) -> Indexes:
        data, block = self._data, np.s_[start : start + BLOCK]
        sheets = data.points.state[block].astype(np.intp)
        if (groups := data.points.groups) is not None:
            sheets[(groups[block] != data.active_group) & (sheets != DELETED)] = OTHER_GROUP
        return sheets

    def within(self, corner: Point, other: Point) -> Indexes:
        """The points in the rectangle of cells between two places, which need not be in view."""
        x_axis, y_axis = self._viewport.x, self._viewport.y
        left, right = sorted((x_axis.cell(corner[0]), x_axis.cell(other[0])))
        bottom, top = sorted((y_axis.cell(corner[1]), y_axis.cell(other[1])))
        inside = np.zeros(self._data.points.size, bool)
        for start, up, across in self._positions():
            framed = (across >= left) & (across < right + 1) & (up >= bottom) & (up < top + 1)
            inside[start : start + BLOCK] = framed & (self._sheets(start) < DELETED)
        return np.flatnonzero(inside)

    @cached_property
    def shaded(self) -> Mask:
        shared = self.counts > 1
        is_thick = np.count_nonzero(shared) > THICK * max(np.count_nonzero(shared.any(axis=way)) for way in (0, 1))
        return shared if self.shown > CROWD and is_thick else np.zeros(self.counts.shape, bool)

    @cached_property
    def dotted(self) -> Mask:
        return np.greater(self.counts, 0) & ~self.shaded

    def draw_under(self, frame: Frame, look: TerminalStyle) -> None:
        """What goes under the lines: other groups, and a crowd, which would otherwise hide them."""
        if (groups := self._data.points.groups) is not None and not self._baseline:
            codes = np.full(self.counts.shape, -1)
            codes[self._strangers >= 0] = groups[self._strangers[self._strangers >= 0]]
            for code in set(codes.ravel().tolist()) - {-1}:
                frame.fill(codes == code, *glyphs.group_mark(code, look))
        crowding = np.log(self.counts[self.shaded] / 2) / np.log(self.counts.max(initial=16) / 2)
        frame.chars[self.shaded] = SHADES[(crowding * (len(SHADES) - 0.001)).astype(int)]
        frame.inks[self.shaded] = Ink.DIM

    def draw_points(self, frame: Frame, look: TerminalStyle) -> None:
        """Points placed on the grid lie in the middle of their cells. Others get the quarter that they are in."""
        frame.fill((self.excluded_counts > 0) & (self.counts == 0), glyphs.EXCLUDED, Ink.DIM)
        frame.fill(self.dotted, "●" if self.shown <= FEW else "•", Ink.PLAIN)
        if _has_quarters(self._data, look):
            bits = sum(corner * (1 << bit) for bit, corner in enumerate(_corners(self._quarters)))
            frame.chars[self.dotted] = np.array(list(glyphs.QUADRANTS))[np.asarray(bits)[self.dotted]]


def point_glyph(data: PlotData, look: TerminalStyle) -> str:
    """For a legend."""
    return "▖" if _has_quarters(data, look) else "●"


def _has_quarters(data: PlotData, look: TerminalStyle) -> bool:
    return not (data.on_grid or look.ascii)


def _corners(quarters: Indexes | Mask) -> list[Indexes | Mask]:
    """Each cell's four quarters, in reading order."""
    return [quarters[down::2, across::2] for down in (0, 1) for across in (0, 1)]


def _bordered_halves(positions: Floats, size: int) -> Indexes:
    with np.errstate(all="ignore"):
        positions *= 2
        positions += 1
    return np.fmin(np.fmax(positions, 0, out=positions), size - 1, out=positions).astype(np.intp)
