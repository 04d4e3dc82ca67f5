"""Columns that are dates by a format: one that was given, is spelt in the name, or is plain from the digits."""

import re

from fitline.errors import Problem
from fitline.files.detect.columns import FoundColumns
from fitline.files.options import ROW_NUMBER, ReadOptions
from fitline.files.values.cells import Kind, shapes_of
from fitline.files.values.dates import match_date
from fitline.files.values.texts import Texts
from fitline.text import quoted
lazy from fitline.files.values.date_reader import DateReader

_PACKED = r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])(?:(?:[01]\d|2[0-4])(?:[0-5]\d){0,2})?"


def with_date_format(columns: FoundColumns, date_format: str, x: int | None, y: int | None) -> tuple[FoundColumns, int]:
    """Which column the format is for: x if that is known, or else the one that it reads best."""

    def merit(index: int) -> tuple[bool, bool, int]:
        for cells in (columns.sample(index), columns.structure.column(index)):
            if any(match_date(shape, date_format) for shape in set(shapes_of(cells))):
                reader = DateReader(
                    "", (), cells, columns.as_time(index, date_format).kinds[index] is Kind.CLOCK, date_format
                )
                faults = reader.read(Texts.of([cell.encode() for cell in cells])).faults
                return True, faults is None or int(faults.sum()) < len(cells), min(len(cells[0]), 10)
        return False, False, 0

    candidates = [index for index in range(len(columns.names)) if x in (None, ROW_NUMBER, index) and index != y]
    best = max(candidates, key=merit, default=None)
    if best is None or not merit(best)[0]:
        cells = [] if x is None or x == ROW_NUMBER else columns.sample(x)
        example = f", such as {quoted(cells[0])}," if cells else ""
        raise Problem(f"The cells{example} do not match the date format {quoted(date_format)}.")
    return columns.as_time(best, date_format), best


def packed_format(columns: FoundColumns, index: int) -> str | None:
    """The format of plain numbers that are all dates, such as 20240131 or 2024013114."""
    cells = columns.sample(index) if columns.kinds[index] is Kind.NUMBER else []
    if cells and len(cells[0]) >= 8 and all(len(c) == len(cells[0]) and re.fullmatch(_PACKED, c) for c in cells if c):
        return "%Y%m%d%H%M%S"[: len(cells[0]) - 2]
    return None


def format_in_name(columns: FoundColumns, index: int) -> str | None:
    """As in `time (mm:ss)` or `date ddmmyyyy`, if the cells bear it out."""
    spelt = re.search(
        r"(?i)(?<![a-z])(?:(?:yyyy|yy|mm|dd|hh|ss|min|sec|m(?=:ss))[-/.: ]?){2,}(?![a-z])", columns.names[index]
    )
    if not spelt:
        return None
    form = re.sub(r"(?<=hh)(\W?)mm|m(?:m|in)?(?=\W?s)", r"\1%M", spelt[0].strip().lower())
    for letters, code in zip(("yyyy", "yy", "mm", "dd", "hh", "ss", "sec"), "YymdHSS", strict=True):
        form = form.replace(letters, f"%{code}")
    is_whole = re.search("%[YyHM]", form) and len(set(form.split("%"))) > form.count("%")
    shapes = shapes_of(columns.sample(index)) if is_whole else []
    return form if sum(bool(match_date(shape, form)) for shape in shapes) >= 0.9 * len(shapes) > 0 else None


def with_packed_dates(columns: FoundColumns, x: int, options: ReadOptions) -> FoundColumns:
    """Eight digits could be any number, so they are dates only where a unit of time is asked for."""
    is_saved = columns.structure.may_be_saved_points
    if not options.date_format and not is_saved and (spelt := format_in_name(columns, x)):
        return columns.as_time(x, spelt)
    form = packed_format(columns, x)
    is_sure = options.per or (form and "%H" in form and not is_saved)
    return columns.as_time(x, form) if form and is_sure else columns
