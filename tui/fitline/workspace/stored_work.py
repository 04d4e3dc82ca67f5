"""The form in which work is kept for `--resume`. Later releases must go on reading every FORMAT.

Every key is spelled out here, so that renaming a field elsewhere changes nothing on disk. A key that is added
must be read with a default, since earlier work lacks it.
"""

import base64
import zlib
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np

from fitline.errors import Problem
from fitline.files.line_report import LineReport, Verdict
from fitline.files.options import ReadOptions
from fitline.files.sources.streams import File, Gone
from fitline.files.table import TableInfo
from fitline.maths.curve import Box, Curve
from fitline.maths.descent.rules import RULES
from fitline.maths.descent.scaling import SCALINGS
from fitline.maths.descent.settings import Start
from fitline.maths.model import Confidence, Model
from fitline.timebase import TimeBase
from fitline.workspace.dataset import Dataset, Provenance
from fitline.workspace.points import Points, States
from fitline.workspace.settings import Settings
from fitline.workspace.workspace import SPEEDS, Workspace

FORMAT = 1

Stored = dict[str, Any]


def pack_states(state: States) -> str:
    return base64.b64encode(zlib.compress(state.data, 1)).decode()


def describe(workspace: Workspace) -> Stored:
    dataset = workspace.dataset
    points, home = dataset.points, dataset.home
    placed = (point_id - points.dropped for point_id in dataset.placed if point_id >= points.dropped)
    return {
        "format": FORMAT,
        "placed": [(index, *points.at(index)) for index in placed],
        "unsaved": dataset.unsaved,
        "home": home and [home.left, home.right, home.bottom, home.top],
        "on_grid": dataset.on_grid,
        "heading": _store_heading(dataset.heading),
        "origin": dataset.origin and _store_origin(dataset.origin),
        "settings": _store_settings(workspace.settings),
        "own_line": workspace.own_line and _store_line(workspace.own_line),
        "speed": workspace.speed,
    }


def restore(folder: Path, work: Stored) -> Workspace:
    if work["format"] > FORMAT:
        raise Problem("That work was kept by a newer fitline. Upgrade to resume it.")
    if work["speed"] not in SPEEDS:
        raise ValueError
    home = work["home"]
    dataset = Dataset(
        points=_read_points(folder, work),
        heading=_read_heading(work["heading"]),
        origin=work["origin"] and _read_origin(work["origin"]),
        home=home and Box(left=home[0], right=home[1], bottom=home[2], top=home[3]),
        on_grid=work["on_grid"],
        saved_version=-1 if work["unsaved"] else 0,
    )
    workspace = Workspace(dataset, _read_settings(work["settings"]))
    workspace.own_line = work["own_line"] and _read_line(work["own_line"])
    workspace.speed = work["speed"]
    return workspace


def _read_points(folder: Path, work: Stored) -> Points:
    state = np.frombuffer(zlib.decompress(base64.b64decode(work["states"])), np.uint8).copy()
    with (folder / work["points"]).open("rb") as file:
        x, y = (np.resize(np.load(file), len(state)) for _ in "xy")
    for index, *point in work["placed"]:
        x[index], y[index] = point
    return Points(x, y, state)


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
    }


def _read_origin(stored: Stored) -> Provenance:
    source = File(Path(stored["path"]), stored["name"]) if stored["path"] else Gone(stored["name"])
    return Provenance(source, _read_options(stored["options"]), stored["stamp"] and tuple(stored["stamp"]))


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
    )


def _store_settings(settings: Settings) -> Stored:
    return {
        "method": settings.method,
        "rate": settings.rate,
        "scale": settings.scale,
        "through_origin": settings.model.through_origin,
        "degree": settings.model.degree,
        "robust": settings.model.robust,
        "level": settings.confidence.level,
        "textbook": settings.confidence.textbook,
        "start": _store_line(settings.start) if isinstance(settings.start, Curve) else settings.start,
        "seed": settings.seed,
    }


def _read_settings(stored: Stored) -> Settings:
    if stored["method"] not in RULES or stored["scale"] not in SCALINGS:
        raise ValueError
    start: Start = _read_line(stored["start"]) if isinstance(stored["start"], dict) else stored["start"]
    return Settings(
        method=stored["method"],
        rate=stored["rate"],
        scale=stored["scale"],
        model=Model(stored.get("degree", 1), stored["through_origin"], stored.get("robust", False)),
        confidence=Confidence(stored.get("level", 0.95), stored.get("textbook", False)),
        start=start,
        seed=stored["seed"],
        momentum=stored.get("momentum", 0.9),
        batch_size=stored.get("batch_size"),
        steps=stored.get("steps"),
    )


def _store_line(line: Curve) -> Stored:
    return {"m": line.m, "y0": line.terms[0], "x0": line.x0}


def _read_line(stored: Stored) -> Curve:
    return Curve.line(m=stored["m"], y0=stored["y0"], x0=stored["x0"])
