"""Numbers and dates from the keyboard or the command line."""

import re
import unicodedata

from fitline.errors import Problem
from fitline.files.options import MAX_VALUE, ReadOptions
from fitline.files.values.numbers import MINUS
from fitline.text import quoted
from fitline.timebase import TimeBase


def typed_number(text: str) -> float:
    """A number from the keyboard or the command line, where the decimal mark is a point."""
    try:
        value = float(re.sub(f"[{MINUS}]", "-", unicodedata.normalize("NFKC", text)))
    except ValueError:
        raise Problem(f"{quoted(text)} is not a number.") from None
    if not abs(value) <= MAX_VALUE:
        raise Problem(f"{quoted(text)} is not a number between -{MAX_VALUE} and {MAX_VALUE}.")
    return value


def typed_pair(text: str, names: str) -> tuple[str, str]:
    """The two parts of `1, 2`, `(1; 2)` or `1 2`. The first may be a date with spaces or commas in it."""
    text = text.strip().removeprefix("(").removesuffix(")").strip()
    for separator in (";", ", ", ",", " "):
        first, found, second = text.rpartition(separator)
        if found and first.strip() and second.strip():
            return first.strip(), second.strip()
    raise Problem(f"Give two values, as in: {names}")


def typed_x(text: str, time: TimeBase | None, options: ReadOptions | None = None) -> float:
    """An x from the keyboard or the command line: a number or, on a time axis, a date or time."""
    if time is None:
        return typed_number(text)
    # These bring in pyarrow, which an empty grid need not wait for.
    from fitline.files.values.cells import Kind, kind_of
    from fitline.files.values.readers import GOOD, DateColumn, Doubt
    from fitline.files.values.shapes import cells_of

    if kind_of(text) is Kind.NUMBER and not (options and options.date_format):
        return typed_number(text)
    for date_format in dict.fromkeys([options.date_format if options else None, None]):
        column = DateColumn("x", [text], time.clock, ReadOptions(date_format=date_format))
        while isinstance(reading := column.read(cells_of([text])), Doubt):
            if not reading.narrow():
                raise Problem(f"{quoted(text)} could be {' or '.join(reading.likeliest)}. Write it as 2024-01-31.")
        if reading[1][0] == GOOD:
            return time.x(float(reading[0][0]))
    if kind_of(text) is Kind.NUMBER:
        return typed_number(text)
    raise Problem(f"{quoted(text)} is not a {'time' if time.clock else 'date'} such as {time.label(0)}.")
