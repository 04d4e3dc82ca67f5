"""Read a lesson file. It is data alone, and whatever is wrong with it is told by line."""

import difflib
import re
import tomllib
from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import Any

from fitline.errors import Problem
from fitline.files.options import ReadOptions
from fitline.files.sources.samples import SAMPLES, sample_source
from fitline.text import exact, printable, quoted
from fitline.workspace import from_table
from fitline.workspace.lessons import values
from fitline.workspace.lessons.lesson import Lesson, Pair, Step
from fitline.workspace.lessons.values import LONGEST_TEXT, LONGEST_TITLE, BadItem, Checks

LARGEST_FILE = 1_000_000  # bytes
MOST_STEPS = 100
THE_END = Step("That is the end of this lesson.")

type Place = tuple[str | int, ...]  # the keys and indexes that lead to a value


class _Fault(Exception):
    def __init__(self, place: Place, cause: str) -> None:
        self.place, self.cause = place, cause


def read_lesson(path: Path, views: Collection[str]) -> Lesson:
    name = printable(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Problem(f"Cannot read {name}: {error.strerror}.") from None
    if len(data) > LARGEST_FILE:
        raise Problem(f"{name} is larger than a lesson may be: {LARGEST_FILE:,} bytes.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Problem(f"{name}, line {line}: a lesson must be saved as UTF-8.") from None
    return parse_lesson(text, name, views)


def parse_lesson(text: str, name: str, views: Collection[str]) -> Lesson:
    try:
        return _lesson(tomllib.loads(text), views)
    except _Fault as fault:
        line, cause = _line_of(text, fault.place), fault.cause
    except tomllib.TOMLDecodeError as error:
        why, _, where = str(error).rpartition(" (at ")
        line = int(found[1]) if (found := re.match(r"line (\d+)", where)) else len(text.rstrip().split("\n"))
        cause = f"this is not TOML: {printable(why[:1].lower() + why[1:200])}"
    except RecursionError, ValueError:
        raise Problem(f"{name} has a list that is nested too deeply, or a number that is too long.") from None
    raise Problem(f"{name}, line {line}: {cause}.")


def _table(table: Any, place: Place, checks: Checks, required: str = "") -> dict[str, Any]:
    if not isinstance(table, dict):
        raise _Fault(place, f"{next(key for key in reversed(place) if isinstance(key, str))} must hold name = value")
    checked = {}
    for key, value in table.items():
        if key not in checks:
            raise _Fault((*place, key), f"{quoted(key)} means nothing here. {_hint(key, checks)}")
        try:
            checked[key] = checks[key](value)
        except Problem as problem:
            item = (problem.index,) if isinstance(problem, BadItem) else ()
            raise _Fault((*place, key, *item), f"{key} {problem}") from None
    if required and required not in checked:
        raise _Fault(place, f'{required} = "..." is missing')
    return checked


def _hint(name: str, known: Collection[str]) -> str:
    near = difflib.get_close_matches(name[:40], known, 1, 0.7)
    return f"Perhaps {near[0]}" if near else f"Choose from {', '.join(known)}"


def _lesson(document: dict[str, Any], views: Collection[str]) -> Lesson:
    view = values.one_of(views)
    checks: Checks = {
        "title": values.text(LONGEST_TITLE),
        "summary": values.text(LONGEST_TITLE),
        "sample": values.one_of(SAMPLES),
        "points": values.points,
        "excluded": values.points,
        "x": values.text(LONGEST_TITLE),
        "y": values.text(LONGEST_TITLE),
        "plot": values.box,
        "settings": lambda table: _table(table, ("settings",), values.SETTINGS),
        "view": lambda table: _table(table, ("view",), {"name": view, **values.VIEW}),
        "steps": values.list_of(lambda step: step, 1, MOST_STEPS),
    }
    top = _table(document, (), checks, "title")
    if "sample" in top and (clash := next((key for key in ("points", "excluded", "x", "y") if key in top), None)):
        raise _Fault((clash,), f"{clash} cannot go with a sample, which brings its own points and names")
    if "steps" not in top:
        raise _Fault((), "a lesson needs at least one [[steps]]")
    steps = [_step(table, ("steps", index), view) for index, table in enumerate(top["steps"])]
    _check_drops(top, steps)
    setup = top.get("settings", {}) | top.get("view", {})
    setup["view"] = setup.pop("name", "fit")
    return Lesson(
        top["title"],
        (*steps, THE_END) if steps[-1].goal or steps[-1].choices else tuple(steps),
        top.get("summary", ""),
        top.get("sample"),
        top.get("points", ()),
        top.get("excluded", ()),
        (top.get("x", "x"), top.get("y", "y")),
        top.get("plot"),
        setup,
    )


def _check_drops(top: dict[str, Any], steps: list[Step]) -> None:
    """A point that is not there would count as dropped already. Once the learner places their own, any may be."""
    if not any("drop" in step.goal for step in steps):
        return
    given = top.get("points", ())
    if "sample" in top:
        points = from_table.read_whole(from_table.provenance(sample_source(top["sample"]), ReadOptions())).points
        given = zip(points.x.tolist(), points.y.tolist(), strict=True)
    fitted = Counter[Pair](given)
    for index, step in enumerate(steps):
        fitted += Counter(step.goal.get("add", ()))
        if lacking := (dropped := Counter[Pair](step.goal.get("drop", ()))) - fitted:
            x, y = map(exact, next(iter(lacking)))
            raise _Fault(("steps", index, "until", "drop"), f"drop names ({x}, {y}), which is not in the fit by then")
        fitted -= dropped
        if "points" in (*step.free, *step.goal):
            return


def _step(table: Any, place: Place, view: values.Check) -> Step:
    shared = {**values.SETTINGS, "view": view}
    checks: Checks = {
        "text": values.text(LONGEST_TEXT),
        "choices": values.list_of(values.text(LONGEST_TITLE), 2, 5),
        "answer": values.whole(1, 5),
        "set": lambda given: _table(given, (*place, "set"), {**shared, **values.VIEW, "restart": values.flag}),
        "until": lambda given: _table(given, (*place, "until"), {**shared, **values.GOALS}),
        "free": values.list_of(values.one_of(values.WATCHED), 0, len(values.WATCHED)),
    }
    step = _table(table, place, checks, "text")
    if name := next((name for name in values.FIGURE.findall(step["text"]) if name not in values.FIGURES), None):
        raise _Fault((*place, "text"), f"there is no figure {quoted(name)}. {_hint(name, values.FIGURES)}")
    choices = step.get("choices", ())
    if step.get("answer", 0) > len(choices):
        raise _Fault((*place, "answer"), f"answer is {step['answer']}, but there are {len(choices)} choices")
    if choices and "until" in step:
        raise _Fault((*place, "until"), "a step has choices or until, not both. Make it two steps")
    return Step(
        step["text"], choices, step.get("answer"), step.get("set", {}), step.get("until", {}), step.get("free", ())
    )


_PROSE = re.compile(
    r'''(?s:"""(?:\\.|[^\\])*?"""+)|(?s:\'\'\'.*?\'\'\'+)|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#.*''',
)


def _line_of(text: str, place: Place) -> int:
    """tomllib keeps no positions, so the keys are looked for in turn, outside comments and strings."""
    bare = _PROSE.sub(lambda prose: "\n" * prose[0].count("\n"), text)
    at = 0
    for key, index in zip(place, (*place[1:], None), strict=False):
        if isinstance(key, int):
            continue
        if key == "steps" and isinstance(index, int):
            pattern, skipped = r"\[\[[ \t]*steps", index
        else:
            pattern, skipped = rf"(?<![\w-]){re.escape(key)}(?=[ \t]*[=.\]])", 0
        found = list(re.compile(pattern).finditer(bare, at))[skipped : skipped + 1]
        at = found[0].end() if found else at
        if found and key != "steps" and isinstance(index, int):
            at = _item_at(bare, at, index)
    return bare.count("\n", 0, at) + 1


def _item_at(bare: str, at: int, index: int) -> int:
    depth = 0
    for mark in re.compile(r"([][,])\s*").finditer(bare, at):
        depth += {"[": 1, "]": -1, ",": 0}[mark[1]]
        if depth == 1 and mark[1] != "]":
            if not index:
                return mark.end()
            index -= 1
    return at
