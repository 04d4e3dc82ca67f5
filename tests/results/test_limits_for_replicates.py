"""The decision limit that is reported, against the formula of DIN 32645."""

from pathlib import Path

import numpy as np
import pytest
from scipy import stats

X = np.arange(1.0, 9)
Y = 3 * X + np.array([0.3, -0.2, 0.1, -0.4, 0.2, 0.4, -0.3, 0.1])


@pytest.mark.parametrize("replicates", [1, 4])
def test_replicates_lower_the_limit(fit_json, replicates):
    Path("d.csv").write_text("x,y\n" + "".join(f"{x},{y}\n" for x, y in zip(X, Y, strict=True)))
    line, n = stats.linregress(X, Y), len(X)
    scatter = np.sqrt(np.sum((Y - line.slope * X - line.intercept) ** 2) / (n - 2))
    spread = np.sqrt(1 / replicates + 1 / n + X.mean() ** 2 / (n * X.var()))
    found = fit_json("d.csv", "--calibration", "--solve", 10, "--replicates", replicates)["calibration"]
    assert found["decision_limit"] == pytest.approx(stats.t.ppf(0.95, n - 2) * scatter / line.slope * spread)
