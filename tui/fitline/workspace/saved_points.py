"""Save a data set as a CSV that gives the same fit, and the same answers, when it is opened with no flags.

Its first two columns are x and y as they were measured. Formulas, weights and groups go in reserved columns.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from fitline.files.points_csv import save_table
from fitline.files.table import Column, Pairs, TableInfo
from fitline.files.values.cells import Kind
from fitline.maths.curve import Floats
from fitline.selection.binding import SAVED_GROUP, SAVED_SIGMA, SAVED_WEIGHT, SAVED_X, SAVED_Y, reference
from fitline.selection.description import Description
from fitline.selection.formula.notation import Notation
from fitline.selection.formula.tree import Node, X, Y, evaluate, renamed
from fitline.selection.quantity import Quantity
from fitline.workspace.from_table import SAVED_MEASURED
from fitline.workspace.points import DELETED, EXCLUDED, GROUP, MEASURED, WEIGHT, Arrays


def save_points(path: Path, arrays: Arrays, series: Sequence[Description], groups: Sequence[str]) -> None:
    if not (present := arrays["state"] != DELETED).all():
        arrays = {name: values[present] for name, values in arrays.items()}
    about, extra = series[0], dict[str, Floats | Column]()
    across, x = _as_measured(about.x, arrays["x"], arrays)
    up, y = _as_measured(about.y if len(series) == 1 else Quantity("value"), arrays["y"], arrays)
    for name, quantity, axis, fitted in ((SAVED_X, across, X, arrays["x"]), (SAVED_Y, up, Y, arrays["y"])):
        if quantity.column is not None:
            extra[_with_formula(name, renamed(quantity.formula, {X: axis}.__getitem__))] = fitted
    if WEIGHT in arrays:
        name, values = SAVED_WEIGHT, arrays[WEIGHT]
        if about.recipe.sigma is not None:
            name, values = SAVED_SIGMA, (values / up.weights_for(np.ones(len(y)), y)) ** -0.5
        # Answers need the formula, for the weight of a new point.
        if about.weighting is not None and _are_close(evaluate(about.weighting, {X: x, Y: y}), values):
            name = _with_formula(name, about.weighting)
        extra[name] = values
    if GROUP in arrays:
        extra[SAVED_GROUP] = Column(SAVED_GROUP, Kind.TEXT, arrays[GROUP].astype(float), tuple(groups))
    for name, values in arrays.items():
        column = name.removeprefix(MEASURED)
        if name != column and column not in (across.column, up.column) and np.isfinite(values).any():
            extra[SAVED_MEASURED + column] = values
    names = TableInfo(across.measured_name, up.measured_name, across.time)
    save_table(path, Pairs(names, x, y, arrays["state"] == EXCLUDED), extra)


def _as_measured(quantity: Quantity, fitted: Floats, arrays: Arrays) -> tuple[Quantity, Floats]:
    """An axis and its column. That is as fitted where some point has no one measurement, as under `$2-$3`."""
    measured = None if quantity.column is None else arrays.get(MEASURED + quantity.column)
    if measured is not None and _are_close(quantity.from_measured(measured), fitted):
        return quantity, measured
    return Quantity(quantity.name, quantity.time), fitted


def _are_close(found: Floats, wanted: Floats) -> bool:
    """A point that was placed by hand has been through a formula and back."""
    return bool(np.allclose(found, wanted, 1e-12, 1e-14 * np.median(np.abs(wanted)) if len(wanted) else 0))


def _with_formula(name: str, formula: Node) -> str:
    bound = renamed(formula, {X: reference(0), Y: reference(1)}.__getitem__)
    return f"{name}={Notation(name=str, space='').write(bound)}"
