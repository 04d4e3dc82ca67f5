"""The lesson that is open, if one is."""

from collections import Counter, deque
from dataclasses import dataclass, field
from typing import NamedTuple

from fitline.workspace.analysis import Analysis
from fitline.workspace.dataset import Provenance
from fitline.workspace.lessons.card import Card
from fitline.workspace.lessons.lesson import Aspects, Lesson, Pair, Step
from fitline.workspace.running.timeline import Bookmark
from fitline.workspace.settings import Settings

SHELF = 12  # more than undo can reach


class Scene(NamedTuple):
    """How things stood as a step began."""

    aspects: Aspects
    fitted: Counter[Pair]
    excluded: Counter[Pair]
    descent: Bookmark
    text: str  # the step's, with the figures of that moment


@dataclass(eq=False)
class Play:
    lesson: Lesson
    origin: Provenance  # of its points, by which it is known again after undo and redo
    scenes: list[Scene] = field(default_factory=list)  # one for each step so far
    predictions: dict[int, int] = field(default_factory=dict)  # the choice made, by the index of the step
    strayed: str = ""  # what the learner has changed that the step's text depends on
    dead_end: str = ""  # says so, if the task waits for what descent will now never do
    points_checked: tuple[Analysis, bool] | None = None  # and whether they had strayed

    @property
    def index(self) -> int:
        return len(self.scenes) - 1

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def is_at_end(self) -> bool:
        return len(self.scenes) == len(self.lesson.steps)


class Outside(NamedTuple):
    """What the user had before any lesson."""

    settings: Settings
    aspects: Aspects


@dataclass
class LessonState:
    play: Play | None = None
    card: Card | None = None  # what to show
    outside: Outside | None = None
    shelved: deque[Play] = field(default_factory=lambda: deque(maxlen=SHELF))  # undo or redo may come back to these

    @property
    def is_asking(self) -> bool:
        return bool(self.card and self.card.choices)
