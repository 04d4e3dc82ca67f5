import gzip
import os
import resource
import subprocess
from pathlib import Path

import numpy as np
import pytest

from fitline.errors import Ambiguity, Problem
from fitline.files.options import ReadOptions
from fitline.files.parse import passes
from fitline.files.reader import read_tables
from fitline.files.sources.pipe import Pipe
from support.reading import points, read
from support.terminal import FITLINE


def test_each_skipped_row_is_listed_with_its_line_and_reason():
    table = read("a,b\n1,2\n2,\nNA,3\n4,***\n5,oops\n6,-99.99\n7,inf\n8,1e308\n9,4\n", missing=("-99.99",))
    assert points(table) == [(1, 2), (9, 4)]
    reasons = ["Y_MISSING", "X_MISSING", "Y_MISSING", "Y_TEXT", "Y_MISSING", "Y_RANGE", "Y_RANGE"]
    assert [(entry.line, entry.verdict.name) for entry in table.info.lines.entries] == list(enumerate(reasons, 3))


def test_an_unclosed_quote_swallows_no_rows():
    rows = [f"{i},{2 * i},ok" for i in range(200_000)]
    rows[1234] = '1234,2468,"never closed'
    assert np.array_equal(read("\n".join(["a,b,note", *rows])).x, np.arange(200_000))


def test_a_bad_cell_near_the_end_of_a_large_file_costs_one_row():
    rows = [f"{i}.5,{i}" for i in range(300_000)]
    rows[-5] = "7,ERR"
    table = read("\n".join(["a,b", *rows]))
    assert (len(table.x), [entry.line for entry in table.info.lines.entries]) == (299_999, [299_997])


def test_a_date_far_down_settles_the_order_of_all_before_it():
    table = read("day,v\n" + "01/02/2024,1\n" * 200_000 + "13/02/2024,2\n")
    assert (table.info.time.label(0), table.x[-1]) == ("2024-02-01", 12)


@pytest.mark.parametrize(
    ("content", "flag", "answers"),
    [
        ("d,v\n01/02/2024,1\n01/03/2024,2\n", "--date-format", [(29, 2), (24, 2)]),
        ('a,b\n1,"1,234"\n2,"2,500"\n', "--decimal", [(2, 2500), (2, 2.5)]),
    ],
)
def test_two_readings_raise_a_question_and_each_answer_reads(content, flag, answers):
    with pytest.raises(Ambiguity, match=flag) as asked:
        read(content)
    assert [points(read(content, **choice))[-1] for choice in asked.value.choices.values()] == answers


def test_columns_by_name_in_any_case_or_by_position():
    content = "Time , Volts,1\n5,6,7\n8,9,3\n"
    assert points(read(content, x="volts ", y="TIME"))[0] == (6, 5)
    assert points(read(content, x="2", y="1"))[0] == (6, 7)


def test_one_column_is_y_against_the_row_number():
    table = read("level\n4.5\nNA\n6\n")
    assert (points(table), table.info.notes) == ([(1, 4.5), (3, 6)], ("x is the row number.",))


def test_an_x_that_may_be_meant_otherwise_is_remarked_on():
    assert "'q' holds text such as '2023Q1'" in read("q,v\n2023Q1,1\n2023Q2,4\n").info.notes[0]
    packed = "d,v\n20240131,1\n20240201,4\n"
    assert "--date-format %Y%m%d" in read(packed).info.notes[0]
    assert points(read(packed, date_format="%Y%m%d", per="day")) == [(0, 1), (1, 4)]


def test_a_hyphen_in_a_label_is_no_minus_sign():
    assert points(read("size,a,b\n6-pack,5,2\n4-pack,7,4\n")) == [(5, 2), (7, 4)]


def test_a_note_between_rows_is_not_a_second_table():
    assert len(read("a,b\n1,2\n3,4\n\nPaused, lid open\n5,6\n").x) == 3


def test_epoch_seconds_stay_numbers_and_per_fixes_the_unit():
    assert read("t,v\n1700000000,1\n1700000060,2\n").info.time is None
    assert read("t,v\n2024-01-01,1\n2024-01-09,2\n", per="hour").x.tolist() == [0, 192]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (b"", {}, "empty"),
        (b"just some words\n", {}, "no rows of numbers"),
        (bytes(range(256)) * 9, {}, "binary"),
        (gzip.compress(b"1,2\n" * 999)[:-9], {}, "cut short"),
        (b"a,b\n1,2\n", {"x": "c"}, "no column 'c'. The columns are 'a', 'b'"),
        (b"a,b\n1,2\n3,4\nb,a\n5,6\n", {}, "another order"),
        (b"a,b\n1,2\n3,4\n5,6\n\nslope,offset\n1,1\n", {}, "Line 6, 'slope,offset', starts a second table"),
        (b"x,1,2,3,4\ny,2,4,6,8\n", {}, "x and y as columns"),
        (b"1," * 10_001 + b"1\n", {}, "10,000 columns"),
        (gzip.compress(b"1" * 30_000_000), {}, "line longer"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_named(content, options, cause):
    with pytest.raises(Problem, match=f"^t.csv: .*{cause}"):
        read(content, **options)


@pytest.mark.parametrize(("limit", "cause"), [("MAX_LINES", "lines"), ("MAX_BYTES", "GB")])
def test_limits_hold_for_compressed_input(monkeypatch, limit, cause):
    monkeypatch.setattr(passes, limit, 1000)
    with pytest.raises(Problem, match=f"limit of .* {cause}"):
        read(gzip.compress(b"1,2\n" * 2000))


def test_a_gzip_bomb_is_refused_under_a_memory_cap():
    Path("bomb.gz").write_bytes(gzip.compress(b"1,2\n3,5\n" * 1_000_000) * 400)
    result = subprocess.run(
        [FITLINE, "fit", "bomb.gz"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (1 << 30,) * 2),
    )
    assert result.returncode == 1
    assert result.stderr == "fitline: bomb.gz: It has more than the limit of 25,000,000 lines.\n"


def next_points(batches):
    return next(points(table.pairs()) for table in batches if len(table))


def test_a_pipe_gives_whole_lines_as_they_come():
    output, feed = os.pipe()
    batches = read_tables(Pipe(output), ReadOptions())
    os.write(feed, b"a,b\n1,2\n2,4\n3,6")
    assert next_points(batches) == [(1, 2), (2, 4)]
    os.write(feed, b"0\n")
    assert next_points(batches) == [(3, 60)]
    os.close(feed)
    assert not list(batches)[-1].more_to_come


def test_the_first_labelled_row_of_a_feed_is_not_a_sideways_table():
    output, feed = os.pipe()
    os.write(feed, b"rig A,5.5,2.5,9.1\n")
    assert next_points(read_tables(Pipe(output), ReadOptions())) == [(5.5, 2.5)]
