"""No row vanishes or sneaks in."""

import numpy as np
import pytest

from fitline.errors import Problem
from fitline.files.parse import grid, passes
from fitline.files.values import texts
from support.generated_tables import generate, outcome
from support.reading import names, points, read

ROWS = [(1, 2.5), (2, 4.5), (4, 8.5), (5, 9.5), (7, 14.5), (8, 16.5)]


@pytest.mark.parametrize("header", [[], ["t,v"]])
@pytest.mark.parametrize("place", range(6))
@pytest.mark.parametrize("message", ["sensor timeout, retrying", "lid open, paused", "ERR,ERR", "Recalibrating"])
def test_a_stray_message_costs_no_row(header, place, message):
    lines = [f"{x},{y}" for x, y in ROWS]
    pairs = read("\n".join([*header, *lines[:place], message, *lines[place:]]))
    assert points(pairs) == ROWS
    assert not header or names(pairs) == ("t", "v")


def test_a_failed_reading_keeps_its_row_number_and_a_message_takes_none():
    assert points(read("v\nERR\n20.5\nnan\n21.5\nlid was opened\n22.5\n")) == [(2, 20.5), (4, 21.5), (5, 22.5)]
    assert points(read("20.5\nERR\n21.5\n22.5\n23.5\n")) == [(1, 20.5), (3, 21.5), (4, 22.5), (5, 23.5)]


def test_rows_above_a_header_that_a_restart_printed_are_kept():
    assert len(read("5,1.5\n6,2.5\n7,3.5\nt,v\n8,4.5\n9,5.5\n10,6.5\n11,7.5\n12,9\n").x) == 8


@pytest.mark.parametrize("later", ["{};{}", "{} {}", "{},{},7", "{}\t{}"])
def test_rows_of_numbers_are_never_notes(later):
    rows = "t,v\n" + "".join(f"{n},{n}.5\n" for n in range(2, 202))
    with pytest.raises(Problem, match=r"50 rows .* on line 202"):
        read(rows + "".join(later.format(n, n) + "\n" for n in range(50)))
    assert read(rows + later.format(3, 4)).info.lines.skipped == 1


def test_many_unread_cells_of_one_form_stop_the_fit_until_they_are_called_missing():
    content = "t,v\n" + "".join(f"{n + 2},{'<0.5' if n < 4 else n / 4}\n" for n in range(40))
    with pytest.raises(Problem, match=r"4 cells in column 'v' .* '<0.5' on line 2.* --missing '<\*'"):
        read(content)
    assert read(content, missing=("<*",)).info.lines.skipped_by_reason() == {"y is missing": 4}
    assert len(read(content, missing=("<0.5",)).x) == 36


def test_bytes_that_do_not_decode_stop_the_fit_only_in_x_or_y():
    with pytest.raises(Problem, match=r"Line 3 has bytes that are not utf-8.*--encoding"):
        read(b"t,v\n2,1.5\n3,\x962.5\n5,3.5\n", encoding="utf-8")
    assert len(read(b"t,v,note\n2,1.5,ok\n3,2.5,\xe9t\xe9\n", encoding="utf-8").x) == 2


@pytest.mark.parametrize(
    ("content", "count"),
    [
        ("k,x,y\nA,1,6\nB,2,8\nC,3,13\nMean,2,9\nSD,1,3.61\nMin,1,6\nMax,3,13\nn,3,3\n", 3),
        ("k,x,y\nA,1,6\nB,2,8\nC,3,13\nD,6,1\nAverage:,3,7\nStd. Dev.,2.16,4.97\n", 4),
        ("k,x,y\nAll,6,27\nA,1,6\nB,2,8\nC,3,13\n", 3),
        ("k,x,y\nA,1,2\nB,2,4\nNorth total,3,6\nC,3,5\nD,5,9\nSouth total,8,14\nGrand Total,11,20\n", 4),
        ("g,k,x,y\nN,A,1,2\nN,B,2,4\nN,Subtotal,3,6\nS,C,3,5\nS,D,5,9\nS,Subtotal,8,14\n", 4),
        ("k,x,y\nA,1,2\nA,3,4\nMean A,2,3\nB,5,5\nB,7,9\nMean B,6,7\nC,2,1\nC,4,2\nMean C,3,1.5\n", 6),
        ("id,x,y\n1,10,2\n2,20,4\n3,35,7\n4,40,9\nMean,26.25,5.5\nSD,13.8,3.1\n", 4),
        ("x,y\n10,2\n20,4\n35,7\nTotal,13\n", 3),
        ("k,x,y\nA,1,6\nB,2,8\nC,3,13\n,6,27\n", 3),
        ("x,y\n1,2\n2,4\n3,7\n\n6,13\n", 3),
        ("x,y\n1,2\n2,4\n3,6\n6,12\n", 4),
        ("| x | y |\n|---|---|\n| 1 | 2.5 |\n| 3 | 4.5 |\n", 2),
        ("k,x,y\nSA,1,2\nSB,2,4\nSC,3,7\nSD,4,8\nSE,5,9\nSF,6,11\nYhteensä,21,41\n", 6),
        ("x;y\n1;2\n2;4\n3;7\n4;8\n5;9\n6;11\n21;41\n", 6),
        ("x;y\n1;2\n1;2\n2;4\n4;8\n8;16\n16;32\n32;64\n", 7),
        ("x,y,note\n1,6,\n2,8,\n4,13,\n7,27,total\n", 3),
        ("state,x,y\nRI,1,6\nSC,2,8\nND,3,13\nSD,4,15\n", 4),
        ("name,x,y\nAnn,1,6\nBob,2,8\nMin,3,13\nMax,4,15\n", 4),
        ("film,x,y\nAlien,1,6\nTotal Recall,5,8\nUp,3,13\nAll of Me,7,15\n", 4),
        ("grade,x,y\npoor,1,6\naverage,2,8\ngood,3,13\ngood,5,14\naverage,4,15\n", 5),
        ("kind,x,y\nTotal,1,6\nTotal,2,8\nTotal,3,14\n", 3),
    ],
)
def test_summaries_are_told_from_categories(content, count):
    pairs = read(content)
    assert (len(pairs.x), names(pairs), pairs.info.lines.skipped) == (count, ("x", "y"), 0)


@pytest.mark.parametrize("label", ["Total", " TOTAL:", "Grand total", "North total", "(Sum)", "合計", "Mean", "SD"])
def test_a_summary_is_found_among_many_names(label):
    x = [row % 7 + row / 4 for row in range(500)]
    figure = {"Mean": np.mean, "SD": np.std}.get(label, np.sum)(x)
    rows = [f"site {row},{value},{2 * value}" for row, value in enumerate(x)]
    assert len(read("\n".join(["k,x,y", *rows, f"{label},{figure:.3f},{2 * figure:.3f}"])).x) == 500


@pytest.mark.parametrize(
    "content",
    [
        "t,v\n1,2\n2,4\n3,6\nt,i\n1,0.1\n2,0.2\n",
        "# t v\n1 2\n2 4\n3 6\n\n# t i\n1 0.1\n2 0.2\n",
        "t v\n1 2\n2 4\n3 6\n\nf gain\n1 0.1\n2 0.2\n3 0.3\n4 0.4\n5 0.5\n",
    ],
)
def test_a_second_table_is_refused(content):
    with pytest.raises(Problem, match="starts a second table"):
        read(content)


@pytest.mark.parametrize("order", [1, -1])
def test_numbers_of_fixed_width_may_touch(order):
    rows = [(2.0 * n, -20.0 * n) for n in range(12)][::order]
    assert points(read("".join(f"{x:6.2f}{y:7.2f}\n" for x, y in rows))) == rows


@pytest.mark.parametrize(
    "content",
    [
        "".join(f"{n:6.2f}{n * 200:7.2f}\n" for n in range(2, 12)),
        "".join(f"{'-' if n < 0 else ' '}   {abs(n):.2f} g\n" for n in range(-4, 8)),
        "t,v\n" + "".join(f"{n},{n}\n" for n in range(20)) + "".join(f"{n}\t{n}\n" for n in range(20, 40)),
    ],
)
def test_half_a_file_is_not_left_out_in_passing(content):
    with pytest.raises(Problem, match=r"rows with other separators or cells|Only some rows have a sign"):
        read(content)


@pytest.mark.parametrize("line", ["14:05:{t:02}  {sign}   {size:.2f} g", "t={t} T={sign} {size:.1f}"])
def test_a_sign_may_stand_apart_from_its_digits(line):
    lines = [line.format(t=t, sign="-" if t < 4 else "+", size=abs(t - 4)) for t in range(9)]
    assert read("\n".join(lines)).y.tolist() == list(range(-4, 5))


def test_a_date_among_spaced_rows_is_not_three_numbers():
    assert len(read("1 2.5 7\n3 4.5 8\n2024-01-05\n4 6.5 2\n").x) == 3


def test_a_last_line_that_was_cut_short_is_skipped():
    content = "t,v,h\n" + "".join(f"{2 * n},20{n}.5,40\n" for n in range(6)) + "12,2"
    assert read(content).info.lines.skipped_by_reason() == {"wrong number of cells": 1}
    assert len(read(content + "\n").x) == 7


@pytest.mark.parametrize("content", ["(1, 2.5)\n(3, 4.5)\n", "x，y\n1，2.5\n3，4.5\n"])
def test_points_in_brackets_or_between_wide_commas(content):
    assert points(read(content)) == [(1, 2.5), (3, 4.5)]


def test_lines_inside_a_quoted_cell_are_no_rows():
    pairs = read('a,b,note\n1.5,2,ok\n2,3,"gave\n9,90,high\nso again"\n3,5,ok\n')
    assert points(pairs) == [(1.5, 2), (2, 3), (3, 5)]
    assert pairs.info.lines.others_by_reason() == {"above the data": 1, "inside a quoted cell": 2}


@pytest.mark.parametrize("odd", ["", "NA", "soon", "2024-02-30 10:00", "2024-01-09T10:00Z", "2024-01-09", "2024/1/9"])
@pytest.mark.parametrize("zone", ["", "Z"])
def test_pyarrow_reads_iso_dates_as_the_grammar_does(monkeypatch, odd, zone):
    monkeypatch.setattr(passes, "HEAD_BYTES", 100)
    content = "t,v\n" + "".join(f"2024-01-08 10:{n:02}:00.5{zone},{n}.5\n" for n in range(60)) + f"{odd},7\n"
    by_grammar = read(content)
    monkeypatch.setattr(grid, "SMALL_BLOCK", 0)
    assert (points(pairs := read(content)), pairs.info) == (points(by_grammar), by_grammar.info)


def test_pyarrow_cuts_as_python_does(monkeypatch):
    tables = [generate(seed, count=30) for seed in range(1000, 1200)]
    by_python = list(map(outcome, tables))
    monkeypatch.setattr(grid, "SMALL_BLOCK", 0)
    monkeypatch.setattr(texts, "FEW", 0)
    assert list(map(outcome, tables)) == by_python
