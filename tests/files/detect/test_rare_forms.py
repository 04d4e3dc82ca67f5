"""Each of these needs a rule of its own, which no commoner file exercises."""

import random
import subprocess
import sys

import pytest

from fitline.errors import Ambiguity, Problem
from support.generated_tables import generate, outcome
from support.reading import names, points, read, seconds

ROWS = "1,2.5\n2,3.5\n4,5\n"
POINTS = [(1, 2.5), (2, 3.5), (4, 5)]


@pytest.mark.parametrize(
    ("content", "options", "named"),
    [
        ("% t v\n" + ROWS.replace(",", " "), {}, ("t", "v")),
        ("// t v\n" + ROWS.replace(",", " "), {}, ("t", "v")),
        (",0,1\n0,1,2.5\n1,2,3.5\n2,4,5\n", {}, ("0", "1")),
        ("0,1,2\n1.0,2.5,7.5\n2.0,3.5,1.5\n4.0,5.0,2.5\n", {}, ("0", "1")),
        ('"10","20"\n' + ROWS, {}, ("10", "20")),
        ("450,600\n" + ROWS, {"x": "450", "y": "600"}, ("450", "600")),
        ("3,2\nt,v\n" + ROWS, {}, ("t", "v")),
        ("12,5\n\nrig,A\n\nt,v\n" + ROWS, {}, ("t", "v")),
        ("place,t,v\n1st,1,2.5\n2nd,2,3.5\n3rd,4,5\n", {}, ("t", "v")),
        ("t,v\n1,2.5\nT, V\n2,3.5\n4,5\n", {}, ("t", "v")),
        ("t,v,w\n1,2.5,1\n2,3.5,4\n4,5,2\nTotal,,7\n", {}, ("t", "v")),
        ("# paused\n" * 900 + "t,v\n" + ROWS + "# paused\n" * 900, {}, ("t", "v")),
        ("site    t  v\nBay 1   1  2.5\nBay 2   2  3.5\nBay 3   4  5\n", {}, ("t", "v")),
        ('"t" "v"\n"7" 1 2.5\n"9" 2 3.5\n"4" 4 5\n', {}, ("t", "v")),
        ("t v\n0 1 2.5\n1 2 3.5\n2 4 5\n", {}, ("t", "v")),
        ("t,v\n1,2.5,ok\n2,3.5,low\n4,5,ok\n", {}, ("t", "v")),
        (",t,v\n7,1,2.5\n3,2,3.5\n12,4,5\n", {}, ("t", "v")),
        ("k,t,v\nA,1,2.5\nB,2,3.5\nC,4,5\nMean,2.9,4.4\nMin,0,0\n", {}, ("t", "v")),
        ("k,t,v\nNorth total,7,4.1\nA,1,2.5\nB,2,3.5\nC,4,5\n", {}, ("t", "v")),
        ("Gain,2,5,\n,,,\nk,,t,v\nA,,1,2.5\nB,,2,3.5\nC,,4,5\n", {}, ("t", "v")),
    ],
    ids=range(20),
)
def test_names_and_points(content, options, named):
    pairs = read(content, **options)
    assert (names(pairs), points(pairs), pairs.info.lines.skipped) == (named, POINTS, 0)


def test_a_first_point_at_nought_and_one_is_a_point_where_x_rises_from_it():
    assert points(read("0,1\n0.5,1.5\n1.5,2.5\n")) == [(0, 1), (0.5, 1.5), (1.5, 2.5)]


def test_a_first_row_whose_x_failed_is_no_header():
    pairs = read("ERR,7\n" + ROWS)
    assert (names(pairs), points(pairs), pairs.info.lines.skipped) == (("column 1", "column 2"), POINTS, 1)


def test_a_few_numbers_among_labels_are_labels():
    rows = "".join(f"{row * 1.5},{'ABCDEFG'[row % 7] if row % 5 else row}\n" for row in range(20))
    assert names(read("v,room\n" + rows)) == ("row", "v")


def test_one_column_of_decimal_commas():
    with pytest.raises(Ambiguity, match="two columns or one number"):
        read("v\n1,5\n2,5\n3,75\n")
    assert read("v\n1,5\n2,5\n3,75\n", decimal=",").y.tolist() == [1.5, 2.5, 3.75]


@pytest.mark.parametrize("rows", ["1,5,2,5\n2,5,3,5\n3,5,4,25\n", "1,1,200.5\n2,1,300.5\n3,2,400.5\n"])
def test_commas_inside_numbers_and_between_them_are_refused(rows):
    with pytest.raises(Problem, match="commas also stand inside the numbers"):
        read("x,y\n" + rows)


@pytest.mark.parametrize("stamp", ["12:00:0{} ", "{} ", ""])
def test_a_sign_that_stands_apart_is_never_lost(stamp):
    def weighed(*readings):
        return "".join(f"{stamp.format(row)}{reading} g\n" for row, reading in enumerate(readings))

    assert read(weighed("-  0.5", "+  0.7", "-  0.9", "-  1.5")).y.tolist() == [-0.5, 0.7, -0.9, -1.5]
    with pytest.raises(Problem, match="Only some rows have a sign"):
        read(weighed("-  0.5", "   0.7", "-  0.9", "-  1.5"))


def test_a_y_that_was_left_empty_is_named():
    rows = "0.5,\n0.9,\n1.5,\n"
    with pytest.raises(Problem, match="Column 'score' is empty"):
        read("hours,score\n" + rows)
    assert names(read("hours,score\n" + rows, y="hours")) == names(read("hours,notes\n" + rows)) == ("row", "hours")


@pytest.mark.parametrize(
    ("content", "options", "times"),
    [
        ("t,ms,v\n12:00:01,120,2.5\n12:00:02,20,3.5\n12:00:04,420,5\n", {}, [0, 1, 3]),
        ("year,month,day,time,v\n2024,1,2,12:00,2.5\n2024,1,2,12:01,3.5\n2024,1,3,12:00,5\n", {}, [0, 60, 86400]),
        ("when v\n2024-01-02 12:00 2.5\n2024-01-02 12:01 3.5\n2024-01-02 12:03 5\n", {}, [0, 60, 180]),
        ("t,v\n12:58,2.5\n12:59,3.5\n1:00,5\n", {"date_format": "%I:%M"}, [0, 60, 120]),
        ("clock,v,w\n12:00:01 -> 2.5,2\n12:00:02 -> 3.5,3\n12:00:04 -> 5.0,5\n", {}, [0, 1, 3]),
    ],
)
def test_times(content, options, times):
    pairs = read(content, **options)
    assert (seconds(pairs), pairs.y.tolist(), names(pairs)[1]) == (times, [2.5, 3.5, 5], "v")


def test_a_log_whose_values_vary_in_width_and_sign():
    chance = random.Random(1)
    rows = [[round(chance.uniform(-1, 1) * 10 ** chance.randint(0, 4), 2) for _ in range(5)] for _ in range(4000)]
    text = "".join("a={} b={} ch1={} ch12={} ch13={}\n".format(*row) for row in rows)
    assert points(read(text, x="b", y="ch13")) == [(row[1], row[4]) for row in rows]


def test_a_small_log_needs_no_pyarrow(tmp_path):
    (tmp_path / "t.log").write_text("t=1 v=2.5\nt=2 v=3.5\nt=4 v=5\n")
    code = "import sys, fitline; fitline.read('t.log'); sys.exit('pyarrow' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)


@pytest.mark.parametrize("gap", ["|ERR", "|"])
def test_spaces_inside_a_time_part_no_columns_though_most_readings_failed(gap):
    rows = [f"2024-05-{day} 10:45:00 +0000 UTC{gap if day < 26 else f'|{day}.5'}\n" for day in range(10, 28)]
    assert read("when|y\n" + "".join(rows)).y.tolist() == [26.5, 27.5]


@pytest.mark.parametrize("seed", [7854, 703038, 704047])
def test_generated_tables_with_few_readings(seed):
    assert outcome(generate(seed))[0] == "right"
