"""Options as they are typed: as flags, in a dialog, or as Python keywords."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from fitline.errors import Problem
from fitline.files.options import SPACES, WIDE_SPACES, ReadOptions
from fitline.files.typed import typed_number
from fitline.text import quoted
from fitline.timebase import UNITS
lazy from fitline.files.values.dates import custom_form

_DELIMITER_WORDS = {"tab": "\t", "\\t": "\t", "space": SPACES, "comma": ",", "semicolon": ";", "pipe": "|"}
_NO_LIMIT = 10**18


def whole_number(lowest: int, highest: int = _NO_LIMIT) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not re.fullmatch("[0-9]{1,19}", text) or not lowest <= int(text) <= highest:
            bounds = f"from {lowest} to {highest:,}" if highest < _NO_LIMIT else f"of {lowest} or more"
            raise Problem(f"{quoted(text)} is not a whole number {bounds}.")
        return int(text)

    return convert


def one_of(choices: Iterable[str]) -> Callable[[str], str]:
    def convert(text: str) -> str:
        if text not in choices:
            raise Problem(f"{quoted(text)} is none of {', '.join(map(quoted, choices))}.")
        return text

    return convert


def typed_level(text: str) -> float:
    """0.99, 99 or 99%."""
    level = typed_number(text.strip().removesuffix("%"))
    level = round(level / 100, 12) if level > 1 or "%" in text else level
    if not 0.5 <= level <= 0.999999:
        raise Problem(f"The level must be from 0.5 to 0.999999, such as 0.95, not {quoted(text)}.")
    return level


def _delimiter(text: str) -> str:
    mark = _DELIMITER_WORDS.get(text.lower(), text)
    if (len(mark) != 1 and mark != WIDE_SPACES) or not mark.isascii() or mark.isalnum() or mark in '"\r\n\0':
        raise Problem(f"{quoted(text)} is not one punctuation mark, or the word tab or space.")
    return mark


def _encoding(name: str) -> str:
    try:
        "x".encode(name).decode(name, "replace")
    except LookupError, ValueError:
        raise Problem(f"{quoted(name)} is not a text encoding. Try utf-8, utf-16, cp1252 or shift_jis.") from None
    return name


def _date_format(text: str) -> str:
    custom_form(text)
    return text


# For each field of ReadOptions that is one typed value.
CONVERTERS: dict[str, Callable[[str], Any]] = {
    "x": str,
    "y": str,
    "skip": whole_number(0),
    "header": whole_number(0),
    "delimiter": _delimiter,
    "decimal": one_of((".", ",")),
    "encoding": _encoding,
    "date_format": _date_format,
    "per": one_of(UNITS),
    "sheet": str,
}


def typed_options(missing: object = (), **given: object) -> ReadOptions:
    """Each value means what its text would after the flag of that name."""
    values = missing if isinstance(missing, Iterable) and not isinstance(missing, str) else [missing]
    converted = {name: CONVERTERS[name](str(value)) for name, value in given.items() if value is not None}
    return ReadOptions(missing=tuple(str(value) for value in values if value is not None), **converted)
