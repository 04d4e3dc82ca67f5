"""Where a key or an answer goes. The app and the tests both come in here."""

from functools import partial

from fitline.controls import awaiting_fit, keys
from fitline.controls.action import Action, Group, perform
from fitline.controls.actions.pasting import paste_rows
from fitline.controls.questions import FilePrompt, Form, Menu, MenuItem, Page, Prompt, Reply
from fitline.controls.session import Session
from fitline.errors import Problem

CLOSES_A_PAGE = ("enter", "q", "?", "i", "I", "A", "D")


def press(session: Session, key: str) -> bool:
    """False if the key is left to the open dialog, for typing or for moving about in it."""
    question = session.conversation.question
    if question is None and key == "escape" and awaiting_fit.is_waiting(session):
        awaiting_fit.give_up(session)
    elif question is None or key == "ctrl+z":
        if action := keys.action_for(session, key):
            perform(session, action)
    elif key == "ctrl+c" and isinstance(question, Menu) and question.on_interrupt:
        question.on_interrupt()
    elif key == "escape" and isinstance(question, Menu | Prompt) and question.back:
        session.attempt(question.back)
    elif key in ("escape", "ctrl+c") or (isinstance(question, Page) and key in CLOSES_A_PAGE):
        session.conversation.question, session.conversation.has_just_closed = None, key == "enter"
    elif isinstance(question, Menu | Page) and (item := question.item_for(key)):
        answer(session, item)
    else:
        return False
    return True


def answer(session: Session, reply: Reply) -> str | None:
    """Pick from the open menu, or submit to the open prompt or form. Returns why, if that refuses and stays open."""
    question, session.conversation.question = session.conversation.question, None
    try:
        if isinstance(reply, MenuItem):
            session.attempt(reply.pick)
        elif isinstance(reply, str):
            assert isinstance(question, Prompt | FilePrompt)
            question.submit(reply)
        elif isinstance(question, Form):
            question.submit(reply)
    except Problem as problem:
        session.conversation.question = question
        return str(problem)
    session.conversation.has_just_closed = True
    return None


def paste(session: Session, text: str) -> None:
    """Onto the main screen."""
    perform(session, Action("paste", (), "Paste rows", Group.POINTS, partial(paste_rows, text=text)))
