"""Pass a table's lines on as they are, and a log's as rows under a line of names."""

import re
from bisect import bisect_left
from collections.abc import Generator
from itertools import accumulate, chain

from fitline.files.formats.form import TAB, FormatInfo, as_line
from fitline.files.options import ReadOptions
from fitline.files.sources.chunks import CHUNK, Chunks, Signal, StartOver
from fitline.files.sources.lines import first_lines
lazy from fitline.files.formats.logs.entry import Style
lazy from fitline.files.formats.logs.judging import find_layout
lazy from fitline.files.formats.logs.layout import LogField, LogLayout, name_of
lazy from fitline.files.formats.logs.rows import Converter
lazy from fitline.files.formats.logs.shapes import CellFinder

HEAD_LINES = 1000
HEAD_BYTES = CHUNK // 2
MOST_KEYS = 1000
MOST_FRESH_STARTS = 20
FRESH_START_BYTES = 128 << 20  # a feed that has run longer keeps its columns
WAIT_FOR_KEY = 30  # lines of a feed
# Every log has one of these, and most tables do not, which saves them from a closer look.
_SIGN_OF_LOG = rb"=|->|\]|:(?<!\d:)|: |:\d[\d.,:Z+-]*+(?: [AP]M)?(?: |\t[^\t\r\n]*[,;|])"


class Logs:
    """Only the head decides, so size and speed of arrival change nothing. A feed is judged again as its head grows."""

    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._late: list[LogField] = []  # keys that an earlier reading found below the head
        self._fresh_starts = 0
        names = (name.strip().casefold() for name in (options.x, options.y) if isinstance(name, str))
        self._wanted = {name for name in names if re.fullmatch(r"[^\W\d][\w .]*", name)} - {"row"}

    def as_rows(self, blocks: Chunks, form: FormatInfo) -> Chunks:
        head = _Head(self._options.skip or 0)
        blocks = head.watching(blocks)
        read: list[bytes | Signal] = []
        layout = yield from self._first_layout(blocks, head, read)
        rows = self._checked(chain(read, blocks), head, layout)
        if layout is None:
            yield from rows
            return
        form.name, form.delimiter = layout.style.value, TAB
        form.decimal = None if layout.has_commas else "."
        form.names_line = head.skip + layout.start
        yield from self._converted(rows, layout, form.names_line)

    def _first_layout(
        self, blocks: Chunks, head: _Head, read: list[bytes | Signal]
    ) -> Generator[Signal, None, LogLayout | None]:
        for block in blocks:
            if isinstance(block, bytes):
                read.append(block)
                if head.is_full:
                    break
            elif head.lines:
                read.append(block)
                break
            else:
                yield block
        return self._layout(head)

    def _layout(self, head: _Head) -> LogLayout | None:
        head.has_grown = False
        if not re.search(_SIGN_OF_LOG, b"\n".join(head.lines)):
            return None
        layout = find_layout(head.lines, self._options)
        return layout and layout.with_fields(self._late)

    def _checked(self, blocks: Chunks, head: _Head, layout: LogLayout | None) -> Chunks:
        """No line goes on until the head, with that line in it, has been seen to give the same layout."""
        for block in blocks:
            if head.has_grown and self._layout(head) != layout:
                self._late.clear()
                raise StartOver
            yield block

    def _converted(self, blocks: Chunks, layout: LogLayout, above: int) -> Chunks:
        names = layout.names
        # A column that was asked for by name may be a key that is still to come.
        awaited = set() if layout.style is Style.VALUES else self._wanted - {name.casefold() for name in names}
        finder = CellFinder(layout, self._options, awaited)
        converter = Converter(layout, finder)
        size = lines = 0
        opening = b""
        for block in chain(blocks, [None]):
            if isinstance(block, bytes):
                size += len(block)
                if above >= 0:
                    block, opening, above = _below_names(block, above, as_line(names))
                rows = opening + converter.convert(block)
                opening = b""
                if awaited:
                    lines += rows.count(b"\n")
                elif rows:
                    yield rows
                if not (awaited and any(name_of(key, layout.style).casefold() in awaited for key in finder.unknown)):
                    continue
            if finder.unknown and self._may_start_over(layout) and (block is None or size < FRESH_START_BYTES):
                self._late += list(finder.unknown)[: MOST_KEYS - len(layout.fields)]
                self._fresh_starts += 1
                raise StartOver
            if awaited and (block is None or lines > WAIT_FOR_KEY):
                self._wanted = set()
                raise StartOver
            if isinstance(block, Signal):
                yield block
        if rows := converter.convert(b"", is_last=True):
            yield rows

    def _may_start_over(self, layout: LogLayout) -> bool:
        return self._fresh_starts < MOST_FRESH_STARTS and len(layout.fields) < MOST_KEYS


def _below_names(block: bytes, above: int, names: bytes) -> tuple[bytes, bytes, int]:
    """The block's lines below the names, those above with the names, and how many are still to come above, or -1."""
    lines = block.splitlines(keepends=True)
    if len(lines) <= above:
        return b"", block, above - len(lines)
    return b"".join(lines[above:]), b"".join([*lines[:above], names]), -1


class _Head:
    """The first lines after those that are to be skipped."""

    def __init__(self, skip: int) -> None:
        self.skip = self._to_skip = skip
        self.lines: list[bytes] = []
        self.has_grown = False
        self._size = 0

    @property
    def is_full(self) -> bool:
        return len(self.lines) >= HEAD_LINES or self._size >= HEAD_BYTES

    def watching(self, blocks: Chunks) -> Chunks:
        for block in blocks:
            if isinstance(block, bytes) and not self.is_full:
                self._add(block)
            yield block

    def _add(self, block: bytes) -> None:
        lines = first_lines(block, self._to_skip + HEAD_LINES)
        skipped = min(self._to_skip, len(lines))
        self._to_skip -= skipped
        lines = lines[skipped:][: HEAD_LINES - len(self.lines)]
        lines = lines[: bisect_left(list(accumulate(map(len, lines), initial=self._size)), HEAD_BYTES)]
        self.lines += lines
        self._size += sum(map(len, lines))
        self.has_grown |= bool(lines)
