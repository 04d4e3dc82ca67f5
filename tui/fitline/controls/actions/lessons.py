"""Open and close the lessons."""

from functools import partial

from fitline.controls.desk import Desk
from fitline.controls.questions import Choice, Menu
from fitline.files.options import ReadOptions
from fitline.files.sources.samples import sample_source
from fitline.workspace.dataset import GRID, Dataset, Provenance
from fitline.workspace.lessons import LESSONS, Lesson


def choose(desk: Desk) -> None:
    choices = [Choice(lesson.title, partial(begin, desk, lesson), str(n)) for n, lesson in enumerate(LESSONS, 1)]
    desk.ask(Menu("Lessons", choices, "Each opens a sample. u brings your own points back."))


def begin(desk: Desk, lesson: Lesson) -> None:
    from fitline.files.reader import read_pairs  # an empty grid need not wait for pyarrow

    workspace, stage = desk.workspace, desk.stage
    origin = Provenance(sample_source(lesson.sample), ReadOptions())
    dataset = Dataset.of(read_pairs(origin.source, origin.options), origin)
    if lesson.grid_cursor:
        dataset.home, dataset.on_grid = GRID, True
    desk.before_lesson = desk.before_lesson or workspace.settings
    workspace.open(dataset, lesson.settings)
    workspace.paused = lesson.paused
    stage.view_name, stage.lesson = lesson.view, lesson.text
    if lesson.grid_cursor:
        stage.put_cursor(lesson.grid_cursor)


def close(desk: Desk) -> None:
    """The settings go back to what they were, so that a lesson's bad rate does not follow the user."""
    if desk.before_lesson:
        desk.workspace.configure(**vars(desk.before_lesson))
        desk.workspace.paused = False
    desk.before_lesson, desk.stage.lesson = None, ""
