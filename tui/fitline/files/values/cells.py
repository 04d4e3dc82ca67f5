"""Split one line into cells, and tell what kind of thing a cell holds."""

import csv
import enum
import re
import unicodedata
from functools import lru_cache
from itertools import pairwise

from fitline.files.options import MAX_LINE_BYTES, SPACES, WIDE_SPACES
from fitline.files.values.dates import is_clock, match_date
from fitline.files.values.numbers import is_missing, match_number

csv.field_size_limit(4 * MAX_LINE_BYTES)

COMMENT = re.compile(rb"[ \t]*#(?!N/A|DIV/0|VALUE!|REF!|NUM!|NAME\?|NULL!)")
MOST_LINES_IN_A_CELL = 100
_NINES = str.maketrans("012345678", "9" * 9)


class Kind(enum.Enum):
    MISSING = "empty"
    TEXT = "text"
    NUMBER = "numbers"
    QUANTITY = "numbers with a unit"
    DATE = "dates"
    CLOCK = "times of day"

    @property
    def is_value(self) -> bool:
        return self not in (Kind.MISSING, Kind.TEXT)

    @property
    def is_time(self) -> bool:
        return self in (Kind.DATE, Kind.CLOCK)


def shape_of(cell: str) -> str:
    return (cell if cell.isascii() else narrow_digits(cell)).translate(_NINES)


def narrow_digits(text: str) -> str:
    return re.sub("[０-９．－＋]+", lambda wide: unicodedata.normalize("NFKC", wide[0]), text)


def kind_of(cell: str, date_format: str | None = None) -> Kind:
    return _kind_of_shape(shape_of(cell), date_format)


@lru_cache(maxsize=4096)
def _kind_of_shape(shape: str, date_format: str | None) -> Kind:
    if "9" not in shape:
        return Kind.MISSING if is_missing(shape) or shape.lower().lstrip("+-") in ("inf", "infinity") else Kind.TEXT
    number = match_number(shape, ".") or match_number(shape, ",")
    if number and not number["unit"]:
        return Kind.NUMBER
    if date := (date_format and match_date(shape, date_format)) or match_date(shape):
        return Kind.CLOCK if is_clock(date) else Kind.DATE
    return Kind.QUANTITY if number else Kind.TEXT


def split(line: bytes, delimiter: str) -> list[str]:
    """A quote that is never closed is part of its cell, and swallows nothing."""
    text = line.decode(errors="replace").rstrip("\r\n").lstrip("\ufeff")
    if delimiter == WIDE_SPACES:
        text, delimiter = re.sub(r"\s{2,}", "\t", text.strip()), "\t"
    elif delimiter == SPACES:
        text = " ".join(re.findall(r"[^ \t]+", text))
    if '"' in text and not _open_quote(text, delimiter):
        return [cell.strip() for cell in next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))]
    return [cell.strip() for cell in text.split(delimiter)]


def _open_quote(text: str, delimiter: str) -> bool:
    """Whether the line ends inside a quoted cell."""
    return len(list(csv.reader([text + "\n", ""], delimiter=delimiter, skipinitialspace=True))) == 1


def join_quoted_lines(lines: list[bytes], delimiter: str) -> None:
    """Put each row with line breaks in a quoted cell on its first line, and leave its other lines blank."""
    odd = [index for index, line in enumerate(lines) if line.count(b'"') % 2]
    for start, end in pairwise(odd):
        pieces = lines[start : end + 1]
        if len(pieces) > MOST_LINES_IN_A_CELL or not _open_quote(pieces[0].decode(errors="replace"), delimiter[0]):
            continue
        # Two stray quotes on separate rows must not swallow the rows between them.
        joined = b" ".join(pieces)
        width = len(split(joined, delimiter))
        if sum(_is_row(piece, delimiter, width) for piece in pieces) < 2:
            lines[start : end + 1] = [joined] + [b""] * (end - start)


def _is_row(line: bytes, delimiter: str, width: int) -> bool:
    cells = split(line.replace(b'"', b""), delimiter)
    return len(cells) >= width and any(kind_of(cell).is_value for cell in cells)
