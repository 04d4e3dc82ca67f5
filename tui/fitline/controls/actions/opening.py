"""Open files and samples, choose their columns, and take in what a load has read."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from fitline.controls.actions import lessons
from fitline.controls.load import Load
from fitline.controls.questions import FilePrompt, Menu, MenuItem
from fitline.controls.session import Session
from fitline.errors import Ambiguity, Problem
from fitline.files.options import ROW_NUMBER, ReadOptions
from fitline.files.sources.samples import SAMPLES, sample_source
from fitline.files.sources.streams import File, Source, live_or_file
from fitline.files.table import Pairs
from fitline.text import counted
from fitline.workspace.dataset import Dataset, Provenance

SMALL_FILE_WAIT = 0.15  # long enough that keys typed ahead act on a small file's points


def ask(session: Session) -> None:
    def submit(text: str) -> None:
        path = os.path.expanduser(text)
        if text in SAMPLES and not os.path.lexists(path):
            open_now(session, sample_source(text), ReadOptions())
        elif not os.path.exists(path):
            raise Problem(f"There is no file {text}." if text else "Type a path, or choose with the arrow keys.")
        else:
            open_now(session, live_or_file(Path(path).absolute()), session.read_options)

    session.ask(FilePrompt("Open", submit))


def start(session: Session, source: Source, options: ReadOptions, window: int | None = None) -> Load:
    if session.opening:
        session.opening.cancel()
    origin = Provenance(source, options, source.stamp() if isinstance(source, File) else None, window)
    session.opening = Load(origin, lambda: session.wake())
    return session.opening


def open_now(session: Session, source: Source, options: ReadOptions, window: int | None = None) -> None:
    start(session, source, options, window).has_news.wait(SMALL_FILE_WAIT)
    take_in(session)


def cancel(session: Session) -> None:
    if load := session.opening:
        load.cancel()
        session.opening = None
        session.say(f"Stopped reading {load.origin.source.name}.")


def take_in(session: Session) -> None:
    """Bring in whatever the loads have read since the last call."""
    if (load := session.opening) and load.has_news.is_set():
        session.opening = None
        if tables := load.take():
            _show(session, load, tables)
        elif load.problem:
            _refuse(session, load, load.problem)
    if load := session.feed:
        finished = load.finished
        _extend(session, load, load.take())
        if finished:
            session.feed = None
            if load.problem:
                session.say(f"Stopped reading. {load.problem}")


def _show(session: Session, load: Load, tables: list[Pairs]) -> None:
    workspace, dataset = session.workspace, Dataset.of(tables[0], load.origin)
    if session.feed:
        session.feed.cancel()
    session.feed = load
    session.end_mode()
    lessons.close(session)
    workspace.open(dataset)
    _extend(session, load, tables[1:])
    summary = dataset.heading.account.summary()
    remarks = [session.message, *dataset.heading.notes, f"{summary} Press I to list the lines." if summary else ""]
    session.say(" ".join(filter(None, remarks)))


def _extend(session: Session, load: Load, tables: list[Pairs]) -> None:
    dataset = session.workspace.history.latest_from(load.origin)
    if dataset is None:
        load.cancel()
        session.feed = None
        return
    for table in tables:
        dataset.extend(table)
    if tables and dataset is session.workspace.dataset and not session.mode:
        session.view_state.follow_data()


def _refuse(session: Session, load: Load, problem: Problem) -> None:
    origin = load.origin

    def again(changes: dict[str, Any]) -> None:
        open_now(session, origin.source, replace(origin.options, **changes), origin.window)

    if isinstance(problem, Ambiguity):
        answers = enumerate(problem.choices.items(), 1)
        choices = [MenuItem(label, partial(again, changes), str(number)) for number, (label, changes) in answers]
        session.ask(Menu(f"How should {origin.source.name} be read?", choices, problem.question))
    elif session.workspace.history.is_blank and load is session.named_at_start:
        session.failure, session.leaving = str(problem), "quit"
    else:
        session.say(str(problem))


def columns(session: Session) -> None:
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
    if x != dataset.heading.x_index and dataset.heading.columns[x][1] not in ("dates", "times of day"):
        options = replace(options, date_format=None)
    open_now(session, dataset.origin.source, options, dataset.origin.window)
    if edited:
        session.say(f"{session.message} The file was read again, without your edits: u brings them back.".strip())


def _swap(session: Session) -> None:
    dataset = session.workspace.dataset
    if dataset.heading.time:
        raise Problem("Dates and times can be x but not y.")
    if session.feed and session.feed.origin is dataset.origin:
        _read_again(session, dataset.heading.y_index, dataset.heading.x_index)
    else:
        session.workspace.history.replace_dataset(dataset.swapped(), "swapping x and y")
        session.view_state.follow_data(even_if_steered=True)
        session.say(f"Swapped x and y of {counted(dataset.count, 'point')}.")
