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
