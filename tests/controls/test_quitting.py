import threading
from pathlib import Path

import pytest

from fitline.controls.actions import destination, quitting
from fitline.errors import Problem
from support.driving import answer, new_session, open_file, press, typed
from support.keeping import finish_jobs, keep


def test_with_nothing_to_lose_q_just_quits():
    session = new_session()
    open_file(session, "study")
    press(session, "q")
    assert session.leaving.how == "quit"


@pytest.mark.parametrize(("key", "leaving"), [("y", "quit"), ("n", None), ("escape", None), ("ctrl+c", "keep")])
def test_unsaved_points_are_asked_about(key, leaving):
    session = typed((1, 2))
    press(session, "q")
    assert session.leaving.how is None
    press(session, key)
    assert session.leaving.how == leaving


def test_ctrl_c_does_not_quit_when_the_work_cannot_be_kept():
    Path("state").write_text("a file is in the way")
    session = keep(typed((1, 2)))
    press(session, "q")
    assert "cannot be kept" in session.conversation.question.text
    press(session, "ctrl+c")
    assert session.leaving.how is None


def test_ctrl_c_only_closes_any_other_menu():
    session = typed((1, 2))
    press(session, "m", "ctrl+c")
    assert (session.conversation.question, session.leaving.how) == (None, None)


@pytest.mark.parametrize("names", [["t.csv"], ["t.csv", "study"]])
def test_edits_left_behind_by_opening_are_asked_about(names):
    Path("t.csv").write_text("a,b\n5,2\n7,4\n")
    session = typed((1, 2), (3, 4))
    for name in names:
        open_file(session, name)
    press(session, "q")
    assert session.leaving.how is None and "edited earlier" in session.conversation.question.text


def test_points_that_were_cleared_on_purpose_are_not_asked_about():
    session = typed((1, 2), (3, 4))
    press(session, "c", "q")
    assert session.leaving.how == "quit"


@pytest.mark.parametrize(("fails", "leaving"), [(False, "quit"), (True, None)])
def test_quitting_waits_for_a_file_and_stays_if_it_cannot_be_written(fails, leaving):
    session, ended = new_session(), threading.Event()
    session.wake = ended.set

    def write():
        if fails:
            raise Problem("The disk is full.")

    session.jobs.start(write, lambda _: None)
    press(session, "q")
    assert session.leaving.how is None and ended.wait(30)
    session.jobs.collect()
    assert session.leaving.how == leaving
    assert (session.conversation.message == "The disk is full.") == fails


@pytest.mark.parametrize("error", [BrokenPipeError(), ZeroDivisionError("a bug"), MemoryError(), SystemExit()])
def test_no_failure_of_a_job_stands_in_the_way(error):
    def fail():
        raise error

    session = new_session()
    session.jobs.start(fail, lambda _: None)
    finish_jobs(session)
    assert session.conversation.message
    press(session, "q")
    assert session.leaving.how == "quit"


@pytest.fixture
def stuck():
    session, freed = typed((1, 2)), threading.Event()
    session.jobs.start(freed.wait, lambda _: None)
    yield session
    freed.set()


@pytest.mark.parametrize(("keys", "leaving"), [("q q y", "keep"), ("ctrl+c ctrl+c ctrl+c", "keep"), ("q q n", None)])
def test_a_stuck_job_can_be_left(stuck, keys, leaving):
    press(stuck, *keys.split())
    assert stuck.leaving.how == leaving


def test_one_q_is_enough_to_be_offered_that(stuck, monkeypatch):
    monkeypatch.setattr(quitting, "PATIENCE", 0)
    woken = threading.Event()
    stuck.wake = woken.set
    press(stuck, "q")
    assert woken.wait(30)
    stuck.jobs.collect()
    assert stuck.conversation.question.title == "Quit without waiting?"


def test_quitting_does_not_brush_aside_the_question_that_a_save_has_led_to(monkeypatch):
    monkeypatch.setattr(destination, "COUNTED_AT_ONCE", 0)
    Path("t.csv").write_text("a,b\n5,2\n7,4\n")
    open_file(session := new_session(), "t.csv")
    press(session, "s")
    answer(session, "t.csv")
    press(session, "q")
    finish_jobs(session)
    assert session.leaving.how is None and session.conversation.question.title == "Replace the file?"
