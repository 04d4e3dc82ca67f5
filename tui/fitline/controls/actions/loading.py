"""Start reading a source, and take in what has been read."""

from collections.abc import Callable
from functools import partial

from fitline.controls import awaiting_fit
from fitline.controls.load import Load, Tables
from fitline.controls.session import Session
from fitline.errors import Problem
from fitline.text import counted
from fitline.workspace.dataset import Dataset, Provenance
from fitline.workspace.from_table import tables_of
from fitline.workspace.hand_edits import HandEdits, revive

SMALL_FILE_WAIT = 0.15  # long enough that keys typed ahead act on a small file's points
SMALL_FILE_BYTES = 1 << 20


def begin(
    session: Session,
    origin: Provenance,
    then: Callable[[Dataset], object],
    otherwise: Callable[[Problem], object],
    tables: Tables | None = None,
) -> None:
    """`take_in` calls `then` with the first points, or `otherwise`."""
    loads = session.loads
    if loads.opening:
        loads.opening.cancel()
    loads.opening = Load(origin, tables or partial(tables_of, origin), lambda: session.wake())
    loads.then, loads.otherwise = then, otherwise


def wait_if_small(session: Session) -> None:
    """A large file holds up no key."""
    if load := session.loads.opening:
        size = load.origin.stamp[0] if load.origin.stamp else 0
        load.has_news.wait(SMALL_FILE_WAIT if size <= SMALL_FILE_BYTES else 0)
        take_in(session)


def cancel(session: Session) -> None:
    if load := session.loads.opening:
        load.cancel()
        session.loads.opening = None
        session.say(f"Stopped reading {load.origin.source.name}.")


def is_live(session: Session) -> bool:
    feed = session.loads.feed
    return bool(feed and feed.origin is session.workspace.dataset.origin)


def take_in(session: Session) -> None:
    """Bring in whatever the loads have read since the last call."""
    loads = session.loads
    if (load := loads.opening) and load.has_news.is_set():
        loads.opening = None
        if first := load.take()[0]:
            session.attempt(partial(_start_feeding, session, load, first))
        elif load.problem:
            session.attempt(partial(loads.otherwise, load.problem))
    is_held = awaiting_fit.is_waiting(session) and session.workspace.analysis.is_stale  # or no fit would catch up
    if (load := loads.feed) and not is_held:
        try:
            _feed(session, load)
        except Problem as problem:
            end_feed(session, problem)


def _start_feeding(session: Session, load: Load, first: Dataset) -> None:
    session.modes.end()
    try:
        session.loads.then(first)
    finally:
        if session.workspace.dataset is first:
            end_feed(session)
            session.loads.feed = load
        else:
            load.cancel()


def end_feed(session: Session, problem: Problem | None = None) -> None:
    if session.loads.feed:
        session.loads.feed.cancel()
    session.loads.feed = None
    if problem:
        session.say(f"Stopped reading. {problem}")


def _feed(session: Session, load: Load) -> None:
    shown, finished = session.workspace.dataset.origin, load.finished
    if shown and shown is not load.origin and shown.source is load.origin.source and not finished:
        # Undo has gone back to another recipe for the same feed.
        load.cancel()
        session.loads.feed = Load(shown, partial(tables_of, shown), lambda: session.wake(), replaces=True)
        return
    if (dataset := session.workspace.history.latest_from(load.origin)) is None:
        end_feed(session)
        return
    batch, replaces = load.take()
    if batch and replaces:
        _start_over(session, dataset, batch)
    elif batch:
        revive(dataset, batch)
        dataset.extend(batch)
    if batch and dataset is session.workspace.dataset and not session.modes.current:
        session.view_state.follow_data()
    if finished:
        end_feed(session, load.problem)


def _start_over(session: Session, dataset: Dataset, batch: Dataset) -> None:
    """In place, since it is no step to undo."""
    batch.activate_as_in(dataset)
    lost = HandEdits(dataset).apply(batch, rows_may_differ=True)["lost"]
    batch.points.revision = dataset.points.revision + 1
    dataset.series, dataset.header, dataset.placed = batch.series, batch.header, batch.placed
    dataset.group_codes, dataset.active = batch.group_codes, batch.active
    dataset.adopt(batch.points)
    session.workspace.history.outdate_edits(dataset)
    if dataset is session.workspace.dataset:
        session.modes.end()
    if lost:
        session.say(f"{dataset.name} was read anew, and no longer has {counted(lost, 'row')} that you had edited.")
