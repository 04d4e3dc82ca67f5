import numpy as np
import pytest

from fitline.maths.model import Model
from support.driving import answer, new_session, open_file, press, session_on, session_with, typed


def test_the_view_follows_the_cursor_past_its_edge():
    session = new_session()
    start, step = session.view_state.cursor[0], session.view_state.viewport.x.step
    press(session, *"L" * 10)
    assert session.view_state.cursor[0] == start + 50 * step
    assert session.view_state.viewport.shows(session.view_state.cursor)


def test_a_zoom_outlasts_a_change_of_view_but_not_of_file():
    session = session_on("study")
    press(session, "+")
    zoomed = session.view_state.window
    press(session, "4", "-", "1")
    assert session.view_state.window == zoomed
    open_file(session, "spring")
    assert session.view_state.window == session_on("spring").view_state.window


def test_w_goes_on_to_the_next_point_only_when_pressed_again_at_once():
    session, places = session_on("study"), []
    for keys in "w", "w", "Sw":
        press(session, *keys)
        places.append(session.view_state.cursor)
    assert places[0] == places[2] != places[1]


def test_left_turns_ones_own_line_anticlockwise_and_up_lifts_it():
    session = typed((1, 2), (10, 8))
    press(session, "y")
    answer(session, "0, 5")
    press(session, "up")
    assert session.workspace.own_line.m == 0 and session.workspace.own_line.b > 5
    press(session, "left")
    assert session.workspace.own_line.m > 0


@pytest.mark.parametrize(("view", "wild"), [("1", 240), ("2", 200)])
def test_f_leaves_out_what_a_robust_fit_discounts_and_brings_it_back(view, wild):
    x = np.arange(40.0)
    session = session_with(x, 2 * x + np.sin(x) / 25 + 200 * (x == 20))
    session.workspace.configure(model=Model(robust=True))
    press(session, view, "f")
    assert not session.view_state.viewport.shows((20, wild))
    press(session, "f")
    assert session.view_state.viewport.shows((20, wild))
