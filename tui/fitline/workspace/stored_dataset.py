"""A data set as it is kept on disk: arrays with a value for each point, and JSON for the rest.

Every key is spelled out, so that renaming a field elsewhere changes nothing on disk. A key or an array that is added
must be read with a default, since earlier work lacks it.
"""

from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fitline.files.line_report import LineReport, Verdict
from fitline.files.options import ReadOptions
from fitline.files.sources.file import File
from fitline.files.sources.pipe import Gone
from fitline.files.table import TableInfo
from fitline.maths.curve import Box
from fitline.timebase import TimeBase
from fitline.workspace.dataset import Dataset, Provenance
from fitline.workspace.points import Indexes, Points

Stored = dict[str, Any]
Arrays = dict[str, NDArray[Any]]


def store_arrays(dataset: Dataset, at: Indexes) -> Arrays:
    """Copies of all that is known of the points at these indexes. Any array of numbers may join them."""
    points = dataset.points
    return {"x": points.x[at], "y": points.y[at], "state": points.state[at], "placed": _is_placed(dataset, at)}


def store_dataset(dataset: Dataset) -> Stored:
    """All but the arrays. It runs at every edit, so it must not grow with the number of points."""
    home = dataset.home
    return {
        "home": home and {"left": home.left, "right": home.right, "bottom": home.bottom, "top": home.top},
        "on_grid": dataset.on_grid,
        "heading": _store_heading(dataset.heading),
        "origin": dataset.origin and _store_origin(dataset.origin),
    }


def read_dataset(stored: Stored, arrays: Arrays) -> Dataset:
    home = stored["home"]
    return Dataset(
        points=Points(arrays["x"], arrays["y"], arrays["state"]),
        heading=_read_heading(stored["heading"]),
        origin=stored["origin"] and _read_origin(stored["origin"]),
        home=home and Box(left=home["left"], right=home["right"], bottom=home["bottom"], top=home["top"]),
        on_grid=stored["on_grid"],
        placed=set(np.flatnonzero(arrays["placed"]).tolist()),
    )


def read_from_source(stored: Stored) -> Dataset:
    """For a set that was kept without its arrays, being large and as its source gave it. May raise Problem."""
    from fitline.files.reader import read_pairs  # an empty grid need not wait for pyarrow

    origin = _read_origin(stored["origin"])
    dataset = Dataset.of(read_pairs(origin.source, origin.options), origin)
    if origin.window:
        dataset.points.keep_latest(origin.window)
    return dataset


def _is_placed(dataset: Dataset, at: Indexes) -> NDArray[np.bool_]:
    ids, placed = at + dataset.points.dropped, dataset.placed
    if len(ids) <= len(placed):
        return np.array([point_id in placed for point_id in ids.tolist()], bool)
    return np.isin(ids, list(placed))


def _store_heading(heading: TableInfo) -> Stored:
    time = heading.time
    return {
        "x_name": heading.x_name,
        "y_name": heading.y_name,
        "time": time and {"origin": time.origin, "unit": time.unit, "clock": time.clock, "utc": time.utc},
        "notes": heading.notes,
        "account": {verdict.name: count for verdict, count in heading.account.counts.items()},
        "columns": heading.columns,
        "x_index": heading.x_index,
        "y_index": heading.y_index,
        "dialect": heading.dialect,
    }


def _read_heading(stored: Stored) -> TableInfo:
    time = stored["time"]
    return TableInfo(
        x_name=stored["x_name"],
        y_name=stored["y_name"],
        time=time and TimeBase(origin=time["origin"], unit=time["unit"], clock=time["clock"], utc=time["utc"]),
        notes=tuple(stored["notes"]),
        account=LineReport(Counter({Verdict[name]: count for name, count in stored["account"].items()})),
        columns=tuple((name, kind) for name, kind in stored["columns"]),
        x_index=stored["x_index"],
        y_index=stored["y_index"],
        dialect=stored["dialect"],
    )


def _store_origin(origin: Provenance) -> Stored:
    return {
        "name": origin.source.name,
        "path": str(origin.source.path.absolute()) if isinstance(origin.source, File) else None,
        "options": _store_options(origin.options),
        "stamp": origin.stamp,
        "window": origin.window,
    }


def _read_origin(stored: Stored) -> Provenance:
    source = File(Path(stored["path"]), stored["name"]) if stored["path"] else Gone(stored["name"])
    stamp = stored["stamp"] and tuple(stored["stamp"])
    return Provenance(source, _read_options(stored["options"]), stamp, stored.get("window"))


def _store_options(options: ReadOptions) -> Stored:
    return {
        "x": options.x,
        "y": options.y,
        "skip": options.skip,
        "missing": options.missing,
        "delimiter": options.delimiter,
        "decimal": options.decimal,
        "encoding": options.encoding,
        "date_format": options.date_format,
        "per": options.per,
        "sheet": options.sheet,
        "header": options.header,
    }


def _read_options(stored: Stored) -> ReadOptions:
    return ReadOptions(
        x=stored["x"],
        y=stored["y"],
        skip=stored["skip"],
        missing=tuple(stored["missing"]),
        delimiter=stored["delimiter"],
        decimal=stored["decimal"],
        encoding=stored["encoding"],
        date_format=stored["date_format"],
        per=stored["per"],
        sheet=stored.get("sheet"),
        header=stored.get("header"),
    )
