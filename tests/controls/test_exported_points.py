"""What is saved or exported follows the edits, the weights and the groups."""

import csv
from pathlib import Path

import numpy as np
import pytest

from fitline.files.names import EXCLUDED
from support.lab import go_to, keys, opened, set_model

X = np.arange(1.0, 9)
Y = np.array([9.0, 4, 12, 8, 19, 13, 16, 24])
TABLE = "x,y\n" + "".join(f"{x},{y}\n" for x, y in zip(X, Y, strict=True))


def test_exported_residuals_are_of_the_weighted_fit_without_deleted_or_excluded_points():
    session = opened(TABLE)
    assert set_model(session, weight="1/x") is None
    for x, key in (2, "d"), (5, "x"):
        go_to(session, x)
        keys(session, key)
    keys(session, "e", "c", "out.csv")
    rows = list(csv.DictReader(Path("out.csv").read_text().splitlines()))
    found = {name: [float(row[name]) for row in rows] for name in rows[0]}
    present, used = X != 2, (X != 2) & (X != 5)
    residuals = Y - np.polyval(np.polyfit(X[used], Y[used], 1, w=X[used] ** -0.5), X)
    assert found["x"] == X[present].tolist()
    assert found["residual"] == pytest.approx(residuals[present])
    assert found["weight"] == pytest.approx((used / X)[present])
    assert found[EXCLUDED] == (X == 5)[present].tolist()
