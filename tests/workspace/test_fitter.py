"""Many points are fitted on a thread, and no answer comes from the fit that stands in meanwhile."""

import json
import threading
from pathlib import Path

import numpy as np
import pytest

from fitline.controls import awaiting_fit
from fitline.workspace import fitter
from support.driving import answer, frame, open_file, press, session_with
from support.keeping import finish_jobs
from support.lab import until

X = np.arange(40.0)
Y = 2 * X + np.random.default_rng(1).normal(0, 0.5, 40) + 900 * (X == 3) + 60 * (X == 30)


@pytest.fixture
def held(monkeypatch):
    """A session whose fits wait for the gate."""
    session, gate, work = session_with(X, Y), threading.Event(), fitter._for_the_screen
    frame(session)
    monkeypatch.setattr(fitter, "FEW", 0)
    monkeypatch.setattr(fitter, "MANY", 1)
    monkeypatch.setattr(fitter, "_for_the_screen", lambda analysis: gate.wait(30) and work(analysis))
    session.workspace.fitter.wake = lambda: None
    yield session, gate
    gate.set()


def finish(session):
    """What the app does as fits end."""

    def is_fitted():
        session.workspace.fitter.go_on()
        session.workspace.fitter.collect()
        return not session.workspace.analysis.is_stale

    until(session, is_fitted)
    awaiting_fit.go_on(session)


def test_the_earlier_line_is_shown_until_the_latest_is_ready(held):
    session, gate = held
    workspace = session.workspace
    before = workspace.analysis.result
    for index in 3, 30:
        workspace.history.toggle_excluded(np.array([index]))
        assert workspace.analysis.is_stale and workspace.analysis.result is before
        workspace.fitter.go_on()
    assert "38 points" in str(frame(session))
    gate.set()
    kept = (X != 3) & (X != 30)
    finish(session)
    assert workspace.analysis.result.m == pytest.approx(np.polyfit(X[kept], Y[kept], 1)[0])
    assert not workspace.analysis.is_stale


def test_another_model_has_no_line_until_its_own_is_ready(held):
    session, _ = held
    press(session, "m", "m")
    assert session.workspace.analysis.result is None and "Fitting 40 points" in str(frame(session))


@pytest.fixture
def edited(held):
    """The worse outlier is excluded, and the fit without it has not ended."""
    held[0].workspace.history.toggle_excluded(np.array([3]))
    return held


@pytest.mark.parametrize("keys", ["w", "i", "F", "A", "D", "ee", "eoc"])
def test_keys_work_while_an_answer_waits_and_escape_gives_it_up(edited, keys):
    session, gate = edited
    press(session, *keys)
    assert session.conversation.message == awaiting_fit.WAITING
    press(session, "2", "escape")
    assert session.view_state.view_id == "residuals" and session.workspace.analysis.is_stale
    gate.set()
    finish(session)
    assert session.conversation.message == "Stopped waiting for the fit." and not session.conversation.question


def test_w_goes_by_the_new_fit_and_pushes_no_dialog_aside(edited):
    session, gate = edited
    press(session, "w", "a")
    gate.set()
    finish(session)
    assert session.conversation.question.title == "Add a point" and session.view_state.cursor[0] != 30
    press(session, "escape")
    finish(session)
    assert session.view_state.cursor[0] == 30


def test_what_is_typed_meanwhile_is_answered_by_the_new_fit(edited):
    session, gate = edited
    press(session, "p")
    assert answer(session, "ten") and answer(session, "10") is None
    press(session, "e", "j")
    assert answer(session, "r.json") is None and not Path("r.json").exists()
    gate.set()
    finish(session)
    until(session, Path("r.json").exists)
    written, (m, b) = json.loads(Path("r.json").read_text()), np.polyfit(X[X != 3], Y[X != 3], 1)
    assert written["n"] == 39 and written["predictions"][0]["y"] == pytest.approx(10 * m + b)


def test_a_fit_that_ends_while_it_is_waited_for_needs_no_second_picture(edited):
    session, gate = edited
    workspace, woken = session.workspace, []
    workspace.fitter.wake = lambda: woken.append(True)
    assert workspace.analysis.is_stale
    gate.set()
    workspace.fitter.go_on(patience=30)
    assert not workspace.analysis.is_stale and workspace.analysis.result.n == 39 and not woken


@pytest.fixture
def exporting(edited):
    """With nothing unsaved, so that only the export stands in the way of quitting."""
    session, _ = edited
    session.workspace.dataset.saved_version = session.workspace.dataset.version
    press(session, "e", "j")
    assert answer(session, "r.json") is None
    return edited


@pytest.mark.parametrize(("keys", "leaving"), [("q", "quit"), ("qq", "quit"), ("qqn", None), ("qa", None)])
def test_quitting_waits_for_an_export_that_waits_for_its_fit(exporting, keys, leaving):
    session, gate = exporting
    press(session, *keys)
    session.jobs.collect()
    assert session.leaving.how is None
    gate.set()
    finish(session)
    finish_jobs(session)
    assert json.loads(Path("r.json").read_text())["n"] == 39 and session.leaving.how == leaving


def test_escape_gives_up_both_the_export_and_the_quitting(exporting):
    session, gate = exporting
    press(session, "q", "escape")
    gate.set()
    finish(session)
    finish_jobs(session)
    assert not Path("r.json").exists() and session.leaving.how is None


def test_a_waiting_export_is_not_written_from_other_points(exporting):
    session, gate = exporting
    open_file(session, "study")
    press(session, "q")
    gate.set()
    finish(session)
    finish_jobs(session)
    assert "r.json was not written" in session.conversation.message
    assert not Path("r.json").exists() and session.leaving.how is None
