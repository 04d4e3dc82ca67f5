"""Save the points."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from fitline.controls.action import Action, Group
from fitline.controls.actions.destination import ask_path, is_loaded_file, suggested_name
from fitline.controls.session import Session
from fitline.errors import Problem
from fitline.text import counted


def save(session: Session, then: Callable[[], object] | None = None) -> None:
    """`then` is called once the file is written."""
    dataset = session.workspace.dataset
    if not dataset.count:
        raise Problem("There are no points to save.")

    def write(path: Path) -> None:
        from fitline.files.points_csv import save_table  # an empty grid need not wait for pyarrow

        table, version = dataset.as_table(), dataset.version

        def saved() -> None:
            dataset.saved_version, session.conversation.saved_as = version, str(path)
            session.say(f"Saved {counted(len(table.x), 'point')} to {path}.")

        session.say(f"Saving {path}...")
        session.jobs.afterwards = then
        session.jobs.start(partial(save_table, path, table), saved)

    again = session.conversation.saved_as and not is_loaded_file(session, Path(session.conversation.saved_as))
    ask_path(
        session,
        "Save the points",
        session.conversation.saved_as if again else suggested_name(session, "points.csv"),
        write,
    )


ACTIONS = [
    Action("save", ("s",), "Save the points", Group.FILES, save),
]
