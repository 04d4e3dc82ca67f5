"""A reader for each column that is held, and the form in which each wants its cells."""

import re
from functools import cache

from fitline.files.detect.choice import ColumnChoice
from fitline.files.options import ReadOptions
from fitline.files.parse.grid import CutOrder
from fitline.files.values.cells import Kind
from fitline.files.values.number_reader import NO_DECIMAL_MARK, NumberReader, decimal_mark
from fitline.files.values.reading import ColumnReader
lazy from fitline.files.values.date_reader import DateReader


def readers_for(choice: ColumnChoice, options: ReadOptions) -> dict[int, ColumnReader]:
    columns, structure = choice.columns, choice.columns.structure
    common_mark = cache(lambda: decimal_mark(cell for row in structure.sample for cell in row))

    def reader_for(index: int) -> ColumnReader:
        name, kind, cells = columns.names[index], columns.kinds[index], columns.sample(index)
        if kind.is_time:
            return DateReader(name, options.missing, cells, kind is Kind.CLOCK, columns.formats.get(index))
        mark = options.decimal or decimal_mark(cells) or common_mark()
        reader = NumberReader(name, options.missing, mark, structure.separator.text)
        if index in columns.units:
            reader.has_unit_column, reader.may_mix_units = True, choice.tells_rows_apart
            reader.expect(map(" ".join, zip(cells, columns.sample(columns.units[index]), strict=True)))
        elif re.search(r"[^-+.,\deE ]", "".join(cells)):
            reader.expect(cells)
        return reader

    return {index: reader_for(index) for index in choice.needed + choice.spare if index not in choice.texts}


def order_for(choice: ColumnChoice, readers: dict[int, ColumnReader], labelled: list[int]) -> CutOrder:
    """ISO dates and plain numbers with one decimal mark are converted as they are cut, unless text is needed too."""
    columns = choice.columns
    words = {*labelled, *choice.watched, *(columns.units[index] for index in readers if index in columns.units)}
    words |= set() if choice.excluded is None else {choice.excluded}
    marks = {
        index: reader.plain_mark()
        for index, reader in readers.items()
        if isinstance(reader, NumberReader) and (index in columns.units or not reader.guess.units)
    }
    decimal = next((marks[index] for index in (choice.y, choice.x, *marks) if index in marks), NO_DECIMAL_MARK)
    times = {index for index in readers if columns.kinds[index].is_time and index not in columns.parts}
    spread = {part for index in readers for part, _ in columns.parts.get(index, ())}
    floats = {index for index, mark in marks.items() if mark == decimal} - words - times - spread
    cells = times | spread | {index for index in readers if index not in columns.parts} - floats
    # A column that is only searched for words such as Total may differ in every row, and then labels save nothing.
    repeating = {index for index in words - cells if index in choice.texts or len(set(columns.sample(index))) <= 20}
    iso = {
        index: reader.has_offsets
        for index, reader in readers.items()
        if reader.is_iso and index in times - words - spread
    }
    return CutOrder(sorted(words | cells | floats), floats, repeating, decimal, iso)
