"""Save a data set as a CSV that gives the same fit when it is opened with no flags.

Its first two columns are x and y as they are fitted. Weights, groups and what was measured go in reserved columns.
"""

from collections.abc import Sequence
from itertools import product
from pathlib import Path

import numpy as np

from fitline.files.points_csv import save_table
from fitline.files.table import Column, Pairs, TableInfo
from fitline.files.values.cells import Kind
from fitline.maths.curve import Floats
from fitline.selection.binding import SAVED_GROUP, SAVED_SIGMA, SAVED_WEIGHT, reference
from fitline.selection.description import Description
from fitline.selection.formula.inverse import rearrangements
from fitline.selection.formula.notation import Notation
from fitline.selection.formula.tree import Name, Node, X, Y, apply, evaluate, renamed
from fitline.selection.quantity import Quantity
from fitline.workspace.from_table import SAVED_MEASURED
from fitline.workspace.points import DELETED, EXCLUDED, GROUP, MEASURED, WEIGHT, Arrays


def save_points(path: Path, arrays: Arrays, series: Sequence[Description], groups: Sequence[str]) -> None:
    if not (present := arrays["state"] != DELETED).all():
        arrays = {name: values[present] for name, values in arrays.items()}
    about, extra = series[0], dict[str, Floats | Column]()
    if WEIGHT in arrays:
        is_sigma = about.recipe.sigma is not None
        name, values = (SAVED_SIGMA, arrays[WEIGHT] ** -0.5) if is_sigma else (SAVED_WEIGHT, arrays[WEIGHT])
        extra[name + _as_formula(about, arrays, values)] = values
    if GROUP in arrays:
        extra[SAVED_GROUP] = Column(SAVED_GROUP, Kind.TEXT, arrays[GROUP].astype(float), tuple(groups))
    for name, values in arrays.items():
        if name.startswith(MEASURED) and np.isfinite(values).any():
            extra[SAVED_MEASURED + name.removeprefix(MEASURED)] = values
    names = TableInfo(about.x.name, about.y.name if len(series) == 1 else "value", about.x.time)
    save_table(path, Pairs(names, arrays["x"], arrays["y"], arrays["state"] == EXCLUDED), extra)


def _as_formula(about: Description, arrays: Arrays, values: Floats) -> str:
    """`=` and a formula of the saved x and y that gives these values, or nothing. Answers need it."""
    if (weighting := about.weighting) is None:
        return ""
    if about.recipe.sigma is not None and about.y.formula == apply("ln", X):
        weighting = apply("/", weighting, Y)  # a sigma in ln y is a relative one in y
    first, second = reference(0), reference(1)
    for x, y in product(_ways_back(about.x, first), _ways_back(about.y, second)):
        formula = renamed(weighting, {X: x, Y: y}.__getitem__)
        if np.allclose(evaluate(formula, {first: arrays["x"], second: arrays["y"]}), values, 1e-12, 0):
            return "=" + Notation(name=str, space="").write(formula)
    return ""


def _ways_back(quantity: Quantity, saved: Name) -> list[Node]:
    """From a saved column to what was measured. There is one at least, for a formula that does not use it."""
    return [saved] if quantity.formula == X else [*rearrangements(quantity.formula, saved), saved]
