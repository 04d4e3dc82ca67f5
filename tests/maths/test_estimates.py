import numpy as np
import pytest
from scipy import stats

from fitline.errors import Problem
from fitline.maths.calibration import found_again, limits
from fitline.maths.estimates import solve_each
from fitline.maths.model import Confidence, Model
from support.simulations import LEVELS, judged, ramp, solve

X = ramp(30)
NOISE = np.random.default_rng(0).normal(size=30)
SHARES = 1 + NOISE[:24] / 20


@pytest.mark.parametrize("readings", [1, 4])
def test_solving_a_line_gives_fiellers_interval(readings):
    y = 2 * X + 4 + NOISE
    line, t = stats.linregress(X, y), stats.t.ppf(0.975, 28)
    variance, rise = line.stderr**2 * 30 * X.var(), 15 - y.mean()
    quadratic = [line.slope**2 - (t * line.stderr) ** 2, -2 * line.slope * rise]
    quadratic.append(rise**2 - t * t * variance * (1 / readings + 1 / 30))
    found = solve(judged(X, y), 15, readings)
    assert found.interval == pytest.approx(X.mean() + np.sort(np.roots(quadratic)), rel=1e-10)
    assert (found.x, found.extrapolating) == (pytest.approx((15 - line.intercept) / line.slope), False)


@pytest.mark.parametrize(
    "more",
    [{"model": Model(2)}, {"model": Model(1, True)}, {"weights": LEVELS**-2, "weight_at": lambda x, y: x**-2}, {}],
)
def test_solving_inverts_the_prediction_band(more):
    found = judged(LEVELS, 2 * LEVELS * SHARES, **more)
    estimate = solve(found, 60)
    ends = np.array(estimate.interval)
    assert found.fit.curve.at(ends) + found.half_band(ends, 1) * [1, -1] == pytest.approx(60, rel=1e-4)
    assert found.fit.curve.at(estimate.x) == pytest.approx(60)


def test_without_a_formula_a_new_reading_takes_its_neighbours_weight():
    y, at = 2 * LEVELS * SHARES, np.array([1, 7, 150.0])
    by_formula = judged(LEVELS, y, LEVELS**-2, weight_at=lambda x, y: x**-2)
    assert judged(LEVELS, y, LEVELS**-2).half_band(at, 1) == pytest.approx(by_formula.half_band(at, 1))


def test_a_slope_that_may_be_zero_gives_no_interval_for_x():
    assert solve(judged(range(5), [1, 5, 0, 4, 2]), 3).interval is None


@pytest.mark.parametrize("degree", [1, 2])
def test_many_readings_solve_as_each_does_alone(degree):
    found, readings = judged(LEVELS, 2 * LEVELS * SHARES, model=Model(degree)), np.linspace(10, 300, 3000)
    for together, reading in zip(solve_each(found, readings)[::999], readings[::999], strict=True):
        alone = solve(found, reading)
        assert (together.x, *together.interval) == pytest.approx((alone.x, *alone.interval), rel=1e-4)


def test_exact_points_solve_exactly():
    found = solve(judged(X, 2 * X + 1), 8)
    assert (found.x, *found.interval) == pytest.approx((3.5, 3.5, 3.5))


def test_a_polynomial_gives_the_root_among_the_data_and_names_the_others():
    cubic = judged(X, (X + 4) * (X - 3) * (X - 8), model=Model(3))
    found = solve(cubic, 0)
    assert (found.x, *found.other_x, found.extrapolating) == pytest.approx((3, 8, False))
    beyond = solve(cubic, 15 * 8 * 3)
    assert (beyond.x, beyond.other_x, beyond.extrapolating) == (pytest.approx(11), (), True)


@pytest.mark.parametrize(("y", "degree", "cause"), [(X * 0 + 2, 1, "flat"), ((X - 5) ** 2, 2, "never reaches")])
def test_says_why_there_is_no_solution(y, degree, cause):
    with pytest.raises(Problem, match=cause):
        solve(judged(X, y, model=Model(degree)), -1)


@pytest.mark.parametrize("readings", [1, 3])
@pytest.mark.parametrize("slope", [5, -5])
def test_the_limits_follow_the_formulas_of_din_32645(readings, slope):
    y = slope * X + 4 + NOISE
    line, found = stats.linregress(X, y), limits(judged(X, y, confidence=Confidence(0.99)), readings)
    sxx = 30 * X.var()

    def spread(x):
        return line.stderr * sxx**0.5 / abs(line.slope) * (1 / readings + 1 / 30 + (x - X.mean()) ** 2 / sxx) ** 0.5

    decision = stats.t.ppf(0.99, 28) * spread(0)
    assert (found.decision, found.detection) == pytest.approx((decision, 2 * decision))
    assert found.quantification == pytest.approx(3 * stats.t.ppf(0.995, 28) * spread(found.quantification))


def test_weights_bring_the_limits_down_but_never_take_a_blank_to_be_exact():
    y = 2 * LEVELS * SHARES
    weighted = judged(LEVELS, y, LEVELS**-2, weight_at=lambda x, y: x**-2)
    plain = limits(judged(LEVELS, y, confidence=Confidence(textbook=True)))
    lowest_sd = np.std(SHARES) * LEVELS[0]
    assert 1.6 * lowest_sd < limits(weighted).decision < plain.decision / 10


@pytest.mark.parametrize(
    ("x", "y", "cause"), [(X, 2 * X, "have none"), (X - 5, X + NOISE, "below 0"), (X, NOISE, "told from a blank")]
)
def test_says_why_there_are_no_limits(x, y, cause):
    with pytest.raises(Problem, match=cause):
        limits(judged(x, y))


def test_each_standard_is_solved_back():
    x, y = np.array([0, 1, 2, 4.0]), np.array([0.1, 2.1, 3.9, 8.2])
    m, b = np.polyfit(x, y, 1)
    found = found_again(judged(x, y).fit)
    assert found == pytest.approx((y - b) / m)
