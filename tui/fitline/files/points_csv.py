"""Points as a plain CSV that reads back to the last bit."""

import gzip
import math
import re
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv as arrow_csv
lazy from numpy.typing import NDArray
lazy from pyarrow import compute

from fitline.files.names import EXCLUDED, guard, guard_label
from fitline.files.options import THREADS
from fitline.files.table import Column, Pairs
from fitline.files.values.cells import Kind
from fitline.files.values.number_reader import is_overload
from fitline.files.values.shapes import Floats
from fitline.files.values.texts import Texts
from fitline.files.writing import atomically
from fitline.timebase import DAY, SECOND, TimeBase

ROWS_AT_ONCE = 1 << 14
PIECES_AHEAD = 32


def save_table(path: Path, table: Pairs, extra: Mapping[str, Floats | Column] | None = None) -> None:
    """`extra` are further columns, with one value a point. NaN is written as an empty cell."""
    info = table.info
    columns = [
        Column(info.x_name, Kind.NUMBER, table.x, time=info.time),
        Column(info.y_name, Kind.NUMBER, table.y),
    ]
    for name, more in (extra or {}).items():
        columns.append(more._replace(name=name) if isinstance(more, Column) else Column(name, Kind.NUMBER, more))
    excluded = np.zeros(len(table.x), bool) if table.excluded is None else table.excluded
    if excluded.any() or any(is_overload(values).any() for values in (table.x, table.y)):  # else it reads as excluded
        columns.append(Column(EXCLUDED, Kind.NUMBER, excluded.astype(np.float64)))
    names, writers = [column.name for column in columns], [_writer(column) for column in columns]

    def text_from(start: int) -> Any:
        arrays = [
            write(column.values[start : start + ROWS_AT_ONCE]) for write, column in zip(writers, columns, strict=True)
        ]
        if any(column.kind is Kind.TEXT for column in columns):
            return _with_quoted_cells(arrays)
        text, options = pa.BufferOutputStream(), arrow_csv.WriteOptions(include_header=False, quoting_style="none")
        arrow_csv.write_csv(pa.Table.from_arrays(arrays, list(map(str, range(len(arrays))))), text, options)
        return text.getvalue()

    header, starts = ",".join(_cell(guard(name)) for name in names) + "\n", range(0, len(table.x), ROWS_AT_ONCE)
    with atomically(path) as file, gzip.open(file, "wb", 3) if path.suffix == ".gz" else nullcontext(file) as stream:
        is_ascii = header.isascii() and all(label.isascii() for column in columns for label in column.labels)
        stream.write(header.encode("ascii" if is_ascii else "utf-8-sig", "replace"))  # Excel needs the mark
        with ThreadPoolExecutor(THREADS) as pool:
            for at in range(0, len(starts), PIECES_AHEAD):
                stream.writelines(pool.map(text_from, starts[at : at + PIECES_AHEAD]))


def _cell(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if re.search(r'[,;|"\t\r\n]', text) else text


def _writer(column: Column) -> Callable[[Floats], Any]:
    """From some of the column's values to a pyarrow array."""
    if column.kind is Kind.TEXT:
        labels = _texts([_cell(guard_label(label)) for label in (*column.labels, "")])
        return lambda codes: labels.take(_numbers(np.nan_to_num(codes, nan=len(column.labels)).astype(np.int64)))
    if column.time:
        return partial(_times, column.time, _resolution(column.time, np.nan_to_num(column.values)))
    return _numbers


def _with_quoted_cells(arrays: list[Any]) -> Any:
    """pyarrow's writer quotes all text or none."""
    comma, nothing, line_end = _texts([",", "", "\n"])
    cells = [array.cast(pa.string()).cast(pa.binary()) for array in arrays]
    rows = compute.binary_join_element_wise(*cells, comma, null_handling="replace")
    return Texts.from_arrow(compute.binary_join_element_wise(rows, nothing, line_end)).data


def _numbers(values: NDArray[Any]) -> Any:
    present = pa.py_buffer(np.packbits(~np.isnan(values), bitorder="little"))
    buffer = pa.py_buffer(np.ascontiguousarray(values))
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [present, buffer])


def _resolution(time: TimeBase, x: Floats) -> str:
    """The coarsest numpy time unit that loses nothing."""
    instants = time.instants(x)
    units = [("s", SECOND), ("ms", 1000)] if time.utc else [("D", DAY), ("s", SECOND), ("ms", 1000)]
    return next((unit for unit, length in units if not (instants % length).any()), "us")


def _times(time: TimeBase, resolution: str, x: Floats) -> Any:
    if time.clock:
        return _texts(["" if math.isnan(value) else time.iso(value) for value in x.tolist()])
    moments = time.moments(np.nan_to_num(x)).astype(f"datetime64[{resolution}]")
    texts = np.strings.add(np.datetime_as_string(moments), time.zone)
    texts[np.isnan(x)] = ""
    return _texts(texts.tolist())


def _texts(cells: list[str]) -> Any:
    return Texts.of([cell.encode(errors="replace") for cell in cells]).to_arrow()
