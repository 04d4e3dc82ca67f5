import re
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm

X = np.array([1.0, 2, 3, 5, 8, 13])
Y = np.array([3.1, 4.2, 5.3, 6.6, 8.6, 10.7])


@pytest.fixture(autouse=True)
def data(private_folders):
    Path("d.csv").write_text("a,b\n" + "".join(f"{x},{y}\n" for x, y in zip(X, Y, strict=True)))


def test_answers_come_back_in_the_units_that_were_measured(fit_json):
    theirs = sm.OLS(np.log(Y), sm.add_constant(np.log(X))).fit()
    there = theirs.get_prediction([1, np.log(4)])
    result = fit_json("d.csv", "--model", "power", "--predict", 4, "--solve", np.exp(there.predicted_mean[0]))
    (prediction,), (solution,) = result["predictions"], result["solutions"]
    assert (prediction["x"], prediction["y"]) == pytest.approx((4, np.exp(there.predicted_mean[0])))
    assert prediction["interval"] == pytest.approx(np.exp(there.conf_int(obs=True)[0]))
    assert solution["x"] == pytest.approx(4) and solution["interval"][0] < 4 < solution["interval"][1] < 5


def test_an_interval_stays_in_order_through_a_falling_formula(fit_json):
    (answer,) = fit_json("d.csv", "-x", "1/sqrt(a)", "-y", "1/b", "--predict", 4)["predictions"]
    assert answer["interval"][0] < answer["y"] < answer["interval"][1]


def test_an_end_that_no_measurement_reaches_is_open(fit, fit_json):
    words = "d.csv", "-y", "b^2", "--predict", 0, "--level", 0.999
    assert fit_json(*words)["predictions"][0]["interval"][0] is None
    assert re.search(r"99.9% prediction interval up to \d", fit(*words)[1])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--model", "log", "--predict", -1], "ln(a) has no value at -1"),
        (["-y", "b^2", "--predict", -9], "which no b does"),
        (["-x", "(a-4)^2", "--solve", 5], "both rises and falls"),
    ],
)
def test_a_question_with_no_answer_says_why(fit, words, cause):
    status, out, err = fit("d.csv", *words)
    assert (status, out) == (1, "") and cause in err


def test_a_date_beyond_the_calendar_is_not_passed_off_as_one(fit):
    Path("t.csv").write_text("day,v\n2024-01-01,10\n2024-01-11,20.1\n2024-01-21,29.9\n2024-01-31,40\n")
    assert fit("t.csv", "--solve", 1e9) == (1, "", "fitline: That lies outside the years 1 to 9999.\n")


def test_replicates_narrow_the_interval_as_the_textbook_says(fit_json):
    theirs = sm.OLS(Y, sm.add_constant(X)).fit()
    low, high = fit_json("d.csv", "--solve", 7, "--replicates", 4, "--errors", "textbook")["solutions"][0]["interval"]
    for end in (low, high):
        there = theirs.get_prediction([1, end])
        assert abs(there.predicted_mean[0] - 7) == pytest.approx(
            2.7764451 * (there.var_pred_mean[0] + theirs.scale / 4) ** 0.5
        )


@pytest.mark.parametrize(
    "content", [b"4\n6.5\n", b"4\r\n\r\n6.5", "signal\n4\n6.5\n".encode("utf-16"), b"name;signal\nS1;4\nS2;6,5\n"]
)
def test_a_file_of_unknowns_is_read_as_people_save_it(fit_json, content):
    Path("u.txt").write_bytes(content)
    assert (
        fit_json("d.csv", "--solve", "@u.txt")["solutions"]
        == fit_json("d.csv", "--solve", 4, "--solve", 6.5)["solutions"]
    )


@pytest.mark.parametrize(("content", "cause"), [("4\n5\nlost\n6\n", "line 3"), ("a,b\n1,2\n3,5\n", "one column")])
def test_no_unknown_goes_missing_without_a_word(fit, content, cause):
    Path("u.txt").write_text(content)
    status, out, err = fit("d.csv", "--solve", "@u.txt")
    assert (status, out) == (1, "") and cause in err
