"""Where a key or an answer goes. The app and the tests both come in here."""

from fitline.controls import keys
from fitline.controls.action import perform
from fitline.controls.questions import FilePrompt, Menu, MenuItem, Page, Prompt
from fitline.controls.session import Session
from fitline.errors import Problem

CLOSES_A_PAGE = ("enter", "q", "?", "i", "I")


def press(session: Session, key: str) -> bool:
    """False if the key is left to the open dialog, for typing or for moving about in it."""
    question = session.conversation.question
    if question is None or key == "ctrl+z":
        if action := keys.BY_KEY.get(key):
            perform(session, action)
    elif key == "ctrl+c" and isinstance(question, Menu) and question.on_interrupt:
        question.on_interrupt()
    elif key in ("escape", "ctrl+c") or (isinstance(question, Page) and key in CLOSES_A_PAGE):
        session.conversation.question = None
    elif isinstance(question, Menu) and (item := question.item_for(key)):
        answer(session, item)
    else:
        return False
    return True


def answer(session: Session, reply: MenuItem | str) -> str | None:
    """Pick from the open menu, or submit text to the open prompt. Returns why, if the prompt refuses and stays open."""
    question, session.conversation.question = session.conversation.question, None
    if isinstance(reply, MenuItem):
        session.attempt(reply.pick)
    elif isinstance(question, Prompt | FilePrompt):
        try:
            question.submit(reply)
        except Problem as problem:
            session.conversation.question = question
            return str(problem)
    return None
