"""Lab jobs, done by keys on a session with no terminal."""

import time
from concurrent.futures import wait
from pathlib import Path

from fitline.controls import dispatch
from fitline.controls.actions import loading, opening
from fitline.controls.questions import Form
from fitline.files.options import ReadOptions
from fitline.selection.recipe import Recipe
from support.driving import new_session


def settle(session):
    """Wait for all that is being read, worked out or written, however much of it leads on to more."""
    until(session, lambda: not (session.loads.opening or session.background.pending or session.jobs.running))


def until(session, condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, session.conversation.message
        wait(session.background.pending, 0.01) if session.background.pending else time.sleep(0.002)
        loading.take_in(session)
        session.background.collect()
        session.jobs.collect()


def started(source, *recipes, window=None, **options):
    session = new_session()
    opening.start(session, source, ReadOptions(**options), recipes or [Recipe()], window)
    settle(session)
    return session


def keys(session, *sequence):
    """A single character is a key. Longer text is typed into the open prompt, or names a row of the open menu."""
    complaint = None
    for step in sequence:
        question = session.conversation.question
        if hasattr(question, "submit") and step != "escape":
            complaint = dispatch.answer(session, step)
        elif len(step) > 1 and (row := [item for item in getattr(question, "choices", ()) if item.label == step]):
            dispatch.answer(session, row[0])
        else:
            assert dispatch.press(session, step), f"{step} means nothing to {question.title}"
        settle(session)
    return complaint


def opened(content, name="t.csv", session=None):
    Path(name).write_text(content)
    keys(session := session or new_session(), "o", name)
    return session


def set_model(session, **values):
    """Returns the complaint, if there is one."""
    if not isinstance(session.conversation.question, Form):
        keys(session, "M")
    complaint = dispatch.answer(session, session.conversation.question.values | values)
    settle(session)
    return complaint or getattr(session.conversation.question, "complaint", None)


def go_to(session, x):
    points = session.workspace.dataset.points
    session.view_state.go_to(
        max(index for index in range(points.size) if points.x[index] == x and points.state[index] < 2)
    )


def said(session):
    return session.conversation.message


def page(session):
    return "\n".join(session.conversation.question.lines)
