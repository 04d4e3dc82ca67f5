import os
import shutil
import stat
from pathlib import Path

import numpy as np
import pytest

from fitline.errors import Problem
from fitline.files.options import ReadOptions
from fitline.files.reader import read_pairs
from fitline.files.sources.streams import File
from fitline.maths.curve import Curve
from fitline.workspace.dataset import Dataset, Provenance
from fitline.workspace.recovery import Journal, can_resume, resume, state_folder
from fitline.workspace.settings import Settings
from fitline.workspace.workspace import Workspace

SETTINGS = Settings("adam", 0.3, "unit", start=Curve.line(1.5, -2.0), seed=4)


def edited():
    Path("log.csv").write_text("day,気温\n2024-01-01,0.1\n2024-01-03,0.2\n2024-01-06,0.7\n2024-01-09,9\n")
    source = File(Path("log.csv"))
    workspace = Workspace(
        Dataset.of(read_pairs(source, ReadOptions()), Provenance(source, ReadOptions(), source.stamp()))
    )
    journal, history = Journal(), workspace.history
    journal.note(workspace)
    for edit in (
        lambda: history.delete(np.array([0])),
        lambda: history.add(10.5, 1 / 3),
        lambda: history.move(1, (2.25, 0.25)),
        lambda: history.toggle_excluded(np.array([3])),
        lambda: workspace.configure(**vars(SETTINGS)),
    ):
        edit()
        journal.note(workspace)
        journal.flush()
    return workspace, journal


def die(journal):
    os.close(journal._lock)


def assert_is_the_edited_work(workspace):
    table = workspace.dataset.as_table()
    assert (table.x.tolist(), table.y.tolist()) == ([2.25, 5, 8, 10.5], [0.25, 0.7, 9, 1 / 3])
    assert table.excluded.tolist() == [False, False, True, False]
    assert (table.heading.y_name, table.heading.time.describe()) == ("気温", "days since 2024-01-01")
    assert workspace.settings == SETTINGS and workspace.dataset.unsaved


def test_work_comes_back_whole_but_not_while_its_app_lives():
    _, journal = edited()
    assert not can_resume()
    die(journal)
    assert_is_the_edited_work(resume()[0])


def test_format_1_still_opens():
    shutil.copytree(Path(__file__).with_name("stored") / "format-1", state_folder() / "old")
    assert_is_the_edited_work(resume()[0])


def test_two_apps_keep_their_own_work():
    for y in (1.0, 2.0):
        workspace, journal = Workspace(), Journal()
        journal.note(workspace)
        workspace.history.add(0.0, y)
        journal.note(workspace)
        journal.flush()
        die(journal)
    assert {resume()[0].analysis.y[0] for _ in range(2)} == {1, 2}


def test_the_points_are_written_once_and_only_for_their_owner():
    workspace, journal = edited()
    (bulk,) = state_folder().glob("*/points-*")
    workspace.history.add(1, 1)
    journal.note(workspace)
    journal.flush()
    assert list(state_folder().glob("*/points-*")) == [bulk]
    assert {stat.S_IMODE(path.stat().st_mode) for path in [state_folder(), *state_folder().rglob("*")]} == {
        0o600,
        0o700,
    }


def test_a_changed_source_is_noticed():
    die(edited()[1])
    Path("log.csv").write_text("a,b\n1,2\n")
    workspace, _, message = resume()
    assert "log.csv has changed" in message
    assert_is_the_edited_work(workspace)


def test_damaged_work_is_set_aside_and_not_deleted():
    die(edited()[1])
    next(state_folder().glob("*/points-*")).write_bytes(b"junk")
    with pytest.raises(Problem, match="damaged"):
        resume()
    assert not can_resume() and list(state_folder().glob("*/damaged-*"))


def test_a_state_folder_that_cannot_be_written_stops_nothing():
    Path("state").write_text("a file is in the way")
    workspace, journal = edited()
    assert journal.failure and not can_resume()
    assert_is_the_edited_work(workspace)
