"""A data set as it is kept on disk: arrays with a value for each point, and JSON for the rest.

Every key is spelled out, so that renaming a field elsewhere changes nothing on disk. A key or an array that is added
must be read with a default, since earlier work lacks it.
"""

from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import numpy as np
lazy from numpy.typing import NDArray

from fitline.files.options import ReadOptions
from fitline.files.sources.file import File
from fitline.files.sources.pipe import Gone
from fitline.files.values.cells import Kind
from fitline.maths.curve import Box
from fitline.workspace.dataset import Dataset, Header, Provenance
from fitline.workspace.from_table import read_whole
from fitline.workspace.kept.stored_description import read_description, read_recipe, store_description, store_recipe
from fitline.workspace.points import Arrays, Indexes, Points

type Stored = dict[str, Any]

_OPTIONS = "x", "y", "skip", "missing", "delimiter", "decimal", "encoding", "date_format", "per", "sheet", "header"


def store_arrays(dataset: Dataset, at: Indexes | None = None) -> Arrays:
    """All that is known of the points at these indexes, or of every point.

    For every point, only the states are copied. An edit that reaches another array first is in the next log anyway.
    """
    points = dataset.points
    if at is None:
        arrays = points.arrays() | {"state": points.state.copy()}
    else:
        arrays = {name: values[at] for name, values in points.arrays().items()}
    # These names hold columns' names, and become the names of files.
    named = {quote(name, safe=":", errors="surrogatepass"): values for name, values in arrays.items()}
    return named | {"placed": _is_placed(dataset, at)}


def store_dataset(dataset: Dataset) -> Stored:
    """All but the arrays. It runs at every edit, so it must not grow with the number of points."""
    home, header = dataset.home, dataset.header
    return {
        "home": home and {"left": home.left, "right": home.right, "bottom": home.bottom, "top": home.top},
        "on_grid": dataset.on_grid,
        "header": {
            "columns": [(name, kind.value) for name, kind in zip(header.columns, header.kinds, strict=True)],
            "x_index": header.x_index,
            "y_index": header.y_index,
            "dialect": header.dialect,
        },
        "series": list(map(store_description, dataset.series)),
        "groups": list(dataset.group_codes),
        "active": dataset.active,
        "detached": dataset.is_detached,
        "origin": dataset.origin and _store_origin(dataset.origin),
    }


def read_dataset(stored: Stored, arrays: Arrays) -> Dataset:
    home, header = stored["home"], stored["header"]
    names, kinds = zip(*header["columns"], strict=True)
    return Dataset(
        points=Points.of({unquote(name, errors="surrogatepass"): arrays[name] for name in arrays if name != "placed"}),
        series=list(map(read_description, stored["series"])),
        header=Header(names, tuple(map(Kind, kinds)), (), header["x_index"], header["y_index"], header["dialect"]),
        origin=stored["origin"] and _read_origin(stored["origin"]),
        home=home and Box(left=home["left"], right=home["right"], bottom=home["bottom"], top=home["top"]),
        on_grid=stored["on_grid"],
        group_codes={(series, label): code for code, (series, label) in enumerate(stored["groups"])},
        is_detached=stored.get("detached", False),
        active=stored["active"],
        placed=set(np.flatnonzero(arrays["placed"]).tolist()),
    )


def read_from_source(stored: Stored) -> Dataset:
    """For a set that was kept without its arrays, being large and as its source gave it. May raise Problem."""
    dataset = read_whole(_read_origin(stored["origin"]))
    dataset.activate(stored["active"] if stored["active"] < len(dataset.group_codes) else 0)
    return dataset


def _is_placed(dataset: Dataset, at: Indexes | None) -> NDArray[np.bool_]:
    points, placed = dataset.points, dataset.placed
    if at is not None and len(at) <= len(placed):
        return np.array([point_id in placed for point_id in (at + points.dropped).tolist()], bool)
    indexes, is_placed = np.fromiter(placed, np.intp) - points.dropped, np.zeros(points.size, bool)
    is_placed[indexes[indexes >= 0]] = True
    return is_placed if at is None else is_placed[at]


def _store_origin(origin: Provenance) -> Stored:
    return {
        "name": origin.source.name,
        "path": str(origin.source.path.absolute()) if isinstance(origin.source, File) else None,
        "options": {name: getattr(origin.options, name) for name in _OPTIONS},
        "stamp": origin.stamp,
        "window": origin.window,
        "recipes": list(map(store_recipe, origin.recipes)),
    }


def _read_origin(stored: Stored) -> Provenance:
    source = File(Path(stored["path"]), stored["name"]) if stored["path"] else Gone(stored["name"])
    stamp = stored["stamp"] and tuple(stored["stamp"])
    options: Stored = {name: stored["options"].get(name) for name in _OPTIONS}
    options["missing"] = tuple(options["missing"])
    return Provenance(
        source, ReadOptions(**options), stamp, stored["window"], tuple(map(read_recipe, stored["recipes"]))
    )
