"""Files in which the first guess at the rows or the columns would give a wrong line."""

import pytest

from fitline.errors import Ambiguity, Problem
from support.reading import names, points, read

POINTS = [(2, 8.5), (5, 9.25), (7, 10.5), (11, 12.0), (12, 12.75), (16, 14.5), (19, 15.0), (23, 17.5)]


def lines(form, rows=POINTS):
    return "".join(form.format(x=x, y=y, n=n + 1) + "\n" for n, (x, y) in enumerate(rows))


@pytest.mark.parametrize(
    "form",
    [
        "64 bytes from 10.0.0.1: icmp_seq={x} ttl=64 time={y} ms",
        "Reply from 10.0.0.1: bytes=32 seq={x} time={y}ms",
        "Epoch {x} loss={y}",
        "step {x}, loss: {y}",
    ],
)
def test_pairs_after_an_address_or_a_counter(form):
    assert points(read(lines(form))) == POINTS


@pytest.mark.parametrize("labels", [["min", "max", "average"], ["total", "partial"], ["good"] * 7 + ["average"]])
def test_labels_that_sum_up_nothing_are_categories(labels):
    rows = "".join(f"{labels[n % len(labels)]},{x},{y}\n" for n, (x, y) in enumerate(POINTS))
    assert points(read("kind,a,b\n" + rows)) == POINTS


def test_a_total_with_no_label_leaves_a_record_number_one():
    assert points(read("No,a,b\n" + lines("{n},{x},{y}", POINTS[:4]) + ",25,40.25\n")) == POINTS[:4]


def test_settings_beside_most_of_a_short_table():
    settings = ["Points,5,pts", "Interval,2.5,s", "Source,CH1,", ",,", ",,"]
    content = "".join(f"{setting},{x},{y}\n" for setting, (x, y) in zip(settings, POINTS, strict=False))
    assert points(read(content)) == POINTS[:5]


def test_per_takes_the_time_wherever_it_stands():
    content = "a,b,when\n" + lines("{x},{y},2024-03-0{n}")
    assert (names(read(content)), names(read(content, per="day"))) == (("a", "b"), ("when", "a"))


def test_a_counter_with_gaps_before_a_time_is_a_record_number():
    assert names(read("Line,when,v\n" + lines("{x},2024-03-0{n},{y}"))) == ("when", "v")


def test_a_change_of_scale_settles_the_decimal_point():
    assert points(read("t\tv\n1\t950\n2\t1.125k\n3\t1.375k\n")) == [(1, 950), (2, 1125), (3, 1375)]


def test_rows_with_another_separator_are_no_title():
    with pytest.raises(Problem, match="rows with other separators"):
        read("a;b\n" + lines("{x}.5;{y}") * 12 + lines("{x}.5,{y}") * 14)


def test_a_space_that_may_mark_thousands_is_asked_about():
    content = "0   1 200\n1   1 250\n2   1 300\n"
    with pytest.raises(Ambiguity, match="'1 200' could be"):
        read(content)
    assert points(read(content, delimiter="  ")) == [(0, 1200), (1, 1250), (2, 1300)]
    assert points(read("a   b c\n0   1 200\n1   2 250\n2   4 300\n")) == [(0, 1), (1, 2), (2, 4)]
