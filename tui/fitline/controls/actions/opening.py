"""Open files and samples, choose their columns, and take in what a load has read."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from fitline.controls.actions import lessons
from fitline.controls.desk import Desk
from fitline.controls.load import Load
from fitline.controls.questions import Choice, FilePrompt, Menu
from fitline.errors import Ambiguity, Problem
from fitline.files.options import ROW_NUMBER, ReadOptions
from fitline.files.sources.samples import SAMPLES, sample_source
from fitline.files.sources.streams import File, Source, live_or_file
from fitline.files.table import Pairs
from fitline.text import counted
from fitline.workspace.dataset import Dataset, Provenance

SMALL_FILE_WAIT = 0.15  # long enough that keys typed ahead act on a small file's points


def ask(desk: Desk) -> None:
    def submit(text: str) -> None:
        path = os.path.expanduser(text)
        if text in SAMPLES and not os.path.lexists(path):
            open_now(desk, sample_source(text), ReadOptions())
        elif not os.path.exists(path):
            raise Problem(f"There is no file {text}." if text else "Type a path, or choose with the arrow keys.")
        else:
            open_now(desk, live_or_file(Path(path).absolute()), desk.read_options)

    desk.ask(FilePrompt("Open", submit))


def start(desk: Desk, source: Source, options: ReadOptions, window: int | None = None) -> Load:
    if desk.opening:
        desk.opening.cancel()
    origin = Provenance(source, options, source.stamp() if isinstance(source, File) else None, window)
    desk.opening = Load(origin, lambda: desk.wake())
    return desk.opening


def open_now(desk: Desk, source: Source, options: ReadOptions, window: int | None = None) -> None:
    start(desk, source, options, window).has_news.wait(SMALL_FILE_WAIT)
    take_in(desk)


def cancel(desk: Desk) -> None:
    if load := desk.opening:
        load.cancel()
        desk.opening = None
        desk.say(f"Stopped reading {load.origin.source.name}.")


def take_in(desk: Desk) -> None:
    """Bring in whatever the loads have read since the last call."""
    if (load := desk.opening) and load.has_news.is_set():
        desk.opening = None
        if tables := load.take():
            _show(desk, load, tables)
        elif load.problem:
            _refuse(desk, load, load.problem)
    if load := desk.feed:
        finished = load.finished
        _extend(desk, load, load.take())
        if finished:
            desk.feed = None
            if load.problem:
                desk.say(f"Stopped reading. {load.problem}")


def _show(desk: Desk, load: Load, tables: list[Pairs]) -> None:
    workspace, dataset = desk.workspace, Dataset.of(tables[0], load.origin)
    if desk.feed:
        desk.feed.cancel()
    desk.feed = load
    desk.end_mode()
    lessons.close(desk)
    workspace.open(dataset)
    _extend(desk, load, tables[1:])
    summary = dataset.heading.account.summary()
    remarks = [desk.message, *dataset.heading.notes, f"{summary} Press I to list the lines." if summary else ""]
    desk.say(" ".join(filter(None, remarks)))


def _extend(desk: Desk, load: Load, tables: list[Pairs]) -> None:
    dataset = desk.workspace.history.latest_from(load.origin)
    if dataset is None:
        load.cancel()
        desk.feed = None
        return
    for table in tables:
        dataset.extend(table)
    if tables and dataset is desk.workspace.dataset and not desk.mode:
        desk.stage.follow_data()


def _refuse(desk: Desk, load: Load, problem: Problem) -> None:
    origin = load.origin

    def again(changes: dict[str, Any]) -> None:
        open_now(desk, origin.source, replace(origin.options, **changes), origin.window)

    if isinstance(problem, Ambiguity):
        answers = enumerate(problem.choices.items(), 1)
        choices = [Choice(label, partial(again, changes), str(number)) for number, (label, changes) in answers]
        desk.ask(Menu(f"How should {origin.source.name} be read?", choices, problem.question))
    elif desk.workspace.history.is_blank and load is desk.named_at_start:
        desk.failure, desk.leaving = str(problem), "quit"
    else:
        desk.say(str(problem))


def columns(desk: Desk) -> None:
    heading = desk.workspace.dataset.heading
    choices = [Choice("Swap x and y", partial(_swap, desk), "s")]
    if desk.workspace.dataset.origin:
        choices[:0] = [
            Choice("Choose x", partial(_choose_column, desk, "x"), "x", heading.x_name),
            Choice("Choose y", partial(_choose_column, desk, "y"), "y", heading.y_name),
        ]
    desk.ask(Menu("Columns", choices))


def _choose_column(desk: Desk, axis: str) -> None:
    heading = desk.workspace.dataset.heading
    x, y = heading.x_index, heading.y_index

    def pick(index: int) -> None:
        if index == (y if axis == "x" else x):
            _swap(desk)
        else:
            _read_again(desk, *((index, y) if axis == "x" else (x, index)))

    choices = [Choice(name, partial(pick, index), detail=kind) for index, (name, kind) in enumerate(heading.columns)]
    choices += [Choice("the row number", partial(pick, ROW_NUMBER))] * (axis == "x")
    current = (x if axis == "x" else y) % len(choices)
    desk.ask(Menu(f"Which column is {axis}?", choices, searchable=True, current=current))


def _read_again(desk: Desk, x: int, y: int) -> None:
    dataset = desk.workspace.dataset
    assert dataset.origin
    options, edited = replace(dataset.origin.options, x=x, y=y), dataset.unsaved
    if x != dataset.heading.x_index and dataset.heading.columns[x][1] not in ("dates", "times of day"):
        options = replace(options, date_format=None)
    open_now(desk, dataset.origin.source, options, dataset.origin.window)
    if edited:
        desk.say(f"{desk.message} The file was read again, without your edits: u brings them back.".strip())


def _swap(desk: Desk) -> None:
    dataset = desk.workspace.dataset
    if dataset.heading.time:
        raise Problem("Dates and times can be x but not y.")
    if desk.feed and desk.feed.origin is dataset.origin:
        _read_again(desk, dataset.heading.y_index, dataset.heading.x_index)
    else:
        desk.workspace.history.replace_dataset(dataset.swapped(), "swapping x and y")
        desk.stage.follow_data(even_if_steered=True)
        desk.say(f"Swapped x and y of {counted(dataset.count, 'point')}.")
