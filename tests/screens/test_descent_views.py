"""The Loss, Bowl and Slope views, races and a lesson."""

import pytest

from support.driving import descend, new_session, press, session_on
from support.screens import check_screen

# The keys before descent's steps, how many it takes, and the keys after.
SCREENS = {
    "loss": ("3", 20, "LL"),
    "bowl": ("4", 5, ""),
    "bowl-through-origin": ("mm4", 5, ""),
    "slope": ("5", 5, ""),
    "slope-summed-with-tangent": ("E", 5, "LL"),
    "race-rules": ("Rr", 30, ""),
    "race-starts": ("3Rs", 30, ""),
    "step": ("6", 2, ""),
    "diverged": ("]]]]]]]", 200, ""),
}


@pytest.mark.parametrize("name", SCREENS)
def test_a_descent(name):
    before, steps, after = SCREENS[name]
    session = session_on("study")
    press(session, *before)
    descend(session, steps)
    press(session, *after)
    check_screen(f"descent/{name}", session)


@pytest.mark.parametrize(("name", "keys"), [("no-line", "4"), ("lesson", "t2")])
def test_from_the_first_screen(name, keys):
    session = new_session()
    press(session, *keys)
    check_screen(f"descent/{name}", session)
