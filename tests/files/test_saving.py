import errno
import os
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fitline.errors import Problem
from fitline.files.options import ReadOptions, Wanted
from fitline.files.points_csv import save_table
from fitline.files.reader import read_pairs
from fitline.files.sources.file import File
from fitline.files.table import Column, Pairs, TableInfo
from fitline.files.values.cells import Kind
from support.reading import names, points, read, table_of

numbers = st.floats(-1e100, 1e100)
NAMES = [
    "x",
    "mass [kg]",
    "[/]",
    "気温",
    "=1+2",
    "-5",
    "@a",
    "'=b",
    "2020",
    "a,b",
    'a "b"',
    "a;b",
    "#",
    "id",
    "s",
    "NA",
    "Jan-30",
    "12:30",
    "timeout",
]
SMALL = Pairs(TableInfo(), np.array([1.0, 2]), np.array([3.0, 4]))


def saved_and_read(table, path):
    save_table(path, table)
    return read_pairs(File(path), ReadOptions())


@settings(max_examples=300)
@given(
    rows=st.lists(st.tuples(numbers, numbers, st.booleans()), min_size=1, max_size=12),
    header=st.tuples(st.sampled_from(NAMES), st.sampled_from(NAMES)),
    file=st.sampled_from(["saved.csv", "saved.csv.gz"]),
)
def test_points_come_back_to_the_last_bit(tmp_path_factory, rows, header, file):
    x, y, excluded = map(np.array, zip(*rows, strict=True))
    back = saved_and_read(Pairs(TableInfo(*header), x, y, excluded), tmp_path_factory.getbasetemp() / file)
    assert (back.x.tobytes(), back.y.tobytes()) == (x.tobytes(), y.tobytes())
    assert names(back) == header
    assert np.array_equal(np.zeros(len(rows), bool) if back.excluded is None else back.excluded, excluded)


@pytest.mark.parametrize(
    "times",
    [
        ("2024-01-31", "2024-02-01", "2031-07-09"),
        ("2024-01-31T10:00:00.000001+02:00", "2024-01-31T10:00:00.25Z", "2024-03-01T00:00:00Z"),
        ("09:00:00", "-01:00:00", "30:00:00"),
        ("11:00:00", "12:30:00", "01:00:00"),
        ("23:10:00", "23:50:00.5", "00:20:00"),
    ],
)
def test_dates_come_back(times):
    Path("in.csv").write_text("when,v\n" + "".join(f"{time},{n}.5\n" for n, time in enumerate(times)))
    table = read_pairs(File(Path("in.csv")), ReadOptions())
    back = saved_and_read(table, Path("out.csv"))
    assert (back.x.tolist(), back.info.time) == (table.x.tolist(), table.info.time)


@pytest.mark.parametrize("name", ["=cmd()", "+1", "-a", "@sum", "＝cmd()", "＋1", "－a", "＠sum"])
def test_a_header_cannot_be_a_formula(name):
    save_table(Path("out.csv"), Pairs(TableInfo("x", name), SMALL.x, SMALL.y))
    assert Path("out.csv").read_text("utf-8-sig") == f"x,'{name}\n1,3\n2,4\n"


def test_a_full_disk_leaves_the_old_file_and_nothing_else(monkeypatch):
    def no_space(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    Path("out.csv").write_text("precious")
    monkeypatch.setattr(os, "fsync", no_space)
    with pytest.raises(Problem, match="No space left"):
        save_table(Path("out.csv"), SMALL)
    assert (os.listdir(), Path("out.csv").read_text()) == (["out.csv"], "precious")


@pytest.mark.parametrize(
    "content",
    [
        "x,y\n5,1\n5,2\n5,4\n",
        "id,y\n1,7\n2,7\n3,7\n",
        "year,month\n2020,1\n2021,2\n2022,3\n",
        "hour,minute\n1,10\n2,20\n3,45\n",
        "V,mV\n1,9.9e+37\n2,9.91e+37\n3,1\n",
        "error,timeout\n950,1.125\n2,1.375\n3,1.625\n",
        "stamp,y\n2023013120,1\n2023013122,2\n2023020100,4\n",
        "id,y,fitted,residual\n1,2,2.5,-0.5\n2,4,3,1\n3,3,3.5,-0.5\n",
        "0x1F,y\n1,2\n3,5\n",
        "Total,sum,fitline_excluded\n1,2,0\n2,4,1\n3,6,0\n",
    ],
)
def test_no_rule_for_instruments_changes_saved_points(content):
    header, *rows = (line.split(",")[:2] for line in content.splitlines())
    back = read(content)
    assert (list(names(back)), points(back)) == (header, [(float(x), float(y)) for x, y in rows])


def test_text_and_gaps_beside_the_points_come_back():
    labels = ('a,"b"', "=1+2", "7", "Zürich")
    groups = Column("any", Kind.TEXT, np.array([0, 1, np.nan, 2, 3]), labels)
    extra = {"fitline_group": groups, "fitline_weight": np.array([1, np.nan, 2.5, 1, 1])}
    save_table(Path("out.csv"), Pairs(TableInfo(), np.arange(5.0), np.arange(5.0) ** 2), extra)
    assert "1,1,'=1+2,\n" in Path("out.csv").read_text("utf-8")
    back = table_of(Path("out.csv").read_bytes(), lambda schema: Wanted(also=(3,), labels=(2,)))
    assert back["fitline_group"].tolist() == [*labels[:2], "", *labels[2:]]
    assert np.array_equal(back["fitline_weight"], extra["fitline_weight"], equal_nan=True)


def test_an_overload_code_in_what_may_be_saved_points_is_kept_but_not_fitted(fit_json):
    Path("log.csv").write_text("t,v\n1,2\n2,9.9e+37\n3,6\n4,8\n")
    result = fit_json("log.csv")
    assert (result["n"], result["excluded"], result["least_squares"]["m"]) == (3, 1, pytest.approx(2))
    save_table(Path("restored.csv"), Pairs(TableInfo(), np.array([1.0, 2]), np.array([2, 9.9e37])))
    assert fit_json("restored.csv")["n"] == 2


def test_a_steady_12_hour_log_runs_on_even_if_it_looks_like_saved_points(fit_json):
    Path("log.csv").write_text("t,v\n12:00:00,1\n12:30:00,2\n01:00:00,3\n01:30:00,4\n")
    assert fit_json("log.csv", "--per", "hour")["least_squares"]["m"] == pytest.approx(2)
