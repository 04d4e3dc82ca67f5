"""Save a data set as a CSV that gives the same fit when it is opened with no flags.

Its first two columns are x and y as they are fitted. Weights, groups and what was measured go in reserved columns.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from fitline.files.points_csv import save_table
from fitline.files.table import Column, Pairs, TableInfo
from fitline.files.values.cells import Kind
from fitline.maths.curve import Floats
from fitline.selection.binding import SAVED_GROUP, SAVED_SIGMA, SAVED_WEIGHT
from fitline.selection.description import Description
from fitline.workspace.from_table import SAVED_MEASURED
from fitline.workspace.points import DELETED, EXCLUDED, GROUP, MEASURED, WEIGHT, Arrays


def save_points(path: Path, arrays: Arrays, series: Sequence[Description], groups: Sequence[str]) -> None:
    if not (present := arrays["state"] != DELETED).all():
        arrays = {name: values[present] for name, values in arrays.items()}
    about, extra = series[0], dict[str, Floats | Column]()
    if WEIGHT in arrays:
        extra |= {SAVED_WEIGHT: arrays[WEIGHT]} if about.recipe.sigma is None else {SAVED_SIGMA: arrays[WEIGHT] ** -0.5}
    if GROUP in arrays:
        extra[SAVED_GROUP] = Column(SAVED_GROUP, Kind.TEXT, arrays[GROUP].astype(float), tuple(groups))
    for name, values in arrays.items():
        if name.startswith(MEASURED) and np.isfinite(values).any():
            extra[SAVED_MEASURED + name.removeprefix(MEASURED)] = values
    names = TableInfo(about.x.name, about.y.name if len(series) == 1 else "value", about.x.time)
    save_table(path, Pairs(names, arrays["x"], arrays["y"], arrays["state"] == EXCLUDED), extra)
