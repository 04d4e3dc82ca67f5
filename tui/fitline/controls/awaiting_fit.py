"""What must be answered from the points as they are now waits for their fit, while keys go on working."""

from collections.abc import Callable
from functools import partial

from fitline.controls.session import Session

type Act = Callable[[Session], object]
WAITING = "Waiting for the fit. Esc cancels."


def when_fitted(act: Act, session: Session) -> None:
    awaiting = session.conversation.awaiting_fit
    if not session.workspace.analysis.is_stale:
        act(session)
        return
    if act not in awaiting:
        awaiting.append(act)
    session.say(WAITING)


def write_when_fitted(start_job: Callable[[], object], session: Session) -> None:
    """Unlike an answer, a file waits for no dialog to close, and quitting waits for it."""
    if session.workspace.analysis.is_stale:
        session.jobs.awaiting_fit.append(start_job)
        session.say(WAITING)
    else:
        start_job()


def is_waiting(session: Session) -> bool:
    return bool(session.conversation.awaiting_fit or session.jobs.awaiting_fit)


def give_up(session: Session) -> None:
    session.conversation.awaiting_fit.clear()
    session.jobs.awaiting_fit.clear()
    session.jobs.afterwards = None
    session.say("Stopped waiting for the fit.")


def go_on(session: Session) -> None:
    """Call after anything that may have ended a fit or closed a dialog, which no answer may push aside."""
    conversation = session.conversation
    while conversation.awaiting_fit and not (conversation.question or session.workspace.analysis.is_stale):
        act = conversation.awaiting_fit.pop(0)
        session.say("")
        session.attempt(partial(act, session))
    if session.jobs.awaiting_fit and not session.workspace.analysis.is_stale:
        session.jobs.start_awaiting()  # last, since a file holds the answers


def refuse_if_no_fit(session: Session) -> None:
    """If that is known by now."""
    if not (analysis := session.workspace.analysis).is_stale:
        analysis.require_result()
