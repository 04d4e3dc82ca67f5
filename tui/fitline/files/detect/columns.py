"""Which columns are x and y."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise

from fitline.errors import Problem
from fitline.files.detect.structure import Layout
from fitline.files.options import ROW_NUMBER, ReadOptions
from fitline.files.values.cells import Kind, shape_of
from fitline.files.values.dates import ZONE_HOURS, has_time, match_date
from fitline.text import listed, quoted

EXCLUDED = "fitline_excluded"
_INDEX_NAME = re.compile(r"|#|unnamed:0|n[or]\.?|(?:.*[_.-])?(?:id|idx|index)|row.*|record|serial.*")
_AXIS_NAME = re.compile(
    r"(?:[xt]|time|elapsed|sec|second|min|minute|hour|day|week|month|year|step|age|dose)s?(?:\W.*|_.*)?"
)
_PACKED_DATE = re.compile(r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])")
_AFTER_TIME = re.compile(rf"(?i)[ap]m|{'|'.join(ZONE_HOURS)}|[-+]\d\d:\d\d")


@dataclass(frozen=True)
class Choice:
    names: list[str]
    kinds: list[Kind]
    x: tuple[int, ...]  # several for a date with its time in the next column; none for the row number
    y: int
    excluded: int | None

    @property
    def x_name(self) -> str:
        return self.names[self.x[0]] if self.x else "row"


def choose_columns(layout: Layout, options: ReadOptions) -> Choice:
    given = layout.header[0] if layout.header else []
    size = max(layout.width, len(given))
    given = given + [""] * (size - len(given))
    kinds = layout.kinds + [Kind.MISSING] * (size - layout.width)
    names = [name or f"column {index + 1}" for index, name in enumerate(given)]
    excluded = names.index(EXCLUDED) if EXCLUDED in names else None
    x, y = (_find(wanted, layout, names) for wanted in (options.x, options.y))

    if options.date_format and (dated := _column_in_format(layout, options.date_format, x)) is not None:
        x, kinds[dated] = dated, Kind.DATE if re.search("%[YybBmdj]", options.date_format) else Kind.CLOCK
    values = [index for index, kind in enumerate(kinds) if kind.is_value and index != excluded]
    measures = [index for index in values if not _is_row_index(layout, given[index], index)]
    if sum(not kinds[index].is_time for index in measures) + any(kinds[index].is_time for index in measures) < 2:
        measures = values
    if x is None:
        x = next((index for index in measures if index != y), ROW_NUMBER)
        numbers = [index for index in measures if not kinds[index].is_time]
        if y is None and numbers == [x]:  # the one column of numbers has to be y
            x = next((index for index in measures if index != x), ROW_NUMBER)
    if y is None:
        y = next((index for index in measures + values if index != x and not kinds[index].is_time), None)
    if y is None:
        raise Problem(f"No column of numbers is left for y. The columns are {_describe(names)}.")
    if y == ROW_NUMBER:
        raise Problem("The row number can be x but not y.")
    if kinds[y].is_time:
        raise Problem(f"Column {quoted(names[y])} holds {kinds[y].value}, which can be x but not y.")
    return Choice(names, kinds, _with_time_columns(layout, kinds, x), y, excluded)


def remarks_on_x(layout: Layout, choice: Choice) -> list[str]:
    """Whatever about x a user might not expect."""
    if len(choice.x) > 1:
        return [f"x is the date and time in columns {choice.x[0] + 1} to {choice.x[-1] + 1}."]
    if choice.x:
        cells = (row[choice.x[0]] for row in layout.sample if choice.kinds[choice.x[0]] is Kind.NUMBER)
        if {bool(_PACKED_DATE.fullmatch(cell)) for cell in cells} == {True}:
            return ["x is read as plain numbers. If they are dates, pass --date-format %Y%m%d."]
        return []
    for name, kind, cell in zip(choice.names, choice.kinds, layout.sample[0], strict=False):
        if kind is Kind.TEXT and re.search("[0-9]", cell):
            return [f"x is the row number, since {quoted(name)} holds text such as {quoted(cell)}."]
    return ["x is the row number."]


def refuse_sideways(layout: Layout, options: ReadOptions) -> None:
    """Only for a table that has ended: a live feed starts with one or two rows too."""
    if options.x is not None or options.y is not None:
        return
    labelled = layout.kinds[0] is Kind.TEXT and set(layout.kinds[1:]) == {Kind.NUMBER}
    if labelled and not layout.header and len(layout.opening) <= 2 and layout.width > 3:
        raise Problem("Each row looks like one quantity. Save it with x and y as columns, or name two with -x and -y.")


def _describe(names: list[str]) -> str:
    return listed([quoted(name) for name in list(dict.fromkeys(names))], 30)


def _key(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def _find(wanted: str | int | None, layout: Layout, names: list[str]) -> int | None:
    if not isinstance(wanted, str):
        return wanted
    if wanted in names:
        return names.index(wanted)
    for row in [names, *([] if wanted.strip().isdecimal() else layout.header[1:])]:
        if _key(wanted) in (keys := [_key(name) for name in row[: len(names)]]):
            return keys.index(_key(wanted))
    if re.fullmatch("[0-9]{1,6}", wanted.strip()) and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    if _key(wanted) == "row":
        return ROW_NUMBER
    raise Problem(f"There is no column {quoted(wanted)}. The columns are {_describe(names)}.")


def _column_in_format(layout: Layout, date_format: str, x: int | None) -> int | None:
    for index in range(layout.width):
        if x in (None, index) and any(match_date(shape_of(row[index]), date_format) for row in layout.sample):
            return index
    example = f", such as {quoted(layout.sample[0][x])}," if x is not None and 0 <= x < layout.width else ""
    raise Problem(f"The cells{example} do not match the date format {quoted(date_format)}.")


def _is_row_index(layout: Layout, name: str, index: int) -> bool:
    cells = [row[index] for row in layout.opening]
    if not all(re.fullmatch("[0-9]{1,18}", cell) for cell in cells) or _AXIS_NAME.fullmatch(_key(name)):
        return False
    steps = {after - before for before, after in pairwise(map(int, cells))}
    if layout.header and _INDEX_NAME.fullmatch(_key(name)):
        return 0 not in steps
    return index <= 1 and steps == {1} and int(cells[0]) <= 1 and (index == 0 or layout.kinds[0] is not Kind.NUMBER)


def _with_time_columns(layout: Layout, kinds: list[Kind], x: int) -> tuple[int, ...]:
    """A date is joined by the time of day in the next column, and a time by its AM, PM or zone."""
    if x == ROW_NUMBER:
        return ()
    columns = [x]
    if kinds[x : x + 2] == [Kind.DATE, Kind.CLOCK]:
        dates = (match_date(shape_of(row[x])) for row in layout.sample)
        if not any(date and has_time(date) for date in dates):
            columns.append(x + 1)
    after = columns[-1] + 1
    if kinds[after - 1] is Kind.CLOCK and after < layout.width and _AFTER_TIME.fullmatch(layout.sample[0][after]):
        columns.append(after)
    return tuple(columns)
