"""One JSON value that holds a table: a list of records or of rows, or an object of columns."""

import json
import re
from contextlib import suppress
from itertools import chain
from operator import methodcaller
from typing import Any

from fitline.errors import Problem
from fitline.files.formats.form import LONGEST_CELL, TAB, FormatInfo, as_cell, as_line, refuse_flags, refuse_nested
from fitline.files.options import MAX_COLUMNS, ReadOptions
from fitline.files.sources.chunks import Chunks, Signal

MAX_JSON_BYTES = 256 << 20
CELLS_A_BLOCK = 50_000


def json_lines(chunks: Chunks, options: ReadOptions, form: FormatInfo) -> Chunks:
    refuse_flags("JSON", delimiter=options.delimiter)
    text = bytearray()
    for chunk in chunks:
        if isinstance(chunk, Signal):
            yield chunk
        else:
            text += chunk
        if len(text) > MAX_JSON_BYTES:
            raise Problem(f"It is more than the limit of {MAX_JSON_BYTES >> 20} MB of JSON. JSON Lines may be larger.")
    names, rows = _table(_loaded(text, options.decimal))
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
        yield _lines(rows[start : start + step], names, options).encode(errors="replace")


def _loaded(text: bytearray, decimal: str | None) -> Any:
    """Numbers stay as they were written, so that no digit is lost."""
    fraction = methodcaller("replace", ".", ",") if decimal == "," else str
    try:
        # A hook written in Python lets other threads run while a large file is parsed.
        return json.loads(text, parse_float=fraction, parse_int=str, parse_constant=str, object_hook=lambda it: it)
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
        return list(dict.fromkeys(chain.from_iterable(document))), document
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
        is_series = len(document) > 2 and all(key[:1].isdigit() for key in document)  # such as {"2024-03-25": 1.5, ...}
        return (["key", "value"], list(document.items())) if is_series else _table([document])
    columns = list(document.values())
    if all(isinstance(column, dict) and column.keys() == columns[0].keys() for column in columns) and all(
        label.isdigit() for label in columns[0]
    ):  # as pandas writes a table
        return list(document), [[column[label] for column in columns] for label in columns[0]]
    if all(isinstance(row, dict) and key[:1].isdigit() for key, row in document.items()):
        return _table([{"index": key} | row for key, row in document.items()])
    inner = [value for value in columns if isinstance(value, dict) and any(isinstance(v, list) for v in value.values())]
    if len(inner) == 1 and not tables:
        return _table_within(inner[0])
    raise Problem("It is nested JSON with no one table in it. Flatten it to a list of records.")


def _lines(rows: list[Any], names: list[str], options: ReadOptions) -> str:
    cells = [list(map(row.get, names)) for row in rows] if isinstance(rows[0], dict) else rows
    with suppress(TypeError):  # all is quick unless a value is null, true, false or nested
        every = list(chain.from_iterable(cells))
        if not re.search(r'[\t\r\n"]', "".join(every)) and max(map(len, every), default=0) <= LONGEST_CELL:
            return "\n".join([*map(TAB.join, cells), ""])
    texts = ([_text(value, index, names, options) for index, value in enumerate(row)] for row in cells)
    return "\n".join([*map(TAB.join, texts), ""])


def _text(value: Any, index: int, names: list[str], options: ReadOptions) -> str:
    if isinstance(value, str):
        return as_cell(value)
    if isinstance(value, dict | list):
        refuse_nested(names[index] if index < len(names) else f"column {index + 1}", options)
    return str(value).lower() if isinstance(value, bool) else ""
