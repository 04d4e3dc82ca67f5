"""The one path from a source to numbers, for the app and for `fit`."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain

from fitline.errors import Ambiguity, Problem
from fitline.files.detect.columns import choose_columns, refuse_sideways, remarks_on_x
from fitline.files.detect.structure import Layout, NoTable, find_layout
from fitline.files.line_report import Verdict
from fitline.files.options import MAX_BYTES, MAX_LINES, ROW_NUMBER, SPACES, THREADS, WIDE_SPACES, ReadOptions
from fitline.files.parse.collector import Collector
from fitline.files.parse.rows import RowParser, Rows
from fitline.files.sources.blocks import line_blocks
from fitline.files.sources.streams import CHUNK, Chunks, File, Opening, Signal, Source
from fitline.files.table import Pairs, TableInfo
from fitline.files.values.cells import Kind
from fitline.files.values.readers import DateColumn, Doubt
from fitline.files.values.timeline import Timeline
from fitline.text import printable, quoted

LONGEST_HEAD = 8 * CHUNK
MOST_HELD_BYTES = 512 << 20
DELIMITER_NAMES = {
    ",": "commas",
    ";": "semicolons",
    "\t": "tabs",
    "|": "pipes",
    SPACES: "spaces",
    WIDE_SPACES: "spaces",
}

Progress = Callable[[int], None]  # is told the lines read so far, at least ten times a second, and may raise to cancel


def read_pairs(source: Source, options: ReadOptions) -> Pairs:
    return next(read_batches(source, options))


def read_opening(file: File) -> Pairs:
    """The first rows only, for a preview."""
    return read_pairs(Opening(file), ReadOptions())


def read_batches(
    source: Source, options: ReadOptions, progress: Progress = lambda lines: None, endless: bool = False
) -> Iterator[Pairs]:
    """One table for a file. For a live source, the new points at each pause. `endless` lifts the size limits."""
    name = printable(source.name)
    try:
        yield from _Reader(options, progress, endless).batches(line_blocks(source.chunks(), options.encoding))
    except Ambiguity:
        raise
    except Problem as problem:
        raise Problem(f"{name}: {problem}") from None
    except OSError as error:
        raise Problem(f"{name}: {error.strerror or error}.") from None
    except MemoryError:
        raise Problem(f"{name}: There is not enough memory to read it.") from None


class _Reader:
    def __init__(self, options: ReadOptions, progress: Progress, endless: bool) -> None:
        self.options, self.progress, self.endless = options, progress, endless
        self.bytes_read = 0
        self.held: list[bytes] = []  # blocks that wait for a later one to settle a doubt
        self.doubt: Doubt | None = None

    def batches(self, blocks: Chunks) -> Iterator[Pairs]:
        self.layout, above, blocks = self._find_table(self._within_size(blocks))
        self.choice = choose_columns(self.layout, self.options)
        self.remarks = remarks_on_x(self.layout, self.choice)
        self.parser = RowParser(self.layout, self.choice, self.options)
        self.collector = Collector(self.parser, above)
        self.timeline = Timeline(self.parser.x, self.options.per) if isinstance(self.parser.x, DateColumn) else None
        reported = -1
        for parsed in self._parse_ahead(blocks):
            self.progress(self.collector.lines)
            if not isinstance(parsed, Signal):
                self._accept(*parsed)
            elif self.held or self.collector.lines > reported:
                table = self._take(more_to_come=True)
                if reported >= 0 or len(table.x):
                    reported = self.collector.lines
                    yield table
        table = self._take(more_to_come=False)
        if not table.heading.account.counts[Verdict.POINT]:
            raise Problem(self._why_no_points(table.heading))
        yield table

    def _within_size(self, blocks: Chunks) -> Chunks:
        for block in blocks:
            self.bytes_read += 0 if isinstance(block, Signal) else len(block)
            if self.bytes_read > MAX_BYTES and not self.endless:
                raise Problem(f"It holds more than the limit of {MAX_BYTES >> 30} GB of text.")
            yield block

    def _find_table(self, blocks: Chunks) -> tuple[Layout, int, Chunks]:
        """The layout, the number of lines above the first row, and the blocks from that row on."""
        skip, lines, size = self.options.skip or 0, [], 0
        skipped = 0
        for block in chain(blocks, [None]):
            self.progress(0)
            if isinstance(block, bytes):
                new = block.splitlines()
                dropped = min(skip - skipped, len(new))
                skipped += dropped
                lines += new[dropped:]
                size += len(block) if lines else 0
                if size < CHUNK // 2:
                    continue
            try:
                layout = find_layout(lines, self.options)
            except NoTable:
                if block is None and skipped and not lines:
                    raise Problem(f"Nothing is left after --skip {skip}: it has {skipped:,} lines.") from None
                if block is None or size > LONGEST_HEAD:
                    raise
                continue
            if block is None:
                refuse_sideways(layout, self.options)
            is_pause = isinstance(block, Signal)
            if is_pause and len(layout.opening) < 2 and sum(kind.is_value for kind in layout.kinds) < 2:
                continue  # it may be a setting above a table that is still to come
            first = b"\n".join([*lines[layout.first_row :], b""])
            opening: list[bytes | Signal] = [first, Signal.PAUSE] if is_pause else [first]
            return layout, skipped + layout.first_row, chain(filter(None, opening), blocks)
        raise AssertionError

    def _parse_ahead(self, blocks: Chunks) -> Iterator[tuple[bytes, Rows | list[Doubt]] | Signal]:
        """Blocks are parsed on several threads and come out in order."""
        ahead: deque[tuple[bytes, Future[Rows | list[Doubt]]]] = deque()
        with ThreadPoolExecutor(THREADS) as pool:
            for block in chain(blocks, [None]):
                if isinstance(block, bytes):
                    try:
                        ahead.append((block, pool.submit(self.parser.parse, block)))
                    except RuntimeError:  # no room for a thread's stack
                        raise MemoryError from None
                while len(ahead) > (2 * THREADS if isinstance(block, bytes) else 0):
                    done, future = ahead.popleft()
                    yield done, future.result()
                if isinstance(block, Signal):
                    yield block

    def _accept(self, block: bytes, parsed: Rows | list[Doubt]) -> None:
        if isinstance(parsed, Rows) and not self.held:
            self.collector.add(parsed)
            if self.collector.lines > MAX_LINES and not self.endless:
                raise Problem(f"It has more than the limit of {MAX_LINES:,} lines.")
            return
        self.held.append(block)
        if isinstance(parsed, list):
            stale = any(len(doubt.column.conventions) == 1 for doubt in parsed)
            if any([doubt.narrow() for doubt in parsed]) or stale:  # noqa: C419 (every doubt must narrow)
                held, self.held, self.doubt = self.held, [], None
                for earlier in held:
                    self._accept(earlier, self.parser.parse(earlier))
                return
            self.doubt = self.doubt or parsed[0]
        if sum(map(len, self.held)) > MOST_HELD_BYTES:
            self._refuse_doubt()

    def _refuse_doubt(self) -> None:
        if self.doubt:
            raise self.doubt.column.ambiguity(self.doubt.example)

    def _take(self, more_to_come: bool) -> Pairs:
        self._refuse_doubt()
        x, y, excluded = self.collector.take()
        choice, timeline = self.choice, self.timeline
        x = timeline.to_x(x) if timeline else x
        notes = list(self.remarks)
        if timeline and timeline.crosses_midnight:
            notes.append("The times of day are taken to run on past midnight.")
        heading = TableInfo(
            choice.x_name,
            choice.names[choice.y],
            timeline.base if timeline else None,
            tuple(notes),
            self.collector.account.settled(),
            tuple((name, kind.value) for name, kind in zip(choice.names, choice.kinds, strict=True)),
            choice.x[0] if choice.x else ROW_NUMBER,
            choice.y,
            self._dialect(),
        )
        return Pairs(heading, x, y, excluded, more_to_come)

    def _dialect(self) -> str:
        delimiter = self.layout.delimiter
        parts = [DELIMITER_NAMES.get(delimiter, quoted(delimiter)) if self.layout.width > 1 else "one column"]
        parts.append("a header" if self.layout.header else "no header")
        columns = [self.parser.y, *([self.parser.x] if self.parser.x else [])]
        settled = {column.conventions[0] for column in columns if len(column.conventions) == 1} - {"", "."}
        return ", ".join(parts + sorted("decimal commas" if way == "," else way for way in settled))

    def _why_no_points(self, heading: TableInfo) -> str:
        for index in (*self.choice.x[:1], self.choice.y):
            name, kind = quoted(self.choice.names[index]), self.choice.kinds[index]
            if kind is Kind.MISSING:
                return f"Column {name} is empty."
            if kind is Kind.TEXT:
                example = next(row[index] for row in self.layout.sample if row[index])
                return f"Column {name} holds text such as {quoted(example)}. If that is a date, give --date-format."
        first = f" The first is {heading.account.entries[0]}" if heading.account.entries else ""
        return f"No row has both x and y. {heading.account.summary() or ''}{first}"
