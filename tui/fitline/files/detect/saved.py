"""Points that fitline saved mean exactly what they say, so the rules for instruments pass them by."""

import re

from fitline.files.names import RESERVED, unguard
from fitline.files.separator import Separator
from fitline.files.values.cells import Kind, kind_of

_NUMBER = rb"-?+(?:[1-9][0-9]*+|0)(?:\.[0-9]++(?<!0))?+(?:e[-+][0-9]++)?+"  # with the fewest digits
_TIME = rb"\d{4}-\d\d-\d\d(?:T[\d:.]+(?:Z|[-+]\d\d:\d\d)?)?|-?\d{2,}:\d\d:\d\d(?:\.\d{6})?"
_OTHER_OVERLOAD = rb"E\+?0?37|\de37|0e\+37|\r"


def may_be_saved(lines: list[bytes]) -> bool:
    """Whether a header and some rows are written just as fitline writes them."""
    names = Separator(",").split(lines[0]) if len(lines) > 1 else []
    if len(names) < 2 or not all(name.startswith(RESERVED) or name in ("fitted", "residual") for name in names[2:]):
        return False
    if any(name.startswith(RESERVED) for name in names[2:]):
        return True
    rows = rb"(?:(?:%b|%b)%b\n)++" % (_NUMBER, _TIME, (b"," + _NUMBER) * (len(names) - 1))
    return _are_names(names) and bool(re.fullmatch(rows, b"\n".join([*lines[1:], b""])))


def _are_names(cells: list[str]) -> bool:
    """A name that would read as a decimal number or a date is saved with an apostrophe in front."""
    others = [cell for cell in cells if not _is_word(cell)]
    return len(others) < len(cells) and not any(kind_of(cell).is_value for cell in others)


def _is_word(cell: str) -> bool:
    return unguard(cell) != cell or kind_of(cell) is Kind.TEXT or cell.startswith(("0x", "$-"))


def has_instruments_overloads(block: bytes) -> bool:
    """fitline writes 9.9e+37 in just that way, and instruments seldom do."""
    return bool(re.search(_OTHER_OVERLOAD, block))
