import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from fitline.errors import Problem
from fitline.maths.influence import dominating_repeat, residuals_curve, strongest_pulls
from fitline.maths.intervals import interval, predict, solve
from fitline.maths.least_squares import least_squares
from fitline.maths.line import Line
from fitline.maths.student import t95, two_tailed
from support.oracles import digits, exact_fit, hard_cases

both_models = pytest.mark.parametrize("through_origin", [False, True])


def noisy_line(n=30, seed=0, b=4.0):
    chance = np.random.default_rng(seed)
    x = chance.uniform(1, 10, n)
    return x, 2 * x + b + chance.normal(0, 0.5, n)


@given(st.integers(0, 10**6), st.integers(3, 60), st.integers(-9, 12), st.integers(-9, 12), st.integers(0, 9))
@both_models
def test_matches_exact_fractions_at_any_scale_and_offset(through_origin, seed, n, x_power, y_power, offset_power):
    x, y = noisy_line(n, seed)
    x, y = (x + 10.0**offset_power) * 10.0**x_power, y * 10.0**y_power
    fit = least_squares(x, y, through_origin)
    for name, truth in exact_fit(x, y, through_origin).items():
        assert getattr(fit, name) == pytest.approx(truth, rel=1e-11, abs=0), name


@pytest.mark.parametrize("name", hard_cases())
@both_models
def test_keeps_its_digits_on_hard_data(name, through_origin):
    x, y = hard_cases()[name]
    fit, truth = least_squares(x, y, through_origin), exact_fit(x, y, through_origin)
    assert digits(fit.m, truth["m"]) >= 12
    assert digits(fit.m_stderr, truth["m_stderr"]) >= 8


def test_matches_scipy_on_more_points_than_one_block():
    x, y = noisy_line(50_000)
    fit, theirs = least_squares(x, y), stats.linregress(x, y)
    assert (fit.m, fit.b, fit.m_stderr, fit.b_stderr, fit.r2) == pytest.approx(
        (theirs.slope, theirs.intercept, theirs.stderr, theirs.intercept_stderr, theirs.rvalue**2), rel=1e-10
    )


@both_models
def test_error_of_any_line_is_its_mean_squared_residual(through_origin):
    x, y = noisy_line()
    error = least_squares(x, y, through_origin).error_of(Line(-1.5, 7.0))
    assert error == pytest.approx(np.mean((-1.5 * x + 7 - y) ** 2))


@pytest.mark.parametrize(
    ("x", "y", "cause"), [([], [], "no points"), ([1], [2], "One point"), ([0.1] * 3, [1, 2, 3], "share one x")]
)
def test_says_why_there_is_no_line(x, y, cause):
    with pytest.raises(Problem, match=cause):
        least_squares(np.array(x, float), np.array(y, float))


def test_what_is_undefined_is_none_and_not_zero():
    two = least_squares(np.array([1.0, 2]), np.array([3.0, 5]))
    assert (two.m, two.m_stderr, two.residual_sd, predict(two, 3).interval) == (2, None, None, None)
    flat = least_squares(np.array([1.0, 2, 3]), np.full(3, 0.1))
    assert (flat.m, flat.b, flat.r2) == (0, 0.1, None)


@pytest.mark.parametrize("dof", [1, 2, 3, 4, 7, 30, 399, 400, 401, 5000, 10**7])
def test_t_quantile_matches_scipy(dof):
    assert t95(dof) == pytest.approx(stats.t.ppf(0.975, dof), rel=1e-10)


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
    estimate = predict(least_squares(x, y, through_origin), 12.0)
    assert estimate.interval == pytest.approx(stats.t.interval(0.95, 30 - width, row @ beta, variance**0.5))
    assert estimate.extrapolating


@both_models
def test_solving_inverts_the_prediction_band(through_origin):
    fit = least_squares(*noisy_line(), through_origin)
    estimate = solve(fit, 15.0)
    low, high = estimate.interval
    assert (predict(fit, low).interval[1], fit.line.at(estimate.x), predict(fit, high).interval[0]) == pytest.approx(
        (15, 15, 15)
    )
    assert not estimate.extrapolating


def test_a_slope_that_may_be_zero_gives_no_interval_for_x():
    assert solve(least_squares(np.arange(5.0), np.array([1.0, 5, 0, 4, 2])), 3).interval is None


@both_models
def test_intervals_cover_the_truth_95_times_in_100(through_origin):
    b, trials, chance = 0.0 if through_origin else 4.0, 2000, np.random.default_rng(7)
    covered = []
    for seed in range(trials):
        fit = least_squares(*noisy_line(6, seed, b), through_origin)
        reading = 2 * 7 + b + chance.normal(0, 0.5)
        pairs = [
            (interval(fit, fit.m, fit.m_stderr), 2),
            (predict(fit, 7).interval, reading),
            (solve(fit, reading).interval or (-np.inf, np.inf), 7),
        ]
        pairs += [] if through_origin else [(interval(fit, fit.b, fit.b_stderr), b)]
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
    pulls = strongest_pulls(least_squares(x, y, through_origin), x, y)
    assert [pull.index for pull in pulls] == list(np.argsort(distances)[::-1][:5])
    assert [pull.cooks_distance for pull in pulls] == pytest.approx(sorted(distances, reverse=True)[:5])


def test_the_ranking_holds_across_blocks():
    x, y = noisy_line(100_000)
    leverage = 1 / len(x) + (x - x.mean()) ** 2 / (len(x) * x.var())
    scores = (y - np.polyval(np.polyfit(x, y, 1), x)) ** 2 * leverage / (1 - leverage) ** 2
    assert [pull.index for pull in strongest_pulls(least_squares(x, y), x, y)] == list(np.argsort(-scores)[:5])


@pytest.mark.parametrize("axis", [0, 1])
def test_one_wild_point_dominates(axis):
    points = noisy_line(40_000)
    points[axis][33_333] = 1e12
    worst = strongest_pulls(least_squares(*points), *points)[0]
    assert (worst.index, worst.dominates) == (33_333, True)


def test_a_repeated_stand_in_value_is_named():
    x, y = noisy_line(200)
    y[::20] = -99.99
    repeat = dominating_repeat(least_squares(x, y), x, y)
    assert (repeat.axis, repeat.value, repeat.count) == ("y", -99.99, 10)


def test_a_curve_is_noticed():
    x, y = noisy_line(50)
    y += 0.3 * x * x
    assert residuals_curve(least_squares(x, y), x, y)


def test_good_data_seldom_draws_a_warning():
    warned = 0
    for seed in range(300):
        x, y = noisy_line(25, seed)
        fit = least_squares(x, y)
        warned += bool(
            strongest_pulls(fit, x, y)[0].dominates or dominating_repeat(fit, x, y) or residuals_curve(fit, x, y)
        )
    assert warned <= 6
