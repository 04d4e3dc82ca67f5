"""The Bowl's ground: shaded where the terminal has the colours, and otherwise as contours."""

import numpy as np
lazy from numpy.typing import NDArray

from fitline.drawing.axis import Viewport
from fitline.drawing.frame import Frame, Ink, Mask, TerminalStyle
from fitline.drawing.pens import RAMP, SMOOTH_RAMP, paper_of
from fitline.drawing.strokes import ink_in, pack
from fitline.drawing.views.plane import Plane
from fitline.maths.curve import Floats

FINER_AT_THE_FLOOR = 0.85  # as a power of the height
ROWS_TO_A_CONTOUR = 3.5


def relief(plane: Plane, viewport: Viewport, look: TerminalStyle) -> Frame:
    frame = Frame(*viewport.shape[::-1])
    contours = int(np.clip(viewport.y.cells / ROWS_TO_A_CONTOUR, 3, 8))
    if look.shades:
        ramp = SMOOTH_RAMP if look.colours > 256 else RAMP
        levels = _levels(_heights(plane, viewport, 1, 2), len(ramp)) + np.uint8(ramp.start)
        frame.papers[:] = paper_of(levels[::2], levels[1::2], look.light)
        frame.fill(levels[::2] != levels[1::2], "▀", Ink.SHADE)
    elif look.ascii:
        heights = _heights(plane, viewport, 1, 1)
        edges = _edges(_levels(heights, contours))
        frame.chars[edges], frame.inks[edges] = _strokes_along(heights)[edges], Ink.DIM
    else:
        ink_in(frame, pack(_edges(_levels(_heights(plane, viewport, 2, 4), contours))), Ink.DIM, look)
    return frame


def _heights(plane: Plane, viewport: Viewport, across: int, down: int) -> Floats:
    """At so many places in each cell."""
    x, y = viewport.x, viewport.y
    return plane.heights(
        x.low + (np.arange(across * x.cells) + 0.5) * (x.step / across),
        y.high - (np.arange(down * y.cells) + 0.5) * (y.step / down),
    )


def _levels(heights: Floats, count: int) -> NDArray[np.uint8]:
    """From the lowest in view to the highest, so that there is as much to see at any zoom."""
    shares = (heights - heights.min()) / (np.ptp(heights) or 1.0)
    return np.asarray(np.minimum(shares**FINER_AT_THE_FLOOR * count, count - 1), np.uint8)


def _edges(levels: NDArray[np.uint8]) -> Mask:
    edges = np.zeros(levels.shape, bool)
    for here, beside in (np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1]):
        edges[here] |= levels[here] < levels[beside]
        edges[beside] |= levels[beside] < levels[here]
    return edges


def _strokes_along(heights: Floats) -> NDArray[np.str_]:
    """For each cell, the character that runs most nearly along the level."""
    down, across = np.gradient(heights)
    quarter = np.round(np.arctan2(down, across) / (np.pi / 4)).astype(int) % 4
    return np.asarray(np.take(list("|/-\\"), quarter), np.str_)
