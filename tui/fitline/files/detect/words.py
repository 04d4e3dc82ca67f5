"""What a line of words is to the table: its names, its units, or a message."""

import re
from itertools import islice

from fitline.files.detect.head import Head, Role
from fitline.files.names import unguard
from fitline.files.values.cells import Kind
from fitline.files.values.units import scale_of

_UNIT = (
    r"[(\[].*[)\]]|.*[/°%].*|[munµkMG]?(?:s|m|g|V|A|W|N|Pa|Hz|J|L|K|C|F|Ω|bar|Ohm)|cm|hPa|h|1|-|TS|RN"
    r"|(?i:deg ?[CFK]?|sec(?:onds?)?|min(?:utes?)?|hours?|days?|volts?|counts?|units?|rpm|ppm|avg|smp|max|tot)"
)


def names_on(head: Head, index: int, may_be_fewer: bool = False) -> list[str] | None:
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


def reads_as_message(head: Head, index: int) -> bool:
    """Whether words that fit the columns are a sentence, such as `sensor timeout, retrying`, or a lone ERR."""
    line, cells = head.lines[index], head.cells(index)
    row = head.lines[next(head.having(Role.ROW, start=index), index)]
    if b", " in line and b", " not in row:
        return True
    return head.role(index) is Role.MESSAGE and (
        head.separator.is_spaces or len({*cells} - {""}) == 1 or " " in cells[0]
    )


def is_units(row: list[str]) -> bool:
    words = [cell for cell in row if cell]
    units = sum(bool(re.fullmatch(_UNIT, word) or (len(word) > 1 and scale_of(word))) for word in words)
    return units * 2 > len(words)
