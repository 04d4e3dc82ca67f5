"""Turn blocks of a log's lines into rows, a line for a line."""

import json
import re

import numpy as np
lazy from numpy.typing import NDArray

from fitline.files.formats.form import as_cell
from fitline.files.formats.logs.entry import Style
from fitline.files.formats.logs.layout import LogLayout
from fitline.files.formats.logs.masking import Indexes, line_starts
from fitline.files.formats.logs.shapes import CellFinder

MOST_CELLS = 1 << 20  # at a time
CELLS_IN_CACHE = 1 << 13  # joining takes 16 bytes for each one written


class Converter:
    def __init__(self, layout: LogLayout, finder: CellFinder) -> None:
        self._layout, self._finder = layout, finder
        self._width = len(layout.fields) + layout.is_stamped
        self._held = b""  # the lines of a stacked row that is not yet whole

    def convert(self, block: bytes, is_last: bool = False) -> bytes:
        if b"\r" in block:
            block = block.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        block, self._held = self._held + block, b""
        if not block:
            return b""
        characters = np.frombuffer(block, np.uint8)
        count = np.count_nonzero(characters == ord("\n"))
        if count * self._width > MOST_CELLS and count > 1000:
            middle = line_starts(characters)[count // 2]
            return self.convert(block[:middle]) + self.convert(block[middle:], is_last)
        places, sizes, is_entry = self._finder.find(block)
        if self._layout.is_stacked:
            whole = _stack(places, sizes, is_entry, int(self._layout.is_stamped), is_last)
            self._held, places, sizes = block[line_starts(characters)[whole] :], places[:whole], sizes[:whole]
        text, step = block.replace(b"\t", b" "), CELLS_IN_CACHE // self._width + 1
        pieces = (_joined(text, places[at : at + step], sizes[at : at + step]) for at in range(0, len(places), step))
        rows = b"".join(pieces).replace(b'"', b"'")
        if self._width == 1 and not is_entry.all():
            rows = _with_messages_marked(rows, is_entry)
        return _unescaped(rows) if self._layout.style is Style.JSON and b"\\" in rows else rows


def _unescaped(rows: bytes) -> bytes:
    def meant(escapes: re.Match[bytes]) -> bytes:
        return (as_cell(json.loads(b'"%b"' % escapes[0])) or " ").encode(errors="replace")

    return re.sub(rb"(?:\\u[\da-fA-F]{4}|\\[\\/])+", meant, rows)


def _joined(text: bytes, places: Indexes, sizes: Indexes) -> bytes:
    """Rows of the pieces of `text` at these places. Each takes one byte more, which becomes its tab or line end."""
    taken = sizes.ravel() + 1
    ends = np.cumsum(taken)
    sources = np.repeat(places.ravel() - ends + taken, taken)
    sources += np.arange(len(sources))
    rows = np.frombuffer(text, np.uint8).take(sources, mode="clip")
    ends -= 1
    rows[ends] = ord("\t")
    rows[ends[sizes.shape[1] - 1 :: sizes.shape[1]]] = ord("\n")
    return rows.tobytes()


def _stack(places: Indexes, sizes: Indexes, is_entry: NDArray[np.bool_], first: int, is_last: bool) -> int:
    """Move each row's values, from column `first` on, to its last line. Returns how many lines are done with."""
    lines = np.flatnonzero(is_entry)
    if not len(lines):
        return len(places)
    columns = sizes[lines, first:].argmax(axis=1) + first
    ends_row = np.append(columns[1:] <= columns[:-1], True)
    row = np.cumsum(ends_row) - ends_row
    place, size = places[lines, columns], sizes[lines, columns]
    sizes[lines[~ends_row]] = 0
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
