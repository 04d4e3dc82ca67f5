import json
import pickle
import subprocess
import sys
from datetime import UTC, date, datetime, timedelta, timezone
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

import fitline

X, Y = [1, 2, 4, 7, 9], [2.1, 3.9, 8.3, 13.8, 18.4]
DAYS = [datetime(2024, 1, 1) + timedelta(days=x - 1) for x in X]


def test_the_result_is_what_the_command_prints(fit, fit_json):
    Path("d.csv").write_text("x,y\n" + "".join(f"{x},{y}\n" for x, y in zip(X, Y, strict=True)))
    result, printed = fitline.fit(X, Y, degree=2, level=0.9), fit_json("d.csv", "--degree", 2, "--level", 90)
    assert f"{result}\n" == fit("d.csv", "--degree", 2, "--level", 0.9)[1]
    assert json.loads(json.dumps(result.to_dict())) == result.to_dict()
    assert [name for name in printed if printed[name] != result.to_dict()[name]] == ["source", "lines"]


def test_weights_and_degree_match_statsmodels():
    weights = [1, 2, 0.5, 3, 1]
    result, theirs = fitline.fit(X, Y, weights=weights, degree=2), sm.WLS(Y, np.vander(X, 3, True), weights).fit()
    assert result.coefficients == pytest.approx(theirs.params)
    assert result.coefficient_stderrs == pytest.approx(theirs.bse)
    assert np.array([result.b_interval, result.m_interval]) == pytest.approx(theirs.conf_int()[:2])
    assert result.residuals == pytest.approx(theirs.resid) and result.r2 == pytest.approx(theirs.rsquared)


@pytest.mark.parametrize(
    "x",
    [
        tuple(X),
        iter(X),
        np.array(X, np.int8),
        np.array(X)[:, None],
        pd.Series(X, index=[9, 3, 1, 0, 5], dtype="Int64"),
        DAYS,
        [day.date() for day in DAYS],
        [day.replace(tzinfo=UTC).astimezone(timezone(timedelta(hours=day.day))) for day in DAYS],
        np.array(DAYS, "datetime64[D]"),
        pd.Series(DAYS),
        pd.DatetimeIndex(DAYS).tz_localize("Asia/Tokyo"),
        pd.to_timedelta(X, "D"),
    ],
    ids=lambda x: type(x).__name__,
)
def test_x_may_be_any_array_of_numbers_or_times(x):
    assert fitline.fit(x, Y).m == pytest.approx(np.polyfit(X, Y, 1)[0])


def test_error_bars_may_come_from_an_iterator():
    assert fitline.fit(X, Y, sigma=iter(X)).m == fitline.fit(X, Y, sigma=X).m


def test_times_go_in_and_come_out():
    result = fitline.fit(DAYS, [2 * x for x in X], per="hour")
    assert (result.m, result.predict(date(2024, 1, 3)).y) == pytest.approx((2 / 24, 6))
    assert result.solve(6).x_time == np.datetime64("2024-01-03")


@pytest.mark.parametrize(
    "y",
    [[*Y, None], [*Y, np.nan], [*Y, np.inf], pd.Series([*Y, pd.NA], dtype="Float64"), np.ma.masked_equal([*Y, 0], 0)],
)
def test_a_missing_value_is_skipped_and_counted(y):
    result = fitline.fit([*X, 10], y)
    assert (result.m, result.n, result.to_dict()["skipped"], len(result.residuals)) == (fitline.fit(X, Y).m, 5, 1, 6)


def test_later_changes_to_the_arrays_do_not_change_a_result():
    x, y = np.array(X, float), np.array(Y)
    result = fitline.fit(x, y)
    x *= 3
    y[0] = 1000
    assert result.to_dict() == fitline.fit(X, Y).to_dict()


def test_many_values_are_predicted_and_solved_at_once():
    result = fitline.fit(X, Y)
    many = result.predict([3, 20])
    assert list(np.asarray(many)) == [float(result.predict(x)) for x in (3, 20)]
    assert list(many.extrapolating) == [False, True]
    assert result.solve([many.y[0], None, many.y[1]]).x == pytest.approx([3, np.nan, 20], nan_ok=True)


def test_descent_gives_its_path_and_diagnosis():
    run = fitline.fit([1, 2, 3], [2, 3, 5]).descend(rate=0.1, steps=4, scale="raw", start=(0, 0))
    assert run.path.shape == (5, 4) and run.path[1, :3] == pytest.approx([1, 23 / 15, 2 / 3])
    assert (run.m, run.b, run.steps) == (*run.path[-1, 1:3], 4)
    assert fitline.fit(X, Y).descend(rate=5).status == "diverged"


def test_read_gives_every_column_by_name():
    Path("d.csv").write_text("when;who;v\n01.02.2024;A;1,5\n02.02.2024;B;-99\n13.02.2024;A;4,5\n")
    table = fitline.read(Path("d.csv"), missing=-99)
    assert (table.columns, list(table["who"]), table["when"][2]) == (
        ("when", "who", "v"),
        list("ABA"),
        np.datetime64("2024-02-13"),
    )
    assert fitline.fit(table["when"], table["v"]).m == pytest.approx(0.25)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: fitline.fit([], []), "no points"),
        (lambda: fitline.fit([1, 1], [2, 3]), "share one x"),
        (lambda: fitline.fit(X, Y[1:]), "same number"),
        (lambda: fitline.fit(X, list("abcde")), "'a' in y is not a number"),
        (lambda: fitline.fit(X, [1j] * 5), "not a number"),
        (lambda: fitline.fit(np.ones((5, 2)), Y), "one row"),
        (lambda: fitline.fit([[1, 2], [3]], Y), "one row"),
        (lambda: fitline.fit(X, DAYS), "not dates"),
        (lambda: fitline.fit(X, Y, degree=11), "from 1 to 10"),
        (lambda: fitline.fit(X, Y, degree=1.5), "whole number"),
        (lambda: fitline.fit(X, Y, degree=5), "6 different x"),
        (lambda: fitline.fit(X, Y, level=95), "such as 0.95"),
        (lambda: fitline.fit(X, Y, weights=[1, 1, -1, 1, 1]), "negative"),
        (lambda: fitline.fit(X, Y, weights=[1, 1]), "same number"),
        (lambda: fitline.fit(X, Y, weights=iter([1, 2])), "same number"),
        (lambda: fitline.fit(X, Y, sigma=0), "above zero"),
        (lambda: fitline.fit(X, Y, sigma=1, weights=X), "not both"),
        (lambda: fitline.fit(X, Y, per="day"), "needs dates"),
        (lambda: fitline.fit(X, Y).descend("newton"), "batch"),
        (lambda: fitline.fit(X, Y).descend(rate=-1), "above zero"),
        (lambda: fitline.fit(X, Y).predict(np.nan), "no value"),
        (lambda: fitline.read("nowhere.csv"), "No such file"),
        (lambda: fitline.read(sample="adc", delimiter="ab"), "one punctuation mark"),
        (lambda: fitline.read(sample="adc")["amps"], "no column 'amps'"),
    ],
)
def test_bad_input_raises_one_kind_of_value_error(call, cause):
    with pytest.raises(ValueError, match=cause) as caught:
        call()
    assert isinstance(caught.value, fitline.Problem)


def test_it_imports_nothing_heavy_and_changes_no_global_state():
    script = """
import gc, os, random, sys, warnings
import fitline
assert "numpy" not in sys.modules
import numpy as np
def state():
    return dict(os.environ), gc.get_threshold(), random.getstate(), np.geterr(), list(warnings.filters)
before = state()
result = fitline.fit([1, 2, 3, 4, 5, 6], [2, 3, 5, 9, 9, 13], robust=True)
str(result), result.descend("mini-batch", start="random").path
assert not {"textual", "pyarrow", "scipy", "pandas", "rich"} & set(sys.modules)
fitline.read(sample="drift")
assert state() == before
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr == ""


@pytest.mark.parametrize("options", [{}, {"robust": True}, {"sigma": 0.1, "degree": 2}])
def test_results_can_be_sent_to_another_process_after_use(options):
    result = fitline.fit([1, 2, 3, 4, 5, 6], [2, 4.1, 5.9, 8, 10.2, 11.9], **options)
    record, descent = result.to_dict(), result.descend("per-point", steps=20)
    assert pickle.loads(pickle.dumps(result)).to_dict() == record
    assert pickle.loads(pickle.dumps(descent)).coefficients == descent.coefficients
