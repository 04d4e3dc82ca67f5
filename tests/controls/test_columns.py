"""`C`: the table as it was read, and changes to its columns and to how it is read."""

from pathlib import Path

import pytest

from fitline.controls.questions import Reading
from fitline.files.sources.file import File
from fitline.selection.recipe import Recipe
from support.driving import fitted, new_session
from support.lab import go_to, keys, opened, said, set_model, started

TABLE = "t,volts,amps\n0.5,10,1\n2,20,4\n3,30,9\n5,50,25\n"
DATES = "load,v,begun,finished\n4,1,01/02/2024,01/03/2024\n9,2,03/02/2024,11/03/2024\n"


def reading(session):
    assert isinstance(session.conversation.question, Reading)
    return "\n".join(session.conversation.question.lines(76))


@pytest.mark.parametrize(("column", "xs"), [("finished", [0, 10]), ("load", [4, 9]), ("the row number", [1, 2])])
def test_the_options_for_dates_are_kept_only_for_another_column_of_dates(column, xs):
    Path("t.csv").write_text(DATES)
    session = started(File(Path("t.csv")), Recipe("begun", "v"), date_format="%d/%m/%Y", per="day")
    keys(session, "C", "x", column)
    assert fitted(session) == list(zip(xs, [1, 2], strict=True))


def test_a_new_column_keeps_the_edits_without_reading_the_file_and_can_be_undone():
    session = opened(TABLE)
    for x, key in (2, "x"), (3, "d"):
        go_to(session, x)
        keys(session, key)
    keys(session, "C")
    Path("t.csv").unlink()
    keys(session, "y", "amps")
    assert (fitted(session), len(session.workspace.analysis.excluded)) == ([(0.5, 1), (5, 25)], 1)
    assert session.workspace.dataset.unsaved and session.conversation.question is None
    keys(session, "u")
    assert fitted(session) == [(0.5, 10), (5, 50)]


def test_points_placed_or_moved_by_hand_wait_for_their_own_columns():
    session = opened(TABLE)
    keys(session, "a", "7, 71")
    session.workspace.history.move(0, (0.25, 11))
    mine = sorted(fitted(session))
    keys(session, "C", "y", "amps")
    assert fitted(session) == [(0.5, 1), (2, 4), (3, 9), (5, 25)] and "Set aside 2 points" in said(session)
    keys(session, "C", "y", "volts")
    assert sorted(fitted(session)) == mine
    keys(session, "C", "s")
    assert sorted(fitted(session)) == sorted((y, x) for x, y in mine)


def test_a_move_does_not_change_the_table():
    session = opened(TABLE)
    session.workspace.history.move(0, (0.25, 11))
    keys(session, "u", "C", "y", "amps")
    assert fitted(session)[0] == (0.5, 1) and "Set aside" not in said(session)


def test_the_reading_shows_names_choices_and_skipped_lines():
    session = opened("t,volts\n1,10\n2,oops\n3,30\n4,41\n")
    keys(session, "C")
    assert all(words in reading(session) for words in ("1 = x", "volts", "line 3: y is unreadable text"))


def test_a_correction_shows_its_effect_and_keeps_exclusions_by_line():
    session = opened("t,volts\n1,10\n2,-99\n3,30\n4,41\n6,60\n")
    go_to(session, 4)
    keys(session, "x", "C", "m", "-99")
    assert fitted(session) == [(1, 10), (3, 30), (6, 60)] and "line 3: y is missing" in reading(session)
    keys(session, "escape", "u")
    assert (2, -99) in fitted(session)


def test_a_correction_that_fails_leaves_the_points_and_can_be_corrected():
    session = opened(TABLE)
    keys(session, "C", "y", "amps")
    before = fitted(session)
    keys(session, "C", "p", "Semicolons")
    assert fitted(session) == before and reading(session)
    keys(session, "p", "Commas")
    assert len(fitted(session)) == 4
    assert "not a text encoding" in keys(session, "e", "klingon")
    keys(session, "escape")
    assert reading(session)


def test_a_file_that_cannot_be_read_opens_in_the_reading_even_at_the_start():
    Path("t.csv").write_text("day,v\n2024~01~05,1\n2024~01~07,2\n")
    session = started(File(Path("t.csv")), Recipe("day", "v"))
    assert session.leaving.how is None and "2024~01~05" in reading(session)
    keys(session, "escape", "C", "f", "%Y~%m~%d")
    assert "holds text" not in said(session)
    assert [y for _, y in fitted(session)] == [1, 2] and session.workspace.dataset.description.x.time


def test_a_missing_file_ends_the_start_with_one_line():
    session = started(File(Path("none.csv")))
    assert session.leaving.how == "quit" and "No such file" in session.leaving.failure


def test_choices_hold_for_the_same_header_and_for_no_other():
    session = opened(TABLE)
    assert set_model(session, y="sqrt(amps)", to="3") is None
    opened("t,volts,amps\n1,0,16\n2,5,36\n9,9,9\n", "next.csv", session)
    assert fitted(session) == [(1, 4), (2, 6)]
    opened("t,volts,amps\n11,0,16\n13,5,36\n", "later.csv", session)
    assert fitted(session) == [(11, 0), (13, 5)] and "No row lies in that range" in said(session)
    set_model(session, y="amps")
    opened("a,b,amps\n1.5,2,7\n3,4,8\n", "other.csv", session)
    assert fitted(session) == [(1.5, 2), (3, 4)] and "choices" not in said(session)


def test_a_degree_goes_on_only_to_a_file_with_the_same_header():
    set_model(session := opened(TABLE), degree="2")
    assert opened(TABLE, "next.csv", session).workspace.settings.model.degree == 2
    assert opened("a,b\n1,2\n3,5\n", "other.csv", session).workspace.analysis.result.m == 1.5
    keys(session, "u")
    assert session.workspace.settings.model.degree == 2


def test_edits_are_not_put_on_other_rows_when_the_file_has_changed():
    session = opened(TABLE)
    go_to(session, 2)
    keys(session, "x")
    Path("t.csv").write_text("t,volts,amps\n2,20,4\n3,30,9\n5,50,25\n")
    keys(session, "C", "m", "-1")
    assert len(fitted(session)) == 3 and "u brings them back" in said(session)
    assert session.workspace.history.unsaved()


def test_points_on_the_grid_are_swapped():
    keys(session := new_session(), "a", "1, 2", "a", "3, 7", "C", "s")
    assert fitted(session) == [(2, 1), (7, 3)] and session.workspace.dataset.on_grid
    keys(session, "C", "s")
    assert fitted(session) == [(1, 2), (3, 7)]


def test_an_exclusion_holds_in_a_file_that_has_grown_whatever_the_model():
    go_to(session := opened(TABLE), 2)
    keys(session, "x")
    set_model(session, model="exp")
    session.workspace.dataset.table = None  # as after resuming
    Path("t.csv").write_text(TABLE + "6,60,36\n")
    set_model(session, model="plain")
    assert fitted(session) == [(0.5, 10), (3, 30), (5, 50), (6, 60)] and "has changed" in said(session)


def test_a_source_that_was_saved_over_is_not_read_again_under_the_same_edits():
    keys(session := opened(TABLE), "a", "7, 71", "s", "t.csv", "y", "C", "m", "-1")
    assert len(fitted(session)) == 5 and "written over" in reading(session)
    keys(session, "escape")
    assert set_model(session, y="2*volts") is None and len(fitted(session)) == 5


def test_points_are_not_saved_under_the_name_of_another_format():
    assert "CSV" in keys(opened(TABLE), "s", "out.xlsx") and not Path("out.xlsx").exists()


def test_taking_y_for_x_in_place_of_a_time_asks_for_another_y():
    session = opened("when,load,volts\n2024-01-01,4,1\n2024-01-02,9,2\n2024-01-03,11,7\n")
    assert said(session).endswith("'volts'. C chooses.")
    keys(session, "C", "x", "load")
    assert [item.label for item in session.conversation.question.choices if item.matches("3")] == ["volts"]
    keys(session, "volts")
    assert fitted(session) == [(4, 1), (9, 2), (11, 7)]
