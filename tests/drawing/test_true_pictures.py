"""What is drawn lies where the numbers say, as read from the screen's own axes."""

import re

import numpy as np
import pytest
from scipy import stats

from fitline.drawing.frame import Ink
from fitline.drawing.glyphs import QUADRANTS
from fitline.maths.curve import Curve
from fitline.maths.model import Model
from support.driving import answer, descend, frame, press, session_on, session_with
from support.plots import BRAILLE, Plot

X = np.array([1.0, 2, 4, 5, 7, 8, 10, 12])
Y = np.array([9.0, 4, 12, 8, 19, 13, 16, 24])
M, B = np.polyfit(X, Y, 1)
DOTS = "▘▝▖▗●◆⊗"


@pytest.fixture
def session():
    return session_with(X, Y, size=(108, 60))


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


def test_a_loaded_point_is_within_a_quarter_cell_of_its_place_and_never_takes_a_lines_colour():
    x = np.arange(0.0, 23.0)
    y = 3 * x + np.sin(x)
    session = session_with(x, y, size=(108, 30))
    descend(session, 500)
    press(session, "K", "K")
    plot = Plot(session)
    found_x, found_y = plot.find("▘▝▖▗", Ink.PLAIN)
    assert found_x == pytest.approx(x, abs=0.26 * plot.cell_width)
    assert found_y == pytest.approx(y, abs=0.26 * plot.cell_height)


def test_points_that_would_hide_the_line_let_it_show_through():
    x = np.linspace(0, 1, 5000)
    plot = Plot(session_with(x, x + np.random.default_rng(0).normal(0, 0.01, len(x))))
    assert len(plot.stroke(Ink.RED)[0]) > 14 and len(plot.find(QUADRANTS[1:], Ink.PLAIN)[0]) > 30


def test_earlier_lines_fade_behind_descent_and_go_when_it_has_arrived(session):
    earlier = [descend(session, 1).curve for _ in range(4)][:-1]
    plot = Plot(session)
    x, y = plot.stroke(Ink.DIM_YELLOW)
    near = np.array([np.abs(y - line.at(x)) < plot.cell_height for line in earlier])
    assert near.any(axis=0).all() and (near.sum(axis=1) > 20).all()
    descend(session, 500)
    assert Ink.DIM_YELLOW not in frame(session).inks


@pytest.mark.parametrize("sample", ["study", "thermistor", "spring", "drift"])
def test_a_converged_line_shows_no_gap_in_residuals(sample):
    session = session_on(sample)
    descend(session, 60)
    press(session, "2")
    assert descend(session, 500).ending == "converged"
    shown = frame(session)
    chars, inks = shown.chars[2:17, :48], shown.inks[2:17, :48]
    assert len(set(chars[(inks == Ink.RED) | (inks == Ink.YELLOW)])) == 1


@pytest.mark.parametrize(("line", "words"), [("0, 99", "↑ your line is above"), ("1, -99", "↓ your line is below")])
def test_a_line_that_has_left_the_plot_says_where_it_went(session, line, words):
    press(session, "y")
    answer(session, line)
    assert words in str(frame(session)).split("\n")[1]


def test_a_square_is_as_wide_on_the_screen_as_its_miss_is_tall():
    session = session_with([0, 5, 10], [0, 3, 0], size=(108, 60))
    descend(session, 500)
    press(session, "-", "S", "S")
    plot = Plot(session)
    x, y = plot.stroke(Ink.DIM_RED)
    x, y = x[y > 1.3], y[y > 1.3]  # the middle point's square, over the line y = 1
    assert y.max() == pytest.approx(3, abs=plot.cell_height)
    assert np.ptp(x) / plot.cell_width == pytest.approx(2 * 2 / plot.cell_height, abs=1.5)


def test_s_goes_straight_to_squares_from_the_sticks_of_ones_own_line(session):
    session.workspace.own_line = Curve.line(0.0, 12.0)
    sticks = len(Plot(session).stroke(Ink.DIM_CYAN)[0])
    press(session, "S")
    assert len(Plot(session).stroke(Ink.DIM_CYAN)[0]) > 2 * sticks


def test_a_polynomial_is_drawn_bent_in_fit_and_flat_in_residuals(session):
    session.workspace.configure(model=Model(degree=3))
    yellow, red = descend(session, 4).curve.at, np.poly1d(np.polyfit(X, Y, 3))
    for key, lines in ("1", (red, yellow)), ("2", (lambda x: 0 * x, lambda x: yellow(x) - red(x))):
        press(session, key)
        plot = Plot(session)
        for ink, line in zip((Ink.RED, Ink.YELLOW), lines, strict=True):
            x, y = plot.stroke(ink)
            rise = np.abs(line(x + plot.cell_width) - line(x - plot.cell_width))
            assert np.all(np.abs(y - line(x)) <= plot.cell_height + rise)


@pytest.mark.parametrize("size", [(80, 24), (130, 40)])
def test_the_cursor_in_loss_shows_that_steps_line(size):
    session = session_with(X, Y, size=size)
    lines = [session.workspace.run.curve] + [descend(session, 1).curve for _ in range(20)]
    press(session, "3", "L")
    line, text = lines[round(session.view_state.cursor[0])], str(frame(session))
    assert line not in (lines[0], lines[-1])
    if size[0] == 80:
        assert f"y = {line.m:.5g}x + {line.b:.5g}" in text and Ink.BOLD_CYAN in frame(session).inks[8:, 50:]
    else:
        assert_on(Plot(session), Ink.BOLD_CYAN, line.m, line.b)


def test_a_racer_that_diverges_leaves_loss_and_does_not_flatten_the_others(session):
    session.workspace.set_race("rates")
    start = session.workspace.run.mark.error
    descend(session, 200)
    press(session, "3")
    assert 10**session.view_state.viewport.y.high < 1000 * start and "↑ e above" in str(frame(session))


def test_slope_zooms_out_as_far_as_asked_and_still_shows_the_curve(session):
    press(session, "5")
    width = session.view_state.window.x.size
    for times in range(1, 31):
        press(session, "-")
        assert session.view_state.window.x.size == width * 2**times
    plot = Plot(session)
    assert np.ptp(plot.stroke(Ink.PLAIN)[0]) > width * 2**28


def test_the_tangent_lies_over_the_curve_and_no_words_lie_over_either(session):
    descend(session, 2)
    press(session, "5", "L", "L")
    plot = Plot(session)
    x, _ = plot.stroke(Ink.CYAN)
    assert np.diff(x).max() < 2.5 * plot.cell_width
    assert set(plot.frame.chars[plot.area].ravel()) <= set(BRAILLE + " ●+")


def test_a_square_opens_toward_the_side_where_it_fits():
    session = session_on("outlier")
    descend(session, 500)
    press(session, "S", "S")
    x, y = Plot(session).stroke(Ink.DIM_RED)
    assert x[y < 8].min() < 8 and np.count_nonzero(y < 6) > 12


def test_racers_that_coincide_each_keep_a_letter(session):
    session.workspace.set_race("rules")
    descend(session, 25)
    assert len({lane.ink for lane in session.view_state.inputs.lanes}) == 9
    press(session, "3")
    assert len(Plot(session).find("abcdefghi")[0]) == 9
    press(session, "1")
    assert len(Plot(session).find("abcdefghi")[0]) >= 8  # one may be under a point


@pytest.mark.parametrize("scale", ["standard", "unit", "raw"])
def test_descent_moves_against_the_gradient_that_slope_shows_which_is_the_one_in_step(scale):
    session = session_with([1, 2, 3], [2, 3, 5])
    session.workspace.configure(scale=scale, rate=0.01, start=Curve.line(0.5, 6.0))
    press(session, "5")
    readout = str(frame(session)).split("\n")[-3]
    gradient, measured = (float(re.search(rf"{name} (\S+)", readout)[1]) for name in ("gradient", "measured"))
    assert measured == pytest.approx(gradient, rel=1e-3)
    press(session, "6")
    in_step = float(re.search(r"gradient in m'? = \S+ = (\S+)", str(frame(session)))[1])
    assert in_step == pytest.approx(
        gradient if scale == "raw" else float(readout.split("in m'")[1].split()[0]), rel=1e-4
    )
    assert (descend(session, 1).curve.m - 0.5) * gradient < 0


@pytest.mark.parametrize(("scale", "pivot"), [("raw", 0), ("standard", X.mean())])
def test_the_slope_view_draws_the_mean_squared_error(session, scale, pivot):
    session.workspace.configure(scale=scale, rate=0.01)
    held = descend(session, 3).curve.at(pivot)
    press(session, "5")
    plot = Plot(session)

    def error(slopes):
        return np.mean((slopes[:, None] * (X - pivot) + held - Y) ** 2, axis=1)

    m, height = plot.stroke(Ink.PLAIN)
    rise = np.abs(error(m + plot.cell_width) - error(m - plot.cell_width))
    assert np.all(np.abs(height - error(m)) <= plot.cell_height + rise)
