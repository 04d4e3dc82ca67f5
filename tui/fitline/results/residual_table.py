"""Each point with its fitted value and its residual, as a CSV."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from fitline.errors import Problem
from fitline.files.points_csv import save_table
from fitline.files.table import Column, Pairs, TableInfo
from fitline.files.values.cells import Kind
from fitline.maths.curve import Floats
from fitline.results.result import FitResult
from fitline.selection.quantity import Quantity


def save_residuals(path: Path, fits: Mapping[str, FitResult]) -> None:
    """Excluded points are there too, marked. Several fits follow one another, each under its label."""
    results = list(fits.values())
    across, up = shared_axes(results)
    parts = [_columns(result, across) for result in results]
    columns = {
        name: _joined([part[name] for part in parts]) for name in parts[0] if all(name in part for part in parts)
    }
    x, y, excluded = (columns.pop(name) for name in ("x", "y", "excluded"))
    extra: dict[str, Floats | Column] = {**columns}
    if len(fits) > 1:
        codes = np.repeat(np.arange(len(parts), dtype=float), [len(part["x"]) for part in parts])
        extra["fit"] = Column("fit", Kind.TEXT, codes, tuple(fits))
    save_table(path, Pairs(TableInfo(across.name, up.name, across.time), x, y, excluded.astype(bool)), extra)


def shared_axes(results: list[FitResult]) -> tuple[Quantity, Quantity]:
    """Axes on which all these fits can be shown."""
    xs, ys = [result.description.x for result in results], [result.description.y for result in results]
    if len({quantity.time and quantity.time.clock for quantity in xs}) > 1:
        raise Problem("These fits cannot share an x axis, since only some have dates or times of day as x.")
    across, up = (
        quantities[0] if len({one.name for one in quantities}) == 1 else Quantity(plain, quantities[0].time)
        for quantities, plain in ((xs, "x"), (ys, "y"))
    )
    return across, up


def _joined(parts: list[Floats]) -> Floats:
    return parts[0] if len(parts) == 1 else np.concatenate(parts)


def _columns(result: FitResult, across: Quantity) -> dict[str, Floats]:
    (x, y, excluded), own, up = result.given, result.description.x.time, result.description.y
    with np.errstate(all="ignore"):
        fitted = result.fit.curve.at(x)
    columns = {"x": x, "y": y, "fitted": fitted, "residual": y - fitted}
    if own and across.time and own != across.time:
        columns["x"] = own.recounted(x, across.time)
    if up.column is not None and up.is_reversible:
        measured = up.to_measured(fitted)
        columns |= {f"fitted {up.column}": measured, f"residual {up.column}": up.to_measured(y) - measured}
    robustness = result.fit.robustness
    for name, values in (("weight", result.points.weights), ("robust weight", robustness and robustness.kept)):
        if values is not None:
            columns[name] = np.zeros(len(x))
            columns[name][slice(None) if excluded is None else ~excluded] = values
    return columns | {"excluded": np.zeros(len(x)) if excluded is None else excluded.astype(float)}
