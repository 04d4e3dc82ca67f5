"""Lines and curves as braille dots, drawn by plotext."""

import sys
from collections.abc import Sequence
from functools import cache, lru_cache
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fitline.drawing.axis import Viewport
from fitline.drawing.frame import Frame, Ink, Mask, TerminalStyle
from fitline.maths.line import Floats, Line

Dots = NDArray[np.uint8]  # for each cell, the eight bits of a braille pattern
Dot = tuple[float, float]
BITS = np.array([[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]], np.uint8)
BLANK = 0x2800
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


def straight(viewport: Viewport, line: Line) -> Dots:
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
    return _rasterise(tuple(map(tuple, pieces)), viewport.shape)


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


@cache
def _figure() -> Any:
    # Most of plotext's import time goes on building its help pages, which nothing here reads.
    sys.modules.setdefault("plotext._doc.doc", SimpleNamespace(docs=None))  # type: ignore[arg-type]
    import plotext

    plotext.terminal.limit(False, False)
    plotext.figure.axes(False)
    for name in "xy":
        plotext.figure.ruler(name).frequency(0)
        plotext.figure.ruler(name).alignment(lim="edge")
    return plotext.figure


@lru_cache(maxsize=64)
def _rasterise(pieces: tuple[tuple[tuple[int, int], ...], ...], shape: tuple[int, int]) -> Dots:
    """plotext has one global figure, so only one thread may draw. It gets just the cells that the path spans."""
    dots = np.zeros(shape, np.uint8)
    if not pieces:
        return dots
    x, y = zip(*(dot for piece in pieces for dot in piece), strict=True)
    left, bottom = min(x) // 2, min(y) // 4
    width, height = max(x) // 2 + 1 - left, max(y) // 4 + 1 - bottom
    figure = _figure()
    figure.clear.data()
    figure.plot_size(width, height)
    figure.ruler("x").lim(2 * left, 2 * (left + width))
    figure.ruler("y").lim(4 * bottom, 4 * (bottom + height))
    signal = figure.signal([at + 0.5 for at in x], [at + 0.5 for at in y], marker="braille").lines()
    for start in np.cumsum([len(piece) for piece in pieces[:-1]]).tolist():
        signal.line(start, False)
    figure.draw(signal)
    text = figure.build().string(colorless=True).replace("\n", "").replace(" ", chr(BLANK))
    patterns = np.frombuffer(text.encode("utf-16-le"), np.uint16) - BLANK
    dots[shape[0] - bottom - height : shape[0] - bottom, left : left + width] = patterns.reshape(height, width)
    return dots
