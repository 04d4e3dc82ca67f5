"""Names that are numbers, such as years."""

import re
from itertools import pairwise

from fitline.errors import Ambiguity
from fitline.files.detect.head import Head, Role


def is_numeric_header(head: Head, index: int, body: list[list[str]]) -> bool:
    """Whether a line that reads as a row, and has no header above it, is itself the header."""
    row, options = head.cells(index), head.options
    below = next(head.having(Role.ROW, Role.SPOILT, start=index + 1), None)
    if below is None or len(row) != len(head.kinds):
        return False
    positions = [str(number + 1) for number in range(len(row))]
    if any(wanted in row and wanted not in positions for wanted in (options.x, options.y)):
        return True
    if head.lines[index].count(b'"') == 2 * len(row) and head.lines[below].count(b'"') < 2:
        return True
    if row == ["", *map(str, range(len(row) - 1))]:  # pandas numbers the columns that have no names
        return True
    columns = [column for column, kind in enumerate(head.kinds) if kind.is_value]
    if len(row) < 2 or not all(re.fullmatch("[0-9]{1,4}", row[column]) for column in columns):
        return False
    numbers = [int(row[column]) for column in columns]
    if not (others := [other[column] for other in body if other != row for column in columns]):
        return False
    if all(1900 <= number <= 2100 for number in numbers):
        in_order = numbers == sorted(set(numbers))
        return in_order and not any(re.fullmatch(r"1[5-9]\d\d|2[0-5]\d\d", other) for other in others)
    if numbers != list(range(len(row))) or not all("." in other for other in others):
        return False
    if len(row) > 2:  # the same, with no index
        return True
    if options.skip is not None or _counts_up_from_zero(others[::2]):
        return False
    raise Ambiguity(
        "The first row, 0 and 1, could be a point or the names of the columns.",
        "--skip 0 (a point) or --skip 1 (names)",
        {"A point": {"skip": 0}, "Column names": {"skip": 1}},
    )


def _counts_up_from_zero(cells: list[str]) -> bool:
    try:
        return all(before < after for before, after in pairwise([0.0, *map(float, cells)]))
    except ValueError:
        return False
