"""Each test presses the keys that its lesson names, and checks what the lesson says will happen."""

from itertools import pairwise

import pytest

from fitline.maths.diagnosis import diagnose, steps_to_go
from fitline.workspace.lessons import LESSONS
from support.driving import descend, frame, new_desk, press


def lesson(number):
    desk = new_desk()
    press(desk, "t", str(number))
    return desk


def gaps(desk, steps):
    """How far descent's m is above the best one, step by step."""
    return [descend(desk, 1).line.m - desk.workspace.analysis.fit.m for _ in range(steps)]


@pytest.mark.parametrize("number", range(1, len(LESSONS) + 1))
def test_the_whole_text_shows_at_80_by_24(number):
    assert LESSONS[number - 1].text in " ".join(str(frame(lesson(number))).split())


def test_the_line_passes_through_the_centroid():
    desk = lesson(1)
    first = desk.workspace.analysis.fit
    for moves in ([], ["up"] * 3, ["down"] * 6):
        press(desk, *moves, "enter")
        assert desk.workspace.analysis.fit.m == pytest.approx(first.m, abs=1e-15)
    last = desk.workspace.analysis.fit
    assert (last.n, last.sums.x_mean, last.sums.y_mean) == (5, first.sums.x_mean, first.sums.y_mean)


def test_close_points_make_descent_crawl():
    desk = lesson(2)
    start = desk.workspace.run.mark.error
    run = descend(desk, 50)
    assert run.mark.error < start / 3 and diagnose(run).status == "crawling"
    press(desk, "z")
    assert descend(desk, 1000).steps - 50 == pytest.approx(100, abs=10)


def test_too_high_a_rate():
    desk = lesson(3)
    assert all(-1 < after / before < 0 for before, after in pairwise(gaps(desk, 10)))
    press(desk, "]", "]", "r")
    assert desk.workspace.run.rate_limit == pytest.approx(1)
    assert all(after / before < -1 for before, after in pairwise(gaps(desk, 5)))
    assert descend(desk, 100).ending == "diverged"
    press(desk, "b")
    assert descend(desk, 1).ending == "converged"


def test_unscaled_data():
    desk = lesson(4)
    assert descend(desk, 2).ending == "diverged"
    press(desk, "b")
    assert steps_to_go(desk.workspace.run) > 2_000_000
    press(desk, "z")
    run = descend(desk, 200)
    assert (run.rate, run.ending) == (0.1, "converged")


def test_one_outlier():
    desk = lesson(5)
    for keys, m in ([], 1.7), (["w", "x"], 2.5), (["x"], 1.7):
        press(desk, *keys)
        assert descend(desk, 200).line.m == pytest.approx(m, abs=0.06)


def test_a_slope_by_eye_then_by_fixed_steps():
    desk = lesson(6)
    best, errors = desk.workspace.analysis.fit.m, {}
    for _ in range(35):
        press(desk, "right")
        errors.update([desk.stage.cursor])
    assert min(errors, key=errors.get) == pytest.approx(best, abs=desk.stage.viewport.x.step)
    press(desk, "enter")
    assert desk.workspace.run.line.m == max(errors)
    assert diagnose(descend(desk, 500)).status == "hovering"
    assert max(map(abs, gaps(desk, 4))) <= 0.01


def test_leaving_a_lesson_brings_the_settings_back():
    desk = lesson(4)
    press(desk, "escape")
    assert desk.workspace.settings == new_desk().workspace.settings
