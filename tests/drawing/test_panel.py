"""The panel, the legend and the finding's rows."""

import re

import numpy as np
import pytest

from fitline.controls.display import describe, draw
from fitline.drawing.cache import DrawingCache
from fitline.drawing.description import Captions
from fitline.drawing.frame import Ink, TerminalStyle
from fitline.drawing.screen import compose
from fitline.drawing.screen_layout import ScreenLayout
from fitline.maths.curve import Curve
from fitline.maths.model import Model
from fitline.text import to_ascii
from fitline.workspace.lessons.card import Card
from support.driving import descend, frame, press, session_on, session_with, typed


def words(session, captions=None):
    return " ".join(str(draw(session, captions or Captions())).split())


def test_the_figures_are_named_in_words():
    session = session_with([1, 2, 3], [2, 3, 5])
    descend(session, 500)
    text = words(session)
    assert text.count("y = 1.5x + 0.33333") == 2 and text.count("mean squared error 0.0555556") == 2
    assert "± is one standard error" in text and "X mean point" in text


def test_b_is_said_to_be_at_the_time_that_x_counts_from():
    session = session_on("drift", size=(120, 40))
    assert f"m per day, b at {session.workspace.analysis.description.x.text(0.0)}" in words(session)


def test_r2_is_one_only_where_the_line_passes_through_every_point():
    x = np.arange(9.0)
    assert "R² 1.00000" in words(session_with(x, 2 * x))
    assert re.search(r"R² 1 - \S+e-1\d", words(session_with(x, 2 * x + 1e-5 * (x % 2))))


def test_a_polynomials_coefficients_are_listed_under_its_degree():
    x = np.arange(9.0)
    session = session_with(x, 2 * x**3 - x + 7)
    session.workspace.configure(model=Model(degree=3))
    assert re.search(r"⠒ .*? degree 3 .*x³ 2.00000 .*x² 0.00000 .*x -1.00000 .*1 7.00000", words(session))


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
@pytest.mark.parametrize("view_id", ["fit", "residuals", "loss", "bowl", "slope", "step"])
def test_while_guessing_nothing_gives_the_line_away(view_id, size):
    session = session_on("outlier", size=size, look=TerminalStyle(colours=256))
    descend(session, 500)
    press(session, "B", "S")
    workspace, session.view_state.view_id = session.workspace, view_id
    workspace.guessing, workspace.own_line = True, Curve.line(1.0, 2.0)
    shown = draw(session, Captions())
    assert not np.isin(shown.inks, [Ink.RED, Ink.DIM_RED, Ink.YELLOW, Ink.DIM_YELLOW]).any() and not shown.papers.any()
    assert not re.search(r"1\.737|7\.31|61\.9|0\.442|X|⊗|line here", str(shown))
    if view_id == "fit":
        error = np.mean((workspace.analysis.x + 2 - workspace.analysis.y) ** 2)
        assert f"mean squared error {error:.6g}" in str(shown)


def test_nine_racers_show_their_rates_and_errors():
    session = session_on("study")
    session.workspace.set_race("rules")
    descend(session, 30)
    text, runs = str(frame(session)), session.workspace.runs
    for run in runs:
        rate, error = re.search(rf"\b[a-i] {run.rule.name} +(\S+) +(\S+) +30", text).groups()
        assert (float(rate), float(error)) == pytest.approx((run.rate, run.mark.error), rel=5e-3)
    assert len(runs) == 9 and "20.5839" in text


@pytest.mark.parametrize("size", [(50, 14), (80, 24)])
@pytest.mark.parametrize("captions", [Captions(), Captions("A message. " * 20), Captions(standing="Standing by.")])
@pytest.mark.parametrize("by_hand", [False, True])
def test_the_finding_is_shown_whole_beside_any_notice(size, captions, by_hand):
    session = typed(*((x, 14 if x == 2 else x) for x in range(12))) if by_hand else session_on("outlier")
    session.view_state.size = size
    text = words(session, captions)
    assert session.workspace.analysis.result.findings[0].text in text
    assert captions.message.strip() in text and captions.standing in text


def test_a_finding_does_not_coarsen_the_grid():
    session = typed(*((x, x) for x in range(12)))
    before = session.view_state.viewport.y.step
    session = typed(*((x, 14 if x == 2 else x) for x in range(12)))
    assert session.workspace.analysis.result.findings and session.view_state.viewport.y.step == before


def in_lesson(session, card):
    screen = describe(session, Captions())
    layout = ScreenLayout.of(screen.size, "fit", False, card, "", False)
    return " ".join(str(compose(screen._replace(layout=layout, focus=None), DrawingCache())).split())


def test_a_lesson_has_a_title_and_progress_and_leaves_the_panel_its_main_figures():
    session = session_on("study")
    descend(session, 1)
    session.workspace.own_line = Curve.line(3.0, 50.0)
    text = in_lesson(session, Card("Too high a rate", 2, 4, "Press `]` twice.", (), "Right.", True))
    for part in "Too high a rate", "●●·· 2 of 4", "Right. Press ] twice.", "step 1", "rate 0.1", "to go.":
        assert part in text
    assert text.count("mean squared error") == 3


def test_the_panel_does_not_answer_a_lessons_question():
    session = session_on("close")
    session.workspace.configure(scale="raw")
    descend(session, 1)
    assert "Crawling" in words(session) and "Press z" in words(session)
    assert "Press z" not in in_lesson(session, Card("A valley", 1, 2, "Watch."))
    assert "Crawling" not in in_lesson(session, Card("A valley", 1, 2, "How long?", ("Soon", "Never")))


@pytest.mark.parametrize("keys", ["1BS", "2SS", "3L", "4", "5L", "6"])
def test_ascii_has_a_form_for_every_mark(keys):
    session = session_on("outlier", look=TerminalStyle(ascii=True))
    descend(session, 3)
    press(session, *keys)
    assert "?" not in to_ascii(words(session))
