"""Leave the app without losing edits or a file that is being written."""

from functools import partial

from fitline.controls.action import Action, Group
from fitline.controls.actions.saving import save
from fitline.controls.questions import Menu, MenuItem
from fitline.controls.session import Session
from fitline.text import counted

PATIENCE = 3.0  # seconds for which quitting waits for a job before it offers not to
CANNOT_KEEP = "Your edits cannot be kept for --resume."


def ask_to_quit(session: Session) -> None:
    history = session.workspace.history
    if session.jobs.are_pending:
        _wait_for_jobs(session)
    elif history.unsaved():
        _ask_about_edits(session)
    else:
        session.leaving.begin("quit")


def _ask_about_edits(session: Session) -> None:
    history = session.workspace.history
    here, others = history.dataset.unsaved, [each for each in history.unsaved() if each is not history.dataset]
    choices = [MenuItem("Save, then quit", partial(save, session, then=partial(ask_to_quit, session)), "s")] * here
    choices += [
        MenuItem("No, go back", lambda: None, "n"),
        MenuItem("Yes, quit without saving", partial(session.leaving.begin, "quit"), "y"),
    ]
    sentences = ["Your edits are not saved."] * here
    if others:
        way = "U goes forward" if all(map(history.is_ahead, others)) else "u goes back"
        sets = f" ({counted(len(others), 'set')})" * (len(others) > 1)
        sentences.append(f"The points you edited earlier{sets} are not saved: {way} to them.")
    keep = partial(session.leaving.begin, "keep") if _can_keep(session) else None
    sentences += [CANNOT_KEEP] * (keep is None)
    session.ask(Menu("Quit without saving?", choices, " ".join(sentences), on_interrupt=keep))


def _can_keep(session: Session) -> bool:
    return not (session.journal.failure and session.journal.is_behind)


def _wait_for_jobs(session: Session) -> None:
    """A job may be stuck, as on a network folder that has gone, so asking twice or waiting long offers a way out."""
    jobs, is_second_time = session.jobs, session.jobs.afterwards is not None
    offer = _offer_not_to_wait(session)

    def go_on() -> None:
        """Any other dialog may be about a file that is yet to be written, so it calls the quitting off."""
        if session.conversation.question is None or session.conversation.question is offer:
            session.conversation.question = None
            ask_to_quit(session)

    def offer_if_still_waiting() -> None:
        if jobs.are_pending and jobs.afterwards is go_on and not session.conversation.question:
            session.ask(offer)

    jobs.afterwards = go_on
    session.say("Finishing the file, then quitting...")
    if is_second_time:
        session.ask(offer)
    else:
        jobs.after(PATIENCE, offer_if_still_waiting)


def _offer_not_to_wait(session: Session) -> Menu:
    def stay() -> None:
        session.jobs.afterwards = None
        session.say("")

    def leave() -> None:
        session.leaving.begin("keep" if session.workspace.history.unsaved() else "quit")

    choices = [MenuItem("No, go back", stay, "n"), MenuItem("Yes, quit now", leave, "y")]
    edits = "Unsaved edits are kept for --resume." if _can_keep(session) else CANNOT_KEEP
    text = f"A file is still being written or read. {edits}"
    return Menu("Quit without waiting?", choices, text, on_interrupt=leave)


ACTIONS = [
    Action("quit", ("q", "ctrl+c"), "Quit", Group.APP, ask_to_quit),
    Action("suspend", ("ctrl+z",), "Suspend to the shell", Group.APP, lambda session: session.leaving.begin("suspend")),
]
