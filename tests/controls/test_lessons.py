"""Each test presses the keys that its lesson names, and checks what the lesson says will happen."""

from itertools import pairwise

import pytest

from fitline.maths.descent.diagnosis import diagnose, steps_to_go
from fitline.workspace.lessons import LESSONS
from support.driving import descend, frame, new_session, press


def lesson(number):
    session = new_session()
    press(session, "t", str(number))
    return session


def gaps(session, steps):
    """How far descent's m is above the best one, step by step."""
    return [descend(session, 1).curve.m - session.workspace.analysis.fit.m for _ in range(steps)]


@pytest.mark.parametrize("number", range(1, len(LESSONS) + 1))
def test_the_whole_text_shows_at_80_by_24(number):
    assert LESSONS[number - 1].text in " ".join(str(frame(lesson(number))).split())


def test_the_line_passes_through_the_centroid():
    session = lesson(1)
    first = session.workspace.analysis.fit
    for moves in ([], ["up"] * 3, ["down"] * 6):
        press(session, *moves, "enter")
        assert session.workspace.analysis.fit.m == pytest.approx(first.m, abs=1e-15)
    last = session.workspace.analysis.fit
    assert (last.n, last.sums.x_mean, last.sums.y_mean) == (5, first.sums.x_mean, first.sums.y_mean)


def test_close_points_make_descent_crawl():
    session = lesson(2)
    start = session.workspace.run.mark.error
    run = descend(session, 50)
    assert run.mark.error < start / 3 and diagnose(run).status == "crawling"
    press(session, "z")
    assert descend(session, 1000).steps - 50 == pytest.approx(100, abs=10)


def test_too_high_a_rate():
    session = lesson(3)
    assert all(-1 < after / before < 0 for before, after in pairwise(gaps(session, 10)))
    press(session, "]", "]", "r")
    assert session.workspace.run.rate_limit == pytest.approx(1)
    assert all(after / before < -1 for before, after in pairwise(gaps(session, 5)))
    assert descend(session, 100).ending == "diverged"
    press(session, "b")
    assert descend(session, 1).ending == "converged"


def test_unscaled_data():
    session = lesson(4)
    assert descend(session, 2).ending == "diverged"
    press(session, "b")
    assert steps_to_go(session.workspace.run) > 2_000_000
    press(session, "z")
    run = descend(session, 200)
    assert (run.rate, run.ending) == (0.1, "converged")


def test_one_outlier():
    session = lesson(5)
    for keys, m in ([], 1.7), (["w", "x"], 2.5), (["x"], 1.7):
        press(session, *keys)
        assert descend(session, 200).curve.m == pytest.approx(m, abs=0.06)


def test_a_slope_by_eye_then_by_fixed_steps():
    session = lesson(6)
    best, errors = session.workspace.analysis.fit.m, {}
    for _ in range(35):
        press(session, "right")
        errors.update([session.view_state.cursor])
    assert min(errors, key=errors.get) == pytest.approx(best, abs=session.view_state.viewport.x.step)
    press(session, "enter")
    assert session.workspace.run.curve.m == max(errors)
    assert diagnose(descend(session, 500)).status == "hovering"
    assert max(map(abs, gaps(session, 4))) <= 0.01


def test_leaving_a_lesson_brings_the_settings_back():
    session = lesson(4)
    press(session, "escape")
    assert session.workspace.settings == new_session().workspace.settings
