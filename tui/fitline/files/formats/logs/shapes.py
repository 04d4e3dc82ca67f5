"""Find the cells of many lines at once.

Lines that differ only in their digits have their values in the same places, so each such shape is parsed once.
"""

import re
from array import array
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from fitline.files.formats.form import LONGEST_CELL, refuse_nested
from fitline.files.formats.logs.entry import NOWHERE, Style, parse
from fitline.files.formats.logs.layout import LogField, LogLayout, fields_of, name_of
from fitline.files.options import ReadOptions
from fitline.files.values.cells import NINES

Indexes = NDArray[np.intp]
Characters = NDArray[np.uint8]
CACHE_BYTES = 20 << 20
MANY_SHAPES = 500  # in one block
TRIAL_LINES = 300
SHORTEST_ID, UUID_LENGTH = 8, 36
_HEX = bytes(2 * (c in b"abcdfABCDF") + (c in b"0123456789eE") + 4 * (c == ord("-")) for c in range(256))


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
        block = _without_ids(block) if self._hides_ids else block
        if self._squeezes:
            return self._squeezed(block)
        masked = _masked(block)
        starts = line_starts(masked)
        lines, which = _distinct(masked, starts)
        if self._hides_ids is None and len(lines) > MANY_SHAPES:
            self._hides_ids, sample = False, block[: starts[TRIAL_LINES]]
            hidden = _without_ids(sample)
            self._hides_ids = hidden != sample and self._agrees(sample, lambda trial: trial.find(hidden))
            if self._hides_ids:
                return self.find(block)
        if self._squeezes is None and len(lines) > MANY_SHAPES:
            self._squeezes = False
            self._squeezes = self._can_squeeze(block[: starts[TRIAL_LINES]])
            return self.find(block)
        return self._cells(np.frombuffer(block, np.uint8), masked, starts, lines, which)

    def _squeezed(self, block: bytes) -> Cells:
        """Many values of varying width make too many shapes, so each run of digits counts as one digit."""
        masked = _masked(block)
        kept = _squeeze(masked)
        characters, masked = np.frombuffer(block, np.uint8).take(kept), masked.take(kept)
        starts = line_starts(masked)
        places, sizes, is_entry = self._cells(characters, masked, starts, *_distinct(masked, starts))
        return Cells(first := kept.take(places), kept.take(places + sizes) - first, is_entry)

    def _can_squeeze(self, sample: bytes) -> bool:
        """Not if the number of digits matters in this log, as in `1,234.5` or `Sensor 10`."""
        keys = () if self._layout.style is Style.VALUES else (field.key for field in self._layout.fields)
        if any(re.search(rb"(?<![A-Za-z\d])\d", key) for key in keys):
            return False
        return self._agrees(sample, lambda trial: trial._squeezed(sample))

    def _agrees(self, sample: bytes, shortcut: Callable[["CellFinder"], Cells]) -> bool:
        trial = CellFinder(self._layout, self._options, set())
        return all(map(np.array_equal, self.find(sample), shortcut(trial))) and not trial.unknown

    def _cells(
        self, characters: Characters, masked: Characters, starts: Indexes, lines: list[bytes], which: Indexes
    ) -> Cells:
        shapes = [self._shape(line, False) for line in lines]
        if most := max(len(shape.named_digits) for shape in shapes):
            ends = [(len(line) - 1,) * most for line in lines]
            padded = [(shape.named_digits + end)[:most] for shape, end in zip(shapes, ends, strict=True)]
            digits = np.array(padded).take(which, axis=0) + starts[:-1, None]
            masked[digits] = characters[digits]
            lines, which = _distinct(masked, starts)
            shapes = [self._shape(line, True) for line in lines]
        spans = np.frombuffer(b"".join(shape.cells for shape in shapes), np.intc).reshape(-1, self._width, 2)
        return Cells(
            spans[..., 0].take(which, axis=0) + starts[:-1, None],
            (spans[..., 1] - spans[..., 0]).astype(np.intp).take(which, axis=0),
            np.array([shape.is_entry for shape in shapes]).take(which),
        )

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


def line_starts(characters: Characters) -> Indexes:
    """And where the last line ends."""
    return np.append(0, np.flatnonzero(characters == ord("\n")) + 1)


def _masked(block: bytes) -> Characters:
    return np.frombuffer(bytearray(block.translate(NINES)), np.uint8)


def _without_ids(block: bytes) -> bytes:
    """With each UUID or long hexadecimal id as a run of one letter. Each would give its line a shape of its own."""
    classes = np.frombuffer(block.translate(_HEX), np.uint8)
    edges = np.flatnonzero(np.diff(classes > 0, prepend=False))
    starts, ends = edges[::2], edges[1::2]
    is_long = ends - starts >= SHORTEST_ID
    starts, ends = starts[is_long], ends[is_long]
    holds = np.bitwise_or.reduceat(classes, np.column_stack([starts, ends]).ravel())[::2]
    is_id = (holds & 2 > 0) & ((holds & 4 == 0) | (ends - starts >= UUID_LENGTH))  # 05-Dec-2024 is none
    inside = np.zeros(len(block), np.int8)
    inside[starts[is_id]], inside[ends[is_id]] = 1, -1
    return np.where(np.cumsum(inside, dtype=np.int8), np.uint8(ord("x")), np.frombuffer(block, np.uint8)).tobytes()


def _squeeze(masked: Characters) -> Indexes:
    """The places to keep. A number's minus sign is made a digit, and a name such as `ch12` keeps two of its own."""
    is_digit = masked == ord("9")
    signs = np.flatnonzero((masked[:-1] == ord("-")) & is_digit[1:])
    signs = signs[~is_digit[signs - 1]]
    masked[signs], is_digit[signs] = ord("9"), True
    repeats = np.append(False, is_digit[1:] & is_digit[:-1])
    lower = masked[:-2] | 32
    repeats[2:] &= (lower < ord("a")) | (lower > ord("z"))
    return np.flatnonzero(~repeats)


def _distinct(characters: Characters, starts: Indexes) -> tuple[list[bytes], Indexes]:
    """The different lines, and which of them each line is."""
    buffers = [None, pa.py_buffer(starts.astype(np.int32)), pa.py_buffer(characters)]
    encoded = pa.Array.from_buffers(pa.binary(), len(starts) - 1, buffers).dictionary_encode()
    which = np.frombuffer(encoded.indices.buffers()[1], np.int32, len(encoded))
    return encoded.dictionary.to_pylist(), which.astype(np.intp)
