"""What a figure draws lies where numpy and statsmodels put it."""

from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm
from matplotlib.figure import Figure

X = np.array([1.0, 2, 4, 5, 7, 8, 10, 12])
Y = np.array([9.0, 4, 12, 8, 19, 13, 16, 24])
SIGMAS = np.array([2.0, 3, 2.5, 4, 2, 3, 5, 4])


@pytest.fixture
def drawn(fit, monkeypatch):
    """The upper and the lower axes of the figure that `fit` would save."""

    def draw(*words):
        figures = []
        monkeypatch.setattr(Figure, "savefig", lambda figure, *_, **__: figures.append(figure))
        Path("d.csv").write_text("x,y,s\n" + "".join(f"{x},{y},{s}\n" for x, y, s in zip(X, Y, SIGMAS, strict=True)))
        assert fit("d.csv", "-x", "x", "-y", "y", "--errors", "textbook", "--figure", "f.svg", *words)[0] == 0
        return figures[0].axes

    return draw


@pytest.mark.parametrize(("words", "onto", "back"), [([], np.array, np.array), (["--model", "exp"], np.log, np.exp)])
def test_the_points_the_line_the_confidence_band_and_the_residuals(drawn, words, onto, back):
    top, bottom = drawn(*words)
    oracle = sm.OLS(onto(Y), sm.add_constant(X)).fit()
    points, line = top.lines
    assert points.get_xydata() == pytest.approx(np.column_stack([X, Y]))
    assert line.get_ydata() == pytest.approx(back(oracle.predict(sm.add_constant(line.get_xdata()))))
    assert bottom.lines[-1].get_xydata() == pytest.approx(np.column_stack([X, oracle.resid]))

    x, y = top.collections[0].get_paths()[0].vertices.T
    band = oracle.get_prediction(sm.add_constant(x))
    is_above = onto(y) > band.predicted_mean
    assert y == pytest.approx(back(np.where(is_above, *band.conf_int().T[::-1])))
    assert is_above.mean() == pytest.approx(0.5, abs=0.05)


def test_error_bars_reach_one_sigma_each_way(drawn):
    residuals = Y - np.polyval(np.polyfit(X, Y, 1, w=1 / SIGMAS), X)
    for axes, middle in zip(drawn("--sigma", "s"), (Y, residuals), strict=True):
        ends = np.array(axes.collections[0].get_segments())[:, :, 1]
        assert ends == pytest.approx(np.column_stack([middle - SIGMAS, middle + SIGMAS]))
