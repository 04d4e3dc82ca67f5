"""Start reading a source, and take in what has been read."""

from dataclasses import replace
from functools import partial
from typing import Any

from fitline.controls.actions import lessons
from fitline.controls.load import Load
from fitline.controls.questions import Menu, MenuItem
from fitline.controls.session import Session
from fitline.errors import Ambiguity, Problem
from fitline.files.options import ReadOptions
from fitline.files.sources.streams import File, Source
from fitline.files.table import Pairs
from fitline.workspace.dataset import Dataset, Provenance

SMALL_FILE_WAIT = 0.15  # long enough that keys typed ahead act on a small file's points


def start(session: Session, source: Source, options: ReadOptions, window: int | None = None) -> Load:
    if session.loads.opening:
        session.loads.opening.cancel()
    origin = Provenance(source, options, source.stamp() if isinstance(source, File) else None, window)
    session.loads.opening = Load(origin, lambda: session.wake())
    return session.loads.opening


def open_now(session: Session, source: Source, options: ReadOptions, window: int | None = None) -> None:
    start(session, source, options, window).has_news.wait(SMALL_FILE_WAIT)
    take_in(session)


def cancel(session: Session) -> None:
    if load := session.loads.opening:
        load.cancel()
        session.loads.opening = None
        session.say(f"Stopped reading {load.origin.source.name}.")


def take_in(session: Session) -> None:
    """Bring in whatever the loads have read since the last call."""
    if (load := session.loads.opening) and load.has_news.is_set():
        session.loads.opening = None
        if tables := load.take():
            _show(session, load, tables)
        elif load.problem:
            _refuse(session, load, load.problem)
    if load := session.loads.feed:
        finished = load.finished
        _extend(session, load, load.take())
        if finished:
            session.loads.feed = None
            if load.problem:
                session.say(f"Stopped reading. {load.problem}")


def _show(session: Session, load: Load, tables: list[Pairs]) -> None:
    workspace, dataset = session.workspace, Dataset.of(tables[0], load.origin)
    if session.loads.feed:
        session.loads.feed.cancel()
    session.loads.feed = load
    session.modes.end()
    lessons.close(session)
    workspace.open(dataset)
    _extend(session, load, tables[1:])
    summary = dataset.heading.account.summary()
    remarks = [
        session.conversation.message,
        *dataset.heading.notes,
        f"{summary} Press I to list the lines." if summary else "",
    ]
    session.say(" ".join(filter(None, remarks)))


def _extend(session: Session, load: Load, tables: list[Pairs]) -> None:
    dataset = session.workspace.history.latest_from(load.origin)
    if dataset is None:
        load.cancel()
        session.loads.feed = None
        return
    for table in tables:
        dataset.extend(table)
    if tables and dataset is session.workspace.dataset and not session.modes.current:
        session.view_state.follow_data()


def _refuse(session: Session, load: Load, problem: Problem) -> None:
    origin = load.origin

    def again(changes: dict[str, Any]) -> None:
        open_now(session, origin.source, replace(origin.options, **changes), origin.window)

    if isinstance(problem, Ambiguity):
        answers = enumerate(problem.choices.items(), 1)
        choices = [MenuItem(label, partial(again, changes), str(number)) for number, (label, changes) in answers]
        session.ask(Menu(f"How should {origin.source.name} be read?", choices, problem.question))
    elif session.workspace.history.is_blank and load is session.loads.named_at_start:
        session.leaving.failure, session.leaving.how = str(problem), "quit"
    else:
        session.say(str(problem))
