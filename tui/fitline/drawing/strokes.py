"""Lines and curves as braille dots."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
lazy from numpy.typing import NDArray

from fitline.drawing.axis import CELL_ASPECT, Axis, Viewport
from fitline.drawing.braille import BITS, BLANK, Dots
from fitline.drawing.frame import Frame, Ink, Mask, TerminalStyle
from fitline.drawing.plotext_lines import rasterise
from fitline.maths.curve import Curve, Floats

type Dot = tuple[float, float]
FAR = 1e12
STRETCH = 12  # steps of a path


def _lookalike(pattern: int) -> str:
    if not pattern:
        return " "
    rows, columns = np.nonzero(BITS & pattern)
    if rows.max() - rows.min() < 2:
        return "'--.."[round(rows.mean() * 4 / 3)]
    lean = columns[0] - columns[-1]
    return "/" if lean > 0 else "\\" if lean < 0 else "|"


@cache
def _glyphs(ascii_only: bool) -> NDArray[np.str_]:
    return np.array([_lookalike(pattern) if ascii_only else chr(BLANK + pattern) for pattern in range(256)])


def ink_in(frame: Frame, dots: Dots, ink: Ink, look: TerminalStyle, glyph: str = "") -> None:
    """Where colour or braille is lacking, `glyph` is what tells this stroke from the others."""
    where = dots > 0
    frame.chars[where] = glyph if glyph and look.plain else _glyphs(look.ascii)[dots[where]]
    frame.inks[where] = ink


def pack(lit: Mask) -> Dots:
    """From one value for each dot to one for each cell."""
    by_cell = lit.reshape(lit.shape[0] // 4, 4, lit.shape[1] // 2, 2)
    dots: Dots = (by_cell * BITS[:, None, :]).sum(axis=(1, 3), dtype=np.uint8)
    return dots


@lru_cache(maxsize=32)
def traced(viewport: Viewport, line: Curve) -> Dots:
    """A line or a polynomial, across the whole view. Most lines are the same in the next frame."""
    x = places_across(viewport, line)
    return curve(viewport, x, [line.at(place) for place in x])


def places_across(viewport: Viewport, line: Curve) -> list[float]:
    """Enough values of x to follow this line by."""
    x = viewport.x
    return [x.low, x.high] if line.is_straight else [x.low + cell * x.step for cell in range(x.cells + 1)]


def growing_path(viewport: Viewport, places: Floats) -> Dots:
    """`curve`, for a row of x and y at each step. Only its last stretch is new in each frame, so the rest are kept."""
    starts = range(0, max(len(places) - 1, 1), STRETCH)
    stretches = [_stretch(viewport, places[start : start + STRETCH + 1].tobytes()) for start in starts]
    dots: Dots = np.bitwise_or.reduce(stretches)
    return dots


@lru_cache(maxsize=512)
def _stretch(viewport: Viewport, places: bytes) -> Dots:
    x, y = np.frombuffer(places).reshape(-1, 2).T
    return curve(viewport, x, y)


def uprights(viewport: Viewport, x: Floats, one_end: Floats, other_end: Floats) -> Dots:
    """An upright stroke at each x."""
    rows, columns = 4 * viewport.y.cells, 2 * viewport.x.cells
    across = _dot_places(viewport.x, x, 2)
    bottom, top = np.sort([_dot_places(viewport.y, end, 4) for end in (one_end, other_end)], axis=0)
    seen = (across >= 0) & (across < columns) & (top >= 0) & (bottom < rows)
    edges = np.zeros((rows + 2, columns), np.intp)
    np.add.at(edges, (np.maximum(bottom[seen], 0), across[seen]), 1)
    np.add.at(edges, (top[seen] + 1, across[seen]), -1)
    return pack(edges.cumsum(axis=0)[rows - 1 :: -1] > 0)


def squares(viewport: Viewport, x: Floats, y: Floats, line: Curve) -> Dots:
    """A square on each point's miss, on the side that keeps it clear of the line if it fits there."""
    rows, columns = 4 * viewport.y.cells, 2 * viewport.x.cells
    lit = np.zeros((rows + 2, columns + 2), bool)  # with a border, for the sides that are out of view
    heights = line.at(x)
    leftward = (y > heights) == (line.slopes().at(x) > 0)
    widths = np.abs(y - heights) / viewport.y.step * CELL_ASPECT * viewport.x.step
    left_room, right_room = x - viewport.x.low, viewport.x.high - x
    leftward = np.where(np.where(leftward, left_room, right_room) < widths, left_room > right_room, leftward)
    far_x = x + np.where(leftward, -widths, widths)
    sides = np.sort([_dot_places(viewport.x, each, 2) + 1 for each in (x, far_x)], axis=0)
    levels = np.sort([_dot_places(viewport.y, each, 4) + 1 for each in (y, heights)], axis=0)
    for left, right, bottom, top in zip(*sides.tolist(), *levels.tolist(), strict=True):
        lit[bottom : top + 1, [left, right]] = lit[[bottom, top], left : right + 1] = True
    return pack(lit[-2:0:-1, 1:-1])


def cells_holding(viewport: Viewport, x: Floats, y: Floats) -> Mask:
    cells = np.zeros((viewport.y.cells + 2, viewport.x.cells + 2), bool)  # with a border, for what is out of view
    cells[_dot_places(viewport.y, y, 1) + 1, _dot_places(viewport.x, x, 1) + 1] = True
    return cells[-2:0:-1, 1:-1]


def _dot_places(axis: Axis, values: Floats, per_cell: int) -> NDArray[np.intp]:
    """From the low edge. What is out of view lies one dot beyond an edge."""
    places = np.nan_to_num(axis.position(values) * per_cell, nan=-1)
    return np.floor(np.clip(places, -1, axis.cells * per_cell)).astype(np.intp)


def curve(viewport: Viewport, x: Floats | Sequence[float], y: Floats | Sequence[float]) -> Dots:
    """The points joined in order. They may lie any distance outside the view. One that is NaN is left out."""
    with np.errstate(all="ignore"):
        path = np.column_stack([viewport.x.position(np.array(x)) * 2, viewport.y.position(np.array(y)) * 4])
    path = np.clip(path[~np.isnan(path).any(axis=1)], -FAR, FAR)
    right, top = 2 * viewport.x.cells - 1e-3, 4 * viewport.y.cells - 1e-3
    corners = _corners(path)
    pieces: list[list[tuple[int, int]]] = []
    for start, end in zip(corners, corners[1:] or corners, strict=False):
        if inside := _clipped(start, end, right, top):
            first, last = ((int(dot[0]), int(dot[1])) for dot in inside)
            if not pieces or pieces[-1][-1] != first:
                pieces.append([first])
            pieces[-1].append(last)
    return rasterise(tuple(map(tuple, pieces)), viewport.shape)


def _corners(path: Floats) -> list[Dot]:
    """The path without the points that lie within half a dot of a straight stretch, since plotext pays for each."""
    points: list[Dot] = [(x, y) for x, y in path.tolist()]
    if len(points) < 2:
        return points
    kept = points[:1]
    towards: Dot | None = None  # the direction of the stretch, once it is long enough to have one
    previous, reached = points[0], 0.0
    for point in points[1:]:
        dx, dy = point[0] - kept[-1][0], point[1] - kept[-1][1]
        if towards and (
            abs(dx * towards[1] - dy * towards[0]) > 0.5 or dx * towards[0] + dy * towards[1] < reached - 1
        ):
            kept.append(previous)
            towards, dx, dy = None, point[0] - previous[0], point[1] - previous[1]
        length = (dx * dx + dy * dy) ** 0.5
        if towards is None and length > 1:
            towards, reached = (dx / length, dy / length), 0.0
        previous, reached = point, max(reached, length)
    return [*kept, previous]


def _clipped(start: Dot, end: Dot, right: float, top: float) -> tuple[Dot, Dot] | None:
    """The part of a segment that is in view. plotext aborts the whole process on an end that lies far outside."""
    ends = [list(start), list(end)]
    for along, limit in ((0, right), (1, top)):
        (low, low_other), (high, high_other) = sorted((dot[along], dot[1 - along]) for dot in ends)
        if high < 0 or low > limit:
            return None
        for dot in ends:
            if (edge := min(max(dot[along], 0.0), limit)) != dot[along]:
                dot[along], dot[1 - along] = edge, low_other + (edge - low) / (high - low) * (high_other - low_other)
    first, last = ((min(max(x, 0.0), right), y) for x, y in ends)
    return first, last
