"""A live feed, under each kind of recipe."""

import os
import weakref
from pathlib import Path

import pytest

from fitline.files.sources import replayed
from fitline.files.sources.followed import FollowedFile
from fitline.files.sources.pipe import Pipe
from fitline.selection.recipe import Recipe
from fitline.workspace.dataset import Dataset
from support.driving import fitted
from support.lab import go_to, keys, said, set_model, started, until


def rows(*times):
    return "".join(f"{t},{2**t},{'AB'[t % 2]},{t * 10}\n" for t in times)


@pytest.fixture
def pipe():
    reading, writing = os.pipe()
    with open(writing, "w", buffering=1) as stream:
        stream.write("t,v,probe,w\n" + rows(1, 2, 3))
        yield Pipe(reading), stream.write


def reaches(session, points):
    until(session, lambda: fitted(session) == points)


def test_formulas_groups_filters_and_reports_go_on_under_a_window(pipe):
    source, send = pipe
    session = started(source, Recipe("t", "log2(v)", weight="1/x", where="t != 7", by="probe"), window=4)
    send(rows(4, 5) + "6,oops,A,0\n" + rows(7))
    reaches(session, [(3, 3), (5, 5)])
    send("8,,A,0\n" + rows(9) + "10,1024,C,0\n")
    reaches(session, [(5, 5), (9, 9)])
    dataset = session.workspace.dataset
    assert dataset.groups == ["B", "A", "C"] and dataset.description.lines.skipped == 2
    assert list(session.workspace.analysis.result.points.weights) == [1 / 5, 1 / 9]
    assert session.workspace.analysis.result.solve(128).x == pytest.approx(7)


def test_a_feed_waits_for_its_range_and_a_window_holds_each_y(pipe):
    source, send = pipe
    session = started(source, Recipe("t", "v", from_="5"), Recipe("t", "w", from_="5"), window=2)
    send(rows(4, 5, 6, 7))
    reaches(session, [(6, 64), (7, 128)])
    keys(session, "G")
    assert fitted(session) == [(6, 60), (7, 70)]


def test_a_new_model_and_its_undo_both_keep_the_feed_and_the_edits(pipe):
    source, send = pipe
    session = started(source, Recipe("t", "v"))
    go_to(session, 2)
    keys(session, "x")
    assert set_model(session, y="w") is None
    send(rows(4))
    reaches(session, [(1, 10), (3, 30), (4, 40)])
    keys(session, "u")
    send(rows(5))
    reaches(session, [(1, 2), (3, 8), (4, 16), (5, 32)])


def test_a_rewritten_file_replaces_its_points_and_keeps_those_placed_by_hand():
    (path := Path("t.csv")).write_text("t,v,probe,w\n" + rows(1, 2, 3, 4))
    session = started(FollowedFile(path), Recipe("t", "v"))
    go_to(session, 1)
    keys(session, "x", "a", "9, 9")
    Path("new.csv").write_text("t,v,probe,w\n" + rows(1, 2, 4, 5))
    Path("new.csv").replace(path)
    reaches(session, [(2, 4), (4, 16), (5, 32), (9, 9)])
    assert session.workspace.dataset.description.lines.lines == 5
    session.loads.feed.cancel()


def test_undo_does_not_claim_an_edit_from_before_the_feed_started_over(pipe):
    session = started(pipe[0], Recipe("t", "v"))
    go_to(session, 2)
    keys(session, "x")
    assert set_model(session, y="w") is None
    reaches(session, [(1, 10), (3, 30)])
    before = next(one for one in session.workspace.history.datasets() if one.description.y.name == "v").points
    keys(session, "u")
    until(session, lambda: session.workspace.dataset.points is not before)
    keys(session, "u")
    assert "cannot be undone" in said(session) and fitted(session) == [(1, 2), (3, 8)]
    assert session.workspace.dataset.unsaved
    go_to(session, 3)
    keys(session, "x", "u")
    assert said(session) == "Undid excluding 1 point." and fitted(session) == [(1, 2), (3, 8)]


def rotated():
    (path := Path("t.csv")).write_text("t,v,probe,w\n" + rows(1, 2, 3))
    session = started(FollowedFile(path), Recipe("t", "v"))
    go_to(session, 1)
    keys(session, "x")
    path.rename("t.1")
    path.write_text("t,v,probe,w\n" + rows(4, 5))
    reaches(session, [(2, 4), (3, 8), (4, 16), (5, 32)])
    return session


def test_rows_that_were_rotated_away_outlive_a_new_model_and_its_undo():
    session = rotated()
    assert set_model(session, y="w") is None
    reaches(session, [(2, 20), (3, 30), (4, 40), (5, 50)])
    keys(session, "u")
    with Path("t.csv").open("a") as file:
        file.write(rows(6))
    reaches(session, [(2, 4), (3, 8), (4, 16), (5, 32), (6, 64)])
    session.loads.feed.cancel()


def test_past_the_size_of_the_copy_a_rotated_file_is_not_read_again_but_a_whole_one_is(monkeypatch):
    monkeypatch.setattr(replayed, "REPLAY_BYTES", 10)
    session = rotated()
    assert "cannot be read again" in set_model(session, y="w") and len(fitted(session)) == 4
    session.loads.feed.cancel()
    session = started(FollowedFile(Path("t.csv")), Recipe("t", "v"))
    assert set_model(session, y="w") is None
    reaches(session, [(4, 40), (5, 50)])
    session.loads.feed.cancel()


def test_saving_over_a_followed_file_ends_the_following_and_doubles_nothing():
    session = rotated()
    keys(session, "a", "9, 9", "s", "t.csv", "y")
    assert "no longer followed" in said(session) and session.loads.feed is None
    assert set_model(session, y="2*v") is None
    assert fitted(session) == [(2, 8), (3, 16), (4, 32), (5, 64), (9, 18)]


def test_a_batch_is_freed_without_waiting_for_the_garbage_collector():
    batch = Dataset()
    points = weakref.ref(batch.points)
    del batch
    assert points() is None
