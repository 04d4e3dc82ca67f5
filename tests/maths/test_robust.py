import numpy as np
import pytest
import statsmodels.api as sm

from fitline.errors import Problem
from fitline.maths.findings import find
from fitline.maths.model import Model
from support.simulations import holds, judged, ramp

ROBUST = Model(robust=True)


def noise(n, seed=0):
    return np.random.default_rng(seed).normal(size=n)


@pytest.mark.parametrize("n", [60, 30_000])
@pytest.mark.parametrize("is_weighted", [False, True])
@pytest.mark.parametrize(("degree", "through_origin"), [(1, False), (1, True), (3, False)])
def test_a_cluster_of_outliers_cannot_move_it(n, is_weighted, degree, through_origin):
    x = ramp(n)
    sd, truth = x / 5 if is_weighted else 1, [0 if through_origin else 3, 2, -1, 0.2][: degree + 1]
    y, bad = np.polyval(truth[::-1], x) + sd * noise(n), np.arange(n // 2, n // 2 + n // 5)
    y[bad] += 60
    weights = x**-2 if is_weighted else None
    found = judged(x, y, weights, Model(degree, through_origin, True))
    fit, discounted = found.fit, found.fit.robustness.discounted
    assert abs(fit.m - 2) < 3 * found.stderrs[1]
    assert set(bad) <= set(discounted) and len(discounted) <= len(bad) + n // 1000 and fit.n == n
    terms = np.vander(x, degree + 1, True)[:, through_origin:]
    theirs = sm.WLS(y, terms, fit.robustness.kept * (weights if is_weighted else 1)).fit()
    assert fit.coefficients[through_origin:] == pytest.approx(theirs.params)
    assert "outliers" not in [finding.kind for finding in find(found)]


def test_leverage_points_cannot_move_it_or_narrow_its_interval():
    x, y = np.append(ramp(40), 60 + noise(15)), np.append(2 * ramp(40), np.zeros(15)) + noise(55, 1)
    found, clean = judged(x, y, model=ROBUST), judged(x[:40], y[:40])
    assert list(found.fit.robustness.discounted) == list(range(40, 55))
    assert (found.fit.m, found.stderrs[1]) == (
        pytest.approx(clean.fit.m, abs=0.02),
        pytest.approx(clean.stderrs[1], rel=0.15),
    )


def test_on_clean_data_it_agrees_with_the_bisquare_of_statsmodels():
    x = ramp(2000)
    y = 2 * x + noise(2000)
    found, theirs = judged(x, y, model=ROBUST), sm.RLM(y, sm.add_constant(x), sm.robust.norms.TukeyBiweight()).fit()
    assert found.fit.m == pytest.approx(theirs.params[1], abs=theirs.bse[1] / 20)
    assert found.stderrs == pytest.approx(theirs.bse, rel=0.02)


def test_its_intervals_hold_among_outliers():
    x, bad = ramp(40), 30.0 * (np.arange(40) % 5 == 0)
    assert (
        sum(holds(judged(x, 2 * x + bad + noise(40, seed), model=ROBUST).intervals[1], 2) for seed in range(80)) >= 72
    )


def test_points_that_lie_exactly_on_a_line_give_that_line():
    fit = judged(range(8), [1, 3, 5, 70, 9, 11, -40, 15], model=ROBUST).fit
    assert (fit.coefficients, list(fit.robustness.discounted)) == (pytest.approx((1, 2)), [3, 6])


def test_a_reading_that_flickers_by_a_count_is_not_discounted():
    assert not len(judged(ramp(200), 20 + np.round(noise(200) / 3) / 16, model=ROBUST).fit.robustness.discounted)


def test_it_is_the_same_every_time():
    y = noise(50) ** 3
    assert judged(ramp(50), y, model=ROBUST).fit.coefficients == judged(ramp(50), y, model=ROBUST).fit.coefficients


def test_too_few_points_are_refused():
    with pytest.raises(Problem, match="at least 4 points"):
        judged([1, 2, 3], [1, 2, 9], model=ROBUST)
