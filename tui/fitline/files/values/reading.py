"""What the readers of numbers and of dates share: they read by a guess, and gather the evidence that tests it.

Evidence adds up over blocks, so the size of a file and the way it is cut change nothing. When the
evidence overturns the guess, the file is read again.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from fitline.errors import Problem
from fitline.files.line_report import GOOD, MISSING, OUT_OF_RANGE, TEXT, Codes
from fitline.files.values.cells import form_of
from fitline.files.values.numbers import is_infinite, is_missing
from fitline.files.values.shapes import Floats, Shape, by_shape
from fitline.files.values.texts import Texts
from fitline.files.values.units import Use


class Evidence:
    def __init__(self) -> None:
        self.failures: Counter[str] = Counter()  # for each convention, the cells that only others can read
        self.ranges: dict[str, tuple[float, float]] = {}  # for each convention, of the cells where they differ
        self.example = ""  # a cell that the conventions read differently
        self.units: dict[str, Use] = {}
        self.traits: set[str] = set()

    def add(self, other: Evidence) -> None:
        self.failures.update(other.failures)
        for convention, ends in other.ranges.items():
            self.widen(convention, *ends)
        self.example = self.example or other.example
        for unit, use in other.units.items():
            self.count(unit, use)
        self.traits |= other.traits

    def widen(self, convention: str, low: float, high: float) -> None:
        before = self.ranges.get(convention, (low, high))
        self.ranges[convention] = min(low, before[0]), max(high, before[1])

    def count(self, unit: str, use: Use) -> None:
        self.units[unit] = use.plus(self.units[unit]) if unit in self.units else use

    def compare(self, readings: Mapping[str, Floats | None], shape: Shape) -> None:
        """Note how the conventions fare on the cells of one shape."""
        every = np.array([np.full(len(shape.rows), np.nan) if r is None else r for r in readings.values()])
        read = ~np.isnan(every)
        readable = read.any(axis=0)
        if len(differing := np.flatnonzero(readable & (every != every[0]).any(axis=0))):
            self.example = self.example or shape.cells[int(shape.rows[differing[0]])]
        for convention, values, is_read in zip(readings, every, read, strict=True):
            self.failures[convention] += int(np.count_nonzero(readable) - np.count_nonzero(is_read))
            if is_read.any():
                self.widen(convention, float(np.fmin.reduce(values)), float(np.fmax.reduce(values)))


class ParsedColumn(NamedTuple):
    """One column of one block. `values` is NaN wherever there is a fault."""

    values: Floats
    faults: Codes | None
    evidence: Evidence
    unread: tuple[Shape, ...] = ()


class Guess(NamedTuple):
    convention: str
    units: Any = None  # what the reader makes of units, or of the names of zones

    def reads_as(self, other: Guess, evidence: Evidence) -> bool:
        """Whether the cells so far have the same values under both."""
        is_alike = self.convention == other.convention or not evidence.example
        return is_alike and all(self.units.get(unit) == other.units.get(unit) for unit in evidence.units)


class ColumnReader:
    """`read` may run on several threads at once, and changes nothing."""

    conventions: tuple[str, ...]  # the ways of reading the cells that the head leaves open, the likeliest first
    guess: Guess
    is_iso = has_offsets = False  # of dates: whether they can be converted wholesale, and as instants

    def __init__(self, name: str, missing: tuple[str, ...]) -> None:
        self.name, self.missing = name, missing
        self.evidence = Evidence()

    def convert(self, shape: Shape, evidence: Evidence) -> Floats | None:
        raise NotImplementedError

    def plain(self, values: Floats) -> ParsedColumn:
        """Cells that were all converted wholesale, with NaN for the empty ones."""
        raise NotImplementedError

    def best_guess(self) -> Guess:
        """By the evidence so far."""
        raise NotImplementedError

    def problem(self) -> Problem | None:
        """What the evidence leaves in doubt."""
        raise NotImplementedError

    def notes(self) -> list[str]:
        return []

    def way(self) -> str:
        """The convention, in words, where it is known and is not the usual one."""
        raise NotImplementedError

    def is_settled(self) -> bool:
        return len(self.conventions) == 1 or bool(self.evidence.example)

    def unit(self) -> str:
        """That of the values, where the cells have one."""
        return ""

    def least_failing(self) -> list[str]:
        fewest = min(self.evidence.failures[convention] for convention in self.conventions)
        return [convention for convention in self.conventions if self.evidence.failures[convention] == fewest]

    def read(self, cells: Texts) -> ParsedColumn:
        values, evidence, shapes = np.full(len(cells), np.nan), Evidence(), list(by_shape(cells))
        for shape in shapes:
            if (converted := self.convert(shape, evidence)) is not None:
                values[shape.rows if len(shapes) > 1 else slice(None)] = converted
        absent = np.isnan(values)
        if not absent.any():
            return ParsedColumn(values, None, evidence)
        faults, unread = np.where(absent, np.uint8(TEXT), np.uint8(GOOD)), []
        for shape in shapes:
            if not len(rows := shape.rows[absent[shape.rows]]):
                continue
            if is_missing(shape.text) or form_of(shape.text) in self.missing:
                faults[rows] = MISSING
            elif is_infinite(shape.text):
                faults[rows] = OUT_OF_RANGE
            else:
                if self.missing:
                    faults[[row for row in rows.tolist() if cells[row] in self.missing]] = MISSING
                unread.append(shape._replace(rows=rows[faults[rows] == TEXT]))
        return ParsedColumn(values, faults, evidence, tuple(shape for shape in unread if len(shape.rows)))
