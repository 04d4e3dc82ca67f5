"""Where the rows begin, and which lines above them name the columns."""

from itertools import islice
from typing import NamedTuple

from fitline.files.detect.head import Head, Role
from fitline.files.detect.numeric_header import is_numeric_header
from fitline.files.detect.words import is_units, names_on, reads_as_message
from fitline.files.names import unguard
from fitline.files.values.cells import Kind, kind_of, shape_of

MOST_HEADER_ROWS = 6
LONGEST_RUN_OF_SETTINGS = 30
MOST_LINES_LIKE_NAMES = 100
_NAMING = (Role.WORDS, Role.MESSAGE, Role.LABELLED, Role.COMMENT)


class HeaderRows(NamedTuple):
    first_row: int  # an index into the head's lines
    rows: list[list[str]]  # the row of names first, then any others, such as units
    line: int | None = None  # the index of the row of names


def find_header(head: Head, body: list[list[str]], is_first_line: bool | None) -> HeaderRows:
    """`is_first_line` is True if the first line is known to name the columns, and False if none does."""
    if is_first_line:
        return _on_first_line(head)
    first = _first_solid_row(head) if is_first_line is None else next(head.having(Role.ROW, Role.SPOILT), 0)
    top, named = _rows_of_names(head, first)
    if is_first_line is False:
        return HeaderRows(top, [])
    if not named:
        if top == first and is_numeric_header(head, top, body):
            return HeaderRows(top + 1, [head.cells(top)], top)
        above = (index for index in islice(head.written_above(top), MOST_HEADER_ROWS) if head.role(index) in _NAMING)
        named = dict(islice(((i, names) for i in above if (names := names_on(head, i, may_be_fewer=True))), 1))
        if not named:
            return HeaderRows(top, [])

    def merit(index: int) -> tuple[bool, bool, bool, int]:
        """Group rows repeat their names and unit rows look like units. Of equals, the lowest is taken."""
        names, role = named[index], head.role(index)
        is_message = role is Role.MESSAGE and reads_as_message(head, index)
        has_numbers = role is Role.LABELLED or Kind.NUMBER in map(kind_of, names[len(head.kinds) - 1 :])
        return not is_message, not has_numbers, not is_units(names), len({*names[: len(head.kinds)]} - {""})

    line = max(named, key=merit)
    if is_units(named[line]):
        line = min(index for index in named if merit(index)[:2] == merit(line)[:2])
    # Whatever stands between the names and the first solid row, and is not a further row of the header, is a row.
    for index in head.having(Role.LABELLED, Role.MESSAGE, start=line + 1, stop=top):
        if not is_units(head.cells(index)) and (head.role(index) is Role.LABELLED or reads_as_message(head, index)):
            top = index
            break
    return HeaderRows(top, [named[line], *(names for index, names in named.items() if line != index < top)], line)


def _on_first_line(head: Head) -> HeaderRows:
    rows = [names_on(head, 0, may_be_fewer=True) or [unguard(cell) for cell in head.cells(0)]]
    while len(rows) < len(head.lines) and head.role(len(rows)) is Role.WORDS and is_units(head.cells(len(rows))):
        rows.append(head.cells(len(rows)))
    return HeaderRows(len(rows), rows, 0)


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
    names = next((i for i in head.having(Role.WORDS, start=first, stop=stop) if names_on(head, i)), None)
    if names is None:
        return None
    count, width = len(list(head.having(Role.ROW, start=first, stop=names))), len(head.kinds)
    has_one_value = sum(kind.is_value for kind in head.kinds) == 1
    is_labelled = head.kinds[0] is Kind.TEXT and (has_one_value or head.lines[first].startswith(b"#"))
    # One line of whole numbers may give the table's size. Between spaces, though, any words would pass for names.
    gives_size = count == 1 and width > 1 and b"." not in head.lines[first] and not head.separator.is_spaces
    stands_apart = head.follows_gap(names) or gives_size
    if not is_labelled and (not stands_apart or _rows_of_names(head, first)[1]):
        return None
    later = next(head.having(Role.ROW, start=names), len(head.lines))
    outnumbers = len(list(head.having(Role.ROW, start=later, stop=later + count + 1))) > count
    is_repeat = head.lines[names] in head.lines[:first]
    return later if outnumbers and not is_repeat and not reads_as_message(head, names) else None


def _rows_of_names(head: Head, first: int) -> tuple[int, dict[int, list[str]]]:
    """The topmost of the spoilt rows above `first`, and the lines above that which fit the table, lowest first."""
    top, named, passed = first, dict[int, list[str]](), 0
    for index in head.written_above(first):
        role = head.role(index)
        only_messages = all(head.role(above) is not Role.WORDS for above in named)
        if only_messages and (role is Role.SPOILT or _repeats_a_label(head, index)):
            top, named, passed = index, {}, 0
            continue
        if role is Role.ROW:
            break
        names = names_on(head, index)
        # Once there are names, only a line of words right above them can be more of the header.
        has_names = any(head.role(i) is not Role.MESSAGE and not is_units(cells) for i, cells in named.items())
        is_apart = head.follows_gap(min(named, default=first)) or role is Role.LABELLED
        if (has_names and role is Role.COMMENT) or (is_apart and not only_messages):
            break
        if names:
            named[index] = names
        elif named and not only_messages:
            break
        passed += not (role is Role.MESSAGE or (role is Role.LABELLED and names))
        if passed >= MOST_HEADER_ROWS or len(named) >= MOST_LINES_LIKE_NAMES:
            break
    return top, named


def _repeats_a_label(head: Head, index: int) -> bool:
    """Names and settings differ from line to line, so `Blank` beside `Blank`, in a column of numbers, is a row."""
    if head.role(index) is not Role.LABELLED or len(head.cells(index)) != len(head.kinds):
        return False
    near = head.having(Role.LABELLED, start=max(index - 1, 0), stop=index + 2)
    labels = [shape_of(head.cells(line)[0]) for line in near]
    return bool(label := shape_of(head.cells(index)[0])) and labels.count(label) > 1
