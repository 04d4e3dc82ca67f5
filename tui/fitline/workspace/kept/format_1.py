"""Work that was kept in format 1, which held one data set: a file of x and y, and JSON for the edits."""

import base64
import zlib
from pathlib import Path

import numpy as np

from fitline.files.values.cells import Kind
from fitline.workspace.kept.stored_dataset import Stored
from fitline.workspace.points import DELETED, Arrays, States

FILES = "format_1"  # marks a set whose points `read_arrays` reads


def upgrade(work: Stored) -> Stored:
    home, origin = work["home"], work["origin"]
    shown = {
        "name": origin["name"] if origin else "",
        "count": int(np.count_nonzero(_states(work) != DELETED)),
        "edited": True,  # it did not say, and a copy of edited points is never given up for their source
        "unsaved": work["unsaved"],
        "files": {FILES: work["points"], "states": work["states"], "placed": work["placed"]},
        "dataset": {
            "home": home and {"left": home[0], "right": home[1], "bottom": home[2], "top": home[3]},
            "on_grid": work["on_grid"],
            **_described(work["heading"], origin),
        },
    }
    return {"format": 2, "shown": shown, "asides": []} | {key: work[key] for key in ("settings", "own_line", "speed")}


def _described(heading: Stored, origin: Stored | None) -> Stored:
    """The columns were chosen among the read options. After a swap, only the heading tells which is which."""
    x, y = {"name": heading["x_name"], "time": heading["time"]}, {"name": heading["y_name"]}
    header = {key: heading[key] for key in ("columns", "x_index", "y_index", "dialect")}
    recipe = {"x": header["x_index"], "y": header["y_index"]} if header["columns"] else {}
    if not header["columns"]:
        header |= {"columns": [(axis["name"], Kind.NUMBER.value) for axis in (x, y)], "x_index": 0, "y_index": 1}
    if origin:
        origin = origin | {"options": origin["options"] | {"x": None, "y": None}, "window": None, "recipes": [recipe]}
    series = {"x": x, "y": y, "lines": heading["account"], "notes": heading["notes"], "recipe": recipe}
    series["source"] = origin and (origin["path"] or origin["name"])
    return {"header": header, "series": [series], "groups": [], "active": 0, "detached": False, "origin": origin}


def read_arrays(folder: Path, files: Stored) -> Arrays:
    state = _states(files).copy()
    with (folder / files[FILES]).open("rb") as file:
        x, y = (np.resize(np.load(file), len(state)) for _ in "xy")
    placed = np.zeros(len(state), bool)
    for index, *point in files["placed"]:
        x[index], y[index] = point
        placed[index] = True
    return {"x": x, "y": y, "state": state, "placed": placed}


def _states(stored: Stored) -> States:
    return np.frombuffer(zlib.decompress(base64.b64decode(stored["states"])), np.uint8)
