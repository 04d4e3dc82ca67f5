"""Open a file or a sample."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from fitline.controls.action import Action, Group
from fitline.controls.actions import lessons, loading
from fitline.controls.actions.revising import groups_remark, skipped_remark
from fitline.controls.questions import FilePrompt
from fitline.controls.reading_menu import ReadingMenu
from fitline.controls.session import Session
from fitline.errors import Problem
from fitline.files.options import ReadOptions
from fitline.files.sources.choose import live_or_file
from fitline.files.sources.chunks import Source
from fitline.files.sources.file import File
from fitline.files.sources.followed import FollowedFile
from fitline.files.sources.replayed import ReplayedFile
from fitline.files.sources.samples import SAMPLES, sample_source
from fitline.selection.recipe import Recipe
from fitline.workspace.dataset import PLAIN, Dataset, Provenance, Recipes
from fitline.workspace.from_table import is_plain, provenance, tables_of
from fitline.workspace.history import History
from fitline.workspace.own_points import reselected


def start(
    session: Session, source: Source | None, options: ReadOptions, recipes: Sequence[Recipe], window: int | None
) -> None:
    """What the command line asked for. With no source, its choices wait for the files that are opened later."""
    recipes = tuple(recipes)
    if isinstance(source, FollowedFile):
        source = ReplayedFile(source.path, source.name)
    if source:
        session.loads.named_at_start = origin = provenance(source, options, recipes, window)
        _begin(session, origin)
        return
    session.loads.read_options, session.loads.recipes = options, recipes
    session.loads.model = session.workspace.settings.model
    workspace = session.workspace
    names_a_column = any(str(text).isalnum() for text in (recipes[0].x, recipes[0].y) if text)
    if workspace.history.is_blank and recipes != PLAIN and not names_a_column:
        with suppress(Problem):  # it is meant for a file, then
            workspace.history = History(reselected(workspace.dataset, recipes)[0])


def ask(session: Session) -> None:
    def submit(text: str) -> None:
        path = os.path.expanduser(text)
        if text in SAMPLES and not os.path.lexists(path):
            _begin(session, provenance(sample_source(text), ReadOptions()))
        elif not os.path.exists(path):
            raise Problem(f"There is no file {text}." if text else "Type a path, or choose with the arrow keys.")
        else:
            _open_like_the_last(session, live_or_file(Path(path).absolute()))
        loading.wait_if_small(session)

    session.ask(FilePrompt("Open", submit))


def _open_like_the_last(session: Session, source: Source) -> None:
    """The choices made for the points on show hold for a file with the same columns."""
    last, loads = session.workspace.dataset, session.loads
    afresh = provenance(source, loads.read_options, loads.recipes)
    if not (last.origin and isinstance(source, File)) or _choices(last.origin) == _choices(afresh):
        _begin(session, afresh)
        return
    alike = provenance(source, last.origin.options, last.origin.recipes)
    has_same_header = False

    def check(names: tuple[str, ...]) -> None:
        nonlocal has_same_header
        if not (has_same_header := names == last.header.columns):
            raise Problem("It has other columns.")

    def otherwise(problem: Problem) -> None:
        _begin(session, afresh, f"Your earlier choices do not suit it. {problem}" if has_same_header else "")
        loading.wait_if_small(session)

    show = partial(_show, session, "Read with the same choices as the last file.")
    loading.begin(session, alike, show, otherwise, partial(tables_of, alike, check=check))


def _choices(origin: Provenance) -> tuple[ReadOptions, Recipes]:
    return origin.options, origin.recipes


def _begin(session: Session, origin: Provenance, remark: str = "") -> None:
    loading.begin(session, origin, partial(_show, session, remark), partial(_refuse, session, origin))


def _show(session: Session, remark: str, dataset: Dataset) -> None:
    workspace, last = session.workspace, session.workspace.dataset
    lessons.close(session)
    model, was_blank = workspace.settings.model, workspace.history.is_blank
    workspace.open(dataset)
    plain = replace(model, degree=session.loads.model.degree, robust=session.loads.model.robust)
    if last.origin and last.header.columns != dataset.header.columns and plain != model and not was_blank:
        # The degree and the robust fit were chosen for another kind of table.
        workspace.history.attach(*(partial(workspace.configure, model=one) for one in (model, plain)))
    session.say(session.conversation.message, remark, *_notes(dataset), skipped_remark(dataset), groups_remark(dataset))


def _notes(dataset: Dataset) -> tuple[str, ...]:
    """Where the reader has remarked on its choice among several columns, they end with the key for another."""
    header, notes = dataset.header, dataset.description.notes
    others = set(range(len(header.columns))) - {header.x_index, header.y_index}
    was_chosen = dataset.description.recipe.y is None and any(is_plain(header, index) for index in others)
    return (*notes, "C chooses.") if notes and was_chosen else notes


def _refuse(session: Session, origin: Provenance, problem: Problem) -> None:
    def again(options: ReadOptions, recipes: Recipes) -> None:
        session.say("")
        _begin(session, provenance(origin.source, options, recipes, origin.window))
        loading.wait_if_small(session)

    session.say(str(problem))
    if _has_text(origin.source):
        menu = ReadingMenu(session, origin, again)
        session.loads.show_refused = partial(menu.show, problem)
        menu.refuse(problem)
    elif session.workspace.history.is_blank and origin is session.loads.named_at_start:
        session.leaving.failure, session.leaving.how = str(problem), "quit"


def _has_text(source: Source) -> bool:
    """Whether reading it another way could help."""
    with suppress(OSError, Problem):
        return isinstance(next(source.chunks(), None), bytes)
    return False


ACTIONS = [
    Action("open", ("o",), "Open a file or a sample", Group.FILES, ask),
]
