"""The table in the head of a file: its separator, its header, and a sample of its rows."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from fitline.errors import Ambiguity, Problem
from fitline.files.detect.body import choose_separator, column_kind, count_values, find_body, sample_of
from fitline.files.detect.comments import Comments, has_hash_labels
from fitline.files.detect.head import Head, Role
from fitline.files.detect.header import HeaderRows, find_header
from fitline.files.detect.saved import may_be_saved
from fitline.files.options import SPACES, WIDE_SPACES, ReadOptions
from fitline.files.separator import Separator
from fitline.files.values.cells import Kind, kind_of
from fitline.files.values.numbers import read_number
from fitline.text import quoted

OPENING_ROWS = 8


class NoTable(Problem):
    """Nothing in the file so far is a row of numbers."""


class Structure(NamedTuple):
    separator: Separator
    kinds: list[Kind]
    header: HeaderRows
    opening: list[list[str]]  # the first few rows
    sample: list[list[str]]  # those, and rows from all over the head
    columns: list[list[str]]  # the sample, column by column
    comments: Comments | None
    lines_above: list[bytes]
    may_be_saved_points: bool

    @property
    def width(self) -> int:
        return len(self.kinds)

    @property
    def names(self) -> list[str]:
        return self.header.rows[0] if self.header.rows else []

    def column(self, index: int) -> list[str]:
        return self.columns[index] if index < self.width else []


def find_structure(
    lines: list[bytes], options: ReadOptions, header_is_first: bool | None, later: Sequence[bytes] = ()
) -> Structure:
    """`later` are rows from further down, which showed that the head had not told all."""
    is_saved = options.delimiter in (None, ",") and options.decimal != "," and header_is_first is not False
    is_saved = is_saved and may_be_saved(lines[:OPENING_ROWS] + sample_of(lines[OPENING_ROWS:], False))
    delimiter, header_is_first = (",", True) if is_saved else (options.delimiter, header_is_first)
    below, has_comments = 1 if header_is_first else 0, not has_hash_labels(lines)
    sample = [*sample_of(lines[below:], has_comments), *later]
    separator = Separator(delimiter) if delimiter else choose_separator(sample, options)
    if b'"' in b"".join(lines[:200]) and separator.join_quoted_lines(lines := lines.copy()):
        sample = [*sample_of(lines[below:], has_comments), *later]
    body_lines = find_body(sample, separator, options).lines
    if not body_lines:
        raise NoTable(_why_no_table(lines))
    body = separator.split_each(body_lines)
    body += [row for row in map(separator.split, later) if len(row) == len(body[0])]
    columns = list(zip(*body, strict=True))
    kinds = [column_kind(column, options) for column in columns]
    comments = Comments(separator, kinds, columns[0]) if has_comments else None
    head = Head(lines, separator, kinds, comments, options)
    header = find_header(head, body, header_is_first)

    start = header.first_row
    opening, rows = _rows_from(head, start, body)
    by_column = list(map(list, zip(*rows, strict=True)))
    # The body may have had a header, settings or totals in it.
    for index, (before, column) in enumerate(zip(columns, by_column, strict=True)):
        if not set(column).issuperset(before):
            kinds[index] = column_kind(column, options)
    structure = Structure(separator, kinds, header, opening, rows, by_column, comments, lines[:start], is_saved)
    if not delimiter:
        if separator.text == "," and start and head.role(start - 1) is Role.WORDS:
            _refuse_split_numbers(head.cells(start - 1), structure)
        if separator.text == SPACES and len(structure.names) != structure.width:
            _ask_about_spaced_thousands(body_lines)
        if header_is_first is None:
            _refuse_rows_above(structure)
    if separator.is_spaces:
        _refuse_signs_apart(structure, sample)
    return structure


def _rows_from(head: Head, start: int, body: list[list[str]]) -> tuple[list[list[str]], list[list[str]]]:
    """The opening rows, and those with the rest of the body. Neither has sentences or totals."""
    following = map(head.cells, head.having(Role.ROW, Role.SPOILT, start=start, stop=start + 3 * OPENING_ROWS))
    opening = list(islice((row for row in following if len(row) == len(head.kinds)), OPENING_ROWS))
    opening = opening or body[:OPENING_ROWS]
    known = {*map(tuple, opening), *(tuple(head.cells(index)) for index in range(start)[-100:])}
    rows = opening + [row for row in body if tuple(row) not in known]
    if len(measured := list(filter(head.is_measurement, rows))) * 2 <= len(rows):
        return opening, rows
    return list(filter(head.is_measurement, opening)) or opening, measured


def _why_no_table(lines: list[bytes]) -> str:
    written = [line.decode(errors="replace").strip() for line in lines[:100] if line.strip()]
    if not written:
        return "It is empty."
    return f"It has no rows of numbers or dates. A line of it reads {quoted(written[min(1, len(written) - 1)])}."


def _refuse_rows_above(structure: Structure) -> None:
    """Rows with another separator are no title, however many rows follow them."""
    line = structure.header.line
    above = [text.decode(errors="replace") for text in structure.lines_above[0 if line is None else line + 1 :][-200:]]
    rows = [text for text in above if count_values(text) == structure.width]
    if len(rows) >= 3:
        raise Problem(
            f"Above the table are rows with other separators or cells, such as {quoted(rows[0])}. "
            "Mend them or, to fit the rest without them, pass --skip with the number of lines to leave out."
        )


def _ask_about_spaced_thousands(lines: list[bytes]) -> None:
    """Where wide gaps part the columns, a single space before three digits may stand inside a number."""
    cells = [cell for line in lines for cell in Separator(WIDE_SPACES).split(line) if " " in cell]
    has_gaps = all(b"   " in line.strip() for line in lines)
    if cells and has_gaps and all(re.fullmatch(r"-?[1-9]\d{0,2}(?: \d{3})+(?:[.,]\d+)?", cell) for cell in cells):
        raise Ambiguity(
            f"{quoted(cells[0])} could be separate columns or one number.",
            "--delimiter ' ' (columns) or --delimiter '  ' (one number)",
            {"Separate columns": {"delimiter": SPACES}, "One number": {"delimiter": WIDE_SPACES}},
        )


def _refuse_signs_apart(structure: Structure, sample: list[bytes]) -> None:
    """A balance may write `-  0.5` beside `0.7`. The dash would pass for an empty cell, and the sign be lost."""
    for index, column in enumerate(structure.columns[:-1]):
        if "-" in column and set(column) <= {"-", "+"}:
            kinds = structure.kinds[:index] + structure.kinds[index + 1 :]
            if any(list(map(kind_of, structure.separator.split(line))) == kinds for line in sample):
                example = " ".join(structure.sample[column.index("-")])
                raise Problem(f"Only some rows have a sign, set apart as in {quoted(example)}. Join it to the digits.")


def _refuse_split_numbers(names: list[str], structure: Structure) -> None:
    """Fewer names than columns of digits: the commas may be inside the numbers."""
    is_short = all(names) and any(kind.is_value for kind in structure.kinds[len(names) :])
    if not is_short or (structure.names and structure.names[-1]):
        return
    rows = [",".join(row) for row in structure.sample]
    if len(names) == 1 and all(read_number(row) is not None or read_number(row, ",") is not None for row in rows):
        raise Ambiguity(
            f"{quoted(rows[0])} could be two columns or one number.",
            "--delimiter ',' (columns) or --delimiter ';' (one number)",
            {"Two columns": {"delimiter": ","}, "One number": {"delimiter": ";"}},
        )
    decimal_commas = all("." not in row and re.search(r"(?:^|,)-?\d+,\d+(?:,|$)", row) for row in rows)
    thousands = all(re.search(r"(?:^|,)-?\d{1,3},\d{3}\.", row) for row in rows)
    if len(names) > 1 and (decimal_commas or thousands):
        raise Problem(
            f"The header has {len(names)} names but the rows have {structure.width} cells, as in {quoted(rows[0])}. "
            "If commas also stand inside the numbers, save it with semicolons; if not, pass --delimiter ','."
        )
