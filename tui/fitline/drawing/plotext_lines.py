"""Every use of plotext: it joins dots into lines."""

import sys
from functools import cache, lru_cache
from types import SimpleNamespace
from typing import Any

import numpy as np
lazy import plotext

from fitline.drawing.braille import BLANK, Dots

HELP_PAGES = "plotext._doc.doc"  # private to plotext


@cache
def _figure() -> Any:
    # Most of plotext's import time goes on building its help pages, which nothing here reads.
    sys.modules.setdefault(HELP_PAGES, SimpleNamespace(docs=None))  # type: ignore[arg-type]
    plotext.terminal.limit(False, False)
    plotext.figure.axes(False)
    for name in "xy":
        plotext.figure.ruler(name).frequency(0)
        plotext.figure.ruler(name).alignment(lim="edge")
    return plotext.figure


@lru_cache(maxsize=64)
def rasterise(pieces: tuple[tuple[tuple[int, int], ...], ...], shape: tuple[int, int]) -> Dots:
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
