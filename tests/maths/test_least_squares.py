import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from fitline.errors import Problem
from fitline.maths.curve import Curve
from fitline.maths.model import Confidence, Model
from fitline.maths.student import t_for, two_tailed
from fitline.results.result import FitResult
from fitline.selection.description import Description
from support.oracles import digits, exact_fit, hard_cases

both_models = pytest.mark.parametrize("through_origin", [False, True])


def fitted(x, y, through_origin=False):
    return FitResult(Description().observations(x, y), Model(1, through_origin), Confidence(), Description())


def noisy_line(n=30, seed=0, b=4.0):
    chance = np.random.default_rng(seed)
    x = chance.uniform(1, 10, n)
    return x, 2 * x + b + chance.normal(0, 0.5, n)


@given(st.integers(0, 10**6), st.integers(3, 60), st.integers(-9, 12), st.integers(-9, 12), st.integers(0, 9))
@both_models
def test_matches_exact_fractions_at_any_scale_and_offset(through_origin, seed, n, x_power, y_power, offset_power):
    x, y = noisy_line(n, seed)
    x, y = (x + 10.0**offset_power) * 10.0**x_power, y * 10.0**y_power
    fit = fitted(x, y, through_origin)
    for name, truth in exact_fit(x, y, through_origin).items():
        assert getattr(fit.fit if name == "sse" else fit, name) == pytest.approx(truth, rel=1e-11, abs=0), name


@pytest.mark.parametrize("name", hard_cases())
@both_models
def test_keeps_its_digits_on_hard_data(name, through_origin):
    x, y = hard_cases()[name]
    fit, truth = fitted(x, y, through_origin), exact_fit(x, y, through_origin)
    assert digits(fit.m, truth["m"]) >= 12
    assert digits(fit.m_stderr, truth["m_stderr"]) >= 8


def test_matches_scipy_on_more_points_than_one_block():
    x, y = noisy_line(50_000)
    fit, theirs = fitted(x, y), stats.linregress(x, y)
    assert (fit.m, fit.b, fit.m_stderr, fit.b_stderr, fit.r2) == pytest.approx(
        (theirs.slope, theirs.intercept, theirs.stderr, theirs.intercept_stderr, theirs.rvalue**2), rel=1e-10
    )


@both_models
def test_error_of_any_line_is_its_mean_squared_residual(through_origin):
    x, y = noisy_line()
    error = fitted(x, y, through_origin).fit.error_of(Curve.line(-1.5, 7.0))
    assert error == pytest.approx(np.mean((-1.5 * x + 7 - y) ** 2))


@pytest.mark.parametrize(
    ("x", "y", "cause"), [([], [], "no points"), ([1], [2], "One point"), ([0.1] * 3, [1, 2, 3], "share one x")]
)
def test_says_why_there_is_no_line(x, y, cause):
    with pytest.raises(Problem, match=cause):
        fitted(np.array(x, float), np.array(y, float))


def test_what_is_undefined_is_none_and_not_zero():
    two = fitted(np.array([1.0, 2]), np.array([3.0, 5]))
    assert (two.m, two.m_stderr, two.residual_sd, two.predict(3).interval) == (2, None, None, None)
    flat = fitted(np.array([1.0, 2, 3]), np.full(3, 0.1))
    assert (flat.m, flat.b, flat.r2) == (0, 0.1, None)


@pytest.mark.parametrize("dof", [1, 2, 3, 4, 7, 30, 399, 400, 401, 5000, 10**7])
def test_t_quantile_matches_scipy(dof):
    assert t_for(0.95, dof) == pytest.approx(stats.t.ppf(0.975, dof), rel=1e-10)


@given(st.floats(0, 30), st.integers(1, 400))
def test_t_tail_matches_scipy(t, dof):
    assert two_tailed(t, dof) == pytest.approx(2 * stats.t.sf(t, dof), abs=1e-7)


@both_models
def test_prediction_interval_matches_the_matrix_formula(through_origin):
    x, y = noisy_line()
    width = 1 if through_origin else 2
    design, row = np.column_stack([x, np.ones_like(x)])[:, :width], np.array([12.0, 1])[:width]
    beta, (sse,), *_ = np.linalg.lstsq(design, y)
    variance = sse / (30 - width) * (1 + row @ np.linalg.inv(design.T @ design) @ row)
    estimate = fitted(x, y, through_origin).predict(12.0)
    assert estimate.interval == pytest.approx(stats.t.interval(0.95, 30 - width, row @ beta, variance**0.5))
    assert estimate.extrapolating


@both_models
def test_solving_inverts_the_prediction_band(through_origin):
    fit = fitted(*noisy_line(), through_origin)
    estimate = fit.solve(15.0)
    low, high = estimate.interval
    assert (fit.predict(low).interval[1], fit.fit.curve.at(estimate.x), fit.predict(high).interval[0]) == pytest.approx(
        (15, 15, 15)
    )
    assert not estimate.extrapolating


def test_a_slope_that_may_be_zero_gives_no_interval_for_x():
    assert fitted(np.arange(5.0), np.array([1.0, 5, 0, 4, 2])).solve(3).interval is None


@both_models
def test_intervals_cover_the_truth_95_times_in_100(through_origin):
    b, trials, chance = 0.0 if through_origin else 4.0, 2000, np.random.default_rng(7)
    covered = []
    for seed in range(trials):
        fit = fitted(*noisy_line(6, seed, b), through_origin)
        reading = 2 * 7 + b + chance.normal(0, 0.5)
        pairs = [
            (fit.m_interval, 2),
            (fit.predict(7).interval, reading),
            (fit.solve(reading).interval or (-np.inf, np.inf), 7),
        ]
        pairs += [] if through_origin else [(fit.b_interval, b)]
        covered.append([low <= truth <= high for (low, high), truth in pairs])
    assert np.mean(covered, axis=0) == pytest.approx(0.95, abs=0.015)


@both_models
def test_cooks_distance_matches_refitting_without_each_point(through_origin):
    x, y = noisy_line()
    whole, width = exact_fit(x, y, through_origin), 1 if through_origin else 2
    distances = []
    for i in range(30):
        without = exact_fit(np.delete(x, i), np.delete(y, i), through_origin)
        shift = (whole["m"] - without["m"]) * x + whole["b"] - without["b"]
        distances.append(shift @ shift / width / (whole["sse"] / (30 - width)))
    pulls = fitted(x, y, through_origin).influences
    assert [pull.index for pull in pulls] == list(np.argsort(distances)[::-1][:5])
    assert [pull.cooks_distance for pull in pulls] == pytest.approx(sorted(distances, reverse=True)[:5])


def test_the_ranking_holds_across_blocks():
    x, y = noisy_line(100_000)
    leverage = 1 / len(x) + (x - x.mean()) ** 2 / (len(x) * x.var())
    scores = (y - np.polyval(np.polyfit(x, y, 1), x)) ** 2 * leverage / (1 - leverage) ** 2
    assert [pull.index for pull in fitted(x, y).influences] == list(np.argsort(-scores)[:5])


@pytest.mark.parametrize("axis", [0, 1])
def test_one_wild_point_dominates(axis):
    points = noisy_line(40_000)
    points[axis][33_333] = 1e12
    worst = fitted(*points).influences[0]
    assert (worst.index, worst.dominates) == (33_333, True)


def test_a_repeated_stand_in_value_is_named():
    x, y = noisy_line(200)
    y[::20] = -99.99
    assert [(finding.kind, finding.subject) for finding in fitted(x, y).findings] == [("marker", "-99.99")]


def test_a_curve_is_noticed():
    x, y = noisy_line(50)
    assert [finding.kind for finding in fitted(x, y + 0.3 * x * x).findings] == ["curve"]


def test_good_data_seldom_draws_a_warning():
    assert sum(bool(fitted(*noisy_line(25, seed)).findings) for seed in range(300)) <= 6
