import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fitline.maths.curve import Box, Curve
from fitline.maths.descent.diagnosis import diagnose, steps_to_go
from fitline.maths.descent.rules import RULES
from fitline.maths.descent.run import TRAIL_LENGTH, advance, begin
from fitline.maths.descent.scaling import SCALINGS
from fitline.maths.descent.surface import surface_of
from fitline.maths.descent.updates import Tuning, subset
from fitline.maths.least_squares import least_squares
from fitline.maths.model import Model
from fitline.maths.observations import Observations
from support.oracles import exact_fit, literal_descent, literal_steps

seeds = st.integers(0, 10**6)
every_rule = pytest.mark.parametrize("rule", RULES)


def scatter(seed, n=20):
    chance = np.random.default_rng(seed)
    x = chance.uniform(0, 2, n)
    return x, chance.uniform(-3, 3) * x + chance.uniform(-3, 3) + chance.normal(0, 0.3, n)


def start(
    x,
    y,
    rule="batch",
    rate=None,
    scaling="standard",
    line=None,
    through_origin=False,
    seed=0,
    degree=1,
    weights=None,
    **tuning,
):
    x, y = np.asarray(x, float), np.asarray(y, float)
    fit = least_squares(Observations(x, y, weights), Model(degree, through_origin))
    return begin(
        surface_of(fit, scaling, Box.around(x, y)),
        RULES[rule],
        rate,
        line or Curve.line(0.0, float(y.min())),
        Tuning(seed, **tuning),
    )


@every_rule
@given(seeds, st.integers(3, 50), st.booleans(), st.floats(0.001, 0.015))
def test_each_rule_matches_a_literal_loop(rule, seed, n, through_origin, rate):
    x, y = scatter(seed, n)
    b = 0.0 if through_origin else -0.7
    run = advance(start(x, y, rule, rate, "raw", Curve.line(0.3, b), through_origin, seed), 25)
    points = list(zip(x.tolist(), y.tolist(), strict=True))
    expected = literal_descent(
        rule, points, 0.3, b, rate, 25, through_origin, lambda step: subset(n, Tuning(seed), step)
    )
    assert (run.curve.m, run.curve.b) == pytest.approx(expected, abs=1e-9 if run.ending else 1e-10, rel=0)
    assert run.mark.error == pytest.approx(np.mean((run.curve.at(x) - y) ** 2))


@every_rule
@pytest.mark.parametrize(("degree", "through_origin"), [(1, False), (2, True), (3, False)])
def test_each_rule_matches_a_literal_loop_with_weights_and_powers(rule, degree, through_origin):
    x, y = scatter(3)
    weights, powers = np.linspace(0.5, 4, 20), range(through_origin, degree + 1)
    run = advance(start(x, y, rule, 0.002, "raw", Curve.line(0.0, 0.0), through_origin, 5, degree, weights), 25)
    rows = [([a**k for k in powers], b, w) for a, b, w in zip(x, y, weights / weights.mean(), strict=True)]
    expected = literal_steps(rule, rows, [0.0] * len(powers), 0.002, 25, lambda step: subset(20, Tuning(5), step))
    assert run.curve.coefficients[through_origin:] == pytest.approx(expected, abs=1e-10, rel=0)
    assert run.mark.error == pytest.approx(np.average((run.curve.at(x) - y) ** 2, weights=weights))


@pytest.mark.parametrize("rule", ["momentum", "adam", "mini-batch"])
@pytest.mark.parametrize(("momentum", "size"), [(0.0, 1), (0.5, 7), (0.99, 500)])
def test_momentum_and_batch_size_match_a_literal_loop(rule, momentum, size):
    x, y = scatter(4)
    run = advance(start(x, y, rule, 0.01, "raw", Curve.line(0.0, 0.0), momentum=momentum, batch_size=size), 25)
    draws = [subset(20, Tuning(batch_size=size), step) for step in range(25)]
    assert {len(set(draw)) for draw in draws} == {min(size, 20)}
    rows = [([1, a], b, 1) for a, b in zip(x, y, strict=True)]
    expected = literal_steps(rule, rows, [0.0, 0.0], 0.01, 25, draws.__getitem__, momentum)
    assert run.curve.coefficients == pytest.approx(expected, abs=1e-10, rel=0)


@given(seeds, st.integers(2, 10), st.booleans(), st.integers(-6, 6))
def test_standard_scaling_reaches_any_polynomial_as_soon_as_a_line(seed, degree, through_origin, x_power):
    x, y = scatter(seed, 60)
    weights = 1 / (x + 0.1)
    run = advance(start(x * 10.0**x_power, y, through_origin=through_origin, degree=degree, weights=weights), 150)
    design = np.vander(x, degree + 1, increasing=True)[:, through_origin:]
    best = design @ np.linalg.lstsq(design * weights[:, None] ** 0.5, y * weights**0.5)[0]
    assert run.ending == "converged"
    assert run.curve.at(x * 10.0**x_power) == pytest.approx(best, abs=1e-6)


def test_per_point_matches_a_literal_loop_across_blocks():
    x, y = scatter(1, 40_001)
    run = advance(start(x, y, "per-point", 1e-5, "raw", Curve.line(0.0, 0.0)), 2)
    expected = literal_descent("per-point", list(zip(x, y, strict=True)), 0, 0, 1e-5, 2, False, None)
    assert (run.curve.m, run.curve.b) == pytest.approx(expected, abs=1e-10, rel=0)


@given(seeds, st.integers(-9, 12), st.integers(-9, 12), st.integers(0, 6), st.booleans())
def test_the_defaults_reach_least_squares_at_any_scale(seed, x_power, y_power, offset_power, through_origin):
    x, y = scatter(seed)
    x, y = (x + 10.0**offset_power) * 10.0**x_power, (y - 10.0**offset_power) * 10.0**y_power
    run, truth = advance(start(x, y, through_origin=through_origin), 250), exact_fit(x, y, through_origin)
    assert diagnose(run).status == "converged"
    assert abs(run.curve.m - truth["m"]) * x.std() <= 1e-9 * y.std()
    height = truth["m"] * x.mean() if through_origin else y.mean()
    assert abs(run.curve.at(x.mean()) - height) <= 1e-9 * y.std() + 2e-14 * abs(height)


@every_rule
@given(seeds, st.sampled_from(list(SCALINGS)), st.integers(-20, 3), st.integers(-6, 9))
def test_converged_means_at_the_minimum_and_figures_stay_finite(rule, seed, scaling, rate_power, x_power):
    x, y = scatter(seed)
    x = (x + 5) * 10.0**x_power
    run, truth = advance(start(x, y, rule, 10.0**rate_power, scaling), 300), exact_fit(x, y)
    diagnosis = diagnose(run)
    assert all(map(math.isfinite, (*run.curve.coefficients, run.mark.error)))
    assert "nan" not in diagnosis.sentence and "inf" not in diagnosis.sentence
    if diagnosis.status == "converged":
        assert np.std(run.curve.at(x) - truth["m"] * x - truth["b"]) <= 1e-9 * y.std()


@pytest.mark.parametrize("rule", ["batch", "sum", "momentum"])
@given(seeds, st.sampled_from(list(SCALINGS)), st.booleans())
def test_the_rate_limit_is_where_descent_breaks(rule, seed, scaling, through_origin):
    def ending(share):
        settings = {"rule": rule, "scaling": scaling, "through_origin": through_origin}
        limit = start(*scatter(seed), **settings).rate_limit
        return advance(start(*scatter(seed), rate=share * limit, **settings), 10**5).ending

    assert (ending(0.97), ending(1.03)) == ("converged", "diverged")


@given(seeds, st.sampled_from(list(SCALINGS)), st.floats(0.05, 0.97))
def test_predicted_steps_are_the_real_count(seed, scaling, share):
    run = start(*scatter(seed), scaling=scaling)
    run = start(*scatter(seed), scaling=scaling, rate=share * run.rate_limit)
    assert steps_to_go(run) == pytest.approx(advance(run, 10**6).steps, rel=0.02, abs=1)


@given(seeds, st.floats(-20, 20))
def test_fixed_steps_through_the_origin_end_within_one_step(seed, m):
    x, y = scatter(seed)
    run = advance(
        start(x, y, "fixed-step", 0.01, "raw", Curve.line(m, 0.0), through_origin=True), 3000, stop_hovering=True
    )
    assert abs(run.curve.m - exact_fit(x, y, through_origin=True)["m"]) <= 0.01


@every_rule
@pytest.mark.parametrize("n", [3, 40, 100_000])
def test_default_rates_behave_on_any_number_of_points(rule, n):
    x, y = scatter(5, n)
    run = advance(start(x, y, rule), 3000, stop_hovering=True)
    assert diagnose(run).status in ("converged", "hovering")
    assert np.std(run.curve.at(x) - np.polyval(np.polyfit(x, y, 1), x)) < 0.1 * y.std()


@pytest.mark.parametrize(
    ("x", "settings", "status", "words", "cure"),
    [
        ([1, 2, 4], {}, "closing in", "steps to go", None),
        ([0.5, 0.52, 0.54], {"scaling": "raw"}, "crawling", "close together", "standard scaling"),
        ([100, 101, 103], {"scaling": "raw", "rate": 1e-5}, "crawling", "far from x = 0", "standard scaling"),
        ([2, 4, 6], {"scaling": "raw", "rate": 0.02}, "crawling", "not centred on 0", "standard scaling"),
        ([-900, 5, 1000], {"scaling": "raw", "rate": 1e-7}, "crawling", "x values are large", "standard scaling"),
        ([1, 2, 4], {"rate": 1e-5}, "crawling", "rate is too low", "best rate"),
        ([1, 2, 4], {"rate": 0.95}, "overshooting", "less each time", "best rate"),
        ([1, 2, 4], {"rate": 5}, "diverged", "Rates below 1 are stable.", "best rate"),
        ([1, 2, 4], {"rate": 1}, "overshooting", "never by less. Rates below 1 are", "best rate"),
        ([1, 2, 4], {"rate": 1.01}, "overshooting", "by more each time", "best rate"),
        ([1, 2, 4], {"rule": "fixed-step", "rate": 0.3}, "hovering", "from least squares", "lower rate"),
    ],
)
def test_diagnosis_names_the_cause_and_the_cure(x, settings, status, words, cure):
    diagnosis = diagnose(advance(start(x, [0.2, 0.4, 0.9], **settings), 60))
    assert (diagnosis.status, diagnosis.cure) == (status, cure)
    assert words in diagnosis.sentence


def test_the_start_is_shown_as_it_was_given():
    run = start(*scatter(0), line=Curve.line(0.3, 0.0))
    assert run.curve.coefficients == run.mark.curve.coefficients == (0.0, 0.3)


def test_the_trail_stays_bounded_and_spans_the_run():
    run = advance(start(*scatter(0), rate=1e-9), 200_000)
    steps = [mark.step for mark in run.trail]
    assert len(steps) <= TRAIL_LENGTH
    assert steps == sorted(steps) and steps[0] == 0 and steps[-1] > 190_000


def test_the_gradient_does_not_use_the_answer():
    run = start(*scatter(0))
    honest = advance(run, 10).state
    run.surface.best = [123.0, 123.0]
    assert advance(run, 10).state == honest
