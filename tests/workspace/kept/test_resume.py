import fcntl
import json
import os
import shutil
import stat
from pathlib import Path

import numpy as np
import pytest

from fitline.controls.actions.resuming import reminder
from fitline.errors import Problem
from fitline.maths.curve import Curve
from fitline.workspace.kept import journal, kept_runs, point_log
from fitline.workspace.kept.run_folder import state_folder
from fitline.workspace.settings import Settings
from support.driving import new_session, open_file, press, typed
from support.keeping import can_resume, finish_jobs, keep, kill, resumed, rows

SETTINGS = Settings("adam", 0.3, "unit", start=Curve.line(1.5, -2.0), seed=4)
STORED = Path(__file__).with_name("stored")


def opened(text="a,b\n1,2\n2,4\n3,7\n4,8\n"):
    Path("log.csv").write_text(text)
    session = keep(new_session())
    open_file(session, "log.csv")
    return keep(session)


def edited():
    session = opened("day,気温\n2024-01-01,0.1\n2024-01-03,0.2\n2024-01-06,0.7\n2024-01-09,9\n")
    history = session.workspace.history
    for edit in (
        lambda: history.delete(np.array([0])),
        lambda: history.add(10.5, 1 / 3),
        lambda: history.move(1, (2.25, 0.25)),
        lambda: history.toggle_excluded(np.array([3])),
        lambda: session.workspace.configure(**vars(SETTINGS)),
    ):
        edit()
        keep(session)
    return session


def assert_is_the_edited_work(session):
    workspace, description = session.workspace, session.workspace.analysis.description
    assert rows(workspace.dataset) == [(2.25, 0.25, False), (5, 0.7, False), (8, 9, True), (10.5, 1 / 3, False)]
    assert (description.y.name, description.x.time.describe()) == ("気温", "days since 2024-01-01")
    assert workspace.settings == SETTINGS and workspace.dataset.unsaved
    assert workspace.dataset.placed == {1, 4}


def shown(session):
    return [row[:2] for row in rows(session.workspace.dataset)]


def take_over():
    session = resumed()
    assert session.conversation.question.title == "Take over this work?"
    press(session, "y")
    finish_jobs(session)
    return keep(session)


def bytes_kept():
    return sum(run.size for run in kept_runs.kept_runs())


def test_work_comes_back_whole_however_often_it_is_cut_off():
    session = edited()
    assert not can_resume()
    for _ in range(2):
        kill(session)
        assert_is_the_edited_work(session := resumed())
    assert len(list(state_folder().iterdir())) == 1


def test_format_1_opens_and_is_kept_on_as_format_2():
    shutil.copytree(STORED / "format-1", state_folder() / "old")
    assert_is_the_edited_work(session := resumed())
    (work,) = state_folder().glob("*/work.json")
    assert json.loads(work.read_text())["format"] == 2
    kill(session)
    assert_is_the_edited_work(resumed())


FILE = [(1, 2), (2, 4), (3, 7), (4, 8)]


@pytest.mark.parametrize(
    ("name", "points", "holds"),
    [
        ("feed", [(4, 8), (5, 11), (6, 12), (9, 1.5)], lambda work: work.dataset.unsaved),
        ("swap", [(y, x) for x, y in [*FILE, (5, 9.5)]], lambda work: work.analysis.description.x.name == "volts"),
        ("own-line", FILE, lambda work: (work.own_line.m, work.own_line.at(0), work.speed) == (2, 1, 100)),
        ("origin", [*FILE, (5, 9.5)], lambda work: work.settings.model.through_origin),
    ],
)
def test_every_kind_of_format_1_opens(name, points, holds):
    shutil.copytree(STORED / f"format-1-{name}", state_folder() / "old")
    for _ in range(2):
        session = resumed()
        assert shown(session) == points and holds(session.workspace)
        kill(session)


def test_two_apps_keep_their_own_work():
    for session in [keep(typed((0, y))) for y in (1, 2)]:
        kill(session)
    first = resumed()
    assert "O lists 1 other run with unsaved work" in first.conversation.message
    ys = [shown(first)[0][1]]
    press(first, "O", "1", "r")
    finish_jobs(first)
    assert sorted([*ys, shown(first)[0][1]]) == [1, 2] and len(first.workspace.history.unsaved()) == 2


def test_earlier_sets_come_back_under_undo():
    session = typed((1, 2), (3, 4))
    open_file(session, "study")
    session.workspace.history.add(50, 60)
    on_show = shown(session)
    kill(session)
    session = resumed()
    assert shown(session) == on_show and "u goes back to 1 earlier set" in session.conversation.message
    press(session, "u")
    assert shown(session) == [(1, 2), (3, 4)]
    session.workspace.history.add(5, 6)  # which forgets the way forward
    press(session, "u", "u")
    assert shown(session) == on_show


def test_a_clear_comes_back_and_can_still_be_undone():
    session = keep(typed((1, 2), (3, 4)))
    press(session, "c")
    kill(session)
    session = resumed()
    assert shown(session) == []
    press(session, "u")
    assert shown(session) == [(1, 2), (3, 4)]


def test_a_swap_comes_back():
    session = opened()
    press(session, "C", "s")
    kill(session)
    assert shown(resumed()) == [(y, x) for x, y in FILE]


def test_an_edited_feed_comes_back_as_it_last_stood(monkeypatch):
    monkeypatch.setattr(point_log, "LEAST_LOG", 12)
    session = opened()
    points = session.workspace.dataset.points
    session.workspace.history.toggle_excluded(np.array([3]))
    for n in range(40):
        points.append(np.arange(n % 7) + 10.0 * n, np.full(n % 7, 1.0))
        points.keep_latest(5)
        session.workspace.history.delete(np.array([1]))
        keep(session)
    assert bytes_kept() < 4_000
    kill(session)
    assert rows(resumed().workspace.dataset) == rows(session.workspace.dataset)


def test_a_file_that_was_only_opened_is_not_kept():
    kill(opened())
    assert not can_resume()


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(journal, "MOST_COPIED_UNEDITED", 1_000)
    session = opened("a,b\n" + "".join(f"{n},{n % 7}\n" for n in range(5_000)))
    press(session, ">")
    kill(session)
    return session


def test_a_large_file_with_no_edits_is_read_again_and_not_copied(large):
    assert bytes_kept() < 3_000
    session = resumed()
    assert shown(session) == shown(large) and session.workspace.speed == large.workspace.speed


def test_the_settings_come_back_even_if_that_file_has_gone(large):
    os.remove("log.csv")
    session = resumed()
    assert "without the points" in session.conversation.message and session.workspace.speed == large.workspace.speed


def test_each_edit_writes_no_more_than_the_one_before():
    session = keep(typed((0, 0)))
    (copy,), (work,) = state_folder().glob("*/*.npz"), state_folder().glob("*/work.json")
    first = work.stat().st_size
    for n in range(2_000):
        session.workspace.history.add(n, n)
        session.journal.note(session.workspace)
    keep(session)
    assert list(state_folder().glob("*/*.npz")) == [copy] and work.stat().st_size < first + 20
    assert copy.with_suffix(".log").stat().st_size < 2_000 * 64


def test_a_half_written_change_is_passed_over():
    kill(edited())
    with next(state_folder().glob("*/*.log")).open("ab") as log:
        log.write(b"\xff" * 37)
    assert_is_the_edited_work(resumed())


def test_kept_work_is_only_for_its_owner():
    edited()
    modes = {
        (path.is_dir(), stat.S_IMODE(path.stat().st_mode)) for path in [state_folder(), *state_folder().rglob("*")]
    }
    assert modes == {(False, 0o600), (True, 0o700)}


def test_a_changed_source_is_noticed():
    kill(edited())
    Path("log.csv").write_text("a,b\n1,2\n")
    assert_is_the_edited_work(session := resumed())
    assert "log.csv has changed" in session.conversation.message


@pytest.mark.parametrize("pattern", ["*.npz", "*.log", "work.json"])
def test_damaged_work_is_set_aside_and_not_deleted(pattern):
    kill(edited())
    next(state_folder().glob(f"*/{pattern}")).write_bytes(b"junk")
    with pytest.raises(Problem, match="damaged"):
        resumed()
    assert not can_resume() and list(state_folder().glob("*/damaged-*")) and "damaged" in kept_runs.listing()


def test_a_newer_format_is_left_alone():
    (folder := state_folder() / "new").mkdir(parents=True)
    (folder / "work.json").write_text('{"format": 99}')
    with pytest.raises(Problem, match="newer"):
        resumed()
    assert os.listdir(folder) == ["work.json"]


def test_a_state_folder_that_cannot_be_written_stops_nothing_and_is_caught_up_with():
    Path("state").write_text("a file is in the way")
    session = edited()
    assert session.journal.failure and session.journal.is_behind and not can_resume()
    os.remove("state")
    kill(session)
    assert session.journal.failure is None
    assert_is_the_edited_work(resumed())


@pytest.mark.parametrize("discard", [False, True])
def test_work_that_is_taken_over_is_out_of_the_old_run_s_reach(discard):
    old = edited()
    new = take_over()
    keep(old).journal.close(discard)
    assert "took it over" in old.journal.failure and not can_resume()
    kill(new)
    assert_is_the_edited_work(resumed())


def test_a_run_that_goes_on_after_a_take_over_keeps_its_work_apart():
    old = keep(typed((1, 2)))
    new = take_over()
    old.workspace.history.add(3, 4)
    kill(keep(old))
    assert shown(resumed()) == [(1, 2), (3, 4)] and shown(new) == [(1, 2)]
    assert sorted(run.contents for run in kept_runs.kept_runs()) == ["1 unsaved point", "2 unsaved points"]


def test_a_format_1_run_s_lock_is_respected_until_the_user_says():
    folder = shutil.copytree(STORED / "format-1", state_folder() / "old")
    fcntl.flock(lock := os.open(folder, os.O_RDONLY), fcntl.LOCK_EX)
    assert not can_resume() and "Left old" in kept_runs.discard_named("all")
    session = take_over()
    assert not folder.exists()
    kill(session)
    assert_is_the_edited_work(resumed())
    os.close(lock)


def test_kept_work_is_listed_and_discarded_by_name():
    kill(typed((1, 2)))
    held = edited()
    lines = sorted(kept_runs.listing().splitlines(), key=lambda line: "held" in line)
    assert lines[0].endswith("1 unsaved point")
    assert f"4 unsaved points of log.csv; held by process {os.getpid()}" in lines[1]
    for name, reason in [(lines[1].split()[0], "held by"), ("..", "No kept work is named")]:
        with pytest.raises(Problem, match=reason):
            kept_runs.discard_named(name)
    assert kept_runs.discard_named(lines[0].split()[0]).startswith("Discarded")
    kill(held)
    kept_runs.discard_named("all")
    assert kept_runs.listing() == "No work is kept." and not os.listdir(state_folder())


def test_the_menu_asks_before_it_discards_unsaved_work():
    kill(typed((1, 2)))
    session = new_session()
    press(session, "O", "1", "d", "n")
    assert can_resume()
    press(session, "1", "d", "y")
    assert not can_resume()


@pytest.mark.parametrize(("bound", "value", "left"), [("MOST_RUNS", 2, 2), ("MOST_BYTES", 1, 1)])
def test_the_folder_is_bounded_but_never_at_the_cost_of_unsaved_work(monkeypatch, bound, value, left):
    monkeypatch.setattr(kept_runs, bound, value)
    for y in range(3):
        kill(typed((1, y)))
    for _ in range(4):
        session = opened()
        press(session, ">")
        kill(session)
    kept_runs.prune()
    assert sorted(run.unsaved for run in kept_runs.kept_runs()) == [False] * left + [True] * 3
    assert reminder().startswith("Kept work takes")
