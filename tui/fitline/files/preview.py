"""A table as it was read, for people to check and correct. A table that cannot be read has a preview too."""

from collections.abc import Callable
from itertools import islice

import numpy as np

from fitline.errors import Problem
from fitline.files.detect.columns import find_columns
from fitline.files.line_report import LineReport
from fitline.files.options import MAX_BYTES, ROW_NUMBER, ReadOptions, Wanted
from fitline.files.parse.passes import Plan, Reader
from fitline.files.reader import problems_of
from fitline.files.sources.chunks import Source
from fitline.files.table import Schema, Table
from fitline.files.values.cells import Kind
from fitline.frozen import FrozenValue
from fitline.text import counted, printable, shortened, text_width, wrapped

PREVIEW_BYTES = 1 << 20
PREVIEW_ROWS = 6
WIDEST_CELL = 26


class Preview(FrozenValue):
    """The settings are those in force, whether given or found. Whatever was not reached is empty or None."""

    problem: Problem | None  # an Ambiguity has its choices
    top: tuple[str, ...]  # the file's first lines
    is_partial: bool  # only the start of the file was read
    form: str | None  # such as "a workbook"; None for delimited text
    encoding: str | None
    sheet: str | None
    sheets: tuple[str, ...]
    separator: str | None = None  # as ReadOptions.delimiter
    separator_name: str = ""
    decimal: str | None = None
    header: int | None = None  # as ReadOptions.header
    columns: tuple[str, ...] = ()
    kinds: tuple[Kind, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()  # the values as read; what gave none is in brackets
    x_index: int | None = None
    y_index: int | None = None
    notes: tuple[str, ...] = ()
    report: LineReport | None = None


def preview(source: Source, options: ReadOptions, plan: Plan | None = None, whole: bool = False) -> Preview:
    """Unless it is to be `whole`, only the first megabyte or so is read."""

    def with_spares(schema: Schema) -> Wanted:
        return (plan(schema) if plan else Wanted(options.x, options.y))._replace(spare=True)

    reader = Reader(source, options, with_spares, lambda lines: None, False)
    reader.stop_after = MAX_BYTES if whole else PREVIEW_BYTES
    table = problem = report = None
    notes: tuple[str, ...] = ()
    try:
        with problems_of(source):
            table = next(reader.tables())
            info = table.pairs().info
            report, notes = info.lines, info.notes
    except Problem as raised:
        problem = raised
    form, structure, choice = reader.text.form, reader.structure, reader.choice
    top = tuple(line[:300].decode(errors="replace") for line in reader.head[:100_000].splitlines()[:PREVIEW_ROWS])
    known = problem, top, reader.was_stopped, form.name, form.encoding, form.sheet, form.sheets
    if structure is None:
        return Preview(*known)
    columns = choice.columns if choice else find_columns(structure)
    cells = [columns.sample(index)[: min(PREVIEW_ROWS, len(structure.opening))] for index in range(len(columns.names))]
    if table is not None:
        cells = [_as_read(table, index, structure.separator.split) or cells[index] for index in range(len(cells))]
    count, line = max(map(len, cells)), structure.header.line
    return Preview(
        *known,
        structure.separator.text,
        structure.separator.name if structure.width > 1 else "one column",
        options.decimal if table is None else table.decimal,
        None if form.names_line is not None else 0 if line is None else reader.skipped + line + 1,
        columns.names,
        columns.kinds,
        tuple(zip(*(column + [""] * (count - len(column)) for column in cells), strict=True)),
        choice.x if choice else None,
        choice.y if choice else None,
        notes,
        report,
    )


def _as_read(table: Table, index: int, split: Callable[[bytes], list[str]]) -> list[str]:
    column, shown = table.held.get(index), []
    for row, line in enumerate(table.line_numbers(np.arange(min(len(table), PREVIEW_ROWS))).tolist()):
        written = "".join(split(table.log.text_of(line).encode())[index : index + 1])
        if column is None or column.problem:
            shown.append(written)
        else:
            shown.append(column.text(column.values[row]) or (written and f"[{written}]"))
    return shown


def preview_lines(shown: Preview, width: int, most_skipped: int = 10) -> list[str]:
    """Plain, printable text. Columns that do not fit go on in a further block."""
    lines = [*wrapped(printable(str(shown.problem)), width), ""] if shown.problem else []
    if not shown.columns:
        top = [shortened(f"{number:>3}  {printable(line)}", width) for number, line in enumerate(shown.top, 1)]
        return lines + (["It starts:", *top] if top else [])
    lines += [*wrapped(printable(settings_text(shown)), width), ""]
    blocks: list[list[str]] = []
    for index in range(len(shown.columns)):
        column = _column_lines(shown, index, min(WIDEST_CELL, width))
        if blocks and text_width(blocks[-1][0]) + 2 + text_width(column[0]) <= width:
            blocks[-1] = [f"{left}  {right}" for left, right in zip(blocks[-1], column, strict=True)]
        else:
            blocks.append(column)
    lines += [line.rstrip() for block in blocks for line in (*block, "")]
    lines += [line for note in shown.notes for line in wrapped(printable(note), width)]
    if report := shown.report:
        part = "The first " if shown.is_partial else ""
        points = report.lines - report.skipped - sum(report.others_by_reason().values())
        summary = f"{part}{counted(report.lines, 'line')} gave {counted(points, 'point')}. {report.summary() or ''}"
        lines += wrapped(summary, width)
        lines += [shortened(str(entry), width) for entry in islice(report.entries, most_skipped)]
    return lines if lines[-1] else lines[:-1]


def settings_text(shown: Preview) -> str:
    parts = [shown.form or shown.separator_name]
    parts += [f"sheet {shown.sheet}"] if shown.sheet else []
    parts += [] if shown.header is None else [f"names on line {shown.header}" if shown.header else "no header"]
    parts += [f"decimal {'commas' if shown.decimal == ',' else 'points'}"] if shown.decimal else []
    parts += [shown.encoding] if shown.encoding else []
    parts += ["x is the row number"] if shown.x_index == ROW_NUMBER and not shown.notes else []
    return f"Read as {', '.join(parts)}."


def _column_lines(shown: Preview, index: int, widest: int) -> list[str]:
    roles = [role for role, chosen in (("x", shown.x_index), ("y", shown.y_index)) if chosen == index]
    head = [
        " ".join([str(index + 1), *(f"= {role}" for role in roles)]),
        shown.columns[index],
        shown.kinds[index].value,
    ]
    cells = [shortened(printable(cell), widest) for cell in (*head, *(row[index] for row in shown.rows))]
    size = max(map(text_width, cells))
    cells.insert(len(head), "─" * size)
    return [cell + " " * (size - text_width(cell)) for cell in cells]
