"""How weights, robust fits, groups and formulas are drawn."""

import re

import numpy as np
import pytest

from fitline.drawing.frame import Ink
from fitline.drawing.glyphs import GROUPS
from fitline.files.options import ReadOptions
from fitline.files.sources.file import File
from fitline.maths.curve import Curve
from fitline.maths.model import Model
from fitline.selection.recipe import Recipe
from fitline.workspace import from_table
from support.driving import answer, descend, frame, new_session, press
from support.plots import Plot

X = np.array([1.0, 2, 4, 5, 7, 8, 10, 12])
Y = np.array([9.0, 4, 12, 8, 19, 13, 16, 24])
SIGMAS = np.array([2.0, 3, 2.5, 4, 2, 3, 5, 4])
POINTS = "▘▝▖▗⊗"


@pytest.fixture
def opened(tmp_path):
    def open_columns(recipe, size=(108, 60), **columns):
        rows = [columns, *zip(*columns.values(), strict=True)]
        (path := tmp_path / "d.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
        origin = from_table.provenance(File(path, "d.csv"), ReadOptions(), (Recipe(**{"x": "x", "y": "y"} | recipe),))
        return new_session(from_table.read_whole(origin), size=size)

    return open_columns


def test_error_bars_reach_one_sigma_each_way_and_the_panel_has_chi_squared(opened):
    session = opened({"sigma": "s"}, x=X, y=Y, s=SIGMAS)
    descend(session, 500)
    press(session, "-")
    plot = Plot(session)
    x, y = plot.stroke(Ink.DIM)
    for at, middle, sigma in zip(X, Y, SIGMAS, strict=True):
        bar = y[np.abs(x - at) < plot.cell_width]
        assert (bar.min(), bar.max()) == pytest.approx((middle - sigma, middle + sigma), abs=2 * plot.cell_height)
    chi2 = np.sum(((Y - np.polyval(np.polyfit(X, Y, 1, w=1 / SIGMAS), X)) / SIGMAS) ** 2)
    assert re.search(rf"χ² +{chi2:.4g} +dof 6", str(plot.frame)) and "bars agree" in str(plot.frame)


def test_step_shows_the_weights(opened):
    session = opened({"weight": "1/x"}, size=(80, 24), x=[1, 2, 4], y=[2, 3, 5])
    session.workspace.configure(scale="raw", start=Curve.line(0.0, 0.0))
    press(session, "6")
    text = " ".join(str(frame(session)).split())
    # The weights 1, 1/2 and 1/4 are 12/7, 6/7 and 3/7 once they average 1.
    assert "weight w w·e w·x·e 1 2 0 -2 1.7143 -3.4286 -3.4286" in text
    assert f"sum {-57 / 7:.5g} {-120 / 7:.5g}" in text


def test_a_robust_fit_marks_the_points_that_it_discounted(opened):
    x = np.arange(20.0)
    y = x + 0.2 * np.sin(x) + 15 * np.isin(x, [3, 4, 5])
    session = opened({}, x=x, y=y)
    session.workspace.configure(model=Model(robust=True))
    plot = Plot(session)
    assert plot.find("×")[0] == pytest.approx([3, 4, 5], abs=plot.cell_width)
    assert "robust" in str(plot.frame) and "× discounted" in str(plot.frame) and not len(plot.find("◆")[0])


def test_each_group_has_its_own_mark_and_only_the_active_one_is_in_residuals(opened):
    x, names = np.tile(X, 3), np.repeat(["north", "south", "west"], len(X))
    y = np.concatenate([Y, Y + 30, Y + 60])
    session = opened({"by": "site"}, x=x, y=y, site=names)
    for active, name in enumerate(["north", "south"]):
        plot = Plot(session)
        for code in range(3):
            found = plot.find(POINTS if code == active else GROUPS[code])[1]
            assert found == pytest.approx(Y + 30 * code, abs=plot.cell_height)
        assert f"{name}: 8 points" in str(plot.frame) and f"{GROUPS[2]} west" in str(plot.frame)
        press(session, "G")
    press(session, "2")
    assert not len(Plot(session).find(GROUPS)[0])
    press(session, "1", "c", "y")
    answer(session, "1, 2")
    assert "0 points" in str(frame(session))


def test_log_axes_have_ticks_and_a_readout_in_measured_values(opened):
    x = np.array([1.0, 3, 20, 100, 900, 5000])
    y = np.array([2.0, 30, 70, 4000, 9000, 90000])
    session = opened({"model": "power"}, x=x, y=y)
    plot = Plot(session, logarithmic="xy")
    found_x, found_y = plot.find(POINTS)
    assert found_x == pytest.approx(np.log(x), abs=plot.cell_width)
    assert found_y == pytest.approx(np.log(y), abs=plot.cell_height)
    press(session, "n")
    assert "cursor 100, 4000 " in str(frame(session)) and "y is ln(y), x is ln(x)" in str(frame(session))
