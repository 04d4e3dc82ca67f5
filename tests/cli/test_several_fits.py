import json
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def data(private_folders):
    Path("a.csv").write_text("t,u,v\n1,2,30\n2,4,\n3,6,10\n4,,0\n")
    Path("b.csv").write_text("t,u,v\n1,5,1\n2,10,2\n3,15,4\n")
    Path("bad.csv").write_text("nothing here\n")


def slopes(printed):
    return {one["label"]: one.get("least_squares", {}).get("m") for one in json.loads(printed)["fits"]}


def test_each_y_keeps_its_own_rows(fit):
    status, out, _ = fit("a.csv", "-y", "u", "-y", "v", "--json")
    assert (status, slopes(out)) == (0, {"u": pytest.approx(2), "v": pytest.approx(-10)})
    assert list(json.loads(out)) == ["fits"] and [one["n"] for one in json.loads(out)["fits"]] == [3, 3]


def test_one_bad_file_does_not_stop_the_others(fit):
    status, out, err = fit("a.csv", "bad.csv", "-x", "t", "-y", "u", "b.csv", "--json")
    assert (status, slopes(out)) == (1, {"a.csv": pytest.approx(2), "bad.csv": None, "b.csv": pytest.approx(5)})
    assert err.count("\n") == 1 and "bad.csv" in err


def test_the_text_is_one_table_with_each_fits_answers_below(fit):
    status, out, _ = fit("a.csv", "b.csv", "-x", "t", "-y", "u", "--predict", 2)
    rows = [line.split() for line in out.splitlines()]
    assert (status, rows[2][:3], rows[3][:3], rows[4][:3]) == (
        0,
        ["fit", "n", "m"],
        ["a.csv", "3", "2"],
        ["b.csv", "3", "5"],
    )
    assert "a.csv: Skipped 1 row" in out and "b.csv:\nAt x = 2, y = 10" in out


def test_many_groups_come_in_order_and_those_that_fail_alike_share_a_line(fit):
    rows = [f"g{k},{x},{k * x}\n" for x in (1, 2, 3) for k in range(150) if x == 1 or k % 10]
    Path("g.csv").write_text("g,x,y\n" + "".join(rows))
    status, out, err = fit("g.csv", "--by", "g", "--json")
    assert list(slopes(out).items()) == [(f"g{k}", pytest.approx(k) if k % 10 else None) for k in range(150)]
    assert (status, err.count("\n")) == (1, 1) and "g0, g10, g20, g30, g40, g50 and 9 more: One point" in err


def test_each_fit_has_a_function_of_its_own(fit):
    Path("g.csv").write_text("g,x,y\na-b,1,1\na-b,2,2\na.b,1,2\na.b,2,4\nC,1,3\nC,2,6\n")
    exec(fit("g.csv", "--by", "g", "--code", "python")[1], names := {})
    assert [function(1) for name, function in names.items() if name.startswith("fit")] == [1, 2, 3] and "fit_C" in names
