"""The form in which work is kept for `--resume`. Later releases must go on reading every FORMAT."""

import base64
import zlib
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from fitline.errors import Problem
from fitline.files.line_report import LineReport, Verdict
from fitline.files.options import ReadOptions
from fitline.files.sources.streams import File, Gone
from fitline.files.table import TableInfo
from fitline.maths.bowl import SCALINGS
from fitline.maths.line import Box, Line
from fitline.maths.rules import RULES
from fitline.timebase import TimeBase
from fitline.workspace.dataset import Dataset, Provenance
from fitline.workspace.points import Points, States
from fitline.workspace.settings import Settings
from fitline.workspace.workspace import SPEEDS, Workspace

FORMAT = 1


def pack_states(state: States) -> str:
    return base64.b64encode(zlib.compress(state.data, 1)).decode()


def describe(workspace: Workspace) -> dict[str, Any]:
    dataset = workspace.dataset
    points, heading, origin = dataset.points, dataset.heading, dataset.origin
    placed = (point_id - points.dropped for point_id in dataset.placed if point_id >= points.dropped)
    return {
        "format": FORMAT,
        "placed": [(index, *points.at(index)) for index in placed],
        "unsaved": dataset.unsaved,
        "home": dataset.home,
        "on_grid": dataset.on_grid,
        "heading": vars(heading)
        | {
            "time": heading.time and asdict(heading.time),
            "account": {verdict.name: n for verdict, n in heading.account.counts.items()},
        },
        "origin": origin
        and {
            "name": origin.source.name,
            "path": str(origin.source.path.absolute()) if isinstance(origin.source, File) else None,
            "options": asdict(origin.options),
            "stamp": origin.stamp,
        },
        "settings": asdict(workspace.settings),
        "own_line": workspace.own_line and asdict(workspace.own_line),
        "speed": workspace.speed,
    }


def restore(folder: Path, work: dict[str, Any]) -> Workspace:
    if work["format"] > FORMAT:
        raise Problem("That work was kept by a newer fitline. Upgrade to resume it.")
    state = np.frombuffer(zlib.decompress(base64.b64decode(work["states"])), np.uint8).copy()
    with (folder / work["points"]).open("rb") as file:
        x, y = (np.resize(np.load(file), len(state)) for _ in "xy")
    for index, *point in work["placed"]:
        x[index], y[index] = point

    heading, origin, settings = work["heading"], work["origin"], work["settings"]
    heading["time"] = heading["time"] and TimeBase(**heading["time"])
    heading["account"] = LineReport(Counter({Verdict[name]: n for name, n in heading["account"].items()}))
    if origin:
        source = File(Path(origin["path"]), origin["name"]) if origin["path"] else Gone(origin["name"])
        options = ReadOptions(**origin["options"] | {"missing": tuple(origin["options"]["missing"])})
        origin = Provenance(source, options, origin["stamp"] and tuple(origin["stamp"]))
    if isinstance(settings["start"], dict):
        settings["start"] = Line(**settings["start"])
    if settings["method"] not in RULES or settings["scale"] not in SCALINGS or work["speed"] not in SPEEDS:
        raise ValueError
    dataset = Dataset(
        Points(x, y, state), TableInfo(**heading), origin, work["home"] and Box(*work["home"]), work["on_grid"]
    )
    dataset.saved_version = -1 if work["unsaved"] else 0
    workspace = Workspace(dataset, Settings(**settings))
    workspace.own_line = work["own_line"] and Line(**work["own_line"])
    workspace.speed = work["speed"]
    return workspace
