"""Many points are fitted on a thread, and no answer comes from the fit that stands in meanwhile."""

import threading

import numpy as np
import pytest

from fitline.workspace import fitter
from support.driving import frame, press, session_with

X = np.arange(40.0)
Y = 2 * X + np.random.default_rng(1).normal(0, 0.5, 40) + 900 * (X == 3) + 60 * (X == 30)


@pytest.fixture
def held(monkeypatch):
    """A session whose fits wait for the gate."""
    session, gate, work = session_with(X, Y), threading.Event(), fitter._for_the_screen
    frame(session)
    monkeypatch.setattr(fitter, "MANY", 1)
    monkeypatch.setattr(fitter, "_for_the_screen", lambda analysis: gate.wait(30) and work(analysis))
    session.workspace.fitter.wake = lambda: None
    yield session, gate
    gate.set()


def test_the_earlier_line_is_shown_until_the_latest_is_ready(held):
    session, gate = held
    workspace = session.workspace
    before = workspace.analysis.result
    for index in 3, 30:
        workspace.history.toggle_excluded(np.array([index]))
        assert workspace.analysis.is_stale and workspace.analysis.result is before
        workspace.fitter.go_on()
    assert "2 excluded" in str(frame(session))
    gate.set()
    kept = (X != 3) & (X != 30)
    assert workspace.fitter.finished(workspace.analysis).result.m == pytest.approx(np.polyfit(X[kept], Y[kept], 1)[0])
    assert not workspace.analysis.is_stale


def test_another_model_has_no_line_until_its_own_is_ready(held):
    session, _ = held
    press(session, "m", "m")
    assert session.workspace.analysis.result is None and "Fitting 40 points" in str(frame(session))


def test_w_waits_for_the_fit(held):
    session, gate = held
    session.workspace.history.toggle_excluded(np.array([3]))
    assert session.workspace.analysis.is_stale
    gate.set()
    press(session, "w")
    assert session.view_state.cursor[0] == 30
