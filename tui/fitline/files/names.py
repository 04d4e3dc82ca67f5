"""The names of columns: how one is looked up, and how one is written so that it reads back."""

import re
import unicodedata
from collections.abc import Sequence

from fitline.errors import Problem
from fitline.files.options import ROW_NUMBER
from fitline.files.values.cells import Kind, kind_of
from fitline.text import listed, quoted

RESERVED = "fitline_"  # columns that fitline saves beside the points
EXCLUDED = f"{RESERVED}excluded"
_BRACKETED_UNIT = r"[(\[][^(\[]*[)\]]$"
_STARTS_A_FORMULA_OR_COMMENT = tuple("=+-@＝＋－＠#\t\r")


def find_column(wanted: str | int, names: Sequence[str], other_rows: Sequence[Sequence[str]] = ()) -> int:
    """An int is an index from 0. Text is a name, in any row of the header, or else a position from 1, or `row`.

    Failing those, `Load` finds `Load (kg)`, if no other column is named so.
    """
    if not isinstance(wanted, str):
        if ROW_NUMBER <= wanted < len(names):
            return wanted
        raise Problem(f"There is no column {wanted + 1}. The columns are {describe(names)}.")
    if wanted in names:
        return names.index(wanted)
    for row in [names, *([] if wanted.strip().isdecimal() else other_rows)]:
        if name_key(wanted) in (keys := [name_key(name) for name in row[: len(names)]]):
            return keys.index(name_key(wanted))
    if re.fullmatch("[0-9]{1,6}", wanted.strip()) and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    if name_key(wanted) == "row":
        return ROW_NUMBER
    bare = [name_key(re.sub(_BRACKETED_UNIT, "", name)) for name in names]
    if name_key(wanted) and bare.count(name_key(wanted)) == 1:
        return bare.index(name_key(wanted))
    raise Problem(f"There is no column {quoted(wanted)}. The columns are {describe(names)}.")


def describe(names: Sequence[str], most: int = 30) -> str:
    return listed([quoted(name) for name in dict.fromkeys(names)], most)


def name_key(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def guard(name: str) -> str:
    """With an apostrophe in front, a name stays text in a spreadsheet, and is not read back as data or a comment."""
    return "'" + name if _needs_guard(name) else name


def guard_label(label: str) -> str:
    """As `guard`, for a cell of text among the rows, where a number is harmless."""
    is_harmless = kind_of(label) is not Kind.TEXT and not label.startswith(tuple("'＝＋－＠"))
    return label if is_harmless else guard(label)


def unguard(name: str) -> str:
    return name[1:] if name.startswith("'") and _needs_guard(name[1:]) else name


def _needs_guard(name: str) -> bool:
    bare = name.lstrip("'")
    return bare.startswith(_STARTS_A_FORMULA_OR_COMMENT) or kind_of(bare) is not Kind.TEXT
