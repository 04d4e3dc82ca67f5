import math

import pytest

from fitline.controls import dispatch
from support.driving import fitted, new_session
from support.lab import keys, opened, said, set_model, settle


def paste(session, text):
    dispatch.paste(session, text)
    settle(session)
    return session


def test_on_an_empty_grid_rows_bring_their_names_and_are_unsaved():
    session = paste(new_session(), "mass\tlength\tload\r1,5\t200\t7\r2,5\t410\t8\r")
    assert fitted(session) == [(1.5, 200), (2.5, 410)] and session.workspace.dataset.unsaved
    keys(session, "C", "y", "load")
    assert fitted(session) == [(1.5, 7), (2.5, 8)]
    keys(session, "u", "u")
    assert fitted(session) == []


@pytest.mark.parametrize("text", ["7,70\n8,81", "x y\n7 70\n8 81\n", "7,0,70\n8,0,81\n"])
def test_rows_join_the_points_as_one_edit_in_measured_units(text):
    session = opened("t,a,b\n1,5,10\n3,6,30\n")
    set_model(session, y="ln(b)")
    assert fitted(paste(session, text))[2:] == [(7, pytest.approx(math.log(70))), (8, pytest.approx(math.log(81)))]
    keys(session, "u")
    assert len(fitted(session)) == 2


def test_one_row_and_dates():
    session = opened("day,v\n2024-01-01,1\n2024-01-05,2\n")
    assert fitted(paste(session, "2024-01-09,3"))[2:] == [(8, 3)]


@pytest.mark.parametrize("text", ["qdu", "4\n5\n6\n", "2024-01-09,3\n2024-01-10,4", "7,-1\n8,2"])
def test_other_text_gets_a_line_and_changes_nothing(text):
    session = opened("t,v\n1,10\n3,30\n")
    set_model(session, model="exp")
    assert len(fitted(paste(session, text))) == 2 and said(session) and not session.workspace.dataset.unsaved


def test_an_extra_enter_after_a_dialog_adds_no_point_to_measured_data():
    session = opened("t,v\n1,10\n3,30\n")
    for dialog in ([], ["p", "2"], ["i", "enter"]):
        keys(session, *dialog, "enter")
        assert len(fitted(session)) == 2 and "Enter again" in said(session)
    keys(session, "enter")
    assert len(fitted(session)) == 3 and "u undoes" in said(session)
    keys(grid := new_session(), "a", "1, 2", "enter")
    assert len(fitted(grid)) == 2
