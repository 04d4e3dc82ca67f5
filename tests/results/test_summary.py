import re
import shlex
from pathlib import Path

import numpy as np
import pytest
from scipy import stats


def write(**columns):
    rows = zip(*columns.values(), strict=True)
    Path("d.csv").write_text(",".join(columns) + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows))


def kinds(result):
    return [finding["kind"] for finding in result["findings"]]


@pytest.mark.parametrize(
    ("sample", "kind"), [("drift", "marker"), ("sensors", "groups"), ("assay", "uneven"), ("outlier", "outliers")]
)
def test_the_flag_that_a_finding_names_deals_with_it(fit, fit_json, sample, kind):
    (finding,) = fit_json("--sample", sample)["findings"]
    advice = fit("--sample", sample)[1].partition(finding["text"])[2].splitlines()[0]
    flag = re.search(r"--robust|--\w+ \S+(?<!\.)", advice)[0]
    cured = fit_json("--sample", sample, *shlex.split(flag))
    assert finding["kind"] == kind and all(kinds(one) == [] for one in cured.get("fits", [cured]))


def test_drift_widens_the_errors_and_says_so_unless_the_textbook_is_asked_for(fit, fit_json):
    chance, x = np.random.default_rng(0), np.arange(400)
    y = 0.1 * x + np.convolve(chance.normal(size=419), np.ones(20), "valid")
    write(t=x, v=y)
    found, plain = (fit_json("d.csv", *words)["least_squares"] for words in ([], ["--errors", "textbook"]))
    assert (found["uncertainty"], plain["uncertainty"]) == ("correlated", "textbook")
    assert plain["m_stderr"] == found["textbook"]["m_stderr"] == pytest.approx(stats.linregress(x, y).stderr)
    assert found["m_stderr"] > 3 * plain["m_stderr"] and f"± {found['m_stderr']:.4g}" in fit("d.csv")[1]


def test_no_weight_is_advised_that_dates_cannot_take(fit):
    days = np.arange(200)
    write(
        day=np.datetime64("2024-01-01") + days.astype("m8[D]"),
        v=days * (1 + np.random.default_rng(0).normal(0, 0.05, 200)),
    )
    assert "scatter grows" in (out := fit("d.csv")[1]) and "1/" not in out


def test_error_bars_give_chi_squared_and_a_verdict(fit, fit_json):
    write(x=[1, 2, 3, 4], y=[1, 3, 2, 4], s=[0.5] * 4)
    found = fit_json("d.csv", "--sigma", "s")["least_squares"]
    assert (found["chi2"], found["chi2_p"]) == pytest.approx((7.2, stats.chi2.sf(7.2, 2)))
    assert "7.2 on 2 degrees of freedom" in (out := fit("d.csv", "--sigma", "s")[1]) and "bars are too small" in out


def test_a_robust_fit_names_what_it_discounted_and_removes_nothing(fit, fit_json):
    result = fit_json("--sample", "outlier", "--robust")
    assert (result["n"], [point["x"] for point in result["discounted"]]) == (14, [13])
    assert "Discounted 1 point: (13, " in fit("--sample", "outlier", "--robust")[1]


def test_a_polynomial_says_which_degree_is_supported_and_when_there_are_several_roots(fit):
    x = np.arange(-5, 6)
    write(x=x, y=x * x + np.random.default_rng(1).normal(0, 0.1, 11))
    out = fit("d.csv", "--degree", 4, "--solve", 9)[1]
    assert "support degree 2" in out and "several solutions" in out


def test_recoveries_are_in_the_units_that_were_measured(fit_json):
    write(c=[0, 1, 2, 4], a=[0.1, 2.1, 3.9, 8.1])
    m, b = np.polyfit([0, 1, 2, 4], [0.1, 2.1, 3.9, 8.1], 1)
    blank, first, *_ = fit_json("d.csv", "--calibration")["calibration"]["standards"]
    assert (blank["recovery"], first["recovery"]) == (None, pytest.approx(100 * (2.1 - b) / m))
    logged = fit_json("d.csv", "--calibration", "--model", "power")["calibration"]
    assert [one["found"] for one in logged["standards"]] == pytest.approx([1, 2, 4], rel=0.05)
    assert logged["decision_limit"] is None and "c itself" in logged["note"]
