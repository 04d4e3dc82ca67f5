"""A Parquet file's rows as lines."""

import io
from typing import Any, BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as compute
import pyarrow.csv as arrow_csv
import pyarrow.parquet as parquet

from fitline.errors import Problem
from fitline.files.formats.form import LONGEST_CELL, TAB, FormatInfo, as_line, refuse_nested
from fitline.files.options import MAX_BYTES, MAX_COLUMNS, MAX_LINES, ReadOptions
from fitline.files.sources.chunks import Chunks

CELLS_A_BLOCK = 100_000


def parquet_lines(file: BinaryIO, options: ReadOptions, form: FormatInfo) -> Chunks:
    form.name, form.delimiter, form.decimal, form.names_line = "Parquet", TAB, ".", 0
    try:
        yield from _lines(file, options)
    except Problem, MemoryError:
        raise
    except pa.ArrowException, OSError, ValueError, LookupError, TypeError:
        raise Problem("It is a Parquet file that is damaged, cut short or encrypted.") from None


def _lines(file: BinaryIO, options: ReadOptions) -> Chunks:
    metadata = parquet.read_metadata(file)
    _refuse_oversize(metadata)
    schema = metadata.schema.to_arrow_schema()
    for field in schema:
        if pa.types.is_nested(field.type):
            refuse_nested(field.name, options)
    flat = [index for index, field in enumerate(schema) if not pa.types.is_nested(field.type)]
    if not flat or not metadata.num_rows:
        raise Problem("It is a Parquet file with no rows of plain values.")
    # pandas stores its index last, and shows it first.
    index_names = (schema.pandas_metadata or {}).get("index_columns", [])
    order = sorted(flat, key=lambda index: schema.names[index] not in index_names)
    # Of an index that rises in even steps, it stores only the start and the step.
    counters = [index for index in index_names if isinstance(index, dict) and index["name"] is not None]
    names = ["" if name.startswith("__index_level_") else name for name in map(schema.names.__getitem__, order)]
    yield as_line(names := [str(counter["name"]) for counter in counters] + names)

    # As a dictionary, a long text that many rows share is held once.
    table = parquet.ParquetFile(file, metadata=metadata, read_dictionary=list(range(metadata.num_columns)))
    writing = arrow_csv.WriteOptions(include_header=False, delimiter=TAB, quoting_style="none")
    done = 0
    for batch in table.iter_batches(max(CELLS_A_BLOCK // len(schema), 1)):
        rows = np.arange(done, done := done + len(batch))
        columns = [pa.array(counter["start"] + counter["step"] * rows) for counter in counters]
        columns += [_writable(batch.column(index), options.decimal) for index in order]
        arrow_csv.write_csv(pa.RecordBatch.from_arrays(columns, names), text := io.BytesIO(), writing)
        if text.tell():
            yield text.getvalue()


def _refuse_oversize(metadata: Any) -> None:
    if metadata.num_rows > MAX_LINES:
        raise Problem(f"It has more than the limit of {MAX_LINES:,} rows.")
    if metadata.num_columns > MAX_COLUMNS:
        raise Problem(f"It has more than the limit of {MAX_COLUMNS:,} columns.")
    unpacked = sum(metadata.row_group(group).total_byte_size for group in range(metadata.num_row_groups))
    if max(unpacked, 2 * metadata.num_rows * metadata.num_columns) > MAX_BYTES:
        raise Problem(f"It unpacks to more than the limit of {MAX_BYTES >> 30} GB.")


def _writable(column: Any, decimal: str | None) -> Any:
    """The column in a type that pyarrow writes as the reader reads it."""
    kind, types = column.type, pa.types
    if types.is_dictionary(kind):
        return _writable(column.dictionary, decimal).take(column.indices)
    if types.is_string(kind) or types.is_large_string(kind) or types.is_string_view(kind):
        short = compute.utf8_slice_codeunits(column.cast(pa.string()), 0, LONGEST_CELL)
        return compute.replace_substring(compute.replace_substring_regex(short, r"[\t\r\n]", " "), '"', "'")
    if types.is_duration(kind):
        seconds = column.cast(pa.int64()).cast(pa.float64(), safe=False)
        column = compute.divide(seconds, {"s": 1.0, "ms": 1e3, "us": 1e6, "ns": 1e9}[kind.unit])
    if types.is_floating(column.type) or types.is_decimal(kind):
        column = column if types.is_decimal(kind) else column.cast(pa.float64())
        return compute.replace_substring(column.cast(pa.string()), ".", ",") if decimal == "," else column
    if types.is_timestamp(kind) and kind.tz:
        return column.cast(pa.timestamp(kind.unit, "UTC"))
    if types.is_integer(kind) or types.is_boolean(kind) or types.is_temporal(kind):
        return column
    return pa.nulls(len(column), pa.string())
