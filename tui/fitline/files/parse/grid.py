"""Cut a block of lines into columns, so that row i is always line i."""

import csv
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from itertools import filterfalse, repeat
from typing import Any, NamedTuple

import numpy as np
lazy import pyarrow as pa
lazy from pyarrow import csv as arrow_csv

from fitline.files.detect.body import count_values
from fitline.files.detect.structure import Structure
from fitline.files.parse.lines import BlockLines
from fitline.files.separator import Separator
from fitline.files.values.cells import Kind, kind_of, narrow_digits
from fitline.files.values.shapes import Floats
from fitline.files.values.texts import Labels, Texts, has_pyarrow

NULLS = ["", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "***"]
_NANS = dict.fromkeys(map(str.encode, NULLS), b"nan")
SMALL_BLOCK = 64_000  # bytes that Python cuts in a millisecond. A fast feed gives less at a time
SMALL_TEXT = 1_000_000  # bytes that it cuts in less time than it takes to import pyarrow
type Cut = dict[int, Floats | Texts | Labels]


class CutOrder(NamedTuple):
    """The columns to cut. `floats` and `labels` are given in those forms where that is quicker, and else as text."""

    columns: list[int]
    floats: Collection[int] = ()
    labels: Collection[int] = ()
    decimal: str = "."
    times: Mapping[int, bool] = {}  # ISO dates, to be given as instants, and whether they have offsets


class Grid(NamedTuple):
    columns: Cut
    comments: list[int]
    misshapen: list[int]
    continued: list[int]  # lines inside a quoted cell


class Cutter:
    _pyarrows_share = 0  # bytes so far, over all files, that pyarrow would have cut more quickly

    def __init__(self, structure: Structure, deciding: Collection[int], used: Collection[int]) -> None:
        self.structure = structure
        self.last_used = max(deciding)
        self.width = max(structure.width, max(used) + 1)
        self.separator = structure.separator if structure.separator.text == " " else Separator(structure.separator.mark)
        self.mark = structure.separator.mark
        self.most_cells = max(self.width, len(structure.names))

    def cut(self, block: bytes, order: CutOrder) -> Grid:
        if b"\xef" in block and b"\xef\xbc" in block:
            block = narrow_digits(block.decode(errors="replace")).encode()
        block = self.structure.separator.regular(block)
        cut = self._cut_large if self._is_worth_pyarrow(len(block)) else self._cut_small
        if not self._has_comment(block) and (columns := cut(block, order)):
            return Grid(columns, [], [], [])
        grid = Grid({}, [], [], [])
        columns = cut(self._mended(block, grid, order), order)
        assert columns
        return grid._replace(columns=columns)

    @classmethod
    def _is_worth_pyarrow(cls, size: int) -> bool:
        if size <= SMALL_BLOCK:
            return False
        cls._pyarrows_share += size
        return has_pyarrow() or cls._pyarrows_share > SMALL_TEXT

    def _has_comment(self, block: bytes) -> bool:
        comments = self.structure.comments
        if not comments or b"#" not in block:
            return False
        return bool(comments.match(block) or re.search(rb"[\r\n]" + comments.pattern, block))

    def _cut_small(self, block: bytes, order: CutOrder) -> Cut | None:
        """None if a line has the wrong number of cells."""
        lines, mark, width = block.splitlines(), self.mark.encode(), self.width
        if b"" in lines:
            lines = [line or mark * (width - 1) for line in lines]
        if b'"' in block:
            rows = list(csv.reader((line.decode("latin-1") + "\n" for line in lines), delimiter=self.mark))
            if len(rows) != len(lines) or set(map(len, rows)) - {0, width}:
                return None
            cells = [cell.encode("latin-1") for row in rows for cell in row or [""]]
        elif set(map(bytes.count, lines, repeat(mark))) == {width - 1}:
            cells = mark.join(lines).split(mark)
        else:
            return None
        return {at: _small_column(cells[at::width], at in order.floats, order.decimal) for at in order.columns}

    def _cut_large(self, block: bytes, order: CutOrder) -> Cut | None:
        types = dict.fromkeys(order.columns, pa.binary()) | dict.fromkeys(order.floats, pa.float64())
        types |= dict.fromkeys(order.labels, pa.dictionary(pa.int32(), pa.binary()))
        types |= {index: pa.timestamp("us", "UTC" if zoned else None) for index, zoned in order.times.items()}
        has_quotes = b'"' in block
        try:
            table = arrow_csv.read_csv(
                pa.BufferReader(block),
                arrow_csv.ReadOptions(
                    column_names=list(map(str, range(self.width))), use_threads=False, block_size=len(block) + 1
                ),
                arrow_csv.ParseOptions(
                    delimiter=self.mark, quote_char='"' if has_quotes else False, ignore_empty_lines=False
                ),
                arrow_csv.ConvertOptions(
                    include_columns=list(map(str, order.columns)),
                    column_types={str(index): kind for index, kind in types.items()},
                    null_values=NULLS,
                    decimal_point=order.decimal,
                ),
            )
        except pa.ArrowInvalid as error:
            if "conversion error" not in str(error) or not (order.floats or order.times):
                return None
            return self._cut_large(block, _with_text_for_culprit(order, str(error)))
        except pa.ArrowException as error:  # no room for a buffer, or for the stack of its reading thread
            raise MemoryError from error
        if has_quotes and len(table) != len(BlockLines(block)):
            return None
        return {index: _from_arrow(column) for index, column in zip(order.columns, table.columns, strict=True)}

    def _mended(self, block: bytes, grid: Grid, order: CutOrder) -> bytes:
        """Rewrite every line that has quotes, is a comment, or has too few or too many cells."""
        if b'"' in block:
            joined = block.splitlines()
            grid.continued.extend(self.separator.join_quoted_lines(joined))
            block = b"\n".join([*joined, b""])
        lines = BlockLines(block)
        odd = (lines.count(self.mark) != self.width - 1) | (lines.count('"') > 0) | (lines.count("#") > 0)
        return lines.replaced({i: self._mend(lines[i], i, grid, order) for i in np.flatnonzero(odd).tolist()})

    def _mend(self, line: bytes, index: int, grid: Grid, order: CutOrder) -> bytes:
        if self.structure.comments and self.structure.comments.match(line):
            grid.comments.append(index)
        elif line and self._cells_are_in_place(cells := self.separator.split_row(line, len(self.structure.kinds))):
            kept = [""] * self.width
            for column in order.columns:
                kept[column] = '"' + cells[column].replace('"', '""') + '"' if column < len(cells) else ""
            return self.mark.join(kept).encode()
        elif line and any(cells):
            grid.misshapen.append(index)
        return b""

    def _cells_are_in_place(self, cells: list[str]) -> bool:
        """Whether a row of the wrong width still has its values where they belong."""
        kinds, last = self.structure.kinds, self.last_used
        has_words = (kind.is_value and kind_of(cell) is Kind.TEXT for kind, cell in zip(kinds, cells, strict=False))
        if self.structure.separator.is_spaces and len(cells) != len(kinds) and any(has_words):
            return False  # a sentence
        if len(cells) == 1 and count_values(cells[0]) == len(kinds) > 1:
            return False  # a row with other separators
        if len(cells) < len(kinds):
            return not self.structure.separator.is_spaces or not any(kind.is_value for kind in kinds[len(cells) :])
        if not any(cells[self.most_cells :]):
            return True
        if self.mark != "," and all(kind.is_value for kind in kinds[: last + 1]):
            # Two rows with no line end between them would make a value of the end of one and the start of the next.
            return len(cells) != 2 * self.width - 1 or not kind_of(cells[-1]).is_value or last < self.width - 1
        # A comma inside a number, or a separator inside a name, pushes a number into the next place for words.
        spare = next((index for index in range(last + 1, len(kinds)) if not kinds[index].is_value), len(kinds))
        return kind_of(cells[spare]) is not Kind.NUMBER


def _with_text_for_culprit(order: CutOrder, complaint: str) -> CutOrder:
    """Among many columns, trying again for each would take longer than reading them all as text."""
    named = re.match(r"In CSV column #(\d+)", complaint)
    converted = {*order.floats, *order.times}
    rest = converted - {int(named[1])} if named and int(named[1]) in converted and len(converted) <= 3 else set()
    times = {index: has_offsets for index, has_offsets in order.times.items() if index in rest}
    return order._replace(floats=rest - times.keys(), times=times)


def _small_column(cells: list[bytes], as_floats: bool, decimal: str) -> Floats | Texts:
    """As pyarrow converts them. `float` alone would also take `inf` and `1_000`."""
    if not as_floats:
        return Texts.of(cells)
    gaps = _NANS.keys() & cells
    text = b"".join(filterfalse(gaps.__contains__, cells) if gaps else cells)
    if not text.translate(None, b"0123456789+-eE " + decimal.encode()):
        plain = b"\n".join(cells).replace(b",", b".").split(b"\n") if decimal == "," else cells
        with suppress(ValueError):
            return np.fromiter(
                map(float, map(_NANS.get, plain, plain, strict=True) if gaps else plain), np.float64, len(cells)
            )
    return Texts.of(cells)


def _from_arrow(column: Any) -> Floats | Texts | Labels:
    array = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    if pa.types.is_binary(array.type):
        return Texts.from_arrow(array)
    if pa.types.is_dictionary(array.type):
        return Labels.from_arrow(array)
    validity, data = array.buffers()
    stored = np.int64 if pa.types.is_timestamp(array.type) else np.float64
    values = np.frombuffer(data, stored, len(array)).astype(np.float64, copy=False)
    if not array.null_count:
        return values
    return np.where(
        np.unpackbits(np.frombuffer(validity, np.uint8), count=len(array), bitorder="little"), values, np.nan
    )
