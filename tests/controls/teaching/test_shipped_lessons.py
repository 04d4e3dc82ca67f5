"""Each lesson is played by its own instructions, and each thing that it says is checked."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from pytest import approx

from fitline.controls.actions.lessons import shipped
from fitline.maths.descent.diagnosis import diagnose, steps_to_go
from fitline.maths.descent.run import advance
from fitline.maths.descent.worked import work_out
from fitline.workspace.lessons.card import TEXT_ROWS
from support.driving import descend, frame, press, watch
from support.learner import Learner


def misses(learner, line):
    return line.at(learner.workspace.analysis.x) - learner.workspace.analysis.y


def gap_ratios(learner):
    """What each step so far multiplied the gap in m by."""
    gaps = [mark.curve.m - learner.fit.m for mark in learner.run.trail]
    return [after / before for before, after in pairwise(gaps)]


def valley(learner):
    return learner.run.surface.steepest / learner.run.surface.flattest


def test_every_lesson_is_played_here():
    assert list(shipped()) == list("ab123456789")
    assert all(any(name.startswith(f"test_lesson_{key}_") for name in globals()) for key in shipped())


@pytest.mark.parametrize("key", shipped())
def test_tab_alone_gets_through_and_every_step_fits_80_by_24(key):
    learner = Learner(key)
    for _ in range(len(shipped()[key].steps)):
        card = learner.card
        assert len(replace(card, verdict="").lines(78)) <= TEXT_ROWS and len(card.lines(78)) <= TEXT_ROWS + 1, card.text
        assert "unknown" not in card.text and "{" not in card.text and not learner.session.lesson.play.strayed
        assert card.text.split()[-1].replace("`", "") in str(frame(learner.session))
        if not learner.has_finished():
            press(learner.session, "1" if card.choices else "tab")
            watch(learner.session)
    assert learner.has_finished()


def test_lesson_a_what_the_error_is():
    you = Learner("a").reads("y = 7", "3, 2, -2 and -3")
    assert misses(you, you.workspace.own_line).tolist() == [3, 2, -2, -3] and you.workspace.guessing
    assert you.predicts("the sum of their squares")
    assert you.reads("6.5").fit.error_of(you.workspace.own_line) == approx(6.5)
    you.goes_on()
    you.does()
    assert you.predicts("four times as much")
    you.goes_on()
    you.repeats("Left")
    assert 0.45 <= (own := np.mean(misses(you, you.workspace.own_line) ** 2)) <= 1
    you.does()
    assert you.reads("than 0.45,", f"had {own:.4g}.").has_finished() and not you.workspace.guessing


def test_lesson_b_one_step_by_hand():
    you = Learner("b").reads("-2, -3 and -5")
    assert misses(you, you.run.curve).tolist() == [-2, -3, -5] and you.run.mark.error == approx(12.67, abs=0.005)
    assert you.predicts("-23") and work_out(you.run).sums[1] == approx(-23)
    assert you.reads("-15.33").predicts("1.533")
    you.does()
    assert "-23" in str(frame(you.session)) and "1.533" in str(frame(you.session))
    you.does()
    assert you.reads("m became 1.533,", "b became 0.6667").run.mark.error < 12.67
    you.goes_on()
    you.does()
    you.does()
    assert (you.run.curve.m, you.run.curve.b, you.run.rate) == approx((0, 0, 0.1))
    assert you.predicts("no")
    you.does()
    assert you.reads("m became 0.3.", "m = 1.5.").has_finished()
    assert descend(you.session, 200).curve.m == approx(1.5)


def test_lesson_1_the_centroid():
    you = Learner("1")
    first = you.fit
    assert (first.sums.x_mean, first.sums.y_mean) == (10, 8)
    assert you.predicts("lift it")
    you.does()
    assert (you.fit.m, you.fit.b) == approx((first.m, first.b + 1))
    you.goes_on()
    you.does()
    assert (you.fit.m, you.fit.b) == approx((first.m, first.b))
    assert you.predicts("yes, exactly")
    you.does()
    assert you.reads("(11.6, 7.2)").has_finished() and you.fit.m < first.m
    assert (you.fit.sums.x_mean, you.fit.sums.y_mean, you.fit.curve.at(11.6)) == approx((11.6, 7.2, 7.2))


def test_lesson_2_close_points():
    you = Learner("2")
    assert valley(you) > 1000
    you.goes_on()
    assert you.predicts("over 100,000") and steps_to_go(you.run) > 100_000
    you.does()
    assert (you.run.steps, diagnose(you.run).status) == (300, "crawling") and you.run.curve.m < you.fit.m / 10
    assert you.run.rate_limit < 1
    you.goes_on()
    you.does()
    assert valley(you) == approx(1)
    you.does()
    assert you.has_finished() and you.run.rate == 0.1 and you.run.steps == approx(110, abs=20)


def test_lesson_3_too_high_a_rate():
    you = Learner("3")
    assert you.predicts("swing across it, and settle")
    you.does(*"." * 6)
    assert gap_ratios(you) == approx([-0.8] * 6)
    you.goes_on()
    assert you.predicts("it bounces for ever")
    you.does()
    assert gap_ratios(you) == approx([-1] * 10) and you.run.mark.error == approx(you.run.trail[0].error)
    you.goes_on()
    you.does()
    you.does()
    assert gap_ratios(you) == approx([-3] * you.run.steps) and you.run.distance > 1e6 * you.run.first_distance
    assert you.predicts("0.5")
    you.does()
    you.does()
    assert (you.run.steps, you.run.ending) == (1, "converged")
    you.presses(*you.card.keys)
    watch(you.session, 20)
    slowest, slow, best, high, too_high = you.workspace.runs
    assert you.has_finished() and too_high.ending == "diverged"
    assert best.steps < high.steps and best.steps < slow.steps < slowest.steps


def test_lesson_4_unscaled_data():
    you = Learner("4")
    assert you.predicts("blow up") and you.fit.sums.box.right > 2000
    you.does()
    assert you.run.ending == "diverged" and you.run.rate_limit < 1e-6
    you.goes_on()
    you.does()
    assert you.run.rate == you.run.best_rate
    assert you.predicts("no, it needs millions")
    you.does()
    assert steps_to_go(you.run) > 2_000_000 and abs(you.run.curve.b - you.run.start.b) < 0.01 * abs(you.fit.b)
    you.goes_on()
    you.does()
    you.does()
    assert you.has_finished() and (you.run.rate, you.run.ending) == (0.1, "converged")


def test_lesson_5_one_outlier():
    you = Learner("5")
    squares, bent = misses(you, you.fit.curve) ** 2, you.fit
    assert you.predicts("about three quarters") and bent.n == 14
    assert squares[12] / squares.sum() == approx(0.75, abs=0.05)
    you.does()
    you.goes_on()
    assert you.predicts("higher")
    you.does()
    assert you.fit.m > bent.m + 0.5 and you.fit.mse < bent.mse and you.run.curve.m == approx(you.fit.m)
    you.goes_on()
    you.does()
    assert you.has_finished() and you.fit.m == approx(bent.m)


def test_lesson_6_a_slope_by_eye():
    you = Learner("6")
    assert you.predicts("zero")
    you.repeats("Right")
    assert you.session.view_state.cursor[0] == approx(you.fit.m, abs=0.06)
    left, flat, right = (you.run.surface.gradient([you.fit.m + by])[0] for by in (-1, 0, 1))
    assert left < 0 < right and flat == approx(0, abs=1e-12)
    you.goes_on()
    assert you.predicts("hopping to and fro across it")
    you.does(*["Right"] * 10, "Enter")
    assert you.has_finished() and you.run.start.m > you.fit.m + 0.3
    gaps = [descend(you.session, 1).curve.m - you.fit.m for _ in range(4)]
    assert max(map(abs, gaps)) <= 0.01 and min(gaps) < 0 < max(gaps)


def test_lesson_7_the_lagging_line():
    you = Learner("7")
    assert you.fit.is_exact and you.run.ending == "converged"
    assert you.predicts("least squares (red)")
    you.does()
    assert (you.fit.m, you.run.curve.m) == approx((0.1, 1))
    you.goes_on()
    assert you.predicts("drop")
    you.does()
    assert you.run.trail[5].curve.at(0.5) == approx(0.45, abs=0.03) and you.run.curve.m > 0.7
    you.goes_on()
    you.does()
    assert valley(you) > 25
    you.does()
    you.does()
    half = you.run.trail[3].curve
    assert (half.m - 0.1) / 0.9 == approx((half.at(0.5) - 0.45) / 0.15)
    assert you.has_finished() and you.run.steps < 120


def test_lesson_8_dropping_the_2_over_n():
    you = Learner("8")
    assert you.predicts("0.9") and you.fit.n == 18
    you.does()
    assert gap_ratios(you) == approx([1 - 2 * 0.9] * 12)
    you.goes_on()
    assert you.predicts("blow up")
    you.does(*["Enter"] * 3)
    you.does()
    assert gap_ratios(you) == approx([1 - 2 * 1.05] * 25) and advance(you.run, 500).ending == "diverged"
    you.goes_on()
    you.does()
    you.does()
    assert you.has_finished() and you.run.steps < 120


def test_lesson_9_momentum():
    you = Learner("9")
    assert valley(you) > 100
    you.does()
    plain = you.run.steps + steps_to_go(you.run)
    assert you.predicts("10 times")
    you.does()
    you.does()
    with_momentum = you.run.steps
    assert (you.run.rate, you.run.ending) == (0.02, "converged") and with_momentum < plain / 10
    you.goes_on()
    assert you.predicts("no, worse")
    you.does()
    you.does()
    assert you.has_finished() and max(mark.curve.b for mark in you.run.trail) > 1.5 * you.fit.b
    assert advance(you.run, 10_000).steps > max(2000, with_momentum)


@pytest.mark.parametrize("key", shipped())
def test_the_smallest_screen_shows_every_word_and_choice_beside_any_message(key):
    learner = Learner(key)
    learner.session.view_state.size = 50, 14
    while not learner.has_finished():
        card = learner.card
        learner.session.say("Make your prediction first, with one of the digits.")
        shown = " ".join(str(frame(learner.session)).split())
        assert all(part.replace("`", "") in shown for part in (card.verdict, card.text, *card.choices))
        press(learner.session, "1" if card.choices else "tab")
        watch(learner.session)
