"""Marks and remarks point at the right thing, as read from the screen's own axes."""

import numpy as np
import pytest

from fitline.drawing.frame import Ink
from fitline.drawing.glyphs import OUTLIER
from support.driving import frame, press, session_with
from support.lab import opened, set_model
from support.plots import Plot

X = np.arange(20.0)
Y = X + 0.2 * np.sin(3 * X) + 15 * (X == 12)


@pytest.mark.parametrize("view", ["1", "2"], ids=["fit", "residuals"])
def test_the_outlier_mark_is_on_the_outlier_after_an_exclusion(view):
    session = session_with(X, Y, size=(108, 40))
    session.workspace.history.toggle_excluded(np.array([3]))
    press(session, view)
    plot = Plot(session)
    baseline = np.polyval(np.polyfit(X[X != 3], Y[X != 3], 1), 12) if view == "2" else 0
    x, y = plot.find(OUTLIER, Ink.ALARM)
    assert x == pytest.approx([12], abs=plot.cell_width)
    assert y == pytest.approx([Y[12] - baseline], abs=plot.cell_height)


@pytest.mark.parametrize(("sigma", "verdict"), [("0.05", "too small"), ("0.7", "agree"), ("9", "too large")])
def test_the_panel_judges_the_error_bars(sigma, verdict):
    session = opened("x,y\n" + "".join(f"{x},{x + np.sin(3 * x)}\n" for x in X))  # which scatters by 0.7
    session.view_state.size = 120, 50
    assert set_model(session, sigma=sigma) is None
    assert f"bars {verdict}" in str(frame(session))
