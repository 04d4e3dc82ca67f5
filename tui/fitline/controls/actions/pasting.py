"""Rows that are pasted on the main screen become points."""

from functools import partial

from fitline.controls.actions import loading
from fitline.controls.actions.editing import on_axes
from fitline.controls.session import Session
from fitline.errors import Problem
from fitline.files.options import ROW_NUMBER, ReadOptions, Wanted
from fitline.files.pasted import Pasted, on_axis
from fitline.files.table import Pairs, Schema
from fitline.selection.binding import Binding, indexes_in
from fitline.selection.recipe import Recipe
from fitline.text import counted
from fitline.workspace.dataset import Dataset
from fitline.workspace.from_table import provenance
lazy from fitline.files.reader import read_table


def paste_rows(session: Session, text: str) -> None:
    """On an empty grid they are a table of their own, with its names and columns. Otherwise they join the rest."""
    dataset = session.workspace.dataset
    if not text.strip():
        return
    if dataset.count or dataset.series[0].recipe != Recipe() or loading.is_live(session):
        read = partial(_read, Pasted(text), dataset)
        session.background.run(read, partial(_add, session, dataset), loading.SMALL_FILE_WAIT * (len(text) < 1 << 16))
    else:
        origin = provenance(Pasted(text), ReadOptions(encoding="utf-8"))
        loading.begin(session, origin, partial(_show, session), lambda problem: session.say(str(problem)))
        loading.wait_if_small(session)


def _show(session: Session, dataset: Dataset) -> None:
    workspace = session.workspace
    workspace.history.replace_dataset(dataset, f"pasting {counted(dataset.count, 'point')}", by_hand=True)
    workspace.own_line = None
    _say(session, dataset.count, *dataset.description.notes, dataset.description.lines.summary())


def _read(source: Pasted, dataset: Dataset) -> Pairs:
    """Rows as wide as the file's are taken to be like its rows."""
    recipe = dataset.recipes[dataset.series_of_groups[dataset.active]]
    header, binding = dataset.header, Binding(recipe, dataset.header)
    x, y = indexes_in(binding.x), indexes_in(binding.y)

    def wanted(table: Schema) -> Wanted:
        if len(table.columns) != len(header.columns) or (len(header.columns) == 2 and ROW_NUMBER not in x):
            return Wanted(0, 1) if len(table.columns) == 2 else Wanted()
        if len(x) + len(y) > 2:
            raise Problem("An axis here is a formula of several columns, so paste just two values a row: x and y.")
        return Wanted(x[0], y[0])

    options = dataset.origin.options if dataset.origin else ReadOptions()
    options = ReadOptions(encoding="utf-8", missing=options.missing, date_format=options.date_format)
    pairs = read_table(source, options, wanted).pairs()
    if pairs.info.x_index == ROW_NUMBER:
        raise Problem("To join these points, each pasted row needs an x and a y.")
    return pairs


def _add(session: Session, dataset: Dataset, pairs: Pairs) -> None:
    if dataset is not session.workspace.dataset:
        raise Problem("Other points are on show now, so nothing was pasted.")
    pairs = on_axis(pairs, dataset.description.x.time)
    x, y = on_axes(dataset.description, pairs.x, pairs.y)
    indexes = session.workspace.history.add_all(x, y, f"pasting {counted(len(x), 'point')}")
    dataset.note_measured(indexes, pairs.x, pairs.y)
    session.view_state.follow_data(even_if_steered=True)
    _say(session, len(x), pairs.info.lines.summary())


def _say(session: Session, count: int, *remarks: str | None) -> None:
    session.say(f"Pasted {counted(count, 'point')}. u undoes it.", *remarks)
