"""The values that a lesson file may give. Each check returns the value as the app uses it, or raises Problem."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, get_args

from fitline.errors import Problem
from fitline.files.options import MAX_VALUE
from fitline.maths.curve import Box, Curve
from fitline.maths.descent.diagnosis import Status
from fitline.maths.descent.rules import RULES
from fitline.maths.descent.scaling import SCALINGS
from fitline.maths.descent.settings import HIGHEST_MOMENTUM, HIGHEST_RATE, LARGEST_BATCH, LOWEST_RATE, MOST_STEPS
from fitline.maths.model import MAX_DEGREE
from fitline.text import printable
from fitline.workspace.lessons.lesson import Pair
from fitline.workspace.running.pacing import SPEEDS
from fitline.workspace.running.races import TITLES

MOST_POINTS = 10_000
LONGEST_TEXT, LONGEST_TITLE = 500, 60
FIGURE = re.compile(r"\{([A-Za-z_]\w*)\}")  # in a step's text
FIGURES = ("m", "b", "error", "best_m", "best_b", "best_error", "own_error", "rate", "limit", "steps", "to_go", "n")

type Check = Callable[[Any], Any]
type Checks = Mapping[str, Check]


class BadItem(Problem):
    """One item of a list is at fault."""

    def __init__(self, index: int, message: str) -> None:
        super().__init__(message)
        self.index = index


def _require(holds: object, what: str) -> None:
    if not holds:
        raise Problem(f"must be {what}")


def _are_numbers(value: Any, count: int) -> bool:
    is_list = isinstance(value, list) and len(value) == count
    return is_list and all(type(part) in (int, float) and abs(part) <= MAX_VALUE for part in value)


def text(longest: int) -> Check:
    def check(value: Any) -> str:
        _require(isinstance(value, str) and value.strip(), "some text, in quotes")
        _require(len(words := printable(" ".join(value.split()))) <= longest, f"at most {longest} characters long")
        return words

    return check


def one_of(known: Collection[Any]) -> Check:
    def check(value: Any) -> Any:
        _require(type(value) in (str, int) and value in known, f"one of {', '.join(map(str, known))}")
        return value

    return check


def whole(least: int, most: int) -> Check:
    def check(value: Any) -> Any:
        _require(type(value) is int and least <= value <= most, f"a whole number from {least:,} to {most:,}")
        return value

    return check


def number(least: float, most: float, what: str = "") -> Check:
    def check(value: Any) -> float:
        _require(_are_numbers([value], 1) and least <= value <= most, what or f"a number from {least:g} to {most:g}")
        return float(value)

    return check


def flag(value: Any) -> Any:
    _require(isinstance(value, bool), "true or false, without quotes")
    return value


def pair(names: str) -> Check:
    def check(value: Any) -> Pair:
        _require(_are_numbers(value, 2), f"two numbers, [{names}]")
        return float(value[0]), float(value[1])

    return check


def list_of(check_item: Check, least: int, most: int) -> Check:
    def check(value: Any) -> tuple[Any, ...]:
        _require(isinstance(value, list) and least <= len(value) <= most, f"a list of {least} to {most:,} items")
        items = []
        for index, item in enumerate(value):
            try:
                items.append(check_item(item))
            except Problem as problem:
                raise BadItem(index, f"item {index + 1} {problem}") from None
        return tuple(items)

    return check


def box(value: Any) -> Box:
    is_box = _are_numbers(value, 4) and all(
        high - low > max(1e-9 * abs(high), 1 / MAX_VALUE) for low, high in (value[:2], value[2:])
    )
    _require(is_box, "[left, right, bottom, top], with left below right and bottom below top")
    return Box(*map(float, value))


def _line(value: Any) -> Curve:
    return Curve.line(*pair("m, b")(value))


def _or_none(check: Check, word: str = "none") -> Check:
    """TOML has no null."""

    def either(value: Any) -> Any:
        try:
            return None if value == word else check(value)
        except Problem as problem:
            raise Problem(f'{problem}, or "{word}"') from None

    return either


points = list_of(pair("x, y"), 0, MOST_POINTS)

SETTINGS: Checks = {
    "method": one_of(RULES),
    "rate": _or_none(number(LOWEST_RATE, HIGHEST_RATE, "a number above zero"), "default"),
    "scale": one_of(SCALINGS),
    "start": _or_none(lambda value: value if value == "random" else _line(value), "default"),
    "seed": whole(-(2**63), 2**63 - 1),
    "momentum": number(0, HIGHEST_MOMENTUM),
    "batch_size": _or_none(whole(1, LARGEST_BATCH), "default"),
    "steps": _or_none(whole(0, MOST_STEPS)),
    "degree": whole(1, MAX_DEGREE),
    "through_origin": flag,
    "robust": flag,
}
# Besides the view's name.
VIEW: Checks = {
    "residuals": one_of(("none", "sticks", "squares")),
    "race": _or_none(one_of(TITLES)),
    "guess": flag,
    "line": _or_none(_line),
    "paused": flag,
    "speed": one_of(SPEEDS),
    "cursor": pair("x, y"),
}
# What a step can wait for, besides a setting or a view.
GOALS: Checks = {
    **{name: VIEW[name] for name in ("residuals", "race", "guess")},
    "step": whole(0, MOST_STEPS),
    "status": one_of((*get_args(Status.__value__), "ended")),
    "best_rate": flag,
    "add": points,
    "drop": points,
    "points": whole(1, MOST_POINTS),
    "error": number(0, MAX_VALUE),
    "cursor_between": pair("low, high"),
}
# What a step's text is taken to depend on, and its name in a sentence.
WATCHED = {
    "points": "the points",
    "method": "the rule",
    "rate": "the rate",
    "scale": "the scaling",
    "start": "the start",
    "seed": "the start",
    "momentum": "the momentum",
    "batch_size": "the batch size",
    "steps": "where descent stops",
    "degree": "the model",
    "through_origin": "the model",
    "robust": "the model",
    "race": "the race",
    "guess": "what is hidden",
    "line": "your line",
}
