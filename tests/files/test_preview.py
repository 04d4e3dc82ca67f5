import pytest

from fitline.errors import Ambiguity, Problem
from fitline.files.options import ReadOptions
from fitline.files.pasted import Pasted, on_axis
from fitline.files.preview import preview, preview_lines
from fitline.files.reader import read_pairs
from fitline.text import text_width
from support.reading import Text, points

LOG = "Bench 4\nload;strain;state\n1,5;20;ok\n3;ERR;low\n4,5;31;ok\n"


def read_pasted(text):
    return read_pairs(Pasted(text), ReadOptions())


def test_the_reading_is_laid_out():
    assert preview_lines(preview(Text(LOG), ReadOptions()), 60) == [
        "Read as semicolons, names on line 2, decimal commas.",
        "",
        "1 = x    2 = y    3",
        "load     strain   state",
        "numbers  numbers  text",
        "───────  ───────  ─────",
        "1.5      20       ok",
        "3        [ERR]    low",
        "4.5      31       ok",
        "",
        "5 lines gave 2 points. Skipped 1 row (y is unreadable text).",
        "line 4: y is unreadable text: 3;ERR;low",
    ]


@pytest.mark.parametrize("width", [8, 20, 40])
def test_every_column_shows_at_any_width_and_no_code_reaches_the_terminal(width):
    lines = preview_lines(preview(Text("気温,b\x07,c,d,e\n1,2,3,4,5\n6,7,8,9,1\n"), ReadOptions()), width)
    assert max(map(text_width, lines)) <= width and all(map(str.isprintable, lines))
    assert {"気温", "c", "d", "e"} <= set(" ".join(lines).split())


def test_a_table_that_cannot_be_read_shows_what_was_found():
    shown = preview(Text("day,v\n01/02/2024,1\n01/03/2024,2\n"), ReadOptions())
    assert isinstance(shown.problem, Ambiguity)
    assert (shown.columns, shown.rows[0], shown.x_index) == (("day", "v"), ("01/02/2024", "1"), 0)
    assert preview(Text(LOG), ReadOptions(y="nope")).columns == ("load", "strain", "state")
    assert preview_lines(preview(Text("only\nwords\n"), ReadOptions()), 80)[-2:] == ["  1  only", "  2  words"]


def test_only_the_start_of_a_long_file_or_a_feed_is_read():
    long = Text("a,b\n" + "1.5,2.5\n3.5,4.5\n" * 200_000)
    assert preview(long, ReadOptions()).is_partial
    assert preview(long, ReadOptions(), whole=True).report.lines == 400_001
    assert preview(Text(LOG, step=3), ReadOptions()).report.lines == 3


@pytest.mark.parametrize("text", ["1\t2.5\r3\t4.5", "x, y\n1, 2.5\n3, 4.5\n", "1 2.5\n3 4.5", "1;2,5\n3;4,5"])
def test_pasted_rows_become_points(text):
    assert points(read_pasted(text)) == [(1, 2.5), (3, 4.5)]


def test_pasted_dates_join_the_axis_of_the_points_already_there():
    time = read_pasted("2024-01-01,1\n2024-01-09,2").info.time
    later = read_pasted("2024-01-03 12:00,5\n2024-01-03 18:00,6")
    assert on_axis(later, time).x.tolist() == [2.5, 2.75]
    with pytest.raises(Problem, match="dates, but those here are numbers"):
        on_axis(later, None)
