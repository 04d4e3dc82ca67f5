import errno
import os
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fitline.errors import Problem
from fitline.files.options import ReadOptions
from fitline.files.points_csv import save_table
from fitline.files.reader import read_pairs
from fitline.files.sources.file import File
from fitline.files.table import Pairs, TableInfo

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
]
SMALL = Pairs(TableInfo(), np.array([1.0, 2]), np.array([3.0, 4]))


def saved_and_read(table, path):
    save_table(path, table)
    return read_pairs(File(path), ReadOptions())


@settings(max_examples=300)
@given(
    rows=st.lists(st.tuples(numbers, numbers, st.booleans()), min_size=1, max_size=12),
    names=st.tuples(st.sampled_from(NAMES), st.sampled_from(NAMES)),
    file=st.sampled_from(["saved.csv", "saved.csv.gz"]),
)
def test_points_come_back_to_the_last_bit(tmp_path_factory, rows, names, file):
    x, y, excluded = map(np.array, zip(*rows, strict=True))
    back = saved_and_read(Pairs(TableInfo(*names), x, y, excluded), tmp_path_factory.getbasetemp() / file)
    assert (back.x.tobytes(), back.y.tobytes()) == (x.tobytes(), y.tobytes())
    assert (back.heading.x_name, back.heading.y_name) == names
    assert np.array_equal(back.excluded, excluded) if excluded.any() else back.excluded is None


@pytest.mark.parametrize(
    "times",
    [
        ("2024-01-31", "2024-02-01", "2031-07-09"),
        ("2024-01-31T10:00:00.000001+02:00", "2024-01-31T10:00:00.25Z", "2024-03-01T00:00:00Z"),
        ("23:10:00", "23:50:00.5", "00:20:00"),
    ],
)
def test_dates_come_back(times):
    Path("in.csv").write_text("when,v\n" + "".join(f"{time},{n}.5\n" for n, time in enumerate(times)))
    table = read_pairs(File(Path("in.csv")), ReadOptions())
    back = saved_and_read(table, Path("out.csv"))
    assert (back.x.tolist(), back.heading.time) == (table.x.tolist(), table.heading.time)


@pytest.mark.parametrize("name", ["=cmd()", "+1", "-a", "@sum"])
def test_a_header_cannot_be_a_formula(name):
    save_table(Path("out.csv"), Pairs(TableInfo("x", name), SMALL.x, SMALL.y))
    assert Path("out.csv").read_text() == f"x,'{name}\n1,3\n2,4\n"


def test_a_full_disk_leaves_the_old_file_and_nothing_else(monkeypatch):
    def no_space(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    Path("out.csv").write_text("precious")
    monkeypatch.setattr(os, "fsync", no_space)
    with pytest.raises(Problem, match="No space left"):
        save_table(Path("out.csv"), SMALL)
    assert (os.listdir(), Path("out.csv").read_text()) == (["out.csv"], "precious")
