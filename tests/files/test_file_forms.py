"""Every file in forms/numbers holds the same points, as does every file in forms/dates and in forms/clocks."""

import gzip
import random
from datetime import datetime
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from fitline.errors import Problem
from fitline.files.options import ReadOptions
from fitline.files.reader import read_pairs
from fitline.files.sources.file import File

FORMS = Path(__file__).with_name("forms")
X, Y = [1.5, 3, 12.25, 40, 55.5], [-20.25, 4.5, 980, 1234.5, 2600.75]


def each_form(folder):
    return pytest.mark.parametrize("path", sorted((FORMS / folder).iterdir()), ids=lambda path: path.name)


def read(path):
    return read_pairs(File(path), ReadOptions())


@each_form("numbers")
def test_numbers(path):
    table = read(path)
    assert (table.x.tolist(), table.y.tolist(), table.info.lines.skipped) == (X, Y, 0)
    if path.suffix != ".gz" and "16" not in path.name:
        assert table.info.lines.lines == len(path.read_bytes().splitlines())


@each_form("dates")
def test_dates(path):
    table = read(path)
    days = [(datetime(2024, *day) - datetime(2024, 1, 5)).days for day in [(1, 5), (1, 20), (2, 3), (3, 17), (11, 30)]]
    assert (table.x.tolist(), table.y.tolist()) == (days, Y)
    assert (table.info.time.in_utc().label(0), table.info.time.unit) == ("2024-01-05", "day")


@each_form("clocks")
def test_times_of_day(path):
    table = read(path)
    assert (table.x * 60).tolist() == pytest.approx([0, 20, 50, 70, 200])
    assert table.info.time.unit == "hour"


def test_year_and_month():
    assert read(FORMS / "year-month.csv").x.tolist() == [0, 30, 121]


@pytest.mark.parametrize(
    ("name", "names"),
    [
        *[(name, ("Kraft °", "Länge µm")) for name in ("utf-8.csv", "utf-8-bom.csv", "utf-16.txt", "windows-1252.csv")],
        *[(f"{name}.csv", ("load", "strain")) for name in ("settings", "unit-row", "group-row", "row-index", "logger")],
        ("shift-jis.csv", ("荷重", "ひずみ")),
        ("commented-header.txt", ("load", "strain")),
        ("numeric-names.csv", ("2019", "2020")),
        ("empty-name.csv", ("column 1", "strain")),
    ],
)
def test_names(name, names):
    info = read(FORMS / "numbers" / name).info
    assert (info.x_name, info.y_name) == names


def random_table(chance):
    """The bytes of a table in a random dialect, its points, and how many of its rows give no point."""
    delimiter = chance.choice([",", ", ", ";", "\t", "|", "   "])
    decimal = "." if "," in delimiter else chance.choice(".,")
    style, quote = chance.choice(["{:.2f}", "{:.4f}", "{:.5e}"]), chance.choice(["", "", '"'])
    extra, end = chance.choice([[], [], ["note"], ["note", "state"]]), chance.choice(["", "", delimiter])

    def line(*cells):
        return delimiter.join(f"{quote}{cell}{quote}" for cell in cells) + end

    lines = chance.choice([[], ["Bench test"], ["# rig 2", "# gain 4"], ["Résumé of the run", ""]])
    header = [line("load", "strain", *extra)] if lines or chance.random() < 0.7 else []
    lines += header
    points, skipped = [], 0
    for row in range(chance.choice([4, 9, 40, 300])):
        texts = [style.format(chance.uniform(-1, 1) * 10 ** chance.randint(0, 5)) for _ in "xy"]
        cells = [text.replace(".", decimal) for text in texts]
        if row > 3 and chance.random() < 0.1:
            cells[chance.randrange(2)] = chance.choice(["NA", "***", "ERR", "nan"])
            skipped += 1
        else:
            points.append(tuple(map(float, texts)))
        lines.append(line(*cells, *(chance.choice(["ok", "low", "?"]) for _ in extra)))
        if chance.random() < 0.05:
            lines += chance.choice([[""], ["# paused"], header])
    lines += chance.choice([[], ["", "End of the log"]])
    text = chance.choice(["\n", "\r\n", "\r"]).join([*lines, *chance.choice([[], [""]])])
    data = text.encode(chance.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16", "cp1252"]))
    return gzip.compress(data) if chance.random() < 0.1 else data, points, skipped


@settings(max_examples=300)
@given(seed=st.integers(0, 10**9))
@example(seed=254)  # quoted throughout, with no header, and a blank second line
def test_random_dialects_read_back(tmp_path_factory, seed):
    data, points, skipped = random_table(random.Random(seed))
    path = tmp_path_factory.getbasetemp() / "random.csv"
    path.write_bytes(data)
    table = read(path)
    assert list(zip(table.x.tolist(), table.y.tolist(), strict=True)) == points
    assert table.info.lines.skipped == skipped


@settings(max_examples=600)
@given(seed=st.integers(0, 10**9))
def test_mutated_bytes_give_points_or_one_plain_line(tmp_path_factory, seed):
    chance = random.Random(seed)
    data = bytearray(chance.choice(sorted(FORMS.glob("*/*"))).read_bytes())
    for _ in range(chance.randint(1, 6)):
        at = chance.randrange(len(data) + 1)
        new = chance.choice([chance.randbytes(1), chance.choice(b'",;\t\r\n #.-e9:/\0').to_bytes(), data[at : at + 9]])
        data[at : at + chance.choice([0, 1, 1, 12])] = bytes(new) * chance.choice([0, 1, 1, 3])
    path = tmp_path_factory.getbasetemp() / "mutated.csv"
    path.write_bytes(data)
    try:
        table = read(path)
    except Problem as problem:
        assert "\n" not in str(problem)
    else:
        assert len(table.x) == len(table.y) > 0
        assert abs(table.x).max() <= 1e100 and abs(table.y).max() <= 1e100
