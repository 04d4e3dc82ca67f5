"""The keys on disk are fixed, whatever the fields behind them are called."""

import json
from dataclasses import fields
from pathlib import Path

import pytest

from fitline.files.options import ReadOptions
from fitline.maths.descent.settings import DescentSettings
from fitline.maths.model import Confidence, Model
from fitline.workspace.kept.format_1 import upgrade
from fitline.workspace.kept.stored_work import describe, restore
from fitline.workspace.workspace import Workspace

FORMAT_1 = Path(__file__).with_name("stored") / "format-1"
OPTIONS = {"x": "a", "y": 2, "skip": 3, "missing": ["-99"], "delimiter": ";", "decimal": ",", "encoding": "cp1252"}
OPTIONS |= {"date_format": "%d.%m.%Y", "per": "hour"}
VERDICTS = (
    "POINT X_MISSING X_TEXT X_RANGE Y_MISSING Y_TEXT Y_RANGE MISSHAPEN PROSE ABOVE BLANK COMMENT HEADER TOTAL NOTE"
)


@pytest.fixture
def work():
    """Format 1, with something other than the default under every key."""
    work = json.loads((FORMAT_1 / "work.json").read_text())
    work |= {"home": [1, 2, 3, 4], "on_grid": True, "own_line": {"m": 1, "y0": 2, "x0": 3}, "speed": 5}
    work["origin"] |= {"path": "/logs/log.csv", "options": OPTIONS}
    work["settings"]["through_origin"] = True
    work["heading"] |= {"notes": ["A note."], "x_index": 1, "y_index": 0}
    work["heading"]["account"] = {name: count for count, name in enumerate(VERDICTS.split(), 1)}
    work["heading"]["time"]["utc"] = True
    return work


def holds(written, read):
    """Keys may have been added since."""
    if isinstance(read, dict):
        return all(holds(written[key], value) for key, value in read.items())
    if isinstance(read, list | tuple):
        return len(written) == len(read) and all(map(holds, written, read, strict=True))
    return written == read


def rewritten(work):
    kept = restore(FORMAT_1, work)
    workspace = Workspace(kept.dataset, kept.settings)
    workspace.own_line, workspace.speed = kept.own_line, kept.speed
    return json.loads(json.dumps(describe(workspace, lambda _: work["shown"]["files"])))


def test_what_is_read_is_written_back_under_the_same_keys(work):
    upgraded = upgrade(work)
    written = rewritten(upgraded)
    assert [key for key in upgraded if not holds(written[key], upgraded[key])] == []
    assert rewritten(written) == written


def test_no_setting_or_read_option_is_forgotten(work):
    written = rewritten(upgrade(work))
    assert len(written["settings"]) == sum(len(fields(kind)) for kind in (DescentSettings, Model, Confidence))
    assert len(written["shown"]["dataset"]["origin"]["options"]) == len(fields(ReadOptions))
