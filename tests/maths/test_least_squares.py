import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from fitline.errors import Problem
from fitline.maths.curve import Curve
from fitline.maths.model import Confidence, Model
from fitline.results.result import FitResult
from fitline.selection.description import Description
from support.oracles import digits, exact_fit, hard_cases
from support.polynomials import exact_polynomial, hard_polynomials
from support.simulations import judged

TEXTBOOK = Confidence(textbook=True)
both_models = pytest.mark.parametrize("through_origin", [False, True])


def fitted(x, y, through_origin=False):
    return FitResult(Description().observations(x, y), Model(1, through_origin), TEXTBOOK, Description())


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


@given(st.integers(0, 10**6), st.integers(2, 10), st.integers(-3, 3), st.integers(0, 2), st.booleans(), st.booleans())
def test_polynomials_match_exact_fractions(seed, degree, x_power, offset, through_origin, is_weighted):
    chance = np.random.default_rng(seed)
    x = (chance.uniform(-1, 1, 25) + offset) * 10.0**x_power
    y, weights = chance.normal(size=25), chance.uniform(0.1, 10, 25) if is_weighted else None
    found = judged(x, y, weights, Model(degree, through_origin), TEXTBOOK)
    coefficients, stderrs = exact_polynomial(x, y, degree, through_origin, weights)
    assert found.fit.coefficients[through_origin:] == pytest.approx(coefficients, rel=1e-9, abs=0)
    assert found.stderrs[through_origin:] == pytest.approx(stderrs, rel=1e-9, abs=0)


@pytest.mark.parametrize("name", hard_polynomials())
def test_polynomials_keep_their_digits_on_hard_data(name):
    x, y, degree = hard_polynomials()[name]
    pairs = zip(judged(x, y, model=Model(degree)).fit.coefficients, exact_polynomial(x, y, degree)[0], strict=True)
    assert min(digits(*pair) for pair in pairs) >= 12


@pytest.mark.parametrize(("n", "degree"), [(30, 1), (30, 3), (50_000, 1), (50_000, 2)])
def test_the_worst_residual_is_the_largest_either_way(n, degree):
    x, y = noisy_line(n)
    y[-7] -= 9
    misses, fit = y - np.polyval(np.polyfit(x, y, degree), x), judged(x, y, model=Model(degree)).fit
    assert (fit.worst, fit.worst_residual) == (n - 7, pytest.approx(misses.min()))


def test_a_point_of_no_weight_counts_for_nothing():
    x, y = noisy_line()
    weights, y[:3] = np.append(np.zeros(3), x[3:]), 1e6
    whole, rest = judged(x, y, weights), judged(x[3:], y[3:], weights[3:])
    assert (*whole.intervals[1], whole.fit.residual_sd) == pytest.approx((*rest.intervals[1], rest.fit.residual_sd))


@pytest.mark.parametrize(("weights", "cause"), [([0, 0, 0], "Every weight is zero"), ([0, 1, 0], "above zero")])
def test_says_when_too_few_points_have_weight(weights, cause):
    with pytest.raises(Problem, match=cause):
        judged([1, 2, 3], [1, 2, 4], np.array(weights, float))


def test_a_polynomial_that_would_overflow_is_refused():
    x, y = noisy_line()
    with pytest.raises(Problem, match="The values are too large"):
        judged(x * 1e25, y * 1e90, model=Model(10))


@pytest.mark.parametrize("degree", [2, 3, 5])
@pytest.mark.parametrize(("start", "span"), [(2000, 20), (1e6, 1000), (1e6, 10), (1.7e9, 86400), (1.7e9, 1)])
def test_a_polynomial_through_a_far_origin_is_right_or_refused(start, span, degree):
    place = np.linspace(-1, 1, 40)
    x, y = start + span * place / 2, np.sin(2 * place + 1) + np.cos(99 * place) / 100
    try:
        fit = judged(x, y, model=Model(degree, through_origin=True)).fit
    except Problem as problem:
        assert "too far from x = 0" in str(problem) and (start / span) ** (degree - 1) > 1e7
        return
    columns = np.vander((x - start) / span, degree) * (x / start)[:, None]
    assert fit.curve.at(x) == pytest.approx(columns @ np.linalg.lstsq(columns, y)[0], abs=1e-5)
