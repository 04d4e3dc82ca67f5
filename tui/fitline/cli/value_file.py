"""The values in an `@FILE`: numbers, or times as they would be typed."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from fitline.errors import Ambiguity, Problem
from fitline.files.line_report import Verdict
from fitline.files.options import ReadOptions, Wanted
from fitline.files.reader import problems_of, read_table
from fitline.files.sources.file import File
from fitline.files.table import Column
from fitline.files.values.cells import Kind, shape_of
from fitline.files.values.dates import has, match_date
from fitline.text import listed, quoted

MOST_VALUES = 100_000
MOST_BYTES = 64 << 20
_ZONED = re.compile(
    r"\d:\d\d(?:\.\d+)? ?(?:[-+]\d|(?![AP]M)[A-Z])|[\dMm] \(?(?:[-+]\d\d|(?![AP]M)[A-Z]{2,5}\b|\w+/[A-Z])"
)
_DATED = re.compile(r"\d[-/.:]\d")


def values_in(file: str, options: ReadOptions) -> tuple[str, list[Any]]:
    """The column's name, and its values.

    A table gives all its times one zone and one layout. Lines that need no table are taken one by one, as if typed.
    """
    source = File(Path(file))
    lines = _lines(source)
    body = lines[1:] if lines and not re.search(r"\d", lines[0]) else lines
    if body and all(map(_stands_alone, body)):
        if len(body) > MOST_VALUES:
            raise _too_many(file)
        return "", body
    column = _column_in(file, source, options)
    if not column.time:
        return column.name, column.values.tolist()
    if any(map(_ZONED.search, lines)) or sum(bool(_DATED.search(line)) for line in lines) > len(column.values):
        raise Problem(f"{file} has zones, or times in several forms. Write one a line, as 2024-01-31 12:00+01:00.")
    return column.name, list(map(column.time.iso, column.values.tolist()))


def _stands_alone(line: str) -> bool:
    """Whether it is a date that needs no other line to be read. 01/02/2024 is not."""
    date = match_date(shape_of(line))
    return bool(date and has(date, "Y") and not has(date, "first", "season"))


def _lines(source: File) -> list[str]:
    """Without blanks and comments."""
    data = bytearray()
    with problems_of(source):
        for chunk in source.chunks():
            data += chunk if isinstance(chunk, bytes) else b""
            if len(data) > MOST_BYTES:
                raise Problem(f"It is larger than the limit of {MOST_BYTES >> 20} MB.")
    lines = (line.strip() for line in data.decode("utf-8-sig", "replace").splitlines())
    return [line for line in lines if line and line[0] != "#"]


def _too_many(file: str) -> Problem:
    return Problem(f"{file} has more than the limit of {MOST_VALUES:,} values.")


def _column_in(file: str, source: File, options: ReadOptions) -> Column:
    """The options are meant for the data, so most are used here only to settle a doubt."""
    own = ReadOptions(decimal=options.decimal)
    try:
        return _only_column(file, source, own)
    except Ambiguity:
        return _only_column(file, source, replace(own, delimiter=options.delimiter, date_format=options.date_format))


def _only_column(file: str, source: File, options: ReadOptions) -> Column:
    """The file's one column of values. It may have a header, and labels beside it."""
    table = read_table(source, options, lambda _: Wanted(everything=True))
    indexes = [index for index, kind in enumerate(table.kinds) if kind.is_value]
    if [table.kinds[index] for index in indexes] == [Kind.DATE, Kind.CLOCK] and indexes[1] == indexes[0] + 1:
        del indexes[1]  # the date's column takes in the time beside it
    if len(indexes) != 1:
        names = listed([quoted(table.columns[index]) for index in indexes]) or "none"
        raise Problem(f"{file} must have one column of values, and it has {names}.")
    column = table.column(indexes[0])
    if column.unit:
        raise Problem(f"{file} has values in {quoted(column.unit)}. Give plain numbers, in the fit's own units.")
    if len(table) > MOST_VALUES:
        raise _too_many(file)
    entries = table.log.report().entries
    spoilt = [entry.line for entry in entries if entry.verdict <= Verdict.PROSE or entry.verdict is Verdict.NOTE]
    if unread := spoilt + table.line_numbers((column.values != column.values).nonzero()[0]).tolist():
        raise Problem(f"{file}: line {min(unread):,} holds no value.")
    return column
