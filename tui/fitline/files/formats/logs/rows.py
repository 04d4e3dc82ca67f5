"""Turn blocks of a log's lines into rows, a line for a line.

Lines that differ only in their digits have their values in the same places. So each such shape is parsed once, and
numpy moves the bytes.
"""

import json
import re
from array import array
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from fitline.files.formats.form import LONGEST_CELL, as_cell, refuse_nested
from fitline.files.formats.logs.entry import NOWHERE, Style, parse
from fitline.files.formats.logs.layout import NINES, Field, Layout, fields_of, name_of
from fitline.files.options import ReadOptions

Indexes = NDArray[np.intp]
MOST_SHAPES = 100_000
MOST_CELLS = 1 << 20  # at a time
_PLAIN = bytes.maketrans(b'\t"', b" '")


class _Shape(NamedTuple):
    cells: bytes  # the start and end of each column's cell, as C ints
    named_digits: tuple[int, ...]  # where its keys have digits, as `t1` does
    is_entry: bool


class Converter:
    def __init__(self, layout: Layout, options: ReadOptions, wanted: set[str]) -> None:
        self.unknown: dict[Field, None] = {}  # the fields that were met and have no column, in order
        self._layout, self._options, self._wanted = layout, options, wanted
        self._columns = {field: index for index, field in enumerate(layout.fields, layout.is_stamped)}
        self._width = len(layout.fields) + layout.is_stamped
        self._shapes: dict[tuple[bytes, bool], _Shape] = {}
        self._held = b""  # the lines of a stacked row that is not yet whole

    def convert(self, block: bytes, is_last: bool = False) -> bytes:
        if b"\r" in block:
            block = block.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        block, self._held = self._held + block, b""
        if not block:
            return b""
        starts = np.append(0, np.flatnonzero(np.frombuffer(block, np.uint8) == ord("\n")) + 1)
        if len(starts) * self._width > MOST_CELLS and len(starts) > 1000:
            middle = starts[len(starts) // 2]
            return self.convert(block[:middle]) + self.convert(block[middle:], is_last)
        shapes, which = self._shapes_in(block, starts)
        cells = np.frombuffer(b"".join(shape.cells for shape in shapes), np.intc).reshape(-1, self._width, 2)
        sizes = (cells[..., 1] - cells[..., 0]).take(which, axis=0)
        places = cells[..., 0].take(which, axis=0) + starts[:-1, None]
        is_entry = np.array([shape.is_entry for shape in shapes]).take(which)
        if self._layout.is_stacked:
            whole = _stack(places, sizes, is_entry, is_last)
            self._held, places, sizes = block[starts[whole] :], places[:whole], sizes[:whole]
        rows = _joined(block.translate(_PLAIN), places, sizes)
        if self._width == 1 and not is_entry.all():
            rows = _with_messages_marked(rows, is_entry)
        return self._as_meant(rows) if self._layout.style is Style.JSON else rows

    def _shapes_in(self, block: bytes, starts: Indexes) -> tuple[list[_Shape], Indexes]:
        masked = np.frombuffer(bytearray(block.translate(NINES)), np.uint8)
        lines, which = _distinct(masked, starts)
        shapes = [self._shape(line, False) for line in lines]
        if most := max(len(shape.named_digits) for shape in shapes):
            padded = [
                (shape.named_digits + (len(line) - 1,) * most)[:most] for shape, line in zip(shapes, lines, strict=True)
            ]
            digits = np.array(padded).take(which, axis=0) + starts[:-1, None]
            masked[digits] = np.frombuffer(block, np.uint8)[digits]
            lines, which = _distinct(masked, starts)
            shapes = [self._shape(line, True) for line in lines]
        return shapes, which

    def _shape(self, line: bytes, keys_are_true: bool) -> _Shape:
        if (shape := self._shapes.get((line, keys_are_true))) is None:
            if len(self._shapes) * (len(line) + 8 * self._width) > 200 * MOST_SHAPES:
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

    def _as_meant(self, rows: bytes) -> bytes:
        """JSON's escapes are undone."""
        if b"\\" not in rows:
            return rows
        escapes = rb"(?:\\u[\da-fA-F]{4}|\\[\\/])+"
        return re.sub(
            escapes, lambda run: (as_cell(json.loads(b'"%b"' % run[0])) or " ").encode(errors="replace"), rows
        )


def _distinct(characters: NDArray[np.uint8], starts: Indexes) -> tuple[list[bytes], Indexes]:
    """The different lines, and which of them each line is."""
    buffers = [None, pa.py_buffer(starts.astype(np.int32)), pa.py_buffer(characters)]
    encoded = pa.Array.from_buffers(pa.binary(), len(starts) - 1, buffers).dictionary_encode()
    which = np.frombuffer(encoded.indices.buffers()[1], np.int32, len(encoded))
    return encoded.dictionary.to_pylist(), which.astype(np.intp)


def _joined(text: bytes, places: Indexes, sizes: NDArray[np.intc]) -> bytes:
    """Rows of the pieces of `text` at these places. Each takes one byte more, which becomes its tab or line end."""
    if not sizes.size:
        return b""
    taken = sizes.ravel().astype(np.intp) + 1
    ends = np.cumsum(taken)
    sources = np.repeat(places.ravel() - ends + taken, taken)
    sources += np.arange(len(sources))
    rows = np.frombuffer(text, np.uint8).take(sources)
    ends -= 1
    rows[ends] = ord("\t")
    rows[ends[sizes.shape[1] - 1 :: sizes.shape[1]]] = ord("\n")
    return rows.tobytes()


def _stack(places: Indexes, sizes: NDArray[np.intc], is_entry: NDArray[np.bool_], is_last: bool) -> int:
    """Move the values of each row to its last line. Returns how many lines are done with."""
    lines = np.flatnonzero(is_entry)
    if not len(lines):
        return len(places)
    columns = sizes[lines].argmax(axis=1)
    ends_row = np.append(columns[1:] <= columns[:-1], True)
    row = np.cumsum(ends_row) - ends_row
    place, size = places[lines, columns], sizes[lines, columns]
    sizes[lines, columns] = 0
    last_lines = lines[ends_row][row]
    places[last_lines, columns], sizes[last_lines, columns] = place, size
    unfinished = int(lines[row == row[-1]][0])
    is_whole = is_last or columns[-1] == sizes.shape[1] - 1 or len(places) - unfinished > 1000
    return len(places) if is_whole else unfinished


def _with_messages_marked(rows: bytes, is_entry: NDArray[np.bool_]) -> bytes:
    """In a table of one column, a message such as `3 retries` would pass for a row."""
    lines = rows.split(b"\n")
    for index in np.flatnonzero(~is_entry).tolist():
        if re.match(rb"\W*\d", lines[index]):
            lines[index] = b"message: " + lines[index]
    return b"\n".join(lines)
