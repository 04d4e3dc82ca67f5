"""Open and close the lessons."""

from functools import partial

from fitline.controls.action import Action, Group
from fitline.controls.questions import Menu, MenuItem
from fitline.controls.session import Session
from fitline.files.options import ReadOptions
from fitline.files.sources.samples import sample_source
from fitline.workspace.dataset import GRID, Dataset, Provenance
from fitline.workspace.lessons import LESSONS, Lesson


def choose(session: Session) -> None:
    choices = [MenuItem(lesson.title, partial(begin, session, lesson), str(n)) for n, lesson in enumerate(LESSONS, 1)]
    session.ask(Menu("Lessons", choices, "Each opens a sample. u brings your own points back."))


def begin(session: Session, lesson: Lesson) -> None:
    from fitline.files.reader import read_pairs  # an empty grid need not wait for pyarrow

    workspace, view_state = session.workspace, session.view_state
    origin = Provenance(sample_source(lesson.sample), ReadOptions())
    dataset = Dataset.of(read_pairs(origin.source, origin.options), origin)
    if lesson.grid_cursor:
        dataset.home, dataset.on_grid = GRID, True
    session.lesson.settings_before = session.lesson.settings_before or workspace.settings
    workspace.open(dataset, lesson.settings)
    workspace.paused = lesson.paused
    view_state.view_id, session.lesson.text = lesson.view, lesson.text
    if lesson.grid_cursor:
        view_state.put_cursor(lesson.grid_cursor)


def close(session: Session) -> None:
    """The settings go back to what they were, so that a lesson's bad rate does not follow the user."""
    if session.lesson.settings_before:
        session.workspace.configure(**vars(session.lesson.settings_before))
        session.workspace.paused = False
    session.lesson.settings_before, session.lesson.text = None, ""


def follow(session: Session) -> None:
    """Keep the lesson in step with whatever has just happened."""


ACTIONS = [
    Action("lessons", ("t",), "Lessons", Group.APP, choose),
]
