"""Sessions that keep their work, die and are resumed."""

import threading

from fitline.controls.actions import resuming
from fitline.workspace.kept.kept_runs import kept_runs
from support.driving import new_session


def can_resume():
    """Without taking anything from a running app."""
    return any(not (run.holder or run.set_aside) for run in kept_runs())


def keep(session):
    """What the app does after every key, and its journal's thread a moment later."""
    session.journal.note(session.workspace)
    session.journal.flush()
    return session


def kill(session):
    keep(session).journal.close()


def resumed():
    session = new_session()
    resuming.resume_at_start(session)
    return keep(session)


def finish_jobs(session):
    has_news = threading.Event()
    session.wake = has_news.set
    session.jobs.collect()
    while session.jobs.running:
        assert has_news.wait(30)
        has_news.clear()
        session.jobs.collect()


def rows(dataset):
    """x, y and whether it is excluded, for each point that is not deleted."""
    points = dataset.points
    found = zip(points.x.tolist(), points.y.tolist(), points.state.tolist(), strict=True)
    return [(x, y, bool(state)) for x, y, state in found if state < 2]
