"""Find the table in the head of a file: its delimiter, its width, and where its rows begin."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import filterfalse, islice

from fitline.errors import Ambiguity, Problem
from fitline.files.detect.header import find_header, is_guarded_header, is_numeric_header
from fitline.files.options import MAX_COLUMNS, SPACES, WIDE_SPACES, ReadOptions
from fitline.files.values.cells import COMMENT, Kind, join_quoted_lines, kind_of, split
from fitline.files.values.numbers import read_number
from fitline.text import quoted

DELIMITERS = ("\t", ";", "|", ",", SPACES, WIDE_SPACES)
SAMPLE_LINES = 80
SAMPLE_BYTES = 40_000
LONGEST_PREAMBLE_RUN = 30


class NoTable(Problem):
    """Nothing in the file so far is a row of numbers."""


@dataclass(frozen=True)
class Layout:
    delimiter: str
    kinds: list[Kind]
    header: list[list[str]]  # the row of names first, then any other header rows
    first_row: int  # an index into the head's lines
    opening: list[list[str]]  # the first few rows
    sample: list[list[str]]  # those, and rows from all over the head
    has_comments: bool
    lines_above: frozenset[bytes]

    @property
    def width(self) -> int:
        return len(self.kinds)


@dataclass(frozen=True)
class _Body:
    """The commonest form of row under one delimiter."""

    delimiter: str
    rows: list[list[str]]
    score: float


def find_layout(lines: list[bytes], options: ReadOptions) -> Layout:
    # In a table whose rows are labelled #1, #2, ... a leading # starts no comment.
    labelled = sum(bool(re.match(rb"#\w+[,;\t|]", line)) for line in lines[-20:])
    has_comments = labelled * 2 <= len(lines[-20:])
    delimiter = options.delimiter or _choose_delimiter(_sample(lines, has_comments), options)
    if any(b'"' in line for line in lines[:200]):
        lines = lines.copy()
        join_quoted_lines(lines, delimiter)
    body = _find_body(_sample(lines, has_comments), delimiter, options)
    if not body.rows:
        raise NoTable(_why_no_table(lines))

    kinds = [_column_kind(column, options) for column in zip(*body.rows, strict=True)]
    table = _Lines(lines, delimiter, kinds, has_comments, options)
    first_row = table.first_row(body.rows)
    header = find_header(lines[:first_row], delimiter, kinds)
    following = (split(line, delimiter) for line in lines[first_row : first_row + 12] if not table.is_filler(line))
    opening = [row for row in following if len(row) == len(kinds)][:8] or body.rows[:8]
    sample = opening + [row for row in body.rows if row not in header]
    layout = Layout(
        delimiter,
        kinds,
        header,
        first_row,
        opening,
        sample,
        has_comments,
        frozenset(map(bytes.strip, lines[:first_row])),
    )
    if delimiter == "," and not options.delimiter and first_row:
        _refuse_split_numbers(lines[first_row - 1], layout)
    return layout


def _sample(lines: list[bytes], has_comments: bool) -> list[bytes]:
    count = min(max(SAMPLE_BYTES // (len(lines[len(lines) // 2]) + 1), 5), SAMPLE_LINES) if lines else 1
    stride = max(len(lines) // count, 1)
    spread = lines[:: stride + (stride > 1 and stride % 2 == 0)]  # odd, since every other line may be blank
    chosen = [line for line in spread if line.strip() and not (has_comments and COMMENT.match(line))]
    if len(chosen) < count // 4 and stride > 1:
        return _sample([line for line in lines if line.strip() and not COMMENT.match(line)], False)
    return chosen


def _choose_delimiter(sample: list[bytes], options: ReadOptions) -> str:
    text = b"\n".join(sample)
    present = [mark for mark in DELIMITERS if mark.encode() in text or (mark == SPACES and b"\t" in text)]
    if options.decimal == "," and all(
        read_number(line.decode(errors="replace"), ",") is not None for line in sample[1:]
    ):
        present = []
    # Listed last, a delimiter that the file lacks stands for a single column.
    candidates = present + [mark for mark in ",\t;|" if mark not in present][:1]

    def merit(body: _Body) -> float:
        # Spaces also stand inside dates, names and numbers, so they must do clearly better.
        if body.delimiter == WIDE_SPACES:
            spaced_words = any(" " in cell and re.search("[^\\W\\d]", cell) for row in body.rows for cell in row)
            return body.score * (0.81 if spaced_words else 0.75)
        return body.score * (0.8 if body.delimiter == SPACES else 1.0)

    bodies = []
    for mark in candidates:
        bodies.append(_find_body(sample, ";" if not present and b"," in text else mark, options))
        if merit(bodies[-1]) >= len(sample) - 1 >= SAMPLE_LINES // 4:  # every line but a header fits it perfectly
            break
    return max(bodies, key=merit).delimiter


def _find_body(sample: list[bytes], delimiter: str, options: ReadOptions) -> _Body:
    groups: dict[tuple[int, bool], list[list[str]]] = {}
    scores: dict[tuple[int, bool], float] = {}
    for line in reversed(sample):  # on a tie the later form wins: settings come before a table
        cells = split(line, delimiter)
        if len(cells) > MAX_COLUMNS and delimiter not in (SPACES, WIDE_SPACES):
            raise Problem(f"It has more than the limit of {MAX_COLUMNS:,} columns.")
        kinds = [kind_of(cell, options.date_format) for cell in cells[:MAX_COLUMNS]]
        values = sum(kind.is_value for kind in kinds)
        if not values:
            continue
        merged = sum(_holds_several_values(cell, kind, delimiter) for cell, kind in zip(cells, kinds, strict=False))
        form = len(cells), values > 1
        groups.setdefault(form, []).insert(0, cells)
        weight = 1.0 if values > 1 else 0.1
        scores[form] = scores.get(form, 0.0) + weight * (values / (values + 2 * merged))
    if not scores:
        return _Body(delimiter, [], 0.0)
    best = max(scores, key=scores.__getitem__)
    if best[0] > MAX_COLUMNS:
        raise Problem(f"It has more than the limit of {MAX_COLUMNS:,} columns.")
    return _Body(delimiter, groups[best], scores[best])


def _holds_several_values(cell: str, kind: Kind, delimiter: str) -> bool:
    """A sign of the wrong delimiter, such as `05;0` from splitting `0,05;0,35` at its commas."""
    if kind is Kind.NUMBER:
        return " " in cell and delimiter in (",", WIDE_SPACES) and not re.search("[^-+\\d.eE ]", cell)
    if kind is not Kind.TEXT or len(cell) > 200:
        return False
    for other in (r"[\s;|]+", r"[\s;|,]+"):
        parts = re.split(other, cell)
        if len(parts) > 1 and all(kind_of(part) is not Kind.TEXT for part in parts):
            return True
    return False


def _column_kind(column: tuple[str, ...], options: ReadOptions) -> Kind:
    kinds = Counter(kind_of(cell, options.date_format) for cell in column if cell not in options.missing)
    del kinds[Kind.MISSING]
    return max(kinds, key=lambda kind: (kinds[kind], kind.is_value), default=Kind.MISSING)


def _why_no_table(lines: list[bytes]) -> str:
    written = [line.decode(errors="replace").strip() for line in lines[:100] if line.strip()]
    if not written:
        return "It is empty."
    return f"It has no rows of numbers or dates. A line of it reads {quoted(written[min(1, len(written) - 1)])}."


class _Lines:
    """The head's lines, judged against the table's kinds of column."""

    def __init__(
        self, lines: list[bytes], delimiter: str, kinds: list[Kind], has_comments: bool, options: ReadOptions
    ) -> None:
        self.lines, self.delimiter, self.kinds, self.options = lines, delimiter, kinds, options
        self.has_comments = has_comments
        self.value_columns = [index for index, kind in enumerate(kinds) if kind.is_value]

    def is_filler(self, line: bytes) -> bool:
        return not line.strip(b" \t,;|") or bool(self.has_comments and COMMENT.match(line))

    def matches(self, index: int) -> list[bool | None]:
        """For each column of values: whether this line's cell is of that kind, or None where it is empty."""
        if self.is_filler(self.lines[index]):
            return [None] * len(self.value_columns)
        cells = split(self.lines[index], self.delimiter)
        cells += [""] * (len(self.kinds) - len(cells))
        kinds = (kind_of(cells[column], self.options.date_format) for column in self.value_columns)
        pairs = zip(kinds, self.value_columns, strict=True)
        return [None if kind is Kind.MISSING else kind is self.kinds[column] for kind, column in pairs]

    def is_solid(self, index: int) -> bool:
        matches = self.matches(index)
        return False not in matches and matches.count(True) >= min(2, len(matches))

    def is_names(self, index: int) -> bool:
        """Words over the columns, and not the same word, such as ERR, in each."""
        matches = self.matches(index)
        if True in matches or False not in matches:
            return False
        cells = split(self.lines[index], self.delimiter)
        return len(cells) >= len(self.kinds) - 1 and (
            len(set(cells) - {""}) > 1 or len(self.kinds) == 1 or not cells[0]
        )

    def first_row(self, body: list[list[str]]) -> int:
        if is_guarded_header(self.lines, self.delimiter):
            return 1
        count = len(self.lines)
        first = self._next_solid(0)
        if first == count:
            return next((index for index in range(count) if True in self.matches(index)), 0)
        while (later := self._past_settings(first)) is not None:
            first = later

        # Rows with gaps or junk just above are data too, unless the top one is all there is for a header.
        top = first
        for index in reversed(range(first)):
            if self.is_filler(self.lines[index]):
                continue
            if self.is_names(index):
                return self._after_names(index, top)
            if not self._is_spoilt_row(index):
                break
            top = index
        if top < first:
            return top if self.matches(top)[0] else top + 1
        rows = list(islice(filterfalse(self.is_filler, self.lines[top:]), 2))
        return top + is_numeric_header(rows, self.delimiter, self.kinds, body, self.options)

    def _after_names(self, names: int, top: int) -> int:
        """Rows such as `s,1` or `-,-` right under the names give units, and are no data."""
        while top < len(self.lines) and True not in self.matches(top) and self._is_units(top):
            top += 1
        return max(top, names + 1)

    def _is_units(self, index: int) -> bool:
        return False in self.matches(index) and not re.search(rb"(?i)err|#", self.lines[index])

    def _is_spoilt_row(self, index: int) -> bool:
        cells = split(self.lines[index], self.delimiter)
        return len(cells) == len(self.kinds) and (True in self.matches(index) or all(cells))

    def _next_solid(self, start: int) -> int:
        return next((index for index in range(start, len(self.lines)) if self.is_solid(index)), len(self.lines))

    def _past_settings(self, first: int) -> int | None:
        """Where the table starts, if the rows at `first` are a few settings that only look like its rows."""
        if any(self.is_names(index) and self._spans_table(index) for index in range(max(first - 6, 0), first)):
            return None
        rows = 0
        for index in range(first, min(first + LONGEST_PREAMBLE_RUN, len(self.lines))):
            if self.is_names(index):
                later = self._next_solid(index)
                run = range(later, later + rows + 1)
                return later if run.stop <= len(self.lines) and all(map(self.is_solid, run)) else None
            rows += self.is_solid(index)
        return None

    def _spans_table(self, index: int) -> bool:
        """Whether a line of words is the table's header, and not a setting such as `Device,ABC`."""
        below = self._next_solid(index)
        return len(self.value_columns) > 1 and len(split(self.lines[below], self.delimiter)) == len(self.kinds)


def _refuse_split_numbers(line_above: bytes, layout: Layout) -> None:
    """Fewer names than columns of digits: the commas may be inside the numbers."""
    names = split(line_above, ",")
    if layout.header or COMMENT.match(line_above) or not all(names) or len(names) >= layout.width:
        return
    rows = [",".join(row) for row in layout.sample]
    if len(names) == 1 and all(read_number(row) is not None or read_number(row, ",") is not None for row in rows):
        raise Ambiguity(
            f"{quoted(rows[0])} could be two columns or one number.",
            "--delimiter ',' (columns) or --delimiter ';' (one number)",
            {"Two columns": {"delimiter": ","}, "One number": {"delimiter": ";"}},
        )
    if len(names) > 1 and all(re.search(r"(?:^|,)-?\d+,\d+(?:,|$)|(?:^|,)-?\d{1,3},\d{3}\.", row) for row in rows):
        raise Problem(
            f"The header has {len(names)} names but the rows have {layout.width} cells, as in {quoted(rows[0])}. "
            "If commas also stand inside the numbers, save it with semicolons; if not, pass --delimiter ','."
        )
