import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from fitline.maths.degree import degree_hint
from fitline.maths.findings import find
from fitline.maths.model import Confidence, Model
from support.simulations import (
    INDEPENDENT,
    LEVELS,
    SPOILT,
    Design,
    ar,
    holds,
    in_a_bath,
    is_likely_walk,
    itself,
    judged,
    ramp,
    set_points,
    solve,
    times,
    walk,
)

TEXTBOOK = Confidence(textbook=True)


@given(st.integers(0, 10**6), st.integers(6, 60), st.integers(1, 3), st.booleans(), st.floats(0.5, 0.999))
def test_weighted_fits_and_their_intervals_match_statsmodels(seed, n, degree, through_origin, level):
    chance = np.random.default_rng(seed)
    x, at = chance.uniform(1, 10, n), np.array([0.5, 2, 4, 7, 12])
    y = 3 + 2 * x + x * chance.normal(size=n)
    ours = judged(x, y, x**-2, Model(degree, through_origin), Confidence(level, True), weight_at=lambda x, y: x**-2)
    theirs = sm.WLS(y, np.vander(x, degree + 1, True)[:, through_origin:], x**-2).fit()
    assert ours.fit.coefficients[through_origin:] == pytest.approx(theirs.params, rel=1e-7)
    assert ours.stderrs[through_origin:] == pytest.approx(theirs.bse, rel=1e-7)
    assert np.array(ours.intervals[through_origin:]) == pytest.approx(theirs.conf_int(1 - level), rel=1e-6)
    assert ours.fit.r2 == pytest.approx(theirs.rsquared)
    ahead = theirs.get_prediction(
        np.vander(at, degree + 1, True)[:, through_origin:], weights=np.maximum(at, x.min()) ** -2
    )
    for readings in (None, 1):
        low, high = ahead.conf_int(obs=bool(readings), alpha=1 - level).T
        assert ours.half_band(at, readings) == pytest.approx((high - low) / 2, rel=1e-6)


def test_plain_residuals_get_exactly_the_textbook_figures():
    runs = list(Design(ramp(40)).runs(60))
    plain = [(y, found) for y, found in runs if found.kind == "textbook"]
    assert len(plain) >= 57
    for y, found in plain:
        theirs = stats.linregress(ramp(40), y)
        assert (found.sentence, *found.stderrs) == ("", *map(pytest.approx, (theirs.intercept_stderr, theirs.stderr)))


@pytest.mark.parametrize("noise", [ar(0.9), times(itself)])
def test_textbook_can_be_asked_for_whatever_the_residuals_show(noise):
    x = ramp(200)
    y = Design(x, noise).draw(np.random.default_rng(0))
    default, plain = judged(x, y), judged(x, y, confidence=TEXTBOOK)
    assert default.kind != "textbook" and default.sentence and default.fit.coefficients == plain.fit.coefficients
    assert (plain.kind, plain.stderrs[1]) == ("textbook", pytest.approx(stats.linregress(x, y).stderr))


@pytest.mark.parametrize("noise", [Design(ramp(200)).noise, ar(0.8), times(itself)])
def test_the_interval_of_b_is_its_own_and_not_that_of_m(noise):
    x = ramp(200)
    found = judged(100 + x, Design(x, noise).draw(np.random.default_rng(1)))
    (b_low, b_high), (m_low, m_high) = found.intervals
    assert (b_high - b_low) / 2 == pytest.approx(found.half_band(np.zeros(1))[0], rel=1e-3)
    assert (b_high - b_low) / (m_high - m_low) == pytest.approx(105, rel=0.05)


@pytest.mark.parametrize("name", SPOILT)
def test_intervals_hold_without_being_needlessly_wide(name):
    """A slice of benchmarks/coverage.py, with room for the chance in so few runs."""
    design = SPOILT[name]
    count = 25 if len(design.x) > 5000 or design.model.robust else 70
    runs = [found for _, found in design.runs(count)]
    assert np.mean([holds(found.intervals[1], design.truth[1]) for found in runs]) >= 0.86
    ideal = 3.92 * np.sqrt(np.mean([(found.fit.m - design.truth[1]) ** 2 for found in runs]))
    assert np.median([np.ptp(found.intervals[1]) for found in runs]) <= 1.65 * ideal


def test_on_independent_errors_everything_holds_95_times_in_100():
    design, chance, held = INDEPENDENT["independent, n = 8"], np.random.default_rng(7), []
    for _, found in design.runs(600):
        reading = 3 + 20 * 7 + chance.normal()
        pairs = (
            *zip(found.intervals, design.truth, strict=True),
            (found.fit.curve.at(7) + found.half_band(np.full(2, 7.0), 1) * [-1, 1], reading),
        )
        held.append([holds(*pair) for pair in (*pairs, (solve(found, reading).interval or (-99, 99), 7))])
    assert np.mean(held, axis=0) == pytest.approx(0.95, abs=0.02)


def test_prediction_intervals_follow_growing_scatter():
    ends, held, halves = np.array([5.0, 200]), [], []
    for _, found in Design(LEVELS, times(lambda x: 3 + x)).runs(100):
        half, gap = found.half_band(ends, 1), found.fit.curve.at(ends) - (3 + 20 * ends)
        held.append(stats.norm.cdf(gap + half, scale=3 + ends) - stats.norm.cdf(gap - half, scale=3 + ends))
        halves.append(half)
    assert np.mean(held, axis=0) == pytest.approx(0.96, abs=0.03)
    low, high = np.median(halves, axis=0)
    assert high > 5 * low


def test_a_random_walk_is_said_to_be_one_and_its_interval_is_wide():
    x = ramp(2000)
    runs = list(Design(x, walk).runs(40))
    assert sum(any("random walk" in finding.text for finding in find(found)) for _, found in runs) >= 32
    assert min(found.stderrs[1] / stats.linregress(x, y).stderr for y, found in runs) > 8


def test_the_interval_of_a_likely_random_walk_holds():
    runs = [found for _, found in Design(ramp(500), walk).runs(250) if is_likely_walk(found)]
    assert len(runs) > 125 and np.mean([holds(found.intervals[1], 20) for found in runs]) >= 0.9


@pytest.mark.parametrize("weight_at", [lambda x, y: x**-2, None])
def test_no_new_reading_has_less_scatter_than_the_lowest_standard(weight_at):
    y = Design(LEVELS, times(itself)).draw(np.random.default_rng(0)) - 3
    found = judged(LEVELS, y, LEVELS**-2, Model(through_origin=True), TEXTBOOK, weight_at=weight_at)
    lowest = stats.t.ppf(0.975, 23) * sm.WLS(y, LEVELS, LEVELS**-2).fit().scale ** 0.5
    assert found.half_band(np.zeros(1), 1) == pytest.approx(lowest)
    assert solve(found, 0).interval == pytest.approx((-lowest / found.fit.m, lowest / found.fit.m), rel=1e-3)


@pytest.mark.parametrize(
    "sd", [itself, np.sqrt, np.ones_like, lambda x: np.exp(x / 80), lambda x: 500 - x, lambda x: 5 + abs(x - 110)]
)
def test_a_column_of_weights_is_carried_beyond_the_standards_as_its_formula_would_be(sd):
    x, at = np.repeat(np.arange(10.0, 201, 10), 2), np.array([0.1, 300, 400])
    y = Design(x, times(sd)).draw(np.random.default_rng(0))
    column, formula = (
        judged(x, y, sd(x) ** -2, confidence=TEXTBOOK, weight_at=weight_at).half_band(at, 1)
        for weight_at in (None, lambda x, y: sd(x) ** -2)
    )
    assert column == pytest.approx(formula, rel=0.05)


@pytest.mark.parametrize("levels", [4, 5, 8])
@pytest.mark.parametrize("jitter", [0, 0.005])
def test_an_error_shared_at_each_set_point_is_allowed_for_and_is_no_other_trouble(levels, jitter):
    runs = [found for _, found in Design(set_points(levels, jitter), in_a_bath).runs(80)]
    assert np.mean([holds(found.intervals[1], 20) for found in runs]) >= 0.87
    assert np.mean([any(finding.kind != "correlated" for finding in find(found)) for found in runs]) <= 0.1


def test_a_degree_near_the_number_of_levels_is_not_supported_and_its_intervals_come_from_the_levels():
    x, chance, at = set_points(8), np.random.default_rng(0), np.array([4.5])
    runs = [judged(x, 20 * x + in_a_bath(chance, x), model=Model(6)) for _ in range(60)]
    assert np.mean([(hint := degree_hint(found)) is not None and hint.degree == 1 for found in runs]) >= 0.85
    assert np.mean([abs(found.fit.curve.at(at) - 90) < found.half_band(at) for found in runs]) >= 0.85


def test_a_robust_fit_to_coarse_readings_keeps_those_a_step_away():
    x, y = np.arange(30.0), 5.0 + np.isin(np.arange(30), [17, 22, 25, 27, 29])
    robust, plain = judged(x, y, model=Model(robust=True), confidence=TEXTBOOK), stats.linregress(x, y)
    assert (robust.fit.m, robust.stderrs[1]) == pytest.approx((plain.slope, plain.stderr), rel=0.15)


def test_wild_readings_are_not_taken_for_the_step_of_a_steady_one():
    y = np.full(30, 5.0)
    y[[3, 20, 28]] = 100, 130, 170
    assert judged(np.arange(30.0), y, model=Model(robust=True)).fit.robustness.discounted.tolist() == [3, 20, 28]


def test_a_step_in_a_log_widens_the_interval_to_hold_the_slope_of_the_rest():
    x = ramp(400)
    found = judged(x, 2 * x + 20 * (x > 8) + np.random.default_rng(0).normal(size=400))
    assert found.kind == "correlated" and holds(found.intervals[1], 2)


def test_a_slow_wave_that_a_polynomial_can_follow_still_widens_the_interval():
    x = ramp(1000)
    found = judged(x, x + 5 * np.sin(x) + np.random.default_rng(0).normal(size=1000))
    assert found.kind == "correlated" and holds(found.intervals[1], 1)


def test_repeating_a_reading_does_not_average_drift_away():
    x = ramp(500)
    found = judged(x, Design(x, ar(0.95)).draw(np.random.default_rng(0)))
    assert found.half_band(x[:1], 100) > 0.9 * found.half_band(x[:1], 1)


def with_sigmas(size, n=20, confidence=None):
    x = ramp(n)
    y = 2 * x + size * x * np.random.default_rng(3).normal(size=n)
    theirs = sm.WLS(y, sm.add_constant(x), x**-2).fit()
    return judged(x, y, x**-2, confidence=confidence, has_sigma=True), theirs


@pytest.mark.parametrize(("size", "verdict"), [(0.7, "agrees"), (0.1, "too large")])
def test_standard_errors_come_from_the_sigmas(size, verdict):
    ours, theirs = with_sigmas(size)
    assert ours.stderrs == pytest.approx(np.sqrt(np.diag(theirs.normalized_cov_params)))
    assert np.ptp(ours.intervals[1]) == pytest.approx(2 * stats.norm.ppf(0.975) * ours.stderrs[1])
    assert ours.chi2 == pytest.approx((theirs.ssr, 18, stats.chi2.sf(theirs.ssr, 18)))
    assert ours.kind == "sigma" and verdict in ours.chi2.verdict


def test_sigmas_that_are_too_small_are_scaled_and_that_is_said():
    ours, theirs = with_sigmas(3)
    assert np.array(ours.intervals) == pytest.approx(theirs.conf_int())
    assert f"scaled by {theirs.scale**0.5:.3g}" in ours.sentence and "too small" in ours.chi2.verdict


def test_two_points_with_sigmas_have_standard_errors_but_no_chi2():
    found = judged([0, 1], [1, 3], np.full(2, 4.0), has_sigma=True)
    assert (found.stderrs, found.chi2) == (pytest.approx((0.5, 0.5**0.5)), None)


@pytest.mark.parametrize("asked", [1, 2, 3, 6])
def test_the_hint_names_the_degree_that_made_the_data(asked):
    x = ramp(60)
    y = (x - 2) * (x - 5) * (x - 9) + np.random.default_rng(0).normal(size=60)
    assert degree_hint(judged(x, y, model=Model(asked))).degree == 3
