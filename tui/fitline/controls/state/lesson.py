"""The lesson that is open, if one is."""

from dataclasses import dataclass

from fitline.workspace.settings import Settings


@dataclass
class LessonState:
    text: str = ""
    settings_before: Settings | None = None  # to go back to when it closes
