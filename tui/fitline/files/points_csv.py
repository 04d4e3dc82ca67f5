"""Points as a plain CSV that reads back to the last bit."""

import gzip
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv as arrow_csv
from numpy.typing import NDArray

from fitline.files.names import EXCLUDED, guard
from fitline.files.options import THREADS
from fitline.files.table import Pairs
from fitline.files.values.shapes import Floats
from fitline.files.values.texts import Texts
from fitline.files.writing import atomically
from fitline.timebase import DAY, SECOND, TimeBase

ROWS_AT_ONCE = 1 << 14
PIECES_AHEAD = 32


def save_table(path: Path, table: Pairs, extra: dict[str, Floats] | None = None) -> None:
    heading = table.heading
    columns: list[NDArray[Any]] = [table.x, table.y, *(extra or {}).values()]
    names = [heading.x_name, heading.y_name, *(extra or {})]
    if table.excluded is not None and table.excluded.any():
        columns.append(table.excluded.view(np.uint8))
        names.append(EXCLUDED)
    options = arrow_csv.WriteOptions(include_header=False, quoting_style="none")
    resolution = _resolution(heading.time, table.x) if heading.time else ""

    def text_from(start: int) -> Any:
        pieces = [column[start : start + ROWS_AT_ONCE] for column in columns]
        arrays = [_numbers(piece) for piece in pieces]
        if heading.time:
            arrays[0] = _times(heading.time, pieces[0], resolution)
        text = pa.BufferOutputStream()
        arrow_csv.write_csv(pa.Table.from_arrays(arrays, list(map(str, range(len(arrays))))), text, options)
        return text.getvalue()

    header, starts = ",".join(map(_header_cell, names)) + "\n", range(0, len(table.x), ROWS_AT_ONCE)
    with atomically(path) as file, gzip.open(file, "wb", 3) if path.suffix == ".gz" else nullcontext(file) as stream:
        stream.write(header.encode("ascii" if header.isascii() else "utf-8-sig", "replace"))  # Excel needs the mark
        with ThreadPoolExecutor(THREADS) as pool:
            for at in range(0, len(starts), PIECES_AHEAD):
                stream.writelines(pool.map(text_from, starts[at : at + PIECES_AHEAD]))


def _header_cell(name: str) -> str:
    name = guard(name)
    return '"' + name.replace('"', '""') + '"' if re.search(r'[,;|"\t\r\n]', name) else name


def _numbers(values: NDArray[Any]) -> Any:
    buffer = pa.py_buffer(np.ascontiguousarray(values))
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, buffer])


def _instants(time: TimeBase, x: Floats) -> NDArray[np.int64]:
    return np.rint(x * time.unit_length).astype(np.int64) + time.origin


def _resolution(time: TimeBase, x: Floats) -> str:
    """The coarsest numpy time unit that loses nothing."""
    instants = _instants(time, x)
    units = [("s", SECOND), ("ms", 1000)] if time.utc else [("D", DAY), ("s", SECOND), ("ms", 1000)]
    return next((unit for unit, length in units if not (instants % length).any()), "us")


def _times(time: TimeBase, x: Floats, resolution: str) -> Any:
    if time.clock:
        return _texts([time.iso(value) for value in x.tolist()])
    moments = _instants(time, x).view("datetime64[us]").astype(f"datetime64[{resolution}]")
    return _texts(np.datetime_as_string(moments, timezone="UTC" if time.utc else "naive").tolist())


def _texts(cells: list[str]) -> Any:
    return Texts.of([cell.encode() for cell in cells]).to_arrow()
