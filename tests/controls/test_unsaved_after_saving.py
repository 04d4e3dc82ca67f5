"""A save covers only what went into the file. Quitting still asks about the rest."""

from pathlib import Path

from support.driving import answer, press, typed
from support.keeping import finish_jobs, kill, resumed
from support.lab import keys, said, set_model


def test_a_point_placed_while_the_file_is_written():
    session = typed((1, 2), (3, 4))
    press(session, "s")
    answer(session, "out.csv")
    session.workspace.history.add(5, 7)
    finish_jobs(session)
    assert Path("out.csv").read_text().splitlines()[1:] == ["1,2", "3,4"]
    press(session, "q")
    assert session.leaving.how is None and "not saved" in session.conversation.question.text


def test_a_resumed_point_that_the_model_sets_aside():
    kill(typed((1, 2), (3, 4), (5, -1)))
    session = resumed()
    assert set_model(session, model="exp") is None
    keys(session, "s", "out.csv")
    assert "lacks 1 point" in said(session)
    press(session, "q")
    assert session.leaving.how is None and "not saved" in session.conversation.question.text
