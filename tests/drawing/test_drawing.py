import re
from xml.etree import ElementTree

import numpy as np
import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fitline.drawing import ansi
from fitline.drawing.axis import Axis, Span
from fitline.drawing.frame import Frame, Ink, TerminalStyle
from fitline.drawing.svg import as_svg
from fitline.drawing.ticks import ticks
from fitline.maths.descent.surface import Surface
from fitline.maths.model import Model
from fitline.timebase import TimeBase
from support.driving import descend, frame, press, session_with


@given(st.sampled_from([0, -3.7, 1, 1.7e9, 1.7e12]), st.integers(-9, 12), st.floats(1, 10), st.integers(40, 200))
def test_tick_labels_are_distinct_and_tell_the_truth(low, power, size, cells):
    axis = Axis.over(Span(low, max(size * 10.0**power, abs(low) * 1e-11)), cells)
    marks, note = ticks(axis, across=True)
    assert len({label for _, label in marks}) == len(marks) >= 2
    for cell, label in marks:
        value = float(label) + float(note.removeprefix("ticks").replace(" ", "") or 0)
        assert axis.position(value) == pytest.approx(cell + 0.5, abs=0.51)


@pytest.mark.parametrize(
    ("unit", "size", "labels"),
    [
        ("hour", 4, ["Jan 1", "01:00", "02:00", "03:00", "04:00"]),
        ("day", 100, ["2024-01", "2024-02", "2024-03", "2024-04"]),
    ],
)
def test_date_ticks_fall_on_the_calendar(unit, size, labels):
    axis = Axis.over(Span(0, size), 44, time=TimeBase(1_704_067_200_000_000, unit))
    assert [label for _, label in ticks(axis, across=True).marks] == labels


papers = st.sampled_from([0, 0, 0x11, 0x21, 0x88])
texts = st.text("ab ⠒気", max_size=9)
writes = st.lists(st.tuples(st.integers(0, 19), st.integers(0, 2), texts, st.sampled_from(Ink), papers))


@given(writes, writes)
def test_the_changes_turn_one_frame_into_the_next(first, second):
    def drawn(strokes):
        result = Frame(20, 3)
        for column, row, text, ink, paper in strokes:
            part = result.part(column // 10 * 10, row, 10, 1)
            part.paste(Frame(10, 1), 0, 0)
            part.papers[:] = paper
            part.write(column % 10, 0, text, ink)
        return result

    def shown(text):
        screen = pyte.Screen(20, 3)
        pyte.Stream(screen).feed(text)
        assert screen.cursor.attrs == screen.default_char
        cells = (screen.buffer[row][column] for row in range(3) for column in range(20))
        return [cell if cell.data.strip() else cell.data and (cell.bg, cell.reverse and cell.fg) for cell in cells]

    old, new = drawn(first), drawn(first + second)
    whole = [ansi.whole(each).replace("\n", "\r\n") for each in (old, new)]
    assert shown(whole[0] + ansi.changes(old, new)) == shown(whole[1])
    assert ansi.changes(new, new) == ""


def test_a_cursor_key_sends_few_bytes():
    session = session_with(range(1000), np.sin(range(1000)), size=(120, 40))
    before = frame(session)
    press(session, "right")
    assert 0 < len(ansi.changes(before, frame(session))) < 200


def test_both_lines_show_once_they_coincide():
    session = session_with([1, 2, 9], [1, 3, 7])
    descend(session, 200)
    inks = frame(session).inks[:, :48]
    assert min(np.count_nonzero(inks == ink) for ink in (Ink.RED, Ink.YELLOW)) > 10
    session.view_state.look = TerminalStyle(colour=False)
    plot = "".join(line[:48] for line in str(frame(session)).splitlines())
    assert plot.count("*") > 10 and len(re.findall("[⠁-⣿]", plot)) > 10


def test_a_lone_outlier_shows_among_a_million():
    x = np.linspace(0, 1, 1_000_000)
    y = x + np.random.default_rng(0).normal(0, 0.4, len(x))
    y[123] = 9
    lines = str(frame(session_with(x, y))).splitlines()
    assert any("▓" in line for line in lines) and any("◆" in line for line in lines[:5])


@pytest.mark.parametrize("through_origin", [False, True])
@pytest.mark.parametrize("rate", [0.1, 1e100])
@pytest.mark.parametrize("scale", [1e-90, 1, 1e99])
def test_every_view_survives_divergence_with_finite_numbers(scale, rate, through_origin):
    session = session_with(np.array([3, 5, 9]) * scale, np.array([1, 3, 2]) / scale)
    session.workspace.configure(scale="raw", rate=rate, model=Model(through_origin=through_origin))
    descend(session, 50)
    for view in "123456":
        press(session, view, "right", "-")
        assert not re.search(r"\b(nan|inf)\b", text := str(frame(session))) and "3 points" in text


def test_loss_survives_an_error_that_overflows(monkeypatch):
    session = session_with([1, 2, 9], [1, 3, 7])
    monkeypatch.setattr(Surface, "error", lambda *_: np.inf)
    press(session, "3", "right")
    assert "error (log scale)" in str(frame(session))


@pytest.mark.parametrize(
    ("x", "y", "words"),
    [([], [], "Enter places a point"), ([1], [1], "One point"), ([1, 1], [1, 2], "one x"), ([1, 2], [4, 4], "flat")],
)
def test_no_line_gets_a_sentence(x, y, words):
    assert words in str(frame(session_with(x, y)))


def test_the_svg_has_the_bowls_shades_and_the_points_quarters():
    session = session_with([1, 2, 9], [1, 3, 7], size=(120, 40), look=TerminalStyle(colours=256))
    press(session, "4")
    paths = [element.attrib for element in ElementTree.fromstring(as_svg(frame(session)))]
    assert {"#0087af", "#005f87", "#121212"} <= {path.get("fill") for path in paths}  # xterm's 31, 24 and 233
    assert sum(path.get("d", "").count("h4.5v9h-4.5z") for path in paths) == 3


def test_the_svg_keeps_columns_apart_without_runs_of_spaces():
    table = Frame(20, 1)
    table.write(0, 0, " a b   12")
    texts = [(text.text, text.get("x")) for text in ElementTree.fromstring(as_svg(table)) if text.text]
    assert texts == [("a b", "18"), ("12", "72")]


def test_names_stay_text_in_svg():
    names = "<script>&amp;", "気温\x1b[2J\uffff"
    root = ElementTree.fromstring(as_svg(frame(session_with([1, 2], [3, 5], names))))
    assert {element.tag.partition("}")[2] for element in root} == {"rect", "text", "path"}
    assert all(words in "".join(root.itertext()).replace("\n", "") for words in ("<script>&amp;", "気温\\x1b[2J"))
