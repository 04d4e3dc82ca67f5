"""Numbers and dates from the keyboard or the command line."""

import re
import unicodedata

from fitline.errors import Problem
from fitline.files.options import MAX_VALUE, ReadOptions
from fitline.files.values.numbers import MINUS
from fitline.text import quoted
from fitline.timebase import DAY, TimeBase
lazy from fitline.files.values.cells import Kind, kind_of
lazy from fitline.files.values.date_reader import DateReader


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


def typed_x(text: str, time: TimeBase | None, options: ReadOptions | None = None, reach: float = 0.0) -> float:
    """An x from the keyboard or the command line: a number or, on a time axis, a date or time.

    `reach` is the largest x of the data. A time of day before the first row is the next day's, if that lies nearer.
    """
    if time is None:
        return typed_number(text)
    date_format, is_number = options.date_format if options else None, kind_of(text) is Kind.NUMBER
    reader = DateReader("x", (), [text], time.clock, date_format)
    instant = None if is_number and not date_format else reader.one(text)
    # Any number would pass for seconds since 1970, but a small one is more likely meant as x itself.
    if is_number and (instant is None or (date_format == "%s" and abs(instant) < time.origin / 10)):
        return typed_number(text)
    if instant is None:
        raise Problem(f"{quoted(text)} is not a {'time' if time.clock else 'date'} such as {time.label(0)}.")
    if time.utc and reader.evidence.units and not reader.utc:
        raise Problem(f"The zone in {quoted(text)} is unknown, or could be several. Give an offset, such as +01:00.")
    if not time.utc and reader.offset:
        raise Problem(f"The data's times have no zone. Leave it out of {quoted(text)} too.")
    instant += time.offset * reader.utc
    if time.clock and instant >= 0 and time.x(instant + DAY) - reach < -time.x(instant) > 0:
        instant += DAY
    return time.x(instant)
