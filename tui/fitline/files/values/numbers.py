"""Numbers as people write them."""

import re
from functools import cache

MISSING_WORDS = frozenset(
    {"", "na", "n/a", "n.a.", "#n/a", "nan", "-nan", "<na>", "nat", "null", "none", "nil", "nd", "n.d.", "missing"}
)
_SPREADSHEET_ERRORS = ("#div/", "#value!", "#ref!", "#num!", "#name?", "#null!", "#spill!", "#calc!", "err:")
MINUS = "-−–‐"
HEXADECIMAL = r"(?<![\w.])0[xX][0-9a-fA-F]{1,16}\b"
CURRENCY = r"(?:US|[ACRS]|NZ|HK)?\$|[€£¥￥₹₩₽₺₪¢]|USD|EUR|GBP|CHF|JPY"


@cache
def _grammar(decimal: str) -> re.Pattern[str]:
    other = "," if decimal == "." else r"\."
    return re.compile(
        rf"""[\s"']* (?P<open>\()? (?P<sign>[+{MINUS}]?) \s* (?P<currency>{CURRENCY})? \s*
        (?(open)|(?P<inner_open>\(\s*)?) (?P<inner_sign>[{MINUS}]?)
        (?=\{decimal}?[0-9])
        (?P<whole> (?P<grouped> [1-9][0-9]{{0,2}} (?P<gap>[{other}\ \xa0\u202f\u2009'’]) [0-9]{{3}}
                                (?:(?P=gap)[0-9]{{3}})*
                              | [1-9][0-9]? (?:{other}[0-9][0-9])+ {other}[0-9]{{3}} ) | [0-9]* )
        (?:\{decimal}(?P<fraction>[0-9]*))?
        (?(grouped)|(?:[eEdD](?P<exponent>[+{MINUS}]?[0-9]+))?)
        (?P<late_sign>-(?!\w))? (?P<early_close>\))? \s*
        (?:(?P<symbol>{CURRENCY}|[%％])|(?P<unit>(?:[^\W\d_]|[°℃℉‰])(?:[^\W\d_]|[°/·²³]){{0,7}}(?:\ ?[AD]C)?))?
        (?(early_close)(?(open)|(?(inner_open)|(?!)))|(?(open)\))(?(inner_open)\)))
        [\s"']* (?:\s\#.*)?""".replace("[+-", r"[+\-"),
        re.VERBOSE,
    )


def match_number(text: str, decimal: str) -> re.Match[str] | None:
    return _grammar(decimal).fullmatch(text) if len(text) < 200 else None


def is_plain(shape: str) -> bool:
    """Most cells are, and this spares them the grammar, which takes longer to compile than a small file to read."""
    return shape.removeprefix("-").replace(".", "", 1).isdecimal()


def match_any_number(text: str) -> re.Match[str] | None:
    return match_number(text, ".") or (match_number(text, ",") if "," in text or "." in text else None)


def unit_of(match: re.Match[str]) -> str:
    """Empty for a bare number, and k$ for $1.2k."""
    return (match["unit"] or "") + (match["currency"] or match["symbol"] or "")


def plain_form(match: re.Match[str]) -> str:
    """The number as `float` takes it. Its digits are the cell's first digits, in order."""
    negative = any(match.group("open", "inner_open", "inner_sign", "late_sign")) or match["sign"].strip("+")
    text = ("-" if negative else "") + re.sub("[^0-9]", "", match["whole"])
    if match["fraction"]:
        text += "." + match["fraction"]
    if match["exponent"]:
        text += "e" + re.sub(f"[{MINUS}]", "-", match["exponent"])
    return text


def read_number(text: str, decimal: str = ".") -> float | None:
    match = match_number(text, decimal)
    return float(plain_form(match)) if match and not match["unit"] else None


def is_accounting_zero(text: str) -> bool:
    """A spreadsheet's accounting format writes nought as `$ -`."""
    sign = text.replace("-", "", 1).strip(' "')
    return "-" in text and 0 < len(sign) < 4 and bool(re.fullmatch(CURRENCY, sign))


def is_missing(text: str) -> bool:
    word = text.strip().strip('"').casefold()
    return word in MISSING_WORDS or not word.strip("*-–—.?#") or word.startswith(_SPREADSHEET_ERRORS)


def is_infinite(text: str) -> bool:
    return text.strip().lower().lstrip("+-") in ("inf", "infinity")
