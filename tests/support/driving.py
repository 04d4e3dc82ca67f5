"""The app's session, worked by keys but with no terminal and no clock."""

import numpy as np

from fitline.controls import dispatch
from fitline.controls.actions import lessons, loading
from fitline.controls.captions import captions
from fitline.controls.display import draw
from fitline.controls.session import Session
from fitline.drawing.frame import TerminalStyle
from fitline.files.options import ReadOptions
from fitline.files.sources.samples import sample_source
from fitline.files.table import Pairs, TableInfo
from fitline.maths.descent.run import advance
from fitline.workspace.dataset import Dataset
from fitline.workspace.from_table import provenance, read_whole
from fitline.workspace.running.pacing import next_beat
from fitline.workspace.workspace import Workspace


def new_session(dataset=None, size=(80, 24), look=None):
    session = Session(Workspace(dataset), look or TerminalStyle())
    session.view_state.size = size
    return session


def session_with(x, y, names=("x", "y"), **options):
    return new_session(Dataset.of(Pairs(TableInfo(*names), np.array(x, float), np.array(y, float))), **options)


def session_on(sample, **options):
    return new_session(read_whole(provenance(sample_source(sample), ReadOptions())), **options)


def typed(*points):
    session = new_session()
    for x, y in points:
        press(session, "a")
        answer(session, f"{x}, {y}")
    return session


def press(session, *keys):
    for key in keys:
        assert dispatch.press(session, key), f"{key} means nothing to {session.conversation.question.title}"
        lessons.follow(session)


def answer(session, text):
    """Returns the prompt's complaint, if it has one."""
    complaint = dispatch.answer(session, text)
    lessons.follow(session)
    return complaint


def open_file(session, name):
    press(session, "o")
    assert answer(session, name) is None
    finish_loading(session)


def finish_loading(session):
    if session.loads.opening:
        assert session.loads.opening.has_news.wait(30)
        loading.take_in(session)


def fitted(session):
    return list(zip(session.workspace.analysis.x.tolist(), session.workspace.analysis.y.tolist(), strict=True))


def descend(session, steps):
    runs = session.workspace.runs
    session.workspace.accept(runs, tuple(advance(run, steps, len(runs) > 1) for run in runs))
    lessons.follow(session)
    return session.workspace.run


def watch(session, seconds=10.0):
    """Let descent run at the app's pace, until it rests or the time is up. Returns the time that it took."""
    workspace, spent = session.workspace, 0.0
    while not workspace.paused and any(moving := tuple(map(workspace.is_moving, workspace.runs))) and spent < seconds:
        beat = next_beat(workspace.runs, moving, workspace.speed, 30)
        workspace.accept(workspace.runs, beat.runs)
        lessons.follow(session)
        spent += beat.seconds
    return spent


def frame(session):
    return draw(session, captions(session))
