"""How the screen is shared out."""

from dataclasses import dataclass

from fitline.text import wrapped

SMALLEST = 50, 14
BODY = 1  # the row under the title
PANEL, NARROW_PANEL, WIDE_PANEL, RACE_PANEL = 30, 26, 36, 42


@dataclass(frozen=True)
class LessonBox:
    title: str
    step: int  # from 1
    steps: int
    text: str
    note: str = ""  # a second paragraph, such as the verdict on a prediction


@dataclass(frozen=True)
class ScreenLayout:
    """From the top: the title, the chart beside the panel, the readout, any lesson, a message, and the footer."""

    width: int
    height: int
    panel_width: int
    lesson: tuple[str, ...]

    @staticmethod
    def of(width: int, height: int, racing: bool, lesson: str) -> "ScreenLayout":
        width, height = max(width, SMALLEST[0]), max(height, SMALLEST[1])
        panel = NARROW_PANEL if width < 76 else PANEL if width < 116 else WIDE_PANEL
        if racing:
            panel = max(panel, min(RACE_PANEL, width - 26))
        return ScreenLayout(width, height, panel, tuple(wrapped(lesson, width - 2)[: height - 12]))

    @property
    def chart_width(self) -> int:
        return self.width - self.panel_width - 2

    @property
    def body_height(self) -> int:
        return self.height - 4 - len(self.lesson)
