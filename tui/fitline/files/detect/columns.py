"""What each column holds, including those whose values are spread over several cells."""

import re
from typing import NamedTuple

from fitline.files.detect.spread_times import Parts, spread_time, with_time_of_day
from fitline.files.detect.structure import Structure
from fitline.files.table import Schema
from fitline.files.values.cells import Kind, kind_of
from fitline.files.values.numbers import read_number
from fitline.files.values.units import are_labels, scale_of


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
        return [_joined(row, self.parts[index]) for row in self.structure.sample]

    def is_named(self, index: int) -> bool:
        return any(self.structure.names[index : index + 1])

    def as_time(self, index: int, date_format: str) -> FoundColumns:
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
        kind = kind_of(_joined(structure.sample[0], spread))
        name = f"{names[spread[0][0]]} to {names[spread[-1][0]]}"
        if kind.is_time:
            return FoundColumns(structure, (*names, name), (*kinds, kind), parts | {size: spread}, units, {})
    return FoundColumns(structure, names, kinds, parts, units, {})


def _joined(row: list[str], parts: Parts) -> str:
    return "".join(row[part] + glue for part, glue in parts)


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
