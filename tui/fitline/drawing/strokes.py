"""Lines and curves as braille dots."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from fitline.drawing.axis import Viewport
from fitline.drawing.braille import BITS, BLANK, Dots
from fitline.drawing.frame import Frame, Ink, Mask, TerminalStyle
from fitline.drawing.plotext_lines import rasterise
from fitline.maths.curve import Curve, Floats

Dot = tuple[float, float]
FAR = 1e12


def _lookalike(pattern: int) -> str:
    rows, columns = np.nonzero(BITS & pattern)
    if not pattern:
        return " "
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
    frame.chars[where] = glyph if glyph and (look.ascii or not look.colour) else _glyphs(look.ascii)[dots[where]]
    frame.inks[where] = ink


def dot_centres(viewport: Viewport) -> tuple[Floats, Floats]:
    """The x of each column of dots, and the y of each row from the top."""
    x, y = viewport.x, viewport.y
    return x.low + (np.arange(2 * x.cells) + 0.5) * x.step / 2, y.high - (np.arange(4 * y.cells) + 0.5) * y.step / 4


def pack(lit: Mask) -> Dots:
    """From one value for each dot to one for each cell."""
    by_cell = lit.reshape(lit.shape[0] // 4, 4, lit.shape[1] // 2, 2)
    dots: Dots = (by_cell * BITS[:, None, :]).sum(axis=(1, 3), dtype=np.uint8)
    return dots


def straight(viewport: Viewport, line: Curve) -> Dots:
    ends = viewport.x.low, viewport.x.high
    return curve(viewport, ends, [line.at(x) for x in ends])


def curve(viewport: Viewport, x: Floats | Sequence[float], y: Floats | Sequence[float]) -> Dots:
    """The points joined in order. They may lie any distance outside the view."""
    with np.errstate(all="ignore"):
        path = np.column_stack([viewport.x.position(np.array(x)) * 2, viewport.y.position(np.array(y)) * 4])
    path = np.clip(np.where(np.isnan(path), FAR, path), -FAR, FAR)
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
    return kept if len(points) == 1 else [*kept, previous]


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
