"""One block of lines as x and y values, with a verdict on every line that gives no point."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from fitline.errors import Problem
from fitline.files.detect.columns import Choice
from fitline.files.detect.header import unguard
from fitline.files.detect.structure import Layout
from fitline.files.line_report import Verdict, fault_verdict
from fitline.files.options import MAX_VALUE, ReadOptions
from fitline.files.parse.grid import NO_DECIMAL_MARK, Cutter
from fitline.files.parse.lines import Lines
from fitline.files.values.cells import Kind, kind_of, split
from fitline.files.values.readers import GOOD, MISSING, TEXT, Column, DateColumn, Doubt, Faults, NumberColumn
from fitline.files.values.shapes import Floats, cells_of
from fitline.text import quoted

MOST_CLOSING_TOTALS = 6
_TOTAL = re.compile(
    r"(?i)\W*(?:(?:grand|sub|overall)[ -]?)?"
    r"(?:totals?|sum|summe|gesamt|insgesamt|totaal|totale|合計|総計|計"
    r"|mean|average|avg|median|st(?:d\.? ?)?dev|mittelwert)"
    r"(?: (?:general|général|all|result))?\W*(?:\(.*\))?"
)
_HINTS_AT_TOTAL = re.compile(r"(?i)\b(?:totals?|sum|all)\b")


@dataclass
class Rows:
    """One entry a line. `verdicts` is None where every line is a point."""

    block: bytes
    x: Floats | None
    y: Floats
    excluded: NDArray[np.bool_] | None
    verdicts: NDArray[np.uint8] | None

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.block)


class RowParser:
    """`parse` may run on several threads at once."""

    def __init__(self, layout: Layout, choice: Choice, options: ReadOptions) -> None:
        self.layout, self.choice, self.options = layout, choice, options
        self.x = self._column(choice.x) if choice.x else None
        self.y = self._column((choice.y,))
        self.cutter = Cutter(layout, [*choice.x, choice.y, *([] if choice.excluded is None else [choice.excluded])])

    def _column(self, indexes: tuple[int, ...]) -> Column:
        name, kind = self.choice.names[indexes[0]], self.choice.kinds[indexes[0]]
        cells = [" ".join(row[indexes[0] : indexes[-1] + 1]) for row in self.layout.sample]
        if kind.is_time:
            return DateColumn(name, cells, kind is Kind.CLOCK, self.options)
        return NumberColumn(name, cells, self.layout, self.options)

    def parse(self, block: bytes) -> Rows | list[Doubt]:
        choice = self.choice
        wanted = [(self.y, (choice.y,)), *([(self.x, choice.x)] if self.x else [])]
        # pyarrow converts plain numbers itself. While a column's decimal mark is open, it may only see integers.
        marks = {
            indexes[0]: column.conventions[0] if len(column.conventions) == 1 else NO_DECIMAL_MARK
            for column, indexes in wanted
            if isinstance(column, NumberColumn) and not column.unit
        }
        decimal = next(iter(marks.values()), ".")
        grid = self.cutter.cut(block, [index for index, mark in marks.items() if mark == decimal], decimal)

        readings = [_read(column, [grid.columns[index] for index in indexes]) for column, indexes in wanted]
        if doubts := [reading for reading in readings if isinstance(reading, Doubt)]:
            return doubts
        (y, y_faults), *rest = (reading for reading in readings if not isinstance(reading, Doubt))
        x, x_faults = rest[0] if rest else (None, None)
        flags = None if choice.excluded is None else _flags(grid.columns[choice.excluded])
        rows = Rows(block, x, y, flags, None)
        if x_faults is not None or y_faults is not None:
            none = np.zeros(len(y), np.uint8)
            faults = (none if x_faults is None else x_faults, none if y_faults is None else y_faults)
            rows.verdicts = self._verdicts(rows, *faults, grid.comments, grid.misshapen)
        return rows

    def _verdicts(
        self, rows: Rows, x_faults: Faults, y_faults: Faults, comments: list[int], misshapen: list[int]
    ) -> NDArray[np.uint8]:
        verdicts = fault_verdict(x_faults, y_faults)
        verdicts[misshapen] = Verdict.MISSHAPEN
        no_value = (y_faults != GOOD) & ((x_faults != GOOD) | (self.x is None))
        suspect = no_value | (x_faults == TEXT) | (y_faults == TEXT)
        suspect[comments] = False
        known: dict[bytes, int] = {}
        for index in np.flatnonzero(suspect).tolist():
            line = rows.lines[index]
            if line not in known:
                known[line] = self._look_closer(line, int(verdicts[index]), bool(no_value[index]))
            verdicts[index] = known[line]
        verdicts[comments] = Verdict.COMMENT
        return verdicts

    def _look_closer(self, line: bytes, verdict: int, no_value: bool) -> int:
        cells = split(line, self.layout.delimiter)
        if not any(cells):
            return Verdict.BLANK
        if line.strip() in self.layout.lines_above:
            return Verdict.HEADER
        used = [index for index in (*self.choice.x[:1], self.choice.y) if index < len(cells)]
        written = [cells[index] for index in used]
        if no_value and self.layout.header and written:
            names = [self.choice.names[index].casefold() for index in used]
            here = [unguard(cell).casefold() for cell in cells]
            if len(used) > bool(self.x) and [here[index] for index in used] == names:
                return Verdict.HEADER
            if len(names) > 1 and all(name in here for name in names):
                raise Problem(
                    f"A later header, {quoted(line.decode(errors='replace'))}, has the columns in another order."
                )
        if any(cell in self.options.missing for cell in written):
            return Verdict.Y_MISSING if written[-1] in self.options.missing else Verdict.X_MISSING
        if _TOTAL.fullmatch(_label(cells)):
            return Verdict.TOTAL
        kinds = [kind_of(cell) for cell in cells]
        if no_value and Kind.TEXT in kinds and (len(cells) != self.layout.width or not any(k.is_value for k in kinds)):
            return Verdict.PROSE
        return verdict

    def refuse_second_table(self, rows: Rows, lines_before: int) -> None:
        """Other names over the columns, after a gap and right above more rows, mean other quantities."""
        if rows.verdicts is None or not self.layout.header:
            return
        above_points = (rows.verdicts[:-1] == Verdict.PROSE) & (rows.verdicts[1:] == Verdict.POINT)
        for index in np.flatnonzero(above_points).tolist():
            if Verdict.BLANK not in rows.verdicts[max(index - 3, 0) : index].tolist():
                continue
            line = rows.lines[index]
            names = set(split(line, self.layout.delimiter)) - {""}
            if len(names) == len(set(self.layout.header[0]) - {""}) > 1 and b", " not in line:
                raise Problem(
                    f"Line {lines_before + index + 1}, {quoted(line.decode(errors='replace'))}, starts a second table. "
                    f"--skip {lines_before + index} reads that one; for the first, save it in a file of its own."
                )

    def closing_totals(self, rows: Rows, y_sum: float) -> list[int]:
        """The last points of the table that are really its totals. `y_sum` is the sum of every y."""
        points = np.arange(len(rows.y)) if rows.verdicts is None else np.flatnonzero(rows.verdicts == Verdict.POINT)
        closing: list[int] = []
        for index in points[::-1][: MOST_CLOSING_TOTALS + 1].tolist():
            cells = split(rows.lines[index], self.layout.delimiter)
            y = float(rows.y[index])
            sums_the_rest = len(points) > 3 and abs(y_sum - 2 * y) <= 1e-3 * abs(y)
            if not (_TOTAL.fullmatch(_label(cells)) or (sums_the_rest and _HINTS_AT_TOTAL.search(_label(cells)))):
                return closing
            closing.append(index)
            y_sum -= y
        return []  # every row bears the label, so it is a category


def _label(cells: list[str]) -> str:
    return next((cell for cell in cells if kind_of(cell) is Kind.TEXT), "")


def _read(column: Column, arrays: list[Any]) -> tuple[Floats, Faults | None] | Doubt:
    if pa.types.is_floating(arrays[0].type):
        array = arrays[0]
        values = np.frombuffer(array.buffers()[1], np.float64, len(array))
        if not array.null_count and not column.options.missing and max(-values.min(), values.max()) <= MAX_VALUE:
            return values, None
        absent = np.isnan(values)
        if array.null_count:
            absent |= (
                np.unpackbits(np.frombuffer(array.buffers()[0], np.uint8), count=len(array), bitorder="little") == 0
            )
        faults = np.where(absent, MISSING, GOOD).astype(np.uint8)
    else:
        reading = column.read(_joined(arrays))
        if isinstance(reading, Doubt):
            return reading
        values, faults = reading
    column.screen(values, faults)
    return values, faults if faults.any() else None


def _joined(arrays: list[Any]) -> Any:
    if len(arrays) == 1:
        return arrays[0]
    from pyarrow import compute  # slow to import

    return compute.binary_join_element_wise(*arrays, cells_of([" "])[0])


def _flags(cells: Any) -> NDArray[np.bool_]:
    encoded = cells.dictionary_encode()
    truths = [cell.strip().lower() in (b"1", b"1.0", b"true", b"yes") for cell in encoded.dictionary.to_pylist()]
    return np.array(truths)[np.from_dlpack(encoded.indices).view(np.int32)]
