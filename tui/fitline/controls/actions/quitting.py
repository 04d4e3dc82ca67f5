"""Leave the app without losing edits or a file that is being written."""

from functools import partial

from fitline.controls.action import Action, Group
from fitline.controls.actions.saving import save
from fitline.controls.questions import Menu, MenuItem
from fitline.controls.session import Session


def ask_to_quit(session: Session) -> None:
    if session.jobs.running:
        session.jobs.afterwards = partial(ask_to_quit, session)
        session.say("Finishing the file, then quitting...")
        return
    here = session.workspace.dataset.unsaved
    if not (here or session.workspace.history.unsaved_earlier()):
        session.leaving.how = "quit"
        return
    choices = [
        *(
            [MenuItem("Save, then quit", partial(save, session, then=partial(ask_to_quit, session)), "s")]
            if here
            else []
        ),
        MenuItem("No, go back", lambda: None, "n"),
        MenuItem("Yes, quit without saving", partial(session.leaving.begin, "quit"), "y"),
    ]
    text = "Your edits are not saved." if here else "The points you edited earlier are not saved: u goes back to them."
    session.ask(Menu("Quit without saving?", choices, text, on_interrupt=partial(session.leaving.begin, "keep")))


ACTIONS = [
    Action("quit", ("q", "ctrl+c"), "Quit", Group.APP, ask_to_quit),
    Action("suspend", ("ctrl+z",), "Suspend to the shell", Group.APP, lambda session: session.leaving.begin("suspend")),
]
