"""The lesson that is open, if one is."""

from dataclasses import dataclass

from fitline.workspace.lessons.card import Card
from fitline.workspace.settings import Settings


@dataclass
class LessonState:
    text: str = ""
    card: Card | None = None  # what to show
    settings_before: Settings | None = None  # to go back to when it closes
