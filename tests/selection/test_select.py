from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm

L = np.array([0.2, 0.4, 0.6, 0.8, 1.0, 1.2])
T = np.array([0.9, 1.26, 1.56, 1.79, 2.01, 2.19])
S = np.array([0.01, 0.01, 0.02, 0.02, 0.03, 0.03])


@pytest.fixture(autouse=True)
def data(private_folders):
    rows = zip("AABBAB", L, T, S, range(1, 7), strict=True)
    lines = [f"{who},{length},{period},{s},2024-03-0{day} 12:00\n" for who, length, period, s, day in rows]
    Path("d.csv").write_text("who,L,T (s),sT,when\n" + "".join(lines))


def line_of(result):
    return pytest.approx([result["least_squares"]["m"], result["least_squares"]["b"]], rel=1e-9)


@pytest.mark.parametrize(
    ("words", "x", "y"),
    [
        (["-x", "L", "-y", "`T (s)`^2"], L, T**2),
        (["-x", "sqrt(l)", "-y", "T (s)"], L**0.5, T),
        (["-x", "2", "-y", "$3-$4"], L, T - S),
        (["-x", "-ln(L)", "-y", "$3/(2*pi)"], -np.log(L), T / 2 / np.pi),
        (["-x", "row/2", "-y", "3"], np.arange(1, 7) / 2, T),
        (["-x", "L", "-y", "3", "--model", "exp"], L, np.log(T)),
        (["-x", "L", "-y", "3", "--model", "log"], np.log(L), T),
        (["-x", "L", "-y", "3", "--model", "power"], np.log(L), np.log(T)),
        (["-x", "L", "-y", "3", "--from", "0.4", "--to", "1"], L[1:5], T[1:5]),
        (["-x", "ln(L)", "-y", "3", "--from", "0.4"], np.log(L[1:]), T[1:]),
        (["-x", "L", "-y", "3", "--where", 'who == "B" or x < 0.3'], L[[0, 2, 3, 5]], T[[0, 2, 3, 5]]),
        (["-x", "L", "-y", "3", "--where", "when > '2024-03-03' and who != 'A'"], L[[2, 3, 5]], T[[2, 3, 5]]),
        (["-x", "when", "-y", "3", "--per", "day", "--from", "2024-03-02", "--to", "2024-03-04"], [1, 2, 3], T[1:4]),
    ],
)
def test_the_fit_is_of_the_points_that_were_asked_for(fit_json, words, x, y):
    result = fit_json("d.csv", *words)
    assert (list(np.polyfit(x, y, 1)), len(x)) == (line_of(result), result["n"])


def test_a_header_name_wins_over_a_formula(fit_json):
    Path("h.csv").write_text("a,b,a-b\n1,5,10\n2,7,30\n4,8,70\n")
    assert fit_json("h.csv", "-x", "a", "-y", "a-b")["least_squares"]["m"] == pytest.approx(20)


@pytest.mark.parametrize(
    ("words", "y", "weights"),
    [
        (["-y", "3", "--weight", "1/x^2"], T, L**-2),
        (["-y", "3", "--weight", "sT"], T, S),
        (["-y", "3", "--sigma", "sT"], T, S**-2),
        (["-y", "3", "--sigma", "2"], T, T * 0 + 0.25),
        (["-y", "3", "--sigma", "0.01*y"], T, (0.01 * T) ** -2),
        (["-y", "$3^2", "--sigma", "sT"], T**2, (2 * T * S) ** -2),
    ],
)
def test_weights_and_sigmas_match_statsmodels(fit_json, words, y, weights):
    result, theirs = fit_json("d.csv", "-x", "L", *words), sm.WLS(y, sm.add_constant(L), weights).fit()
    assert list(theirs.params[::-1]) == line_of(result)
    assert result["least_squares"]["sse"] == pytest.approx(theirs.ssr)


def test_the_error_bars_are_not_taken_for_y(fit_json):
    Path("e.csv").write_text("x,err,y\n1,0.1,2\n2,0.2,4.1\n3,0.1,6\n")
    assert fit_json("e.csv", "--sigma", "err")["y"] == "y"


def test_rows_outside_the_domain_are_counted_and_named(fit_json):
    Path("z.csv").write_text("x,y\n0,1\n1,2\n2,-4\n3,8\n4,16\n")
    result = fit_json("z.csv", "--model", "power")
    assert (result["n"], result["skipped"]) == (3, 2)
    assert [entry["line"] for entry in result["lines"]["listed"] if "domain" in entry["reason"]] == [2, 4]


def test_a_blank_that_has_no_weight_is_named(fit):
    Path("z.csv").write_text("x,y\n0,0.1\n1,2\n2,4.1\n4,7.9\n")
    assert "would keep a blank" in fit("z.csv", "--weight", "1/x^2")[1]


def test_each_group_is_fitted_by_itself(fit_json):
    fits = fit_json("d.csv", "-x", "L", "-y", "3", "--by", "who")["fits"]
    assert [one["label"] for one in fits] == ["A", "B"]
    for one, rows in zip(fits, ([0, 1, 4], [2, 3, 5]), strict=True):
        assert list(np.polyfit(L[rows], T[rows], 1)) == line_of(one)


def test_too_many_groups_are_refused(fit):
    Path("g.csv").write_text("id,x,y\n" + "".join(f"s{i // 2},{i % 2},{i}\n" for i in range(6000)))
    assert fit("g.csv", "--by", "id") == (
        1,
        "",
        "fitline: g.csv: Column 'id' makes 3,000 groups, and the limit is 1,500.\n",
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["-y", "ln(Q)"], "no column 'Q'"),
        (["-y", "2*pi"], "uses no column"),
        (["-y", "who*2"], "holds text"),
        (["-y", "when+1"], "when"),
        (["-y", "ln(-L)"], "outside the formula's domain"),
        (["--sigma", "0"], "above zero, but on line 2 it is 0"),
        (["--sigma", "0.015-sT"], "line 4 it is -0.005"),
        (["--weight", "0.5-x"], "cannot be negative"),
        (["--from", "5"], "L runs from 0.2 to 1.2"),
        (["--where", 'who == "b"'], "who holds 'A', 'B'"),
        (["--where", "who == B"], "no column 'B'"),
        (["--where", "when > 2024-03-02"], "can only be compared"),
        (["--where", "L"], "needs a comparison"),
        (["--degree", "6"], "7 different x, not 6"),
    ],
)
def test_bad_input_gets_one_line_with_the_cause(fit, words, cause):
    status, out, err = fit("d.csv", "-x", "L", *words)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err
