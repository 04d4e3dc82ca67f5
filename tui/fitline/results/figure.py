"""A figure for a report: the data, the fit and its band, above the residuals."""

import io
import logging
import warnings
from collections.abc import Iterator, Mapping
from importlib.util import find_spec
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np
lazy import matplotlib.style
lazy from matplotlib.figure import Figure
lazy from matplotlib.ticker import LogLocator

from fitline.errors import Problem
from fitline.files.writing import atomically
from fitline.maths.curve import Floats
from fitline.results import equation
from fitline.results.digits import r2_text
from fitline.results.residual_table import shared_axes
from fitline.results.result import FitResult
from fitline.selection.formula.tree import X, apply
from fitline.selection.quantity import Quantity
from fitline.text import printable, shortened, wrapped

MOST_FITS = 12
MOST_VECTOR_POINTS = 2000  # more are drawn as pixels, so that the file stays small
GRID = 1000  # of many points, one is drawn in each cell of a grid this fine
_MAKER = "fitline figure"
_METADATA = {
    "svg": {"Creator": _MAKER, "Date": None},
    "png": {"Software": _MAKER},
    "pdf": {"Creator": _MAKER, "CreationDate": None},
}
# Names are never read as TeX, and stay as text in an SVG.
_STYLE = {"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": _MAKER, "pdf.fonttype": 42}
_STYLE |= {"axes.spines.top": False, "axes.spines.right": False, "date.converter": "concise", "font.size": 9}


def check_figure(path: Path) -> str:
    """The format that the name asks for."""
    if (kind := path.suffix[1:].lower()) not in _METADATA:
        raise Problem(f"A figure's name must end in .svg, .png or .pdf, and {printable(path.name)} does not.")
    if find_spec("matplotlib") is None:
        raise Problem(
            "Figures need matplotlib: run pip install matplotlib, or install fitline with its extra, [figure]."
        )
    return kind


def save_figure(path: Path, fits: Mapping[str, FitResult]) -> None:
    kind, picture = check_figure(path), io.BytesIO()
    if len(fits) > MOST_FITS:
        raise Problem(f"A figure shows at most {MOST_FITS} fits, not {len(fits):,}.")
    logging.getLogger("matplotlib").setLevel(logging.ERROR)
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")  # such as a glyph that the font lacks
        _draw(fits).savefig(picture, format=kind, dpi=200, facecolor="white", metadata=_METADATA[kind])
    with atomically(path) as file:
        file.write(picture.getvalue())


def _draw(fits: Mapping[str, FitResult]) -> Any:
    across, up = shared_axes(list(fits.values()))
    figure = Figure((6.4, 5.2 + 0.2 * len(fits)), layout="constrained")
    top, bottom = figure.subplots(2, sharex=True, height_ratios=(3, 1))
    bottom.axhline(0, color="0.3", linewidth=0.8)
    for number, ((label, result), marker) in enumerate(zip(fits.items(), cycle("os^DvP"), strict=False)):
        colours = ("0.15", "C3") if len(fits) == 1 else (f"C{number}",) * 2
        _draw_fit(top, bottom, result, label, marker, *colours, (_is_log(across), _is_log(up)))
    for quantity, scale, axis in ((across, bottom.set_xscale, bottom.xaxis), (up, top.set_yscale, top.yaxis)):
        axis.set_label_text(_label(quantity.measured_name if _is_log(quantity) else quantity.name))
        if _is_log(quantity):
            scale("log")
            axis.set_major_formatter("{x:g}")
            axis.set_minor_formatter("")
            decades = np.ptp(np.log10(axis.get_data_interval()))
            axis.set_major_locator(
                LogLocator(subs=(1,) if decades > 3 else (1, 2, 5) if decades > 0.9 else range(1, 10))
            )
    if (time := across.time) and (time.clock or time.utc):
        bottom.set_xlabel(_label(f"{across.name} ({time.describe() if time.clock else time.zone_name})"))
    bottom.set_ylabel(f"residual of\n{_label(up.name, 18)}" if _is_log(up) else "residual")
    figure.align_ylabels()
    figure.legend(loc="outside upper left", frameon=False)
    return figure


def _is_log(quantity: Quantity) -> bool:
    return quantity.formula == apply("ln", X)


def _label(text: str, longest: int = 70) -> str:
    return shortened(printable(text), longest)


def _draw_fit(
    top: Any, bottom: Any, result: FitResult, label: str, marker: str, ink: str, line_ink: str, logs: tuple[bool, bool]
) -> None:
    fit, points, time = result.fit, result.points, result.description.x.time

    def across(x: Floats) -> Any:
        if time and not time.clock:
            return time.moments(x)
        return np.exp(x) if logs[0] else x

    def up(y: Floats) -> Floats:
        return np.exp(y) if logs[1] else y

    many = len(points) > MOST_VECTOR_POINTS
    style = {"color": ink, "marker": marker, "linestyle": "", "markersize": 1 if many else 3.5, "rasterized": many}
    misses = points.y - fit.curve.at(points.x)
    discounted = fit.robustness.discounted if fit.robustness else np.empty(0, np.intp)
    counted = np.delete(np.arange(len(points)), discounted)
    for axes, y, shown in ((top, points.y, up), (bottom, misses, np.asarray)):
        seen = counted[_thinned(points.x[counted], y[counted])] if many else counted
        axes.plot(across(points.x[seen]), shown(y[seen]), **style)
        if points.has_sigma and points.weights is not None and not many:
            sigma = points.weights[seen] ** -0.5
            axes.vlines(
                across(points.x[seen]), shown(y[seen] - sigma), shown(y[seen] + sigma), color=ink, linewidth=0.8
            )
        for mark, name, chosen, heights in _discounted_marks(y[discounted], y[counted]):
            rings = {"color": line_ink, "fillstyle": "none", "rasterized": many}
            rings["label"] = f" {name}" if axes is top and not label else None
            axes.plot(across(points.x[discounted][chosen]), shown(heights), mark, **rings)

    x = np.linspace(fit.sums.box.left, fit.sums.box.right, 200)
    height, words = fit.curve.at(x), f"{equation.as_text(result, rounded=True)},  R² = {r2_text(fit, 5)}"
    legend = "\n ".join(wrapped(printable(f"{_label(label, 30)}: {words}" if label else words), 85)[:6])
    top.plot(across(x), up(height), color=line_ink, linewidth=1.3, label=f" {legend}", zorder=3)
    if result.uncertainty.has_bands:
        half, name = result.uncertainty.half_band(x), f" {result.confidence.percent} confidence band"
        band = {"color": line_ink, "alpha": 0.15, "linewidth": 0, "label": None if label else name}
        top.fill_between(across(x), up(height - half), up(height + half), **band)


def _discounted_marks(y: Floats, others: Floats) -> Iterator[tuple[str, str, Any, Floats]]:
    """Far ones are drawn at the edge, so that they do not flatten the rest."""
    placed = np.clip(y, others.min() - np.ptp(others) / 2, others.max() + np.ptp(others) / 2)
    for sign, mark, where in ((0, "o", ""), (1, "^", ", above the scale"), (-1, "v", ", below the scale")):
        if (chosen := np.sign(y - placed) == sign).any():
            yield mark, f"discounted{where}", chosen, placed[chosen]


def _thinned(x: Floats, y: Floats) -> Any:
    """The indexes of enough points to look the same as all of them."""
    column, row = (
        ((values - values.min()) * ((GRID - 1) / (np.ptp(values) or 1.0))).astype(np.intp) for values in (x, y)
    )
    owners = np.full(GRID * GRID, -1)
    owners[column * GRID + row] = np.arange(len(x))
    return owners[owners >= 0]
