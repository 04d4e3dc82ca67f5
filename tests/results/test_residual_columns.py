"""Each column of the residual table, and the worst residual, against numpy."""

import csv
from pathlib import Path

import numpy as np
import pytest

X = np.array([1.0, 2, 4, 5, 7, 8, 10, 12])
Y = np.array([9.0, 4, 12, 8, 19, 13, 16, 24])


@pytest.fixture(autouse=True)
def data(private_folders):
    Path("d.csv").write_text("t,v\n" + "".join(f"{x},{y}\n" for x, y in zip(X, Y, strict=True)))


def column(name, kind=float):
    return np.array([kind(row[name]) for row in csv.DictReader(Path("r.csv").read_text().splitlines())])


def test_a_formula_also_gives_residuals_as_they_were_measured(fit):
    assert fit("d.csv", "--model", "exp", "--residuals", "r.csv")[0] == 0
    fitted = np.exp(np.polyval(np.polyfit(X, np.log(Y), 1), X))
    assert column("fitted v") == pytest.approx(fitted)
    assert column("residual v") == pytest.approx(Y - fitted)


def test_files_that_start_on_different_days_keep_their_own_dates(fit):
    days = {"a.csv": ["2024-01-01", "2024-01-02", "2024-01-05"], "b.csv": ["2024-03-10", "2024-03-11", "2024-03-12"]}
    for name, dates in days.items():
        Path(name).write_text("day,v\n" + "".join(f"{day},{v}\n" for day, v in zip(dates, Y, strict=False)))
    assert fit(*days, "--residuals", "r.csv")[0] == 0
    assert column("day", str).tolist() == days["a.csv"] + days["b.csv"]


def test_the_worst_residual_has_its_place_and_its_sign(fit_json):
    residuals = Y - np.polyval(np.polyfit(X, Y, 1), X)
    worst = np.abs(residuals).argmax()
    found = fit_json("d.csv")["least_squares"]["worst_residual"]
    assert found == pytest.approx({"x": X[worst], "residual": residuals[worst]})
