"""The `fitline fit` command that repeats an analysis."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import Any

from fitline.files.options import ROW_NUMBER, ReadOptions
from fitline.maths.curve import Curve
from fitline.maths.descent.settings import DescentSettings
from fitline.maths.model import Confidence, Model
from fitline.selection.recipe import Recipe
from fitline.text import exact


def as_command(
    source: Sequence[str],
    columns: Sequence[str],
    options: ReadOptions,
    recipes: Sequence[Recipe],
    model: Model,
    confidence: Confidence,
    descent: DescentSettings,
) -> str:
    """`source` is a path, or the words --sample NAME. `columns` are the table's names. The recipes differ only in y."""
    words = ["fitline", "fit", *source]
    if len(source) == 1 and source[0].startswith("-") and source[0] != "-":
        words[-1] = f"./{source[0]}"
    for flag, column in (("-x", recipes[0].x), *(("-y", recipe.y) for recipe in recipes)):
        if column is not None:
            words += _flag(flag, column if isinstance(column, str) else _column_name(column, columns))
    for kind, given in ((Recipe, recipes[0]), (ReadOptions, options), (Model, model), (DescentSettings, descent)):
        words += _changed(kind, given)
    words += ["--level", exact(confidence.level)] * (confidence.level != Confidence.level)
    return " ".join(map(_quoted, words + ["--errors", "textbook"] * confidence.textbook))


def _column_name(index: int, columns: Sequence[str]) -> str:
    if index == ROW_NUMBER:
        return "row"
    return columns[index] if columns.index(columns[index]) == index else f"${index + 1}"


def _changed(kind: Any, given: object) -> Iterator[str]:
    """Each field is the flag of the same name."""
    for field in fields(kind):
        value, flag = getattr(given, field.name), "--" + field.name.rstrip("_").replace("_", "-")
        if value == field.default or field.name in ("x", "y"):
            continue
        if isinstance(value, Curve):
            value = f"{exact(value.m)},{exact(value.b)}"
        for one in value if isinstance(value, tuple) else [value]:
            yield from [flag] if one is True else _flag(flag, str(one))


def _flag(flag: str, value: str) -> list[str]:
    return [f"{flag}={value}"] if value.startswith("-") else [flag, value]


def _quoted(word: str) -> str:
    """A control character is spelled out, so that pasting the command cannot press a key."""
    if word.isprintable():
        return shlex.quote(word)
    spelled = (
        chr(byte) if 32 <= byte < 127 and chr(byte) not in "'\\" else f"\\x{byte:02x}"
        for byte in word.encode(errors="surrogateescape")
    )
    return f"$'{''.join(spelled)}'"
