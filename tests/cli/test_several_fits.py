import json
from pathlib import Path

import numpy as np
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


def test_each_row_says_what_its_figures_mean_where_the_files_differ(fit):
    Path("short.csv").write_text("t,u\n2024-01-01 10:00,0\n2024-01-01 10:10,10\n")
    Path("long.csv").write_text("t,w\n2024-01-01 10:00,0\n2024-01-01 20:00,600\n")
    rows = [line.split() for line in fit("short.csv", "long.csv", "bad.csv")[1].splitlines()[3:5]]
    assert [(row[2], *row[-4:]) for row in rows] == [
        ("1", "minute", "u", "against", "t"),
        ("60", "hour", "w", "against", "t"),
    ]
    assert "per" not in fit("a.csv", "b.csv", "-x", "t", "-y", "u")[1]


def test_the_tables_coefficients_have_the_digits_to_give_the_curve(fit):
    x = np.linspace(1000, 1010, 30)
    y = (x - 1005) ** 3 / 100 + 3 + np.sin(7 * x) / 100
    Path("far.csv").write_text("x,y\n" + "".join(f"{a},{b}\n" for a, b in zip(x, y, strict=True)))
    cells = fit("far.csv", "far.csv", "--degree", 3)[1].splitlines()[3].split()
    assert np.polyval(list(map(float, cells[2:10:2])), 1005) == pytest.approx(3, abs=0.005)


def test_rows_with_no_group_are_named_as_the_cause_of_no_fit(fit):
    Path("merged.csv").write_text("who,t,u\nA,1,2\n,2,4\n,3,6\nB,1,3\n,2,6\n,3,9\n")
    status, _, err = fit("merged.csv", "--by", "who")
    assert status == 1 and "Skipped 4 rows" in err


def test_many_files_keep_their_order_and_their_own_fits(fit):
    names = [f"{slope}.csv" for slope in range(1, 71)]
    for slope, name in enumerate(names, 1):
        Path(name).write_text("t,u\n" + "".join(f"{2 * t},{2 * t * slope}\n" for t in range(100 + slope)))
    status, out, _ = fit(*names[:40], "bad.csv", *names[40:], "--json")
    found = slopes(out)
    assert (status, list(found), found.pop("bad.csv")) == (1, [*names[:40], "bad.csv", *names[40:]], None)
    assert list(found.values()) == pytest.approx(range(1, 71))
