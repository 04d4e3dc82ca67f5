"""Where the rows begin, and which lines above them name the columns."""

import re
from itertools import islice, pairwise
from typing import NamedTuple

from fitline.errors import Ambiguity
from fitline.files.detect.head import Head, Role
from fitline.files.names import unguard
from fitline.files.values.cells import Kind, kind_of
from fitline.files.values.units import scale_of

MOST_HEADER_ROWS = 6
LONGEST_RUN_OF_SETTINGS = 30
_UNIT = (
    r"[(\[].*[)\]]|.*[/°%].*|[munµkMG]?(?:s|m|g|V|A|W|N|Pa|Hz|J|L|K|C|F|Ω|bar|Ohm)|cm|hPa|h|-|TS|RN"
    r"|(?i:deg ?[CFK]?|sec(?:onds?)?|min(?:utes?)?|hours?|days?|volts?|counts?|units?|rpm|ppm|avg|smp|max|tot)"
)
_NAMING = (Role.WORDS, Role.MESSAGE, Role.LABELLED, Role.COMMENT)


class Header(NamedTuple):
    first_row: int  # an index into the head's lines
    rows: list[list[str]]  # the row of names first, then any others, such as units
    line: int | None = None  # the index of the row of names


def find_header(head: Head, body: list[list[str]], is_first_line: bool | None) -> Header:
    """`is_first_line` is True if the first line is known to name the columns, and False if none does."""
    if is_first_line:
        return _on_first_line(head)
    first = _first_solid_row(head) if is_first_line is None else next(head.having(Role.ROW, Role.SPOILT), 0)
    top, named = _rows_of_names(head, first)
    if is_first_line is False:
        return Header(top, [])
    if not named:
        if top == first and _is_numeric_header(head, top, body):
            return Header(top + 1, [head.cells(top)], top)
        above = (index for index in islice(head.written_above(top), MOST_HEADER_ROWS) if head.role(index) in _NAMING)
        named = dict(islice(((i, names) for i in above if (names := _names(head, i, may_be_fewer=True))), 1))
        if not named:
            return Header(top, [])

    def merit(index: int) -> tuple[bool, bool, bool, int]:
        """Group rows repeat their names and unit rows look like units. Of equals, the lowest is taken."""
        names, role = named[index], head.role(index)
        is_message = role is Role.MESSAGE and _reads_as_message(head, index)
        has_numbers = role is Role.LABELLED or any(
            kind_of(name) is Kind.NUMBER for name in names[len(head.kinds) - 1 :]
        )
        return not is_message, not has_numbers, not _is_units(names), len({*names[: len(head.kinds)]} - {""})

    line = max(named, key=merit)
    if _is_units(named[line]):
        line = min(index for index in named if merit(index)[:2] == merit(line)[:2])
    # Whatever stands between the names and the first solid row, and is not a further row of the header, is a row.
    for index in head.having(Role.LABELLED, Role.MESSAGE, start=line + 1, stop=top):
        if not _is_units(head.cells(index)) and (head.role(index) is Role.LABELLED or _reads_as_message(head, index)):
            top = index
            break
    return Header(top, [named[line], *(names for index, names in named.items() if line != index < top)], line)


def _on_first_line(head: Head) -> Header:
    rows = [_names(head, 0, may_be_fewer=True) or [unguard(cell) for cell in head.cells(0)]]
    while len(rows) < len(head.lines) and head.role(len(rows)) is Role.WORDS and _is_units(head.cells(len(rows))):
        rows.append(head.cells(len(rows)))
    return Header(len(rows), rows, 0)


def _first_solid_row(head: Head) -> int:
    first = next(head.having(Role.ROW), None)
    if first is None:
        return next(head.having(Role.SPOILT), next(head.having(Role.LABELLED), 0))
    while (later := _past_settings(head, first)) is not None:
        first = later
    return first


def _past_settings(head: Head, first: int) -> int | None:
    """Where the table starts, if the rows at `first` are a few settings that only look like its rows."""
    stop = first + LONGEST_RUN_OF_SETTINGS
    names = next((i for i in head.having(Role.WORDS, start=first, stop=stop) if _names(head, i)), None)
    if names is None:
        return None
    count, width = len(list(head.having(Role.ROW, start=first, stop=names))), len(head.kinds)
    is_labelled = head.kinds[0] is Kind.TEXT and sum(kind.is_value for kind in head.kinds) == 1
    stands_apart = head.follows_gap(names) or (count == 1 and width > 1)
    if not is_labelled and (not stands_apart or _rows_of_names(head, first)[1]):
        return None
    later = next(head.having(Role.ROW, start=names), len(head.lines))
    outnumbers = len(list(head.having(Role.ROW, start=later, stop=later + count + 1))) > count
    is_repeat = head.lines[names] in head.lines[:first]
    return later if outnumbers and not is_repeat and not _reads_as_message(head, names) else None


def _rows_of_names(head: Head, first: int) -> tuple[int, dict[int, list[str]]]:
    """The topmost of the spoilt rows above `first`, and the lines above that which fit the table, lowest first."""
    top, named, passed = first, dict[int, list[str]](), 0
    for index in head.written_above(first):
        role = head.role(index)
        only_messages = all(head.role(above) is not Role.WORDS for above in named)
        if role is Role.SPOILT and only_messages:
            top, named, passed = index, {}, 0
            continue
        names = _names(head, index)
        # Once there are names, only a line of words right above them can be more of the header.
        has_names = any(head.role(i) is not Role.MESSAGE and not _is_units(cells) for i, cells in named.items())
        is_apart = head.follows_gap(min(named, default=first)) or role is Role.LABELLED
        if (has_names and role is Role.COMMENT) or (is_apart and not only_messages):
            break
        if names:
            named[index] = names
        elif named and not only_messages:
            break
        passed += role is not Role.MESSAGE
        if passed >= MOST_HEADER_ROWS:
            break
    return top, named


def _names(head: Head, index: int, may_be_fewer: bool = False) -> list[str] | None:
    """The line's cells, at least one for each column, if they could name the columns."""
    line, kinds, width = head.lines[index], head.kinds, len(head.kinds)
    if head.role(index) is Role.COMMENT:
        line = line.lstrip(b"# \t")
    ways = head.separator.ways_to_split_names(line)
    if line.startswith((b"% ", b"// ")) and len(ways[0]) == width + 1:  # the comments of MATLAB and C
        ways = [ways[0][1:]]
    sizes = (width, width - 1) if head.separator.is_spaces else (len(ways[0]),)
    cells = [unguard(cell) for cell in next((way for size in sizes for way in ways if len(way) == size), [])]
    if not any(cell.strip("-=:+") for cell in cells) or (width > 1 and not any(cells[1:])):
        return None
    if len(cells) >= width:
        return cells if width > 1 or len(cells) == 1 else None
    padded = cells + [""] * (width - len(cells))
    if not any(kind.is_value for kind in kinds[len(cells) :]):
        return padded
    if len(cells) == width - 1:
        for column in range(len(cells)):
            if kinds[column : column + 2] == [Kind.DATE, Kind.CLOCK]:  # one name over a date and its time
                return [*cells[: column + 1], "", *cells[column + 1 :]]
        if _has_row_names(head, index):
            return ["", *cells]
    return padded if may_be_fewer and head.role(index) is Role.WORDS and not head.separator.is_spaces else None


def _has_row_names(head: Head, header: int) -> bool:
    """R and pandas write no name over the names of the rows, which are text or count up."""
    rows = list(islice(head.having(Role.ROW, start=header), 4))
    if head.kinds[0] is not Kind.NUMBER:
        return head.kinds[0] is Kind.TEXT or (head.separator.is_spaces and head.kinds[0].is_time)
    firsts = [head.cells(row)[0] for row in rows]
    counts_up = any(firsts == [str(start + n) for n in range(len(firsts))] for start in (0, 1))
    is_quoted = head.lines[header].startswith(b'"') and all(head.lines[row].count(b'"') >= 2 for row in rows)
    return is_quoted or (counts_up and head.separator.text != ",")


def _reads_as_message(head: Head, index: int) -> bool:
    """Whether words that fit the columns are a sentence, such as `sensor timeout, retrying`, or a lone ERR."""
    line, cells = head.lines[index], head.cells(index)
    row = head.lines[next(head.having(Role.ROW, start=index), index)]
    if (b", " in line and b", " not in row) or line.rstrip().endswith((b"..", b"!")):
        return True
    return head.role(index) is Role.MESSAGE and (
        head.separator.is_spaces or len({*cells} - {""}) == 1 or " " in cells[0]
    )


def _is_units(row: list[str]) -> bool:
    words = [cell for cell in row if cell]
    units = sum(bool(word == "1" or re.fullmatch(_UNIT, word) or (len(word) > 1 and scale_of(word))) for word in words)
    return units * 2 > len(words)


def _is_numeric_header(head: Head, index: int, body: list[list[str]]) -> bool:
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
    columns = [column for column, kind in enumerate(head.kinds) if kind.is_value]
    if not all(row[column].isascii() and row[column].isdecimal() and len(row[column]) <= 4 for column in columns):
        return False
    numbers = [int(row[column]) for column in columns]
    if not (others := [other[column] for other in body if other != row for column in columns]):
        return False
    if not row[0] and kind_of(body[-1][0]) is Kind.NUMBER and numbers == list(range(len(numbers))):
        return True
    if len(row) > 1 and all(1900 <= number <= 2100 for number in numbers):
        in_order = numbers == sorted(set(numbers))
        return in_order and not any(re.fullmatch(r"1[5-9]\d\d|2[0-5]\d\d", other) for other in others)
    if numbers != list(range(len(row))) or len(row) < 2 or not all("." in other for other in others):
        return False
    if len(row) > 2:  # pandas numbers the columns that have no names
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
