"""What is drawn lies where the numbers say, as read from the screen's own axes."""

import numpy as np
import pytest
from scipy import stats

from fitline.drawing.frame import Ink
from support.driving import answer, descend, frame, press, session_with
from support.plots import Plot

X = np.array([1.0, 2, 4, 5, 7, 8, 10, 12])
Y = np.array([9.0, 4, 12, 8, 19, 13, 16, 24])
M, B = np.polyfit(X, Y, 1)
DOTS = "●•◆⊗"


@pytest.fixture
def session():
    return session_with(X, Y, size=(150, 60))


def assert_on(plot, ink, m, b):
    x, y = plot.stroke(ink)
    assert y == pytest.approx(m * x + b, abs=plot.cell_height + abs(m) * plot.cell_width)


def assert_at(plot, found, x, y):
    assert found[0] == pytest.approx(x, abs=plot.cell_width)
    assert found[1] == pytest.approx(y, abs=plot.cell_height)


def test_the_points_and_the_centroid(session):
    plot = Plot(session)
    assert_at(plot, plot.find(DOTS), X, Y)
    assert_at(plot, plot.find("X"), [X.mean()], [Y.mean()])


def test_each_of_the_three_lines(session):
    line = descend(session, 3).curve
    press(session, "y")
    answer(session, "-1, 20")
    plot = Plot(session)
    assert_on(plot, Ink.RED, M, B)
    assert_on(plot, Ink.YELLOW, line.m, line.b)
    assert_on(plot, Ink.CYAN, -1, 20)


def test_a_point_above_the_line_has_a_residual_above_zero(session):
    line = descend(session, 8).curve
    press(session, "2")
    plot = Plot(session)
    assert_at(plot, plot.find(DOTS), X, Y - (M * X + B))
    assert_on(plot, Ink.RED, 0, 0)
    assert_on(plot, Ink.YELLOW, line.m - M, line.b - B)


def test_the_readout_gives_a_residual_its_sign(session):
    press(session, "2", "n")
    (x,) = X[session.view_state.cursor[0] == X]
    shown = str(frame(session)).rpartition("residual ")[2].split()[0]
    assert float(shown) == pytest.approx(Y[x == X][0] - (M * x + B), rel=1e-3)


@pytest.mark.parametrize(("keys", "new_point"), [("B", 0), ("BB", 1)], ids=["confidence", "prediction"])
def test_a_band_is_as_wide_as_the_textbook_says(session, keys, new_point):
    press(session, *keys)
    plot, n = Plot(session), len(X)
    x, y = plot.stroke(Ink.DIM_RED)
    variance = np.sum((Y - M * X - B) ** 2) / (n - 2) * (new_point + 1 / n + (x - X.mean()) ** 2 / (n * X.var()))
    off_the_line = y - (M * x + B)
    half = stats.t.ppf(0.975, n - 2) * np.sqrt(variance)
    assert np.abs(off_the_line) == pytest.approx(half, abs=plot.cell_height + 3 * plot.cell_width)
    assert off_the_line.min() < 0 < off_the_line.max()


def test_the_bowl_marks_the_minimum_and_where_descent_is(session):
    line = descend(session, 3).curve
    press(session, "4")
    plot = Plot(session)
    assert_at(plot, plot.find("X"), [M], [B])
    assert_at(plot, plot.find("●"), [line.m], [line.b])


def test_the_slope_view_draws_the_mean_squared_error(session):
    b = descend(session, 3).curve.b
    press(session, "5")
    plot = Plot(session)

    def error(slopes):
        return np.mean((slopes[:, None] * X + b - Y) ** 2, axis=1)

    m, height = plot.stroke(Ink.PLAIN)
    rise = np.abs(error(m + plot.cell_width) - error(m - plot.cell_width))
    assert np.all(np.abs(height - error(m)) <= plot.cell_height + rise)
