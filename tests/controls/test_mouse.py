import pytest

from fitline.controls import mouse
from support.driving import fitted, frame, new_session, press, typed
from support.lab import keys, opened


def cell_of(session, text):
    """The column and row where it first shows."""
    return next((line.index(text), row) for row, line in enumerate(str(frame(session)).split("\n")) if text in line)


def test_a_click_places_a_point_in_that_cell_and_a_drag_moves_it():
    session = new_session()
    mouse.press(session, 20, 7)
    assert cell_of(session, "●") == (20, 7)
    mouse.drag(session, 25, 11)
    mouse.release(session, 25, 11)
    mouse.drag(session, 30, 4)
    assert cell_of(session, "●") == (25, 11) and len(fitted(session)) == 1


@pytest.mark.parametrize("title", ["Residuals", "Loss", "Slope"])
def test_a_click_on_a_tab_shows_its_view(title):
    session = typed((1, 2), (10, 8))
    mouse.press(session, *cell_of(session, title[:3]))
    assert session.view_state.view_id == title.lower()


def test_on_a_wide_screen_a_click_lands_in_the_view_under_it():
    session = typed((1, 2), (10, 8), (12, 3))
    session.view_state.size = 160, 40
    mouse.press(session, 100, 20)
    assert session.view_state.view_id == "bowl" and len(fitted(session)) == 3
    mouse.press(session, 100, 12)
    press(session, "right")
    assert frame(session).chars[12, 100] == "●"
    mouse.press(session, 20, 12)
    assert session.view_state.view_id == "fit"


def test_the_wheel_zooms_as_the_keys_do():
    by_wheel, by_key = typed((1, 2), (10, 8)), typed((1, 2), (10, 8))
    mouse.wheel(by_wheel, *cell_of(by_wheel, "●"), factor=0.5)
    press(by_key, "+")
    assert by_wheel.view_state.window == by_key.view_state.window != typed((1, 2), (10, 8)).view_state.window


def test_a_click_is_not_taken_for_a_stray_enter_after_a_dialog():
    session = opened("t,v\n1,10\n3,30\n")
    keys(session, "i", "enter", "right")
    mouse.press(session, 20, 7)
    assert len(fitted(session)) == 3
