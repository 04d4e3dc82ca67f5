"""What spoils a fit is said on the screen, and `w` finds the point to blame."""

import numpy as np
import pytest

from support.driving import fitted, frame, press, session_with

X = np.arange(40.0)
LINE = 2 * X + np.random.default_rng(1).normal(0, 0.5, len(X))


def finding(session):
    return " ".join(session.view_state.layout.finding)


@pytest.mark.parametrize(
    ("y", "words"),
    [(X**2 + LINE, "curve"), (LINE + 500 * (X == 37), "w goes to"), (0 * X + 3, "flat")],
    ids=["curve", "outlier", "flat"],
)
def test_a_warning_stands_under_the_plot(y, words):
    assert words in "".join(str(frame(session_with(X, y, size=(200, 40)))).split("\n")[-3:])


def test_a_good_fit_has_no_warning():
    assert finding(session_with(X, LINE)) == ""


def test_w_finds_the_worst_point_after_others_are_left_out():
    session = session_with(X, LINE + 900 * (X == 3) + 40 * (X == 30))
    session.workspace.history.delete(np.array([10, 11]))
    for worst in 3, 30:
        press(session, "w")
        assert session.view_state.cursor[0] == worst
        press(session, "x")
    assert set(X) - {x for x, _ in fitted(session)} == {3, 10, 11, 30}
