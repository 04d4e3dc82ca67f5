"""The Fit and Residuals views."""

import numpy as np
import pytest

from support.driving import answer, descend, new_session, press, session_on, session_with, typed
from support.screens import check_screen

SCREENS = {
    "fit": ("study", []),
    "fit-confidence-band": ("study", ["B"]),
    "fit-prediction-band": ("study", ["B", "B"]),
    "fit-sticks": ("study", ["S"]),
    "fit-squares": ("spring", ["S", "S"]),
    "fit-region": ("study", ["v", "L", "K"]),
    "fit-zoomed": ("study", ["n", "+", "+"]),
    "fit-outlier": ("outlier", []),
    "fit-excluded": ("outlier", ["w", "x", "f"]),
    "fit-dates": ("drift", []),
    "residuals": ("study", ["2", "n"]),
    "residuals-curved": ("thermistor", ["2"]),
}


@pytest.mark.parametrize("name", SCREENS)
def test_a_sample(name):
    sample, keys = SCREENS[name]
    session = session_on(sample)
    descend(session, 5)
    press(session, *keys)
    check_screen(f"points/{name}", session)


def test_the_first_screen():
    check_screen("points/empty", new_session())
    check_screen("points/empty-smallest", new_session(size=(50, 14)))


def test_points_placed_by_hand_with_a_line_of_ones_own():
    session = typed((2, 3), (9, 5), (16, 12))
    descend(session, 200)
    press(session, "y")
    answer(session, "0.25, 7")
    check_screen("points/own-line", session)


def test_a_crowd():
    x = np.arange(5000.0)
    check_screen("points/crowd", session_with(x, x + 900 * np.sin(x) * np.sin(x * 0.37)))
