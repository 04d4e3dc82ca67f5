"""Which columns are x and y, and which others are held."""

import re
from typing import NamedTuple

from fitline.errors import Problem
from fitline.files.detect.candidates import Candidates
from fitline.files.detect.columns import FoundColumns, rises
from fitline.files.detect.date_formats import format_in_name, packed_format, with_date_format, with_packed_dates
from fitline.files.detect.structure import OPENING_ROWS
from fitline.files.names import EXCLUDED, RESERVED, describe
from fitline.files.options import MOST_SPARE_COLUMNS, ROW_NUMBER, ReadOptions, Wanted
from fitline.files.table import refuse_as_y
from fitline.files.values.cells import Kind
from fitline.files.values.dates import no_year
from fitline.text import quoted

MOST_GROUPS = 12
MOST_GROUP_COLUMNS = 3
_TIME_NAME = r"(?i)(?:date|time|datum|zeit|when|ts)(?:[ _/]?(?:time|stamp))?(?![a-z])"
_SHORT_DAY = r"[0-3]?\d(?:[-/][0-3]\d|\.[01]?\d\.|/\d)"  # too short to be taken for a date anywhere


class ColumnChoice(NamedTuple):
    columns: FoundColumns
    x: int
    y: int
    needed: tuple[int, ...]  # held for sure
    spare: tuple[int, ...]  # held while the file is small
    texts: frozenset[int]  # those of both that are held as labels
    groups: tuple[int, ...]
    excluded: int | None
    watched: dict[int, str]  # columns that were judged by a head in which they had only this, or nothing
    notes: tuple[str, ...]
    tells_rows_apart: bool  # by a column of text, as in a log of several quantities


def choose_columns(columns: FoundColumns, wanted: Wanted, options: ReadOptions) -> ColumnChoice:
    names = columns.names
    x, y = (None if each is None else columns.schema.index(each) for each in (wanted.x, wanted.y))
    by_default = x is None or y is None
    if options.date_format:
        dated = x if x is None or not any(columns.kinds[index].is_time for index in wanted.also) else None
        columns, dated = with_date_format(columns, options.date_format, dated, y)
        x = dated if x is None else x
    candidates = Candidates(columns, {*wanted.avoid, *wanted.labels}) if by_default else None
    if candidates:
        chosen = candidates.choose(x, y, must_have_y=not wanted.everything)
        if options.per and x is None and (time := _time_instead(candidates, chosen[0], wanted)) is not None:
            chosen = candidates.choose(time, y, must_have_y=not wanted.everything)
        x, y = chosen
    assert x is not None and y is not None
    if wanted.x is None and not wanted.everything and not options.date_format:
        _refuse_unread_axes(columns, x, y)
    if x not in (ROW_NUMBER, y):
        columns = with_packed_dates(columns, x, options)
    if not wanted.everything:
        refuse_as_y(y, names, columns.kinds)

    every, kinds = range(len(names)), columns.kinds
    asked = [index for index in (x, y, *wanted.also, *wanted.labels) if index != ROW_NUMBER]
    asked += every if wanted.everything else ()
    if options.per and not any(kinds[index].is_time for index in asked):
        raise Problem(_why_no_per(columns, x))
    groups = _group_columns(columns, {x, y})
    needed = tuple(dict.fromkeys([*asked, *groups]))
    spare = tuple(i for i in every if i not in needed) if wanted.spare and len(names) <= MOST_SPARE_COLUMNS else ()
    texts = {index for index in (*needed, *spare) if kinds[index] is Kind.TEXT or index in wanted.labels}
    texts -= set() if wanted.everything else {x, y}
    watched = {index: "" for index in asked if kinds[index] is Kind.MISSING and index < columns.structure.width}
    notes = _remarks_on_x(columns, x)
    if candidates:
        watched |= candidates.watched(x, y)
        others = [names[index] for index in candidates.measures if index not in (x, y, *wanted.also, *wanted.labels)]
        notes += [f"Other columns to choose from: {describe(others, 8)}."] if others else []
    excluded = names.index(EXCLUDED) if EXCLUDED in names else None
    apart = not texts.isdisjoint(asked)
    return ColumnChoice(columns, x, y, needed, spare, frozenset(texts), groups, excluded, watched, tuple(notes), apart)


def _time_instead(candidates: Candidates, x: int, wanted: Wanted) -> int | None:
    """--per asks for a slope against time, so a column of times is x wherever it stands."""
    columns = candidates.columns
    if x == ROW_NUMBER or packed_format(columns, x) or any(columns.kinds[index].is_time for index in (x, *wanted.also)):
        return None
    return next((index for index in candidates.varying if columns.kinds[index].is_time), None)


def _group_columns(columns: FoundColumns, taken: set[int]) -> tuple[int, ...]:
    groups: list[int] = []
    # A column of units that starts with one letter may yet turn out to be one of labels.
    units = {index for index in columns.units.values() if set(columns.sample(index)) != {"A"}}
    units |= {part for parts in columns.parts.values() for part, _ in parts}
    for index in range(min(columns.structure.width, MOST_SPARE_COLUMNS)):
        if index in taken or index in units or columns.names[index].startswith(RESERVED):
            continue
        cells = columns.sample(index)
        distinct, kind = set(cells) - {""}, columns.kinds[index]
        if len(distinct) > min(MOST_GROUPS, len(cells) // 2) or cells.count("") * 2 > len(cells):
            continue
        are_ids = kind is Kind.NUMBER and len(distinct) > 1 and all(c.isdecimal() and len(c) < 4 for c in distinct)
        groups += [index] if kind is Kind.TEXT or are_ids else []
    return tuple(sorted(groups, key=lambda index: columns.kinds[index] is not Kind.TEXT)[:MOST_GROUP_COLUMNS])


def _remarks_on_x(columns: FoundColumns, x: int) -> list[str]:
    """Whatever about x a user might not expect."""
    if x in columns.parts and columns.kinds[x].is_time:
        parts = sorted(part + 1 for part, _ in columns.parts[x])
        what = "date and time" if columns.kinds[x] is Kind.DATE else "time"
        return [f"x is the {what} in columns {parts[0]} to {parts[-1]}."]
    if x != ROW_NUMBER:
        form = packed_format(columns, x) or (columns.kinds[x] is Kind.NUMBER and format_in_name(columns, x))
        return [f"x is read as plain numbers. If they are dates, pass --date-format {form}."] if form else []
    for name, kind, cell in zip(columns.names, columns.kinds, columns.structure.sample[0], strict=False):
        if kind is Kind.TEXT and re.search("[0-9]", cell):
            return [f"x is the row number, since {quoted(name)} holds text such as {quoted(cell)}."]
    return ["x is the row number."]


def _refuse_unread_axes(columns: FoundColumns, x: int, y: int) -> None:
    """A column that was plainly meant as x or y, but was not understood, is not replaced by the next best."""
    for index in range(columns.structure.width if x == ROW_NUMBER else min(x + 1, columns.structure.width)):
        name, cells = columns.names[index], [cell for cell in columns.sample(index) if cell]
        is_text, is_time = columns.kinds[index] is Kind.TEXT, re.match(_TIME_NAME, name)
        if not cells or not (is_text or is_time) or columns.structure.may_be_saved_points:
            continue
        if is_text and index == 0 and (is_time or x == ROW_NUMBER) and all(re.fullmatch(_SHORT_DAY, c) for c in cells):
            raise no_year(cells[0])
        if not is_text and all(re.fullmatch(r"[0-3]\d\.(?:0\d|1[0-2])", cell) for cell in cells):
            if cells != sorted(cells) and cells == sorted(cells, key=lambda cell: (cell[3:], cell)):
                raise no_year(cells[0])
        elif is_text and len(set(cells)) > 1 and all(re.match(r"[-+]?\d", cell) for cell in cells):
            holds = f"Column {quoted(name)} holds text such as {quoted(cells[0])}."
            if is_time and index < y:
                raise Problem(f"{holds} If that is a date, give --date-format; if not, choose x with -x.")
            if x == ROW_NUMBER and index == y + 1 == columns.structure.width - 1:
                raise Problem(f"{holds} Write it as plain numbers, or pass -x row to fit the other column alone.")


def _why_no_per(columns: FoundColumns, x: int) -> str:
    if x == ROW_NUMBER:
        return "--per needs dates or times as x, and x is the row number."
    cell = next(filter(None, columns.sample(x)), "")
    is_epoch = re.fullmatch(r"(?:\d{9,10}|\d{13})(?:\.\d+)?", cell)
    advice = (
        "If those are seconds since 1970, add --date-format %s" if is_epoch else "Leave it out, or add --date-format"
    )
    return f"--per needs dates or times as x, and {quoted(columns.names[x])} holds {columns.kinds[x].value}. {advice}."


def refuse_sideways(columns: FoundColumns, wanted: Wanted) -> None:
    """Only for a table that has ended: a live feed starts with one or two rows too."""
    structure = columns.structure
    labelled = structure.kinds[0] is Kind.TEXT and set(structure.kinds[1:]) == {Kind.NUMBER}
    rows, first = len(structure.opening), structure.opening[0][1:]
    is_wide = rows < OPENING_ROWS and structure.width > max(3, rows + 2 * (rows > 2))
    is_sideways = labelled and not structure.names and is_wide and (rows <= 2 or rises(first))
    if is_sideways and wanted.x is None and wanted.y is None and not wanted.everything:
        raise Problem("Each row looks like one quantity. Save it with x and y as columns, or name two with -x and -y.")
