"""Work that was kept in format 1, which held one data set: a file of x and y, and JSON for the edits."""

import base64
import zlib
from pathlib import Path

import numpy as np

from fitline.workspace.points import DELETED, States
from fitline.workspace.stored_dataset import Arrays, Stored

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
            "heading": work["heading"],
            "origin": origin,
        },
    }
    return {"format": 2, "shown": shown, "asides": []} | {key: work[key] for key in ("settings", "own_line", "speed")}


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
