"""Find the cells of many lines at once.

Lines that differ only in their digits have their values in the same places, so each such shape is parsed once.
"""

import re
from array import array
from typing import NamedTuple

import numpy as np
lazy from numpy.typing import NDArray

from fitline.files.formats.form import LONGEST_CELL, refuse_nested
from fitline.files.formats.logs.entry import NOWHERE, Style, parse
from fitline.files.formats.logs.layout import LogField, LogLayout, fields_of, name_of
from fitline.files.formats.logs.masking import Indexes, Masked, without_ids
from fitline.files.options import ReadOptions
from fitline.files.sources.lines import first_lines

CACHE_BYTES = 20 << 20
MANY_SHAPES = 500  # in one block
TRIAL_LINES = 300


class Cells(NamedTuple):
    """A row for each line, and a column for each of the table's. A message is all in the first."""

    places: Indexes
    sizes: Indexes
    is_entry: NDArray[np.bool_]


class _Shape(NamedTuple):
    cells: bytes  # the start and end of each column's cell, as C ints
    named_digits: tuple[int, ...]  # where its keys have digits, as `t1` does
    is_entry: bool


class CellFinder:
    def __init__(self, layout: LogLayout, options: ReadOptions, wanted: set[str]) -> None:
        self.unknown: dict[LogField, None] = {}  # the fields that were met and have no column, in order
        self._layout, self._options, self._wanted = layout, options, wanted
        self._columns = {field: index for index, field in enumerate(layout.fields, layout.is_stamped)}
        self._width = len(layout.fields) + layout.is_stamped
        self._shapes: dict[tuple[bytes, bool], _Shape] = {}
        self._squeezes: bool | None = None
        self._hides_ids: bool | None = None

    def find(self, block: bytes) -> Cells:
        masked = Masked(without_ids(block) if self._hides_ids else block, bool(self._squeezes))
        lines, which = masked.distinct()
        if len(lines) > MANY_SHAPES and self._find_fewer_shapes(b"\n".join([*first_lines(block, TRIAL_LINES), b""])):
            return self.find(block)
        shapes = [self._shape(line, False) for line in lines]
        if most := max(len(shape.named_digits) for shape in shapes):
            fillers = [(len(line) - 1,) * most for line in lines]
            padded = [(shape.named_digits + more)[:most] for shape, more in zip(shapes, fillers, strict=True)]
            masked.reveal(np.array(padded).take(which, axis=0) + masked.starts[:-1, None])
            lines, which = masked.distinct()
            shapes = [self._shape(line, True) for line in lines]
        spans = np.frombuffer(b"".join(shape.cells for shape in shapes), np.intc).reshape(-1, self._width, 2)
        starts, ends = (
            masked.in_block(spans[..., end].take(which, axis=0) + masked.starts[:-1, None]) for end in (0, 1)
        )
        return Cells(starts, ends - starts, np.array([shape.is_entry for shape in shapes]).take(which))

    def _find_fewer_shapes(self, sample: bytes) -> bool:
        """Try the next shortcut, and take it if it gives the same cells. False once both have been tried."""
        if self._hides_ids is None:
            self._hides_ids = without_ids(sample) != sample and self._agrees(sample, hides_ids=True, squeezes=False)
        elif self._squeezes is None:
            # The number of digits may matter, as in `1,234.5` or `Sensor 10`.
            keys = () if self._layout.style is Style.VALUES else (field.key for field in self._layout.fields)
            is_safe = not any(re.search(rb"(?<![A-Za-z\d])\d", key) for key in keys)
            self._squeezes = is_safe and self._agrees(sample, self._hides_ids, squeezes=True)
        else:
            return False
        return True

    def _agrees(self, sample: bytes, hides_ids: bool, squeezes: bool) -> bool:
        trial = CellFinder(self._layout, self._options, set())
        trial._hides_ids, trial._squeezes = hides_ids, squeezes
        return all(map(np.array_equal, self.find(sample), trial.find(sample), strict=True)) and not trial.unknown

    def _shape(self, line: bytes, keys_are_true: bool) -> _Shape:
        if (shape := self._shapes.get((line, keys_are_true))) is None:
            if len(self._shapes) * (len(line) + 8 * self._width) > CACHE_BYTES:
                self._shapes.clear()
            shape = self._shapes[line, keys_are_true] = self._parse(line, keys_are_true)
        return shape

    def _parse(self, line: bytes, keys_are_true: bool) -> _Shape:
        layout, spans = self._layout, [NOWHERE] * self._width
        entry = parse(line, layout.comma_splits)
        digits: tuple[int, ...] = ()
        is_entry = False
        if entry and entry.style is layout.style:
            digits = tuple(at for span in entry.keys for at in range(*span) if line[at] in b"0123456789")
            for word in re.finditer(rb"(?<=[A-Za-z_/])\d+", line[: entry.tag[1]]):
                digits += tuple(range(*word.span())) if word.start() >= entry.tag[0] else ()
            if keys_are_true or not digits:
                fields = fields_of(line, entry)
                is_entry = any(field in self._columns for field in fields)
                for field, span in zip(fields, entry.values, strict=True):
                    if field in self._columns:
                        spans[self._columns[field]] = span
                    elif is_entry or name_of(field, layout.style).casefold() in self._wanted:
                        self.unknown[field] = None
            if is_entry and entry.nested != NOWHERE:
                refuse_nested(line[slice(*entry.nested)].decode(errors="replace"), self._options)
            if is_entry and layout.is_stamped:
                spans[0] = entry.stamp
        if not is_entry:
            spans[0] = 0, len(line[:-1].decode(errors="ignore")[:LONGEST_CELL].encode())
        return _Shape(array("i", [at for span in spans for at in span]).tobytes(), digits, is_entry)
