"""What each column holds, including those whose values are spread over several cells."""

import re
from typing import NamedTuple

from fitline.errors import Problem
from fitline.files.detect.structure import Structure
from fitline.files.names import name_key
from fitline.files.options import ROW_NUMBER, ReadOptions
from fitline.files.table import Schema
from fitline.files.values.cells import Kind, kind_of, shape_of
from fitline.files.values.date_reader import ZONE_HOURS, DateReader
from fitline.files.values.dates import has, match_date
from fitline.files.values.texts import Texts
from fitline.files.values.units import scale_of
from fitline.text import quoted

Parts = tuple[tuple[int, str], ...]  # the cells that make one value, each with the glue that follows it
_AFTER_TIME = rf"(?i:[ap]m|{'|'.join(ZONE_HOURS)})|[A-Z]{{1,3}}[SD]T|[-+]\d\d:\d\d|[-+][01]\d[03]0"
_TIME_NAMES = {
    "year": ("year", "yr", "yyyy", "yy", "jahr"),
    "month": ("month", "mon", "mo", "mm", "monat"),
    "day": ("day", "dy", "dd", "da", "tag"),
    "day of year": ("doy", "dayofyear", "day_of_year", "jday", "yday"),
    "hour": ("hour", "hr", "hh", "h", "stunde"),
    "minute": ("minute", "min", "mn", "mm", "mi"),
    "second": ("second", "sec", "ss", "sekunde"),
}
_TIME_RANGES = {"year": (1000, 2999), "month": (1, 12), "day": (1, 31), "day of year": (1, 366), "hour": (0, 24)}
_PACKED = r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])(?:(?:[01]\d|2[0-4])(?:[0-5]\d){0,2})?"


class Columns(NamedTuple):
    """A time spread over named columns is one more column, after the last."""

    structure: Structure
    names: tuple[str, ...]
    kinds: tuple[Kind, ...]
    parts: dict[int, Parts]  # only for values that take several cells
    formats: dict[int, str]  # for times that look like plain numbers

    @property
    def schema(self) -> Schema:
        return Schema(self.names, self.kinds, tuple(map(tuple, self.structure.header.rows[1:])))

    def parts_of(self, index: int) -> Parts:
        return self.parts.get(index, ((index, ""),))

    def sample(self, index: int) -> list[str]:
        if index not in self.parts:
            return self.structure.column(index)
        return ["".join(row[part] + glue for part, glue in self.parts[index]) for row in self.structure.sample]

    def is_named(self, index: int) -> bool:
        return any(self.structure.names[index : index + 1])

    def unit_column(self, index: int) -> int | None:
        """The next column, if it gives the unit of each number in this one."""
        after = index + 1
        if after >= self.structure.width or self.kinds[index : after + 1] != (Kind.NUMBER, Kind.TEXT):
            return None
        words = set(self.sample(after)) - {""}
        is_named_so = re.search("(?i)unit|einheit|uom", self.names[after])
        # One letter, such as A, N or F, is as likely a flag or a group.
        are_units = all(map(scale_of, words)) and (not self.is_named(after) or any(len(word) > 1 for word in words))
        bases = {scale.base for word in words if (scale := scale_of(word))}
        return after if (is_named_so and bases) or (are_units and len(bases) == 1) else None

    def as_time(self, index: int, date_format: str) -> "Columns":
        kind = Kind.DATE if re.search("%[YybBmdjsFDe]", date_format) else Kind.CLOCK
        kinds = (*self.kinds[:index], kind, *self.kinds[index + 1 :])
        parts = self.parts if index in self.parts else self.parts | _with_time_of_day(self.structure, kinds, index)
        return self._replace(kinds=kinds, parts=parts, formats=self.formats | {index: date_format})


def find_columns(structure: Structure) -> Columns:
    size = max(structure.width, len(structure.names))
    given = structure.names + [""] * (size - len(structure.names))
    names = tuple(name or f"column {index + 1}" for index, name in enumerate(given))
    kinds = (*structure.kinds, *[Kind.MISSING] * (size - structure.width))
    parts: dict[int, Parts] = {}
    for index in range(structure.width):
        parts |= _with_time_of_day(structure, kinds, index) if kinds[index].is_time else {}
    if spread := _spread_time(structure, kinds):
        kind = kind_of("".join(structure.sample[0][part] + glue for part, glue in spread))
        name = f"{names[spread[0][0]]} to {names[spread[-1][0]]}"
        if kind.is_time:
            return Columns(structure, (*names, name), (*kinds, kind), parts | {size: spread}, {})
    return Columns(structure, names, kinds, parts, {})


def _with_time_of_day(structure: Structure, kinds: tuple[Kind, ...], first: int) -> dict[int, Parts]:
    """A date is joined by the time of day in the next column, and a time by its AM, PM or zone."""
    last = first
    if kinds[first : first + 2] == (Kind.DATE, Kind.CLOCK) and not _has_time(structure, first):
        last += 1
    if kinds[last] is Kind.CLOCK and re.fullmatch(_AFTER_TIME, "".join(structure.sample[0][last + 1 : last + 2])):
        last += 1
    return {first: (*((part, " ") for part in range(first, last)), (last, ""))} if last > first else {}


def _has_time(structure: Structure, index: int) -> bool:
    return any(date and has(date, "M") for date in map(match_date, set(map(shape_of, structure.column(index)))))


def _spread_time(structure: Structure, kinds: tuple[Kind, ...]) -> Parts:
    """Columns named year, month, day, hour and so on, or a date and then an hour, if a measurement is left over."""
    keys = [name_key(name).lstrip("#").removesuffix("s") or "ss" for name in structure.names[: structure.width]]
    found: dict[str, int] = {}
    for field, spellings in _TIME_NAMES.items():
        start = found.get("hour", len(keys)) if field in ("minute", "second") else 0
        named = (i for i in range(start, len(keys)) if {keys[i], keys[i] + "s"} & {*spellings})
        fitting = (i for i in named if i not in found.values() and _holds(structure.column(i), field))
        if (index := next(fitting, None)) is not None:
            found[field] = index
    if "max" in keys and keys[found.get("minute", 0)] == "min":
        del found["minute"]
    clock = [found[field] for field in ("hour", "minute", "second")[: 3 if "minute" in found else 1] if field in found]
    date: list[tuple[int, str]] = []
    if {"year", "month", "day"} <= found.keys():
        date = [(found["year"], "-"), (found["month"], "-"), (found["day"], " ")]
    elif {"year", "day of year"} <= found.keys():
        date = [(found["year"], ":"), (found["day of year"], " ")]
    elif {"year", "month"} <= found.keys():
        date, clock = [(found["year"], "-"), (found["month"], "-1")], []
    elif clock and clock[0] and kinds[clock[0] - 1] is Kind.DATE and not _has_time(structure, clock[0] - 1):
        date = [(clock[0] - 1, " ")]
    elif len(clock) < 2 or "day" in found:
        return ()
    time = [(index, ":") for index in clock[:-1]] + [(index, "" if len(clock) > 1 else ":00") for index in clock[-1:]]
    if date and not time and date[-1][1] == " " and kinds[max(date)[0] + 1 : max(date)[0] + 2] == (Kind.CLOCK,):
        time = [(max(date)[0] + 1, "")]
    used = {index for index, _ in date + time}
    return (*date, *time) if any(kind.is_number and i not in used for i, kind in enumerate(kinds)) else ()


def _holds(cells: list[str], field: str) -> bool:
    low, high = _TIME_RANGES.get(field, (0, 60))
    wholes = [re.split("[.,]", cell)[0] if field == "second" else cell for cell in cells if cell]
    fitting = sum(
        low <= int(cell) <= high if cell.isdecimal() and len(cell) < 5 else field == "month" and _is_month(cell)
        for cell in wholes
    )
    return fitting >= 0.8 * len(wholes) > 0


def _is_month(cell: str) -> bool:
    return cell.isalpha() and bool(match_date(f"{cell} 9999"))


def with_date_format(columns: Columns, date_format: str, x: int | None, y: int | None) -> tuple[Columns, int]:
    """Which column the format is for: x if that is known, or else the one that it reads best."""

    def merit(index: int) -> tuple[bool, bool, int]:
        for cells in (columns.sample(index), columns.structure.column(index)):
            if any(match_date(shape, date_format) for shape in set(map(shape_of, cells))):
                reader = DateReader(
                    "", (), cells, columns.as_time(index, date_format).kinds[index] is Kind.CLOCK, date_format
                )
                faults = reader.read(Texts.of([cell.encode() for cell in cells])).faults
                return True, faults is None or faults.sum() < len(cells), min(len(cells[0]), 10)
        return False, False, 0

    candidates = [index for index in range(len(columns.names)) if x in (None, ROW_NUMBER, index) and index != y]
    best = max(candidates, key=merit, default=None)
    if best is None or not merit(best)[0]:
        cells = [] if x is None or x == ROW_NUMBER else columns.sample(x)
        example = f", such as {quoted(cells[0])}," if cells else ""
        raise Problem(f"The cells{example} do not match the date format {quoted(date_format)}.")
    return columns.as_time(best, date_format), best


def packed_format(columns: Columns, index: int) -> str | None:
    """The format of plain numbers that are all dates, such as 20240131 or 2024013114."""
    cells = columns.sample(index) if columns.kinds[index] is Kind.NUMBER else []
    if cells and len(cells[0]) >= 8 and all(len(c) == len(cells[0]) and re.fullmatch(_PACKED, c) for c in cells if c):
        return "%Y%m%d%H%M%S"[: len(cells[0]) - 2]
    return None


def with_packed_dates(columns: Columns, x: int, options: ReadOptions) -> Columns:
    """Eight digits could be any number, so they are dates only where a unit of time is asked for."""
    form = packed_format(columns, x)
    is_sure = options.per or (form and "%H" in form and not columns.structure.may_be_saved_points)
    return columns.as_time(x, form) if form and is_sure else columns
