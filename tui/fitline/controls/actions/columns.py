"""How the file was read: which columns are x and y, and which lines were skipped."""

from dataclasses import replace
from functools import partial

from fitline.controls.action import Action, Group
from fitline.controls.actions.loading import open_now
from fitline.controls.questions import Menu, MenuItem, Page
from fitline.controls.session import Session
from fitline.errors import Problem
from fitline.files.options import ROW_NUMBER
from fitline.files.values.cells import Kind
from fitline.results.summary import skipped_lines
from fitline.text import counted

LINES_LISTED = 500


def choose(session: Session) -> None:
    heading = session.workspace.dataset.heading
    choices = [MenuItem("Swap x and y", partial(_swap, session), "s")]
    if session.workspace.dataset.origin:
        choices[:0] = [
            MenuItem("Choose x", partial(_choose_column, session, "x"), "x", heading.x_name),
            MenuItem("Choose y", partial(_choose_column, session, "y"), "y", heading.y_name),
        ]
    session.ask(Menu("Columns", choices))


def _choose_column(session: Session, axis: str) -> None:
    heading = session.workspace.dataset.heading
    x, y = heading.x_index, heading.y_index

    def pick(index: int) -> None:
        if index == (y if axis == "x" else x):
            _swap(session)
        else:
            _read_again(session, *((index, y) if axis == "x" else (x, index)))

    choices = [MenuItem(name, partial(pick, index), detail=kind) for index, (name, kind) in enumerate(heading.columns)]
    choices += [MenuItem("the row number", partial(pick, ROW_NUMBER))] * (axis == "x")
    current = (x if axis == "x" else y) % len(choices)
    session.ask(Menu(f"Which column is {axis}?", choices, searchable=True, current=current))


def _read_again(session: Session, x: int, y: int) -> None:
    dataset = session.workspace.dataset
    assert dataset.origin
    options, edited = replace(dataset.origin.options, x=x, y=y), dataset.unsaved
    if x != dataset.heading.x_index and not Kind(dataset.heading.columns[x][1]).is_time:
        options = replace(options, date_format=None)
    open_now(session, dataset.origin.source, options, dataset.origin.window)
    if edited:
        session.say(
            f"{session.conversation.message} The file was read again, without your edits: u brings them back.".strip()
        )


def _swap(session: Session) -> None:
    dataset = session.workspace.dataset
    if dataset.heading.time:
        raise Problem("Dates and times can be x but not y.")
    if session.loads.feed and session.loads.feed.origin is dataset.origin:
        _read_again(session, dataset.heading.y_index, dataset.heading.x_index)
    else:
        session.workspace.history.replace_dataset(dataset.swapped(), "swapping x and y", is_edit=True)
        session.view_state.follow_data(even_if_steered=True)
        session.say(f"Swapped x and y of {counted(dataset.count, 'point')}.")


def lines_read(session: Session) -> None:
    dataset = session.workspace.dataset
    if not dataset.origin:
        raise Problem("These points did not come from a file.")
    lines = skipped_lines(dataset.heading.account, LINES_LISTED)
    session.ask(Page(f"{dataset.name}: {dataset.heading.dialect}", lines))


ACTIONS = [
    Action("columns", ("C",), "Choose the columns, or swap x and y", Group.FILES, choose),
    Action("lines-read", ("I",), "List the lines of the file that were skipped", Group.FILES, lines_read),
]
