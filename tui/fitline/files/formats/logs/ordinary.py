"""Keep an ordinary table from being taken for a log."""

import re
from functools import lru_cache
from typing import NamedTuple

from fitline.files.formats.logs.entry import Style, after_stamp, is_number
from fitline.files.values.cells import NINES


def is_table(lines: list[bytes], log: list[int], style: Style) -> bool:
    """Whether the entries are only settings or notes around rows of numbers, or cells under a header.

    `log` has the indexes of their lines.
    """
    taken = set(log)
    tables: dict[_RowForm, list[int]] = {}
    for number, line in enumerate(lines):
        if number not in taken and (form := _row_form(line.translate(NINES))):
            tables.setdefault(form, []).append(number)
    for form, rows in tables.items():
        below = sum(number > rows[0] for number in taken)
        between = sum(rows[0] < number < rows[-1] for number in taken)
        if len(rows) == 1 and (below or len(log) > 4 or form.is_wordy):
            continue
        if below <= 2 * len(rows) and not (form.is_wordy and (2 * between >= len(rows) or rows[-1] < log[0])):
            return True
    above, first = line_above(lines, log[0]), lines[log[0]]
    return style is Style.PAIRS and any(
        above.count(mark) == first.count(mark) > 0
        and not re.search(rb"[=:]", above)
        and any(is_number(cell.strip()) for cell in first.split(mark))
        for mark in (b",", b";", b"\t", b"|")
    )


class _RowForm(NamedTuple):
    """What the rows of one table share."""

    delimiter: bytes | None
    width: int
    is_wordy: bool  # so that it may as well be a message


@lru_cache(maxsize=4096)
def _row_form(shape: bytes) -> _RowForm | None:
    if shape.lstrip().startswith((b"#", b"{", b"[")) or b" -> " in shape:
        return None
    for mark in (b"\t", b";", b"|", b",", None):
        cells = [cell.strip(b' "') for cell in shape.split(mark, 100)]
        values = sum(bool(re.fullmatch(rb"[-+.]*9[-+9.,:/ TZeE]*", cell)) for cell in cells)
        if values and (len(cells) > 1 if mark else 2 * values >= len(cells) and not re.search(rb"[=:] ", shape)):
            return _RowForm(mark, len(cells), values < 2 if mark else 2 * values == len(cells))
    return None


def line_above(lines: list[bytes], number: int) -> bytes:
    return next((line for line in reversed(lines[:number]) if after_stamp(line).strip()), b"")
