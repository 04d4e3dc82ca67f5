"""A dialog whose content may take a while to work out."""

from collections.abc import Callable

from fitline.controls.questions import Page, Question
from fitline.controls.session import Session
from fitline.errors import Problem


def ask_when_ready(session: Session, work: Callable[[], Question], meanwhile: Question | str) -> None:
    """`work` runs on a thread. `meanwhile` stands in for it, and is a title if there is nothing more to show."""
    stand_in = Page(meanwhile, ["Working it out..."]) if isinstance(meanwhile, str) else meanwhile

    def attempt() -> Question | Problem:
        try:
            return work()
        except Problem as problem:
            return problem

    def show(outcome: Question | Problem) -> None:
        if session.conversation.question is stand_in:
            session.conversation.question = None
            if isinstance(outcome, Problem):
                raise outcome
            session.ask(outcome)

    session.ask(stand_in)
    session.background.run(attempt, show)
