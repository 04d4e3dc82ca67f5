"""What each column holds, including those whose values are spread over several cells."""

import re
from typing import NamedTuple

from fitline.errors import Problem
from fitline.files.detect.spread_times import Parts, spread_time, with_time_of_day
from fitline.files.detect.structure import Structure
from fitline.files.options import ROW_NUMBER, ReadOptions
from fitline.files.table import Schema
from fitline.files.values.cells import Kind, kind_of, shape_of
from fitline.files.values.dates import match_date
from fitline.files.values.numbers import read_number
from fitline.files.values.texts import Texts
from fitline.files.values.units import are_labels, scale_of
from fitline.text import quoted

_PACKED = r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])(?:(?:[01]\d|2[0-4])(?:[0-5]\d){0,2})?"


class FoundColumns(NamedTuple):
    """A time spread over named columns is one more column, after the last."""

    structure: Structure
    names: tuple[str, ...]
    kinds: tuple[Kind, ...]
    parts: dict[int, Parts]  # only for values that take several cells
    units: dict[int, int]  # for a column of numbers, the column that gives each one's unit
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

    def as_time(self, index: int, date_format: str) -> "FoundColumns":
        kind = Kind.DATE if re.search("%[YybBmdjsFDe]", date_format) else Kind.CLOCK
        kinds = (*self.kinds[:index], kind, *self.kinds[index + 1 :])
        parts = self.parts if index in self.parts else self.parts | with_time_of_day(self.structure, kinds, index)
        return self._replace(kinds=kinds, parts=parts, formats=self.formats | {index: date_format})


def find_columns(structure: Structure) -> FoundColumns:
    size = max(structure.width, len(structure.names))
    given = structure.names + [""] * (size - len(structure.names))
    names = tuple(name or f"column {index + 1}" for index, name in enumerate(given))
    kinds = (*structure.kinds, *[Kind.MISSING] * (size - structure.width))
    parts: dict[int, Parts] = {}
    for index in range(structure.width):
        parts |= with_time_of_day(structure, kinds, index) if kinds[index].is_time else {}
        if kinds[index].is_number and index and _are_signs(structure.column(index - 1), given[index - 1]):
            parts[index] = ((index - 1, ""), (index, ""))
    units = _unit_columns(structure, given)
    if spread := spread_time(structure, kinds):
        kind = kind_of("".join(structure.sample[0][part] + glue for part, glue in spread))
        name = f"{names[spread[0][0]]} to {names[spread[-1][0]]}"
        if kind.is_time:
            return FoundColumns(structure, (*names, name), (*kinds, kind), parts | {size: spread}, units, {})
    return FoundColumns(structure, names, kinds, parts, units, {})


def _are_signs(cells: list[str], name: str) -> bool:
    """A balance sets the sign apart from the digits. Under a name, + and - may be a strand or a test's result."""
    return "+" in cells and set(cells) <= {"+", "-"} and name.casefold() in ("", "sign")


def _unit_columns(structure: Structure, names: list[str]) -> dict[int, int]:
    found: dict[int, int] = {}
    numbers = [index for index, kind in enumerate(structure.kinds) if kind is Kind.NUMBER]
    for index, kind in enumerate(structure.kinds):
        words = set(structure.column(index)) - {""} if kind is Kind.TEXT and numbers else set()
        if not words or are_labels(words):
            continue
        is_named_so = re.search("(?i)unit|einheit|uom", names[index])
        bases = {scale.base if scale else None for scale in map(scale_of, words)}
        # One letter, such as A, N or F, is as likely a flag or a group.
        is_plain_to_see = len(bases) == 1 and None not in bases and (not names[index] or max(map(len, words)) > 1)
        if not (is_named_so or (is_plain_to_see and index - 1 in numbers)):
            continue
        owner = max((number for number in numbers if number < index), default=index + 1)
        # The first column of numbers is the axis, and has no such unit, if it keeps rising as it is written.
        if owner == numbers[0] and index + 1 in numbers and rises(structure.column(owner)):
            owner = index + 1
        found |= {owner: index} if owner in numbers else {}
    return found


def rises(cells: list[str]) -> bool:
    values = [value for cell in cells if (value := read_number(cell.replace(",", "."))) is not None]
    return values == sorted(values)


def with_date_format(columns: FoundColumns, date_format: str, x: int | None, y: int | None) -> tuple[FoundColumns, int]:
    """Which column the format is for: x if that is known, or else the one that it reads best."""

    from fitline.files.values.date_reader import DateReader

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


def packed_format(columns: FoundColumns, index: int) -> str | None:
    """The format of plain numbers that are all dates, such as 20240131 or 2024013114."""
    cells = columns.sample(index) if columns.kinds[index] is Kind.NUMBER else []
    if cells and len(cells[0]) >= 8 and all(len(c) == len(cells[0]) and re.fullmatch(_PACKED, c) for c in cells if c):
        return "%Y%m%d%H%M%S"[: len(cells[0]) - 2]
    return None


def format_in_name(columns: FoundColumns, index: int) -> str | None:
    """As in `time (mm:ss)` or `date ddmmyyyy`, if the cells bear it out."""
    spelt = re.search(
        r"(?i)(?<![a-z])(?:(?:yyyy|yy|mm|dd|hh|ss|min|sec|m(?=:ss))[-/.: ]?){2,}(?![a-z])", columns.names[index]
    )
    if not spelt:
        return None
    form = re.sub(r"(?<=hh)(\W?)mm|m(?:m|in)?(?=\W?s)", r"\1%M", spelt[0].strip().lower())
    for letters, code in zip(("yyyy", "yy", "mm", "dd", "hh", "ss", "sec"), "YymdHSS", strict=True):
        form = form.replace(letters, f"%{code}")
    is_whole = re.search("%[YyHM]", form) and len(set(form.split("%"))) > form.count("%")
    cells = columns.sample(index)
    return (
        form if is_whole and sum(bool(match_date(shape_of(cell), form)) for cell in cells) >= 0.9 * len(cells) else None
    )


def with_packed_dates(columns: FoundColumns, x: int, options: ReadOptions) -> FoundColumns:
    """Eight digits could be any number, so they are dates only where a unit of time is asked for."""
    is_saved = columns.structure.may_be_saved_points
    if not options.date_format and not is_saved and (spelt := format_in_name(columns, x)):
        return columns.as_time(x, spelt)
    form = packed_format(columns, x)
    is_sure = options.per or (form and "%H" in form and not is_saved)
    return columns.as_time(x, form) if form and is_sure else columns
