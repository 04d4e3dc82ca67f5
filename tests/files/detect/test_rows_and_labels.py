"""Rows that could pass for a header, a comment or a total, and labels that could pass for measurements."""

import pytest

from fitline.files.options import Wanted
from support.reading import as_feed, names, points, read, table_of

POINTS = [(2, 8.5), (5, 9.25), (7, 10.5), (11, 12.0), (12, 12.75), (16, 14.5), (19, 15.0), (23, 17.5)]
COLOURS = ["red", "green", "cyan", "pink", "grey", "teal", "plum"]


def labelled(labels, rows=POINTS, top="kind,a,b\n"):
    return top + "".join(f"{label},{x},{y}\n" for label, (x, y) in zip(labels, rows, strict=True))


@pytest.mark.parametrize("places", [[0], [0, 1], [3], [0, 4], [2, 7]])
@pytest.mark.parametrize("rows", [POINTS, POINTS[::-1]])
def test_a_total_that_totals_nothing_is_a_category(places, rows):
    labels = ["total" if row in places else ["partial", "annular"][row % 2] for row in range(8)]
    assert points(read(labelled(labels, rows))) == rows


@pytest.mark.parametrize("place", [0, 7])
def test_a_total_of_more_than_is_listed_is_left_out(place):
    labels, rows = COLOURS.copy(), POINTS[:7]
    labels.insert(place, "Total"), rows.insert(place, (400, 11.5))
    assert points(read(labelled(labels, rows))) == POINTS[:7]


@pytest.mark.parametrize("label", ["#blue", "#ff8800", "#1 pump"])
@pytest.mark.parametrize("place", [0, 3, 7])
@pytest.mark.parametrize("top", ["kind,a,b\n", "", "#kind,a,b\n", "#gain,1,2\nkind,a,b\n"])
def test_a_label_may_start_with_a_hash(label, place, top):
    content = labelled([*COLOURS[:place], label, *COLOURS[place:]], top=top)
    assert points(read(content)) == as_feed(content, 3)[0] == POINTS
    assert names(read(content)) == (("a", "b") if top else ("column 2", "column 3"))


@pytest.mark.parametrize("line", ["# blue,1,2", "#S9,1,2", "#moved, see page 3, 2024", "#gain,2", "##blue,1,2"])
def test_among_labels_a_comment_is_still_one(line):
    rows = labelled([f"S{row}" for row in range(8)]).splitlines()
    pairs = read("\n".join([*rows[:4], line, *rows[4:]]))
    assert (points(pairs), pairs.info.lines.skipped) == (POINTS, 0)


def test_a_row_of_numbers_can_be_commented_out():
    assert points(read("a,b\n1,2\n#2,90\n3,5\n")) == [(1, 2), (3, 5)]


@pytest.mark.parametrize("words", [["Blank"] * 6, ["Blank"] * 300, [f"QC{n}" for n in range(9)], COLOURS])
def test_labels_may_start_as_words_and_go_on_as_numbers(words):
    rows = [(0, row / 64) for row in range(len(words))] + POINTS
    pairs = read(labelled([*words, *range(1, 9)], rows, "Vial,Conc,Abs\n"))
    assert (names(pairs), points(pairs)) == (("Conc", "Abs"), rows)


def test_a_repeated_label_is_no_header():
    content = labelled(["REF"] * 3 + [101, 101, 102, 102, 103], top="")
    table = table_of(content, lambda schema: Wanted(1, 2, labels=(0,)))
    assert (points(table.pairs()), table.column(0).labels) == (POINTS, ("REF", "101", "102", "103"))


@pytest.mark.parametrize("name", ["Sensor", "channel", "Device No.", "batch", "SensorID"])
@pytest.mark.parametrize("ids", [[101] * 4 + [107] * 4, [3, 9] * 4, ["REF"] * 2 + [101] * 3 + [102] * 3])
def test_repeated_numbers_that_name_a_device_are_labels(name, ids):
    assert points(read(labelled(ids, top=f"{name},a,b\n"))) == POINTS


@pytest.mark.parametrize(
    ("name", "cells", "y"),
    [
        ("sensor", [1, 2] * 4, "v"),
        ("device", [1] * 4 + [2] * 4, "v"),
        ("sensor", [20, 20, 20, 21, 21, 20, 21, 22], "sensor"),
        ("channel", range(8), "channel"),
    ],
)
def test_a_sensor_may_also_name_its_readings(name, cells, y):
    rows = "".join(f"{t},{cell},{v}\n" for cell, (t, v) in zip(cells, POINTS, strict=True))
    assert names(read(f"t,{name},v\n{rows}")) == ("t", y)


@pytest.mark.parametrize("word", ["OVER", "under", "ERR", "ERROR", "n.d.", "<LOD", "> ULOQ", "Over range", "#VALUE!"])
@pytest.mark.parametrize("top", ["", "abs\n"])
def test_a_failed_first_reading_names_no_column(word, top):
    pairs = read(f"{top}{word}\n0.312\n0.655\n")
    assert (names(pairs)[1], points(pairs)) == (top.strip() or "column 1", [(2, 0.312), (3, 0.655)])
    assert pairs.info.lines.skipped == 1


@pytest.mark.parametrize("name", ["Error", "error", "Overshoot"])
def test_a_column_of_errors_keeps_its_name(name):
    assert names(read(f"{name}\n0.312\n0.655\n"))[1] == name
