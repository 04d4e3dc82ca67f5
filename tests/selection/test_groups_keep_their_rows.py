"""Each group is fitted with its own rows' weights and exclusions."""

from pathlib import Path

import numpy as np
import pytest

from fitline.files.names import EXCLUDED

X = np.arange(1.0, 13)
Y = np.array([9.0, 4, 12, 8, 19, 13, 16, 24, 20, 31, 22, 29])
GROUPS = np.array(list("ab") * 6)


def lines_by_group(fit_json, name, values, *words):
    rows = [("x", "y", "g", name), *zip(X, Y, GROUPS, values, strict=True)]
    Path("d.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
    fits = fit_json("d.csv", "-x", "x", "-y", "y", "--by", "g", *words)["fits"]
    return np.array([[one["least_squares"][name] for name in "mb"] for one in fits])


def expected(weights):
    return pytest.approx(np.array([np.polyfit(X, Y, 1, w=np.sqrt(weights * (name == GROUPS))) for name in "ab"]))


def test_weights(fit_json):
    weights = np.array([1, 7, 2, 1, 9, 3, 1, 1, 4, 8, 2, 5])
    assert lines_by_group(fit_json, "w", weights, "--weight", "w") == expected(weights)


def test_exclusions_in_a_saved_file(fit_json):
    excluded = np.isin(X, [5, 10]).astype(int)
    assert lines_by_group(fit_json, EXCLUDED, excluded) == expected(1 - excluded)
