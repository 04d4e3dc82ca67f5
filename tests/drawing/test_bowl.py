"""The Bowl, read by its axes and compared with errors summed point by point."""

import numpy as np
import pytest

from fitline.drawing.frame import Ink, TerminalStyle
from fitline.maths.curve import Curve
from fitline.maths.model import Model
from support.driving import descend, frame, press, session_with
from support.plots import Plot

X = np.array([1.0, 2, 4, 5, 7, 8, 10, 12])
Y = np.array([9.0, 4, 12, 8, 19, 13, 16, 24])
SCALED = {"raw": (X, Y), "standard": ((X - X.mean()) / X.std(), (Y - Y.mean()) / Y.std())}
RATES = {"raw": 0.004, "standard": 0.15}


def bowl(scale, colours=256, **options):
    session = session_with(X, Y, **{"size": (108, 50), "look": TerminalStyle(colours=colours)} | options)
    session.workspace.configure(scale=scale, rate=RATES[scale], start=Curve.line(-1.0, 0.0))
    press(session, "4")
    return session


def by_hand(scale, steps):
    """Each (m, b) of batch descent, in the scaled numbers."""
    x, y = SCALED[scale]
    path = [np.polyfit(x, (-X - Y.mean()) / Y.std() if scale == "standard" else -X, 1)]
    for _ in range(steps):
        misses = np.polyval(path[-1], x) - y
        path.append(path[-1] - RATES[scale] * 2 * np.array([np.mean(x * misses), np.mean(misses)]))
    return np.array(path)


@pytest.mark.parametrize("scale", SCALED)
def test_the_marks_are_in_descents_own_coordinates_at_equal_aspect(scale):
    session = bowl(scale)
    descend(session, 2)
    plot, path = Plot(session), by_hand(scale, 3)
    assert plot.cell_height == pytest.approx(2 * plot.cell_width, rel=0.02)
    for glyph, place in zip("◦•●X", [*path[:3], np.polyfit(*SCALED[scale], 1)], strict=True):
        assert np.ravel(plot.find(glyph)) == pytest.approx(place, abs=plot.cell_height * 0.6)
    downhill, wanted = np.ravel(plot.find("→↗↑↖←↙↓↘")) - np.ravel(plot.find("●")), path[3] - path[2]
    assert downhill @ wanted / np.hypot(*downhill) / np.hypot(*wanted) > 0.95


@pytest.mark.parametrize("colours", [256, 1 << 24])
@pytest.mark.parametrize("scale", SCALED)
def test_the_shades_follow_the_error(scale, colours):
    plot, (x, y) = Plot(bowl(scale, colours)), SCALED[scale]
    rows, columns = np.nonzero(papers := plot.frame.papers[plot.area])
    m, b = plot.values(columns, rows + 0.25)
    errors = np.mean((m[:, None] * x + b[:, None] - y) ** 2, axis=1)
    levels = papers[rows, columns] % 16
    typical = [np.median(errors[levels == level]) for level in np.unique(levels)]
    assert len(typical) >= 7 and typical == sorted(typical)
    assert np.corrcoef(levels, np.sqrt(errors - errors.min()))[0, 1] > 0.97


def test_standardising_makes_a_valley_round():
    def length_over_width(session):
        rows, columns = np.nonzero(frame(session).papers % 16 == 1)
        return np.sqrt(np.linalg.cond(np.cov(2 * rows, columns)))

    session = bowl("raw")
    exact = np.linalg.cond(np.column_stack([X, np.ones_like(X)]))
    assert length_over_width(session) > 5 and f"a valley, {exact:.2g} to 1" in str(frame(session))
    press(session, "z")
    assert length_over_width(session) < 1.2 and "a round bowl" in str(frame(session))


def test_the_readout_and_enter_are_in_the_datas_units():
    session = bowl("standard")
    press(session, "L", "K")
    m, b, error = map(float, str(frame(session)).rpartition("cursor m ")[2].split()[:5:2])
    assert error == pytest.approx(np.mean((m * X + b - Y) ** 2), rel=1e-3)
    press(session, "enter")
    assert session.workspace.run.curve.coefficients == pytest.approx((b, m), rel=1e-3)


@pytest.mark.parametrize(
    "look", [TerminalStyle(), TerminalStyle(colour=False, colours=256), TerminalStyle(True, True, 256)]
)
def test_without_shades_there_are_contours_with_room_between_them(look):
    plot = Plot(bowl("standard", look=look, size=(80, 24)))
    lit = np.mean((plot.frame.inks[plot.area] == Ink.DIM) & (plot.frame.chars[plot.area] != " "))
    assert not plot.frame.papers.any() and 0.1 < lit < 0.5


def test_zooming_closes_in_on_the_minimum_until_the_cursor_is_moved():
    session = bowl("raw")
    press(session, *"++++++")
    assert len(Plot(session).find("X")[0]) == 1
    press(session, "l", *"+++")
    assert not len(Plot(session).find("X")[0])


def test_a_descent_that_has_left_says_which_way():
    session = bowl("raw")
    session.workspace.configure(rate=0.1)
    assert descend(session, 3).curve.m > 100
    assert "→ descent is off the plot" in str(frame(session))


def test_the_cursors_line_is_drawn_among_the_points_beside_it():
    session = bowl("raw", size=(160, 50))
    press(session, "j", "j", *"hhhhhhhhhhhh")
    (m, b), points = session.view_state.cursor, Plot(session, 0)
    x, y = points.stroke(Ink.BOLD_CYAN)
    assert y == pytest.approx(m * x + b, abs=points.cell_height + abs(m) * points.cell_width)


def test_a_polynomial_has_a_slice_and_slope_says_why_it_has_none():
    session = bowl("raw")
    session.workspace.configure(model=Model(degree=2))
    plot = Plot(session)
    assert np.ravel(plot.find("X⊗")) == pytest.approx(np.polyfit(X, Y, 2)[:2], abs=plot.cell_height)
    assert "slice" in str(plot.frame)
    press(session, "5")
    assert "no one m" in " ".join(line[:76].strip() for line in str(frame(session)).split("\n"))
