"""One JSON value that holds a table: a list of records or of rows, or an object of columns."""

import json
from collections.abc import Iterator
from typing import Any

from fitline.errors import Problem
from fitline.files.formats.form import TAB, Form, as_cell, as_line, refuse_flags, refuse_nested
from fitline.files.options import MAX_COLUMNS, ReadOptions
from fitline.files.sources.chunks import Chunks, Signal

MAX_JSON_BYTES = 256 << 20
CELLS_A_BLOCK = 50_000


class _Number(str):
    """As it was written, so that no digit is lost."""

    __slots__ = ()


def json_lines(chunks: Chunks, options: ReadOptions, form: Form) -> Chunks:
    refuse_flags("JSON", delimiter=options.delimiter)
    text = bytearray()
    for chunk in chunks:
        if isinstance(chunk, Signal):
            yield chunk
        else:
            text += chunk
        if len(text) > MAX_JSON_BYTES:
            raise Problem(f"It is more than the limit of {MAX_JSON_BYTES >> 20} MB of JSON. JSON Lines may be larger.")
    names, rows = _table(_loaded(text))
    del text
    width = len(names) if names else max(map(len, rows))
    if width > MAX_COLUMNS:
        raise Problem(f"It has more than the limit of {MAX_COLUMNS:,} columns.")
    form.name, form.delimiter, form.decimal = "JSON", TAB, "."
    if names:
        refuse_flags("JSON records", skip=options.skip or None, header=options.header)
        form.names_line = 0
        yield as_line(names)
    step = CELLS_A_BLOCK // max(width, 1)
    for start in range(0, len(rows), step):
        yield "".join(_lines(rows[start : start + step], names, options)).encode(errors="replace")


def _loaded(text: bytearray) -> Any:
    try:
        # A hook written in Python lets other threads run while a large file is parsed.
        return json.loads(
            text, parse_float=_Number, parse_int=_Number, parse_constant=_Number, object_hook=lambda record: record
        )
    except json.JSONDecodeError as error:
        where = (
            "it is cut short" if error.pos >= len(error.doc.rstrip()) else f"line {error.lineno}, place {error.colno}"
        )
        raise Problem(f"Its JSON is damaged: {where}.") from None
    except RecursionError:
        raise Problem("Its JSON is nested too deeply to be a table.") from None


def _table(document: Any) -> tuple[list[str], list[Any]]:
    """The names, if there are any, and the rows: records, or sequences of cells."""
    if isinstance(document, dict):
        return _table_within(document)
    if not document:
        raise Problem("Its JSON holds no records.")
    if all(isinstance(row, dict) for row in document):
        return list({name: None for record in document for name in record}), document
    if all(isinstance(row, list) for row in document):
        return [], document
    raise Problem("Its JSON mixes records with other values, so it is no table.")


def _table_within(document: dict[str, Any]) -> tuple[list[str], list[Any]]:
    lists = {name: value for name, value in document.items() if isinstance(value, list) and value}
    tables = [value for value in lists.values() if isinstance(value[0], dict | list)]
    if len(tables) == 1:
        names, rows = _table(tables[0])
        return names or [str(name) for name in lists.get("columns", [])], rows
    if lists and not tables:
        if len(set(map(len, lists.values()))) > 1:
            raise Problem("The lists in its JSON differ in length, so they are no columns of one table.")
        return list(lists), list(zip(*lists.values(), strict=True))
    if not any(isinstance(value, dict | list) for value in document.values()):
        return _table([document])
    columns = list(document.values())
    if all(isinstance(column, dict) and column.keys() == columns[0].keys() for column in columns) and all(
        label.isdigit() for label in columns[0]
    ):  # as pandas writes a table
        return list(document), [[column[label] for column in columns] for label in columns[0]]
    raise Problem("It is nested JSON with no one table in it. Flatten it to a list of records.")


def _lines(rows: list[Any], names: list[str], options: ReadOptions) -> Iterator[str]:
    for row in rows:
        values = map(row.get, names) if isinstance(row, dict) else row
        cells = []
        for value in values:
            if type(value) is _Number:
                cells.append(value.replace(".", ",") if options.decimal == "," else value)
            elif isinstance(value, dict | list):
                refuse_nested(names[len(cells)] if len(cells) < len(names) else f"column {len(cells) + 1}", options)
                cells.append("")
            else:
                cells.append("" if value is None else as_cell(value) if isinstance(value, str) else json.dumps(value))
        yield TAB.join(cells) + "\n"
