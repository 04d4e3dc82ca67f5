"""Read a text from the top, as often as it takes.

Whenever later rows overturn a guess the table is read again, so neither the size of a file nor the speed of a feed
changes the result.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain

from fitline.errors import Problem
from fitline.files.detect.choice import ColumnChoice, choose_columns, refuse_sideways
from fitline.files.detect.columns import find_columns
from fitline.files.detect.structure import NoTable, Structure, find_structure
from fitline.files.formats.table_text import TableText
from fitline.files.options import MAX_BYTES, MAX_LINES, ReadOptions, Wanted
from fitline.files.parse.one_pass import Hindsight, Pass, ReadAgain
from fitline.files.parse.rows import Rows
from fitline.files.sources.chunks import Chunks, Signal, Source, StartOver
from fitline.files.table import Schema, Table
lazy from fitline.files.parse.ahead import in_order

HEAD_BYTES = 128 << 10
HEAD_LINES = 30  # a head is made longer until it has this many, and a table
LONGEST_HEAD = 8 << 20
SURE_ROWS = 8  # with no header, fewer lines of a feed may be a device's banner

# It is told the lines read so far, at least ten times a second, and may raise to cancel.
type Progress = Callable[[int], None]
type Plan = Callable[[Schema], Wanted]  # may be called more than once


class Reader:
    """`structure`, `choice` and `head` show how far it came, even if it failed."""

    def __init__(
        self, source: Source, options: ReadOptions, plan: Plan | None, progress: Progress, endless: bool
    ) -> None:
        self.text = TableText(source, options)
        self.structure: Structure | None = None
        self.choice: ColumnChoice | None = None
        self.stop_after: int | None = None  # bytes; if set, a feed is taken to end at its first pause too
        self.was_stopped = False
        self.head = bytearray()
        self.skipped = 0  # lines above the head
        self._options, self._progress, self._endless = options, progress, endless
        self._plan = plan or (lambda schema: Wanted(options.x, options.y))
        self._hindsight = Hindsight()
        self._has_shown = self._needs_points = False
        self._young: Table | None = None  # all that has been shown, while the feed is shorter than a head

    def tables(self) -> Iterator[Table]:
        while True:
            try:
                yield from self._from_the_top()
                return
            except ReadAgain:
                pass
            except StartOver:
                self._hindsight = Hindsight()

    def _from_the_top(self) -> Iterator[Table]:
        blocks, self.head, judged = self._blocks(), bytearray(), 0
        for block in blocks:
            self._progress(0)
            if isinstance(block, bytes):
                self.head += block
                if len(self.head) > HEAD_BYTES and (start := self._start(has_ended=False, is_whole=False)):
                    yield from self._stream(start[0], chain([start[1]], blocks))
                    return
            elif len(self.head) > judged and not self._hindsight.lines:
                judged = len(self.head)
                if (table := self._while_young()) is not None:
                    yield table
        yield self._news(self._whole(more_to_come=False))

    def _blocks(self) -> Chunks:
        """Without the lines that are to be skipped."""
        size = self.skipped = 0
        for block in self.text.blocks():
            if self.stop_after is not None and (isinstance(block, Signal) or size >= self.stop_after):
                self.was_stopped = True
                return
            if isinstance(block, bytes):
                size += len(block)
                if size > MAX_BYTES and not self._endless:
                    raise Problem(f"It holds more than the limit of {MAX_BYTES >> 30} GB of text.")
                if (left := self._lines_to_skip() - self.skipped) > 0:
                    lines = block.splitlines(keepends=True)
                    self.skipped += len(lines[:left])
                    block = b"".join(lines[left:])
            if block:
                yield block

    def _lines_to_skip(self) -> int:
        options = self.text.form.applied_to(self._options)
        is_own = options.header and self.text.form.names_line is None
        return (options.header or 0) - 1 if is_own else options.skip or 0

    def _start(self, has_ended: bool, is_whole: bool) -> tuple[Pass, bytes] | None:
        """A pass, and the text from its first row on. None if it takes more of the text to find the table."""
        form, text, size = self.text.form, bytes(self.head), HEAD_BYTES
        options = form.applied_to(self._options)
        is_inserted = form.names_line is not None
        header_is_first = True if is_inserted else None if options.header is None else options.header > 0
        self.structure = self.choice = None
        while self.structure is None:
            if len(text) <= size and not is_whole:
                return None
            lines = text[:size].splitlines(keepends=True)[: -1 if len(text) > size else None]
            is_last_try = len(text) <= size or size >= LONGEST_HEAD
            try:
                if len(lines) >= HEAD_LINES or is_last_try:
                    bare = text[: sum(map(len, lines))].splitlines()
                    self.structure = find_structure(bare, options, header_is_first, self._hindsight.later_rows)
            except NoTable:
                if self.skipped and not lines:
                    flag = f"--header {options.header}" if options.header else f"--skip {options.skip}"
                    raise NoTable(f"Nothing is left after {flag}: it has {self.skipped:,} lines.") from None
                if is_last_try:
                    raise
            size *= 4
        columns, first_row = find_columns(self.structure), self.structure.header.first_row
        wanted = self._plan(columns.schema)
        if has_ended:
            refuse_sideways(columns, wanted)
        self._needs_points = not wanted.everything
        self.choice = choose_columns(columns, wanted, options)
        reading = Pass(self.choice, options, form, self.skipped + first_row - is_inserted, self._hindsight)
        return reading, text[sum(map(len, lines[:first_row])) :]

    def _whole(self, more_to_come: bool) -> Table:
        """The table of a text that is all in `head`."""
        self._hindsight = Hindsight()
        try:
            while True:
                try:
                    start = self._start(has_ended=not more_to_come, is_whole=True)
                    assert start
                    reading, rows = start
                    if rows:
                        self._add(reading, reading.job(rows)())
                    return self._checked(reading, reading.take(more_to_come), is_first=True)
                except ReadAgain:
                    continue
        finally:
            self._hindsight = Hindsight()

    def _while_young(self) -> Table | None:
        """A feed is judged afresh at each pause. Its first lines may be a banner, so they are not held against it."""
        try:
            table, problem = self._whole(more_to_come=True), None
        except NoTable:
            return None
        except Problem as raised:
            table, problem = None, raised
        structure = self.structure
        rows, has_names = (len(structure.opening), bool(structure.names)) if structure else (SURE_ROWS, False)
        if table is None:
            if problem and rows >= (3 if has_names else SURE_ROWS):
                raise problem
            return None
        may_be_a_setting = rows < 2 and sum(kind.is_value for kind in table.kinds) < 2
        return self._news(table) if self._has_shown or (table.has_points and not may_be_a_setting) else None

    def _stream(self, reading: Pass, blocks: Chunks) -> Iterator[Table]:
        reported, has_points = None, False
        for parsed in in_order(reading.job(block) if isinstance(block, bytes) else block for block in blocks if block):
            self._progress(reading.lines)
            if not isinstance(parsed, Signal):
                self._add(reading, parsed)
            elif reading.lines > (reported or 0) and reading.lines >= self._hindsight.lines:
                table = self._checked(reading, reading.take(True, may_change_unit=not self._endless), is_first=False)
                has_points = has_points or table.has_points
                yield self._news(table) if reported is None else table
                reported = reading.lines
        table = self._checked(reading, reading.take(False, reported is not None and not self._endless), not has_points)
        yield self._news(table) if reported is None else table

    def _add(self, reading: Pass, rows: Rows) -> None:
        reading.add(rows)
        if reading.lines > MAX_LINES and not self._endless:
            raise Problem(f"It has more than the limit of {MAX_LINES:,} lines.")

    def _checked(self, reading: Pass, table: Table, is_first: bool) -> Table:
        """Any doubt about x or y is raised here, where the source's name is added to it."""
        if self._needs_points:
            table.column(table.x_index), table.column(table.y_index)
            if is_first and not table.more_to_come and not table.has_points:
                raise reading.why_no_points(table)
        return table

    def _news(self, table: Table) -> Table:
        """Of a table that starts at the first row, what has not been shown yet."""
        shown, has_shown = self._young, self._has_shown
        self._young, self._has_shown = table if len(self.head) <= HEAD_BYTES else None, True
        if shown is not None and table.starts_with(shown):
            return table.after(shown)
        return replace(table, replaces=True) if has_shown else table
