"""Numbers as people write them."""

import re
from functools import cache

import numpy as np
from numpy.typing import NDArray

MISSING_WORDS = frozenset(
    {"", "na", "n/a", "n.a.", "#n/a", "nan", "-nan", "<na>", "nat", "null", "none", "nil", "nd", "n.d.", "missing"}
)
MINUS = "-−–‐"
_CURRENCY = r"(?:(?:US|[ACRS]|NZ|HK)?\$|[€£¥￥₹₩₽₺₪¢]|USD|EUR|GBP|CHF|JPY)"


@cache
def _grammar(decimal: str) -> re.Pattern[str]:
    other = "," if decimal == "." else r"\."
    return re.compile(
        rf"""[\s"']* (?P<open>\()? (?P<sign>[+{MINUS}]?) \s* {_CURRENCY}? \s* (?P<inner_sign>[{MINUS}]?)
        (?=\{decimal}?[0-9])
        (?P<whole> (?P<grouped> [1-9][0-9]{{0,2}} (?P<gap>[{other}\ \xa0\u202f\u2009'’]) [0-9]{{3}}
                                (?:(?P=gap)[0-9]{{3}})*
                              | [1-9][0-9]? (?:{other}[0-9][0-9])+ {other}[0-9]{{3}} ) | [0-9]* )
        (?:\{decimal}(?P<fraction>[0-9]*))?
        (?:[eEdD](?P<exponent>[+{MINUS}]?[0-9]+))?
        (?P<late_sign>-(?!\w))? \s* (?:{_CURRENCY}|[%％]|(?P<unit>(?:[^\W\d_]|[°℃℉‰])(?:[^\W\d_]|[°/·²³]){{0,7}}))?
        (?(open)\)) [\s"']* (?:\s\#.*)?""".replace("[+-", r"[+\-"),
        re.VERBOSE,
    )


def match_number(text: str, decimal: str) -> re.Match[str] | None:
    return _grammar(decimal).fullmatch(text) if len(text) < 200 else None


def plain_form(match: re.Match[str]) -> str:
    """The number as `float` takes it. Its digits are the cell's first digits, in order."""
    negative = match["open"] or match["inner_sign"] or match["late_sign"] or match["sign"].strip("+")
    text = ("-" if negative else "") + re.sub("[^0-9]", "", match["whole"])
    if match["fraction"]:
        text += "." + match["fraction"]
    if match["exponent"]:
        text += "e" + re.sub(f"[{MINUS}]", "-", match["exponent"])
    return text


def read_number(text: str, decimal: str = ".") -> float | None:
    match = match_number(text, decimal)
    return float(plain_form(match)) if match and not match["unit"] else None


def whole_numbers(digits: NDArray[np.uint8]) -> NDArray[np.int64]:
    """One for each column of digits."""
    values: NDArray[np.signedinteger] = np.zeros(digits.shape[1], np.int32 if len(digits) <= 9 else np.int64)
    for row in digits:
        values *= 10
        values += row
    return values.astype(np.int64)


def is_missing(text: str) -> bool:
    word = text.strip().strip('"').casefold()
    return word in MISSING_WORDS or not word.strip("*-–—.?")
