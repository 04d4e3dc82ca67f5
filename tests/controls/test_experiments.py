"""Stepping, racing, guessing, and the keys that lead to them."""

from dataclasses import replace

import numpy as np
import pytest

from fitline.controls.captions import captions
from fitline.maths.descent.rules import RULES
from fitline.maths.model import Model
from support.driving import answer, descend, frame, new_session, open_file, press, session_on, session_with, watch


def where(session):
    return [(run.steps, run.state, run.ending, run.trail) for run in session.workspace.runs]


@pytest.mark.parametrize("keys", [*(f"mr{number}" for number in range(1, len(RULES) + 1)), "Rr", "Ra"])
def test_a_step_back_is_exact(keys):
    slow, fast = session_on("study"), session_on("study")
    press(slow, *keys)
    press(fast, *keys)
    path = [where(slow)]
    for _ in range(12):
        press(slow, ".")
        path.append(where(slow))
    descend(fast, 5)
    descend(fast, 7)
    while path:
        assert where(fast) == path.pop()
        press(fast, ",")
    assert fast.workspace.paused and fast.conversation.message == "Descent is at its start."


def test_back_from_an_ending_and_across_a_new_rate():
    session = session_on("study")
    press(session, ".", ".")
    second = session.workspace.run.state
    press(session, ".", "b", ".")
    assert session.workspace.run.ending == "converged"
    press(session, ",", ",")
    assert (session.workspace.run.state, session.workspace.run.rate) == (second, pytest.approx(0.5))


def test_descent_does_not_go_back_to_other_points():
    session = session_on("study")
    press(session, ".", "enter", ".", ",", ",")
    assert session.workspace.run.steps == 1 and "no further" in session.conversation.message


def test_a_step_after_the_end_goes_to_the_start_unless_the_key_is_held():
    session = session_on("study")
    watch(session)
    press(session, ".")
    assert session.workspace.run.steps == 0
    press(session, *"." * 150)
    assert session.workspace.run.ending == "converged"


@pytest.mark.parametrize("keys", ["", "Rr"])
def test_descent_stops_after_the_steps_that_are_set(keys):
    session = session_on("study")
    press(session, *keys, "m", "n")
    answer(session, "20")
    assert watch(session) < 10 and {run.steps for run in session.workspace.runs} == {20}
    assert keys or "Stopped as set" in str(frame(session))
    press(session, *("r" if keys else "nd"))
    assert session.workspace.run.steps == 0


@pytest.mark.parametrize(("key", "text", "rule"), [("o", "0.5", "momentum"), ("b", "3", "mini-batch")])
def test_a_setting_brings_in_the_rule_that_uses_it(key, text, rule):
    session = session_on("study")
    press(session, "m", key)
    answer(session, text)
    assert session.workspace.run.rule.name == rule and float(text) in session.workspace.run.tuning


def test_a_race_of_rates_spans_slow_to_diverged():
    session = session_on("study")
    press(session, "R", "a")
    assert watch(session, 20) < 15
    assert [(run.rate, run.ending) for run in session.workspace.runs] == [
        *((rate, "converged") for rate in (0.01, 0.1, 0.5, 0.9)),
        (1.1, "diverged"),
    ]


def test_rules_share_one_rate_and_the_keys_change_it():
    session = session_on("study")
    press(session, "R", "o", "]")
    assert [(run.rule.name, run.rate) for run in session.workspace.runs] == [(name, 0.2) for name in RULES]


def test_a_scaling_that_cannot_be_used_falls_back_and_says_so():
    x = np.linspace(1, 2, 30) * 1e15
    session = session_with(x, np.sin(x / 1e15))
    session.workspace.configure(scale="raw", model=Model(degree=10))
    assert descend(session, 200).ending == "converged" and "raw scaling" in session.workspace.scaling_refused
    session.workspace.settings = replace(session.workspace.settings, model=Model())
    assert (session.workspace.run.surface.scaling, session.workspace.run.steps) == ("raw", 0)
    assert not session.workspace.scaling_refused


def test_one_escape_removes_your_line():
    session = session_on("study")
    press(session, "y")
    answer(session, "y = 2x + 50")
    assert (session.workspace.own_line.m, session.workspace.own_line.b) == (2, 50)
    press(session, "escape")
    assert session.workspace.own_line is session.modes.current is None


@pytest.mark.parametrize("key", [*"ipPewB2345.bzR", "space"])
def test_nothing_gives_a_guess_away_unasked(key):
    session = session_on("outlier")
    press(session, "Y", key)
    assert "give the best line away" in session.conversation.question.title
    press(session, "escape", "up")
    assert session.workspace.guessing and session.view_state.view_id == "fit" and watch(session) == 0
    assert "w goes" not in captions(session).standing


def test_a_guess_is_scored_against_the_least_error():
    session = session_with([4, 8, 12, 16], [4, 5, 9, 10])
    press(session, "Y", "y")
    answer(session, "0.5x + 2")
    press(session, "enter")
    assert session.conversation.message == "You score 90 of 100: your error is 0.5, and the least possible is 0.45."
    assert not session.workspace.guessing and session.workspace.analysis.n == 4


def test_the_fits_can_be_hidden_before_there_are_points():
    session = new_session()
    press(session, "Y", "enter")
    assert session.workspace.analysis.n == 1
    open_file(session, "study")
    assert "3.67" not in str(frame(session)) and "Y guess" in footer(session)
    press(session, "Y", "left", "enter")
    assert "3.67" in str(frame(session)) and "You score" in session.conversation.message


def footer(session):
    return str(frame(session)).splitlines()[-1]


def test_the_footer_follows_the_state_and_offers_the_teaching_keys():
    assert "Enter place" in footer(new_session()) and "step" not in footer(new_session())
    session = session_on("study")
    for change, own in (lambda: None, "Space pause"), (lambda: watch(session), "i details"), (None, ", back"):
        change() if change else press(session, "space")
        assert all(hint in footer(session) for hint in (". step", "r rerun", "[ ] rate", "t lessons", "q quit", own))
    press(session, "Y")
    assert "Enter reveal" in footer(session)
    press(session, "t", "3")
    assert "1-3 predict" in footer(session) and "Esc leave" in footer(session)


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("learning rate", "Set: Learning rate"),
        ("step size", "Raise the learning rate"),
        ("momentum", "Set: Momentum"),
        ("momentum", "Rule: momentum"),
        ("sgd", "Rule: mini-batch"),
        ("rmsprop", "Rule: rmsprop"),
        ("optimizer", "Set: Rule"),
        ("epochs", "Set: Stop after"),
        ("normalize", "Standardise the axes, at the default rate"),
        ("tutorial", "Lessons"),
        ("outlier", "Lesson: One outlier"),
    ],
)
def test_the_palette_finds_the_words_that_people_use(search, found):
    session = session_on("study")
    press(session, ":")
    assert found in [item.label for item in session.conversation.question.choices if item.matches(search)]


def test_a_rule_is_chosen_from_the_palette():
    session = session_on("study")
    press(session, ":")
    answer(session, next(item for item in session.conversation.question.choices if item.matches("adagrad")))
    assert session.workspace.run.rule.name == "adagrad"
