"""The figures around the plot are right, and are shown whole or not at all."""

import re

import numpy as np
import pytest

from fitline.controls.display import draw
from fitline.drawing.description import Captions
from fitline.maths.curve import Curve
from support.driving import descend, frame, press, session_on, session_with
from support.lab import opened, set_model

X, Y = np.array([1.0, 2, 3, 5]), np.array([2.0, 3, 5, 6])


def readout(session):
    return str(frame(session)).split("\n")[1 + session.view_state.layout.body_height]


@pytest.mark.parametrize(("x_unit", "y_unit"), [(1, 1), (86400, 1e-3), (1e-9, 1e6), (1e40, 1), (1e-40, 1)])
def test_the_measured_gradient_is_the_true_one_in_any_units(x_unit, y_unit):
    x, y = X * x_unit, Y * y_unit
    session = session_with(x, y, size=(108, 24))
    session.workspace.configure(scale="raw", start=Curve.line(0.0, 0.0))
    press(session, "5")
    measured = float(re.search(r"measured (\S+)", readout(session))[1])
    assert measured == pytest.approx(-2 * np.mean(x * y), rel=1e-6, abs=0)


@pytest.mark.parametrize("width", [50, 64, 80])
@pytest.mark.parametrize("view", "345")
def test_no_figure_is_cut_short(view, width):
    session = session_with(X * 1e-40, Y * 1e40, size=(width, 24))
    press(session, view)
    assert "e+" in readout(session) and "…" not in readout(session)


@pytest.mark.parametrize("view", "12")
def test_the_point_under_the_cursor_is_given_whole(view):
    session = opened("time,y\n" + "".join(f"2026-03-{day} 07:33:30,{day % 3}.926\n" for day in range(10, 30)))
    press(session, view)
    session.view_state.go_to(4)
    assert "point (2026-03-14 07:33:30, 2.926)" in readout(session)


@pytest.mark.parametrize(
    ("width", "summary"),
    [
        (140, "A: 999 points, 1 excluded, live, unsaved"),
        (80, "A: 999 points, live, unsaved"),
        (76, "live, unsaved"),
        (50, "unsaved"),
    ],
)
def test_unsaved_is_the_last_to_leave_the_title(width, summary):
    session = opened("x,y,sensor\n" + "".join(f"{at},{at % 7},{'AB'[at % 2]}\n" for at in range(2000)))
    assert set_model(session, by="sensor") is None
    session.workspace.history.toggle_excluded(np.array([0]))
    session.view_state.size = width, 24
    assert f" {summary} " in str(draw(session, Captions(live=True))).split("\n")[0]


def test_a_race_names_the_racer_that_a_remark_or_a_figure_is_about():
    session = session_on("study")
    session.workspace.set_race("rates")
    session.workspace.configure(scale="raw")
    descend(session, 41)
    worst = max(session.view_state.inputs.lanes, key=lambda lane: lane.run.mark.error)
    session.view_state.put_cursor((9.0, 82.0))
    press(session, "+", "+")
    assert re.search(rf"[↑↓] {worst.glyph} is (above|below)", str(frame(session)))
    press(session, "3")
    assert "a's error" in readout(session)


def test_step_gives_the_panels_intercept_and_not_its_rounding_error():
    session = session_with([0.1, 0.2, 0.7], [0.1 * 3, 0.2 * 3, 0.7 * 3], size=(80, 40))
    assert session.workspace.analysis.result.fit.b != 0
    press(session, "6")
    assert re.search(r"b = ȳ .* = 0$", str(frame(session)), re.MULTILINE)
