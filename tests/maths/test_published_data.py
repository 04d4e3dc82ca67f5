"""Data sets with known answers, where a copy of them is beside the checkout."""

from pathlib import Path

import numpy as np
import pytest

from fitline.maths.calibration import limits
from fitline.maths.findings import find
from fitline.maths.model import Confidence, Model
from support.simulations import judged, solve

SHARED = Path(__file__).parents[3] / "shared"
pytestmark = pytest.mark.skipif(not (SHARED / "fits").is_dir(), reason="the published data sets are not here")


def columns(name):
    return np.loadtxt(SHARED / "fits" / name, delimiter=",", skiprows=1).T[-2:]


def test_nists_line_keeps_its_certified_standard_errors():
    y, x = np.loadtxt(SHARED / "reference" / "Norris.dat", skiprows=60).T
    assert judged(x, y).stderrs == pytest.approx((0.232818234301152, 0.000429796848199937), rel=1e-11)


@pytest.mark.parametrize(
    ("name", "kind"), [("LakeHuron.csv", "correlated"), ("telef.csv", "outliers"), ("rl95_toluene.csv", "uneven")]
)
def test_each_has_its_known_trouble_and_no_other(name, kind):
    assert [finding.kind for finding in find(judged(*columns(name)))] == [kind]


def test_lake_hurons_trend_is_much_less_sure_than_the_textbook_says():
    assert 0.0065 < judged(*columns("LakeHuron.csv")).stderrs[1] < 0.02


def test_a_robust_line_passes_the_wrong_years_of_telephone_calls():
    assert 0.1 < judged(*columns("telef.csv"), model=Model(robust=True)).fit.m < 0.145


def test_weights_make_a_low_reading_of_toluene_usable():
    x, y = columns("rl95_toluene.csv")
    found = judged(x, y, x**-2, weight_at=lambda x, y: x**-2)
    estimate = solve(found, 20)
    assert (found.stderrs[1], estimate.x) == pytest.approx((0.12616028550784816, 4.254167))
    assert estimate.interval == pytest.approx((0.335, 17.7), rel=0.03)  # below 4.6, the scatter is that standard's


def test_the_example_of_din_32645():
    found = limits(judged(*columns("din32645.csv"), confidence=Confidence(0.99)))
    assert (found.decision, found.detection, found.quantification) == pytest.approx((0.0698, 0.14, 0.212), rel=0.003)
