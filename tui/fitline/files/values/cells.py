"""What kind of thing a cell holds."""

import enum
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from fitline.files.values.dates import is_clock, match_date
from fitline.files.values.numbers import (
    HEXADECIMAL,
    is_accounting_zero,
    is_infinite,
    is_missing,
    is_plain,
    match_any_number,
)

NINES = bytes.maketrans(b"012345678", b"9" * 9)


class Kind(enum.Enum):
    MISSING = "empty"
    TEXT = "text"
    NUMBER = "numbers"
    QUANTITY = "numbers with a unit"
    DATE = "dates"
    CLOCK = "times of day"

    __hash__ = object.__hash__  # Enum's own is written in Python, and kinds are counted by the thousand

    def __init__(self, label: str) -> None:
        self.is_time = self._name_ in ("DATE", "CLOCK")
        self.is_number = self._name_ in ("NUMBER", "QUANTITY")
        self.is_value = self.is_time or self.is_number


def shape_of(cell: str) -> str:
    """The cell with every digit as 9."""
    if "0x" in cell or "0X" in cell:
        cell = re.sub(HEXADECIMAL, "9", cell)
    return (cell if cell.isascii() else narrow_digits(cell)).encode(errors="replace").translate(NINES).decode()


def shapes_of(cells: Iterable[str]) -> list[str]:
    """Many cells or lines have few shapes between them, so each shape is judged once."""
    return shape_of("\n".join(cells)).split("\n")


def form_of(cell: str) -> str:
    """The cell with every number as *, so that `<0.5` and `<10` have one form."""
    return re.sub(r"(?:(?<![\w*])[-+])?\d+(?:\.\d+)?", "*", cell.strip(' \t"'))


def narrow_digits(text: str) -> str:
    return re.sub("[０-９．－＋]+", lambda wide: unicodedata.normalize("NFKC", wide[0]), text)


def kind_of(cell: str, date_format: str | None = None) -> Kind:
    return kind_of_shape(shape_of(cell), date_format)


@lru_cache(maxsize=4096)
def kind_of_shape(shape: str, date_format: str | None = None) -> Kind:
    if is_plain(shape):
        return Kind.NUMBER
    if is_missing(shape) or is_infinite(shape):
        return Kind.MISSING
    if "9" not in shape:
        return Kind.NUMBER if is_accounting_zero(shape) else Kind.TEXT
    number = match_any_number(shape)
    if number and not number["unit"]:
        return Kind.NUMBER
    if date := (date_format and match_date(shape, date_format)) or match_date(shape):
        return Kind.CLOCK if is_clock(date) else Kind.DATE
    return Kind.QUANTITY if number else Kind.TEXT
