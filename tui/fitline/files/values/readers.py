"""Turn one column's cells into floats, and find out which convention they are written in."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fitline.errors import Ambiguity, Problem
from fitline.files.detect.structure import Layout
from fitline.files.options import MAX_VALUE, ReadOptions
from fitline.files.values import dates
from fitline.files.values.cells import Kind, kind_of, shape_of
from fitline.files.values.numbers import is_missing, match_number, plain_form, read_number
from fitline.files.values.shapes import Cells, Floats, Shape, by_shape, fill_in
from fitline.text import quoted

GOOD, MISSING, TEXT, OUT_OF_RANGE = range(4)
Faults = NDArray[np.uint8]


@dataclass(frozen=True)
class Doubt:
    """Cells whose values depend on the convention. `likeliest` are the conventions that read most of them."""

    column: "Column"
    likeliest: tuple[str, ...]
    example: str

    def narrow(self) -> bool:
        """Drop the conventions that these cells rule out, and say whether any were."""
        before = self.column.conventions
        self.column.conventions = tuple(c for c in before if c in self.likeliest) or before
        return self.column.conventions != before


class Column:
    conventions: tuple[str, ...]  # the ways of reading the cells that are still open

    def __init__(self, name: str, options: ReadOptions) -> None:
        self.name, self.options = name, options

    def convert(self, shape: Shape, convention: str) -> Floats | None:
        raise NotImplementedError

    def break_tie(self, readings: dict[str, Floats], tied: list[str], example: str) -> list[str]:
        raise NotImplementedError

    def ambiguity(self, example: str) -> Ambiguity:
        raise NotImplementedError

    def read(self, cells: Cells) -> tuple[Floats, Faults] | Doubt:
        faults = np.full(len(cells), TEXT, np.uint8)
        readings = {convention: np.full(len(cells), np.nan) for convention in self.conventions}
        for shape in by_shape(cells):
            if is_missing(shape.text):
                faults[shape.rows] = MISSING
            elif "9" not in shape.text:
                faults[shape.rows] = OUT_OF_RANGE if kind_of(shape.text) is Kind.MISSING else TEXT
            else:
                for convention, values in readings.items():
                    if (converted := self.convert(shape, convention)) is not None:
                        values[shape.rows] = converted
        values, *others = readings.values()
        for other in others:
            if len(differing := np.flatnonzero((values != other) & ~(np.isnan(values) & np.isnan(other)))):
                return self._doubt(readings, cells[int(differing[0])].as_py().decode(errors="replace").strip())
        faults[~np.isnan(values)] = GOOD
        return values, faults

    def _doubt(self, readings: dict[str, Floats], example: str) -> Doubt:
        counts = {convention: np.count_nonzero(~np.isnan(values)) for convention, values in readings.items()}
        tied = [convention for convention, count in counts.items() if count == max(counts.values())]
        return Doubt(self, tuple(self.break_tie(readings, tied, example)), example)

    def screen(self, values: Floats, faults: Faults) -> None:
        """Mark the values that were read but cannot be used."""
        faults[(faults == GOOD) & ~(np.abs(values) <= MAX_VALUE)] = OUT_OF_RANGE
        for stand_in in self.stand_ins():
            faults[values == stand_in] = MISSING

    def stand_ins(self) -> list[float]:
        return []


class NumberColumn(Column):
    def __init__(self, name: str, cells: list[str], layout: Layout, options: ReadOptions) -> None:
        super().__init__(name, options)
        self.points_group_thousands = layout.delimiter == ";"
        everywhere = (cell for row in layout.sample for cell in row)
        decimal = options.decimal or _decimal_mark(cells) or _decimal_mark(list(everywhere))
        self.conventions = (decimal,) if decimal else (".", ",")
        matches = (match_number(cell, ".") or match_number(cell, ",") for cell in cells)
        units = Counter(match["unit"] for match in matches if match)
        self.unit = max(units, key=units.__getitem__, default=None)

    def convert(self, shape: Shape, convention: str) -> Floats | None:
        match = match_number(shape.text, convention)
        if not match or match["unit"] not in (None, self.unit):
            return None
        digits = shape.digits()
        values = fill_in(plain_form(match), digits)
        return np.where(digits[0] == 0, np.nan, values) if match["grouped"] else values

    def break_tie(self, readings: dict[str, Floats], tied: list[str], example: str) -> list[str]:
        return ["."] if "." in tied and "," not in example and not self.points_group_thousands else tied

    def ambiguity(self, example: str) -> Ambiguity:
        return Ambiguity(
            f"In column {quoted(self.name)}, the mark in {quoted(example)} could be for decimals or for thousands.",
            "--decimal '.' or --decimal ','",
            {"Decimal point: 1,234.5": {"decimal": "."}, "Decimal comma: 1.234,5": {"decimal": ","}},
        )

    def stand_ins(self) -> list[float]:
        texts = self.options.missing
        return [value for text in texts if (value := read_number(text.replace(",", "."))) is not None]


def _decimal_mark(cells: list[str]) -> str | None:
    """The mark under which more of the cells are numbers, if there is one."""
    marked = {cell for cell in cells if "." in cell or "," in cell}
    point, comma = (sum(bool(match_number(cell, mark)) for cell in marked) for mark in ".,")
    return None if point == comma else "." if point > comma else ","


class DateColumn(Column):
    def __init__(self, name: str, cells: list[str], clock: bool, options: ReadOptions) -> None:
        super().__init__(name, options)
        self.clock = clock
        matches = [match for cell in cells if (match := dates.match_date(shape_of(cell), options.date_format))]
        if matches and not clock and not any(map(dates.has_year, matches)):
            raise Problem(
                f"Dates such as {quoted(cells[0])} have no year. Add it, or choose another x, such as -x row."
            )
        self.utc = any(map(dates.has_zone, matches))
        self.conventions = tuple(dates.ORDERS) if not matches or any(map(dates.needs_order, matches)) else ("",)

    def convert(self, shape: Shape, convention: str) -> Floats | None:
        match = dates.match_date(shape.text, self.options.date_format)
        if not match or not (dates.is_clock(match) if self.clock else dates.has_year(match)):
            return None
        return dates.instants(match, shape.digits(), convention or None)

    def break_tie(self, readings: dict[str, Floats], tied: list[str], example: str) -> list[str]:
        if "day first" in readings and "month first" in readings and "year first" not in tied:
            by_day, by_month = np.isnan(readings["day first"]), np.isnan(readings["month first"])
            if min((by_day & ~by_month).sum(), (by_month & ~by_day).sum()) > len(by_day) // 50:
                raise Problem(f"Column {quoted(self.name)} mixes day-first and month-first dates.")
        if "year first" in tied and len(tied) > 1:
            # Read year first, 15/01/24 and 16/01/24 lie a year apart: only a shorter span speaks for that order.
            spans = {order: np.nanmax(readings[order]) - np.nanmin(readings[order]) for order in tied}
            if spans.pop("year first") > min(spans.values()):
                tied = list(spans)
        if "day first" in tied and re.match(r"\d+\.", example):  # no country writes the month first with points
            tied = [order for order in tied if order != "month first"]
        return tied

    def ambiguity(self, example: str) -> Ambiguity:
        match = dates.match_date(shape_of(example))
        assert match
        formats = {order: dates.format_for(match, order) for order in self.conventions}
        return Ambiguity(
            f"In column {quoted(self.name)}, {quoted(example)} could be {' or '.join(formats)}.",
            " or ".join(f"--date-format {date_format}" for date_format in formats.values()),
            {f"{order.capitalize()} ({form})": {"date_format": form} for order, form in formats.items()},
        )
