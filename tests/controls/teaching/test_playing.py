"""A lesson follows the learner, whatever they do."""

import random

import pytest

from fitline.controls import dispatch
from fitline.controls.actions import lessons
from fitline.controls.teaching.scene import aspects
from fitline.errors import Problem
from support.driving import answer, descend, fitted, frame, new_session, open_file, press, typed, watch
from support.learner import Learner


@pytest.mark.parametrize(
    ("choice", "verdict"),
    [
        ("2", 'Yes, "swing across it, and settle".'),
        ("3", 'You said "fly away"; it is "swing across it, and settle".'),
        ("tab", ""),
    ],
)
def test_the_verdict_comes_only_after_the_result(choice, verdict):
    you = Learner("3")
    press(you.session, choice)
    assert you.card.verdict == "" and you.session.view_state.view_id == "fit"
    you.does(*"." * 6)
    assert you.card.verdict == verdict


def test_descent_waits_for_the_prediction():
    you = Learner("3")
    press(you.session, "space", ".", "b", "enter")
    assert (you.workspace.paused, you.run.steps, you.run.rate, you.fit.n) == (True, 0, 0.9, 24)
    assert "prediction first" in you.session.conversation.message


@pytest.mark.parametrize(
    ("keys", "what"),
    [("]", "the rate"), ("wd", "the points"), ("c", "the points"), ("msr", "the scaling"), ("Rr", "the race")],
)
def test_straying_takes_the_text_away_and_tab_puts_all_back(keys, what):
    you = Learner("3")
    press(you.session, "2", *"." * 6)
    before = you.card, aspects(you.session), fitted(you.session), you.run.curve, you.run.steps
    press(you.session, *keys)
    assert f"changed {what}," in you.card.text and not you.card.verdict
    descend(you.session, 5)
    press(you.session, "tab")
    assert (you.card, aspects(you.session), fitted(you.session), you.run.curve, you.run.steps) == before


def test_enter_goes_on_from_something_to_read():
    you = Learner("a")
    press(you.session, "2", "enter")
    assert you.card.number == 3 and you.workspace.guessing


def test_a_task_is_not_done_by_other_means():
    you = Learner("3")
    press(you.session, "2", "[", "space")
    watch(you.session)
    assert you.card.number == 2
    press(you.session, "m", "a")
    answer(you.session, "0.9")
    assert (you.card.number, you.run.steps) == (2, 0) and "six times" in you.card.text


def test_a_point_in_the_wrong_place_is_straying_and_undo_mends_it():
    you = Learner("1")
    press(you.session, "1", "left", "enter")
    assert "changed the points" in you.card.text
    press(you.session, "u", "right", "enter")
    assert you.card.number == 3


def test_a_fast_descent_is_stopped_at_the_very_step():
    you = Learner("3")
    press(you.session, "2", "space")
    assert descend(you.session, 50).steps == 6 and you.workspace.paused


def test_steps_taken_while_reading_do_not_spoil_the_next_task():
    you = Learner("b")
    press(you.session, "2", "3", "6", ".", ".", ".", "tab")
    assert you.run.steps == 1
    you.does()


def test_going_back_brings_back_each_step_as_it_was():
    you, seen = Learner("7"), []
    while not you.has_finished():
        seen.append((you.card, fitted(you.session), you.run.steps, pytest.approx(you.run.curve.m)))
        press(you.session, "tab")
        watch(you.session)
    while seen:
        press(you.session, "shift+tab")
        assert (you.card, fitted(you.session), you.run.steps, you.run.curve.m) == seen.pop()


@pytest.mark.parametrize("key", "a26")
def test_undo_ends_the_lesson_whole_and_redo_brings_it_back(key):
    session = typed((1, 2), (10, 8))
    press(session, "]", "2", "<")
    mine = aspects(session), fitted(session)
    you = Learner(key, session)
    press(session, "tab")
    theirs = aspects(session), fitted(session), you.card
    for _ in range(2):
        press(session, "u")
        assert (aspects(session), fitted(session), you.card) == (*mine, None)
        press(session, "U")
        assert (aspects(session), fitted(session), you.card) == theirs


def test_undo_goes_back_through_two_lessons_to_the_empty_grid():
    you = Learner("4")
    press(you.session, "t", "3", "u")
    assert (you.card.title, you.workspace.settings.scale) == ("Unscaled data", "raw")
    press(you.session, "u")
    assert (you.card, fitted(you.session), aspects(you.session)) == (None, [], aspects(new_session()))


@pytest.mark.parametrize("key", "a46")
def test_one_escape_leaves_and_brings_the_settings_back(key):
    you = Learner(key)
    press(you.session, "escape")
    assert you.card is None and aspects(you.session) == aspects(new_session())


def test_opening_a_file_ends_the_lesson():
    you = Learner("a")
    open_file(you.session, "study")
    assert you.card is None and aspects(you.session) == aspects(new_session())


def test_the_end_offers_the_next_lesson():
    you = Learner("1")
    while you.card:
        press(you.session, "tab")
    menu = you.session.conversation.question
    assert menu.choices[menu.current].key == "2"


@pytest.mark.parametrize("key", lessons.shipped())
def test_after_any_keys_tab_still_reaches_the_end(key):
    chance, you = random.Random(key), Learner(key)
    keys = [*"123456.,r[]bzSYRmxdnwcgU", "space", "enter", "left", "up", "shift+tab", *["tab"] * 6]
    for _ in range(60):
        if you.has_finished():
            press(you.session, *["escape"] * bool(you.session.conversation.question), "shift+tab")
        if not dispatch.press(you.session, chance.choice(keys)):
            press(you.session, "escape")
        lessons.follow(you.session)
        watch(you.session, 0.6)
    frame(you.session)
    you.session.conversation.question = None
    for _ in range(2 * you.card.count):
        if not you.has_finished():
            press(you.session, "tab")
            watch(you.session)
    assert you.has_finished()


def test_a_lesson_whose_name_is_too_long_for_a_file_is_refused():
    with pytest.raises(Problem, match="too long"):
        lessons.open_named(new_session(), "a" * 300)
