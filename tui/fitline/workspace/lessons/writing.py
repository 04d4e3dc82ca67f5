"""Write a lesson file for a teacher to build on."""

import json
from typing import Any

from fitline.maths.curve import Curve
from fitline.text import exact
from fitline.workspace.lessons.lesson import Aspects, Lesson, Pair
from fitline.workspace.lessons.values import SETTINGS, VIEW

_HEAD = "# A fitline lesson. Edit it, and run it with: fitline --lesson FILE\n"
_STEPS = """
# A question. The digits answer it, and the verdict comes once the task after it is done.
[[steps]]
text = "What will ten steps of descent do to the error?"
choices = ["lower it", "raise it"]
# answer = 1

# A task. Keys go between backticks. It is done when all of `until` holds.
[[steps]]
text = "Press `.` ten times, or `Space`."
set = { restart = true, guess = false }
until = { step = 10 }

# Something to read. Names in braces become the figures as the step begins.
[[steps]]
text = "After {steps} steps the error was {error}. The least possible was {best_error}."
"""


def as_start_of_lesson(lesson: Lesson) -> str:
    """Its points, settings and view, with an example of each kind of step in place of its own."""
    top = {"title": lesson.title, "x": lesson.names[0], "y": lesson.names[1], "plot": lesson.plot}
    settings = {name: lesson.setup.get(name) for name in SETTINGS}
    view = {"name": lesson.setup["view"]} | {name: lesson.setup.get(name) for name in VIEW}
    points = _points("points", lesson.points) + (_points("excluded", lesson.excluded) if lesson.excluded else "")
    return f"{_HEAD}{_table(top)}{points}\n[settings]\n{_table(settings)}\n[view]\n{_table(view)}{_STEPS}"


def _table(table: Aspects) -> str:
    return "".join(f"{name} = {_value(value)}\n" for name, value in table.items() if value is not None)


def _points(name: str, points: tuple[Pair, ...]) -> str:
    return f"{name} = [\n" + "".join(f"    {_value(point)},\n" for point in points) + "]\n"


def _value(value: Any) -> str:
    if isinstance(value, Curve):
        return _value((value.m, value.b))
    if isinstance(value, tuple):
        return f"[{', '.join(map(_value, value))}]"
    return exact(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)
