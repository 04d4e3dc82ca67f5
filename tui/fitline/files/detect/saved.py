"""Points that fitline saved mean exactly what they say, so the rules for instruments pass them by."""

import re

from fitline.files.names import RESERVED, unguard
from fitline.files.separator import Separator
from fitline.files.values.cells import Kind, kind_of

_NUMBER = rb"-?(?:0|[1-9]\d*)(?:\.\d*[1-9])?(?:e[-+]\d+)?"  # with the fewest digits
_TIME = rb"\d{4}-\d\d-\d\d(?:T[\d:.]+Z?)?|-?\d{2,}:\d\d:\d\d(?:\.\d{6})?"
_OTHER_OVERLOAD = rb"E\+?0?37|\de37|0e\+37|\r"


def may_be_saved(top: list[bytes], sample: list[bytes]) -> bool:
    """Whether the first lines, and a sample of all but the first, are written just as fitline writes them."""
    names = Separator(",").split(top[0]) if len(top) > 1 else []
    if len(names) < 2 or not all(name.startswith(RESERVED) or name in ("fitted", "residual") for name in names[2:]):
        return False
    if any(name.startswith(RESERVED) for name in names[2:]):
        return True
    row = rb"(?:%b|%b)(?:,%b){%d}\n" % (_NUMBER, _TIME, _NUMBER, len(names) - 1)
    return _are_names(names) and bool(re.fullmatch(rb"(?:%b)++" % row, b"\n".join([*top[1:], *sample, b""])))


def _are_names(cells: list[str]) -> bool:
    """A name that would read as a decimal number or a date is saved with an apostrophe in front."""
    are_words = [unguard(cell) != cell or kind_of(cell) is Kind.TEXT or cell.startswith(("0x", "$-")) for cell in cells]
    are_values = [kind_of(cell).is_value and any(map(str.isdigit, cell)) for cell in cells]
    return any(are_words) and all(
        is_word or not is_value for is_word, is_value in zip(are_words, are_values, strict=True)
    )


def has_instruments_overloads(block: bytes) -> bool:
    """fitline writes 9.9e+37 in just that way, and instruments seldom do."""
    return bool(re.search(_OTHER_OVERLOAD, block))
