import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from fitline.errors import Problem
from fitline.maths.degree import degree_hint
from fitline.maths.findings import EVEN_WEIGHTS, find
from fitline.maths.influence import most_influential
from fitline.maths.model import Model
from fitline.maths.residuals.sample import Sample
from support.simulations import CLEAN, LEVELS, ar, judged, kinds, ramp, set_points, walk

ORIGIN = Model(through_origin=True)


def noise(n, seed=0):
    return np.random.default_rng(seed).normal(size=n)


def usual(make, runs=20):
    """The kinds that are found in at least 4 runs of 5."""
    found = [kinds(*data, **more) for *data, more in (make(np.random.default_rng(seed)) for seed in range(runs))]
    commonest = max(found, key=found.count)
    assert found.count(commonest) >= 0.8 * runs, found
    return commonest


def test_clean_data_seldom_draw_a_finding_or_a_mark():
    """A slice of benchmarks/coverage.py. One design has too few runs here to be held to 5% by itself."""
    chance, alarms = np.random.default_rng(1), {name: [] for name in CLEAN}
    for name, make in CLEAN.items():
        for _ in range(100 if len(make(chance)[0]) < 5000 else 10):
            *data, more = make(chance)
            found = judged(*data, **more)
            alarms[name].append(bool(find(found) or any(pull.stands_out for pull in most_influential(found.fit))))
    assert np.concatenate(list(alarms.values())).mean() <= 0.035
    assert [name for name in CLEAN if np.mean(alarms[name]) > 0.1] == []


@pytest.mark.parametrize(
    "y",
    [[1, 2, 3, 4, 6], [2, 3, 5], [1, 2, 3, 4], [2, 4, 5, 4, 5], [1, 1, 1, 2, 1, 1, 1], [0.1, 0.2, 0.3, 0.4, 0.5, 0.6]],
)
def test_a_few_points_typed_by_hand_draw_none(y):
    assert kinds(range(len(y)), y) == []


@pytest.mark.parametrize("n", [50, 1000, 20_000])
@pytest.mark.parametrize("rounded", [lambda y: y.round(2), lambda y: (y + 1e3).astype(np.float32)])
def test_a_ramp_that_is_only_rounded_draws_none(n, rounded):
    assert kinds(np.arange(n), rounded(np.arange(n) * 0.00137)) == []


def test_a_flat_line_is_named():
    assert kinds([1, 2, 3], [5, 5, 5]) == ["flat"]


SHAPES = {
    "saturating": lambda x: 30 * x / (8 + x),
    "clipped": lambda x: 2 * np.minimum(x, 8),
    "exponential": lambda x: np.exp(x / 2) / 5,
    "steep at one end": lambda x: 5 * np.log(x - 0.9),
}


@pytest.mark.parametrize("n", [10, 40, 9000])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_bend_is_a_curve_and_nothing_else(shape, n):
    x = ramp(n)
    assert usual(lambda chance: (x, SHAPES[shape](x) + chance.normal(0, 0.1, n), {}), 10 if n < 99 else 2) == ["curve"]


@pytest.mark.parametrize("degree", [1, 3])
@pytest.mark.parametrize(("clip", "edge"), [(lambda y: np.minimum(y, 2.5), 8), (lambda y: np.maximum(y, 0.5), 2)])
def test_clipping_is_placed_and_no_degree_is_offered_for_it(clip, edge, degree):
    x = np.arange(11.0)
    found = judged(x, clip(0.3 * x) + noise(11) / 300, model=Model(degree))
    (finding,) = find(found)
    assert (finding.kind, finding.subject, degree_hint(found)) == ("curve", "", None)
    assert f"x = {edge}:" in finding.text


@pytest.mark.parametrize("n", [10, 30, 200])
def test_a_parabola_is_not_taken_for_clipping(n):
    subjects = [find(judged(ramp(n), ramp(n) ** 2 / 2 + noise(n, seed)))[0].subject for seed in range(30)]
    assert subjects.count("2") >= 27


def test_a_smooth_curve_through_few_levels_is_not_drift_too():
    x = np.repeat([1.0, 2, 5, 10, 20, 50, 100], 2)
    assert usual(lambda chance: (x, 30 * x**0.9 * chance.normal(1, 0.015, 14), x**-2, {})) == ["curve"]


@pytest.mark.parametrize(
    ("x", "levels"),
    [
        (set_points(4), 4),
        (set_points(8, 0.02).round(2)[::-1], 8),
        (np.add.outer(np.arange(5.0), np.linspace(0, 0.05, 10)).ravel(), 5),
        (np.repeat(10.0 ** np.arange(-3, 4), 3), 7),
        (np.array([1.0, 2, 3, 4, 5, 6, 1000, 2000]), 8),
        (np.random.default_rng(0).lognormal(0, 2, 50), 50),
    ],
)
def test_x_values_that_nearly_coincide_are_one_level(x, levels):
    assert len(Sample.of(judged(x, noise(len(x))).fit).levels[1]) == levels


@pytest.mark.parametrize("levels", [4, 5, 8])
def test_a_clear_bend_through_few_set_points_is_still_a_curve(levels):
    x = set_points(levels)
    assert usual(lambda chance: (x, x * x + chance.normal(0, 0.1, len(x)), {})) == ["curve"]


def test_a_standard_that_was_made_up_wrongly_is_outliers():
    assert usual(lambda chance: (LEVELS, LEVELS + chance.normal(size=24) + 20 * (LEVELS == 20), {})) == ["outliers"]


def test_the_weights_on_offer_work_for_blanks():
    x = np.repeat([0, 0.5, 1, 2, 5, 10, 20, 50, 100], 6)
    y = 100 * x + (x + 0.5) * noise(54, 1)
    assert [finding.subject for finding in find(judged(x, y))] == ["1/(x+0.5)^2"]
    assert kinds(x, y, (x + 0.5) ** -2) == []
    assert [finding.subject for finding in find(judged(x, y, is_x_as_read=False))] == [""]


def test_weights_that_cause_the_uneven_scatter_are_blamed():
    (finding,) = find(judged(ramp(60), ramp(60) + noise(60), ramp(60) ** -2))
    assert (finding.kind, finding.subject) == ("uneven", EVEN_WEIGHTS)


def test_the_scatter_is_never_said_to_be_beyond_every_residual():
    x = 2.0 ** np.arange(-1, 7)
    found = judged(x, x / np.array([1.148, 1.949, 3.33, 4.961, 6.903, 8.601, 8.401, 9.671]))
    assert find(found)[0].text.endswith(f"to {abs(found.fit.worst_residual):.2g}.")


def test_six_points_that_only_steepen_are_a_curve():
    assert kinds(ramp(6), np.exp(ramp(6) / 2)) == ["curve"]


def test_a_thermistor_is_a_curve_though_no_polynomial_follows_it():
    celsius = np.arange(-20.0, 101, 7.5)
    assert kinds(1e4 * np.exp(3950 / (celsius + 273.15) - 3950 / 298.15), celsius) == ["curve"]


def test_a_dilution_series_that_levels_off_at_the_top_is_a_curve():
    assert usual(lambda chance: (LEVELS, 20 * LEVELS / (1 + LEVELS / 600) + chance.normal(0, 5, 24), {})) == ["curve"]


def test_a_square_term_at_1_chance_in_400_is_a_curve():
    x = ramp(10)
    terms = np.linalg.qr(np.column_stack([np.vander(x, 3, True), noise(10)]))[0]
    y = 5 * x - stats.t.isf(0.0025 / 2, 7) * terms[:, 2] + 7**0.5 * terms[:, 3]
    assert [(finding.kind, finding.subject) for finding in find(judged(x, y))] == [("curve", "2")]


@pytest.mark.parametrize("drift", [ar(0.6), ar(0.95), walk])
def test_drift_is_not_a_curve_or_outliers_or_the_days_that_it_spans(drift):
    x, days = ramp(300), {"groupings": {"day": np.arange(300.0) // 100}}
    assert usual(lambda chance: (x, x + drift(chance, x), days)) == ["correlated"]


def test_growing_scatter_is_not_outliers_and_its_weights_are_offered():
    assert usual(lambda chance: (LEVELS, LEVELS * chance.normal(2, 0.1, 24), {})) == ["uneven"]
    assert find(judged(LEVELS, LEVELS * (2 + noise(24) / 10)))[0].subject == "1/x^2"


@pytest.mark.parametrize(
    ("n", "rows"),
    [
        (6, [2]),
        (10, [9]),
        (24, range(14, 20)),
        (100, range(80, 100)),
        (100, range(0, 99, 3)),
        (30_000, [17, 29_999]),
        (30_000, range(9000, 12_000)),
    ],
)
def test_outliers_cannot_hide_each_other(n, rows):
    y = 2 * ramp(n) + noise(n)
    y[rows] += 30
    found = judged(ramp(n), y)
    assert [(finding.kind, finding.points) for finding in find(found)] == [("outliers", tuple(rows))]
    marked = [pull.index for pull in most_influential(found.fit) if pull.stands_out]
    assert set(marked) <= set(rows) and len(marked) == min(len(rows), 20)


@pytest.mark.parametrize(("far", "many"), [(30, 8), (30, 1), (1e12, 1)])
def test_leverage_points_are_outliers_though_the_line_passes_through_them(far, many):
    x, y = np.append(ramp(40), far + noise(many)), np.append(2 * ramp(40), np.full(many, 5)) + noise(40 + many, 1)
    assert [(finding.kind, finding.points) for finding in find(judged(x, y))] == [
        ("outliers", tuple(range(40, len(x))))
    ]


@pytest.mark.parametrize(
    ("other", "make"),
    [
        ("correlated", lambda chance, x: ar(0.9)(chance, x)),
        ("uneven", lambda chance, x: x * chance.normal(size=200) / 4),
        ("curve", lambda chance, x: x * x / 2 + chance.normal(size=200)),
    ],
)
def test_an_outlier_and_another_trouble_are_both_found(other, make):
    x = ramp(200)
    assert usual(lambda chance: (x, make(chance, x) + 25 * (np.arange(200) == 70), {}), 10) == ["outliers", other]


@pytest.mark.parametrize(
    ("n", "many", "axis", "value"),
    [
        (10, 1, 1, -999),
        (20, 2, 1, -99.99),
        (100, 60, 1, -9999),
        (100, 5, 1, 0),
        (100, 3, 1, 85),
        (50, 3, 1, 9.9e37),
        (50_000, 2, 1, -127),
        (50, 3, 0, -999),
    ],
)
def test_a_marker_is_named_and_is_not_outliers_too(n, many, axis, value):
    points, rows = [ramp(n), 20 + ramp(n) + noise(n)], np.sort(np.random.default_rng(1).choice(n, many, False))
    points[axis][rows] = value
    (finding,) = find(judged(*points))
    assert (finding.kind, float(finding.subject), finding.points) == ("marker", value, tuple(rows))


def test_a_top_standard_is_never_a_marker_even_when_it_is_off_the_line():
    for y in (np.minimum(10 * LEVELS + noise(24), 1023), 10 * LEVELS + noise(24) - 500 * (LEVELS == 200)):
        assert "marker" not in kinds(LEVELS, y)


@pytest.mark.parametrize("sensor", [np.arange(30.0) % 3, np.arange(30.0) // 10, np.arange(30.0) // 24])
def test_the_column_that_splits_the_points_is_named(sensor):
    columns = {"operator": np.arange(30.0) % 2, "sensor": sensor, "note": np.full(30, np.nan)}
    found = find(judged(ramp(30), ramp(30) - 5 * sensor + noise(30) / 4, groupings=columns))
    assert [(finding.kind, finding.subject) for finding in found] == [("groups", "sensor")]


def test_a_column_that_only_cuts_a_bend_in_pieces_is_not_groups():
    assert kinds(ramp(30), ramp(30) ** 2 + noise(30), groupings={"range": np.arange(30.0) // 10}) == ["curve"]


@pytest.mark.parametrize("n", [6, 12, 200])
def test_an_intercept_is_found_where_the_line_is_forced_through_the_origin(n):
    x = ramp(n)
    assert usual(lambda chance: (x, 2 * x + 5 + chance.normal(0, 0.3, n), {"model": ORIGIN})) == ["intercept"]


def test_a_bend_through_the_origin_has_no_intercept():
    assert kinds(ramp(30), ramp(30) ** 2 + noise(30), model=ORIGIN) == ["curve"]


def test_misses_well_inside_the_error_bars_are_no_finding():
    y = 2 * ramp(20) + noise(20) / 100 + (np.arange(20) == 5) / 2
    assert (kinds(ramp(20), y), kinds(ramp(20), y, np.ones(20), has_sigma=True)) == (["outliers"], [])


@pytest.mark.parametrize("model", [Model(), ORIGIN, Model(2)])
@pytest.mark.parametrize("is_weighted", [False, True])
@pytest.mark.parametrize("n", [30, 40_000])
def test_cooks_distance_matches_refitting_without_each_point(model, is_weighted, n):
    x = np.random.default_rng(2).uniform(1, 10, n)
    root = 1 / x if is_weighted else np.ones(n)
    y = 2 * x + noise(n) / root
    terms, target = np.vander(x, model.degree + 1, True)[:, model.through_origin :] * root[:, None], y * root
    whole, (sse,), *_ = np.linalg.lstsq(terms, target)
    pulls = most_influential(judged(x, y, root**2 if is_weighted else None, model).fit)
    for pull in pulls:
        shift = terms @ (whole - np.linalg.lstsq(np.delete(terms, pull.index, 0), np.delete(target, pull.index))[0])
        assert pull.cooks_distance == pytest.approx(shift @ shift / model.size / (sse / (n - model.size)))
    leverage = (np.linalg.qr(terms)[0] ** 2).sum(axis=1)
    scores = (target - terms @ whole) ** 2 * leverage / (1 - leverage) ** 2
    assert [pull.index for pull in pulls] == list(np.argsort(-scores)[:5])


@pytest.mark.parametrize(("scale", "offset"), [(1e-90, 0), (1e90, 0), (1, 1.7e9)])
def test_units_change_no_finding(scale, offset):
    x = ramp(300)
    y = x * ar(0.7)(np.random.default_rng(0), x) + 200 * (np.arange(300) == 99)
    usual_units, ours = judged(x, y), judged(x * scale, y * scale + offset)
    assert [finding.kind for finding in find(ours)] == ["outliers", "correlated", "uneven"]
    assert ours.stderrs[1] == pytest.approx(usual_units.stderrs[1], rel=1e-3)


AWKWARD = st.sampled_from([0, 0, 1, 1, 2, 3, 0.1, -999, 1e-30, 9.9e37, 1e99]) | st.floats(-10, 10)


@given(
    st.lists(st.tuples(AWKWARD, AWKWARD, st.sampled_from([1, 1, 1, 0, 1e-9, 1e9])), min_size=2, max_size=40),
    st.integers(1, 3),
    *[st.booleans()] * 3,
)
def test_any_points_give_finite_figures_or_a_problem(rows, degree, through_origin, robust, is_weighted):
    x, y, weights = np.array(rows, float).T
    try:
        found = judged(
            x,
            y,
            weights if is_weighted else None,
            Model(degree, through_origin, robust),
            groupings={"g": np.arange(len(x)) % 2.0},
        )
    except Problem:
        return
    assert all(np.isfinite(stderr) for stderr in found.stderrs if stderr is not None)
    assert all(finding.text for finding in find(found))
    assert all(pull.cooks_distance >= 0 for pull in most_influential(found.fit))


@pytest.mark.parametrize(("n", "degree", "sd"), [(8, 1, 0.008), (8, 2, 0.008), (10, 2, 0.04)])
def test_a_smooth_bend_in_few_points_is_not_taken_for_clipping(n, degree, sd):
    x = np.linspace(0.2, 1.1, n)
    found = (find(judged(x, 1 / x + sd * noise(n, seed), model=Model(degree))) for seed in range(40))
    assert sum("clipping" in finding.text for findings in found for finding in findings) <= 3
