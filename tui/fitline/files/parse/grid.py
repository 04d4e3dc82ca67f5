"""Cut a block of lines into columns with pyarrow, so that row i is always line i."""

import re
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv as arrow_csv

from fitline.files.detect.structure import Layout
from fitline.files.options import SPACES, WIDE_SPACES
from fitline.files.parse.lines import Lines
from fitline.files.values.cells import COMMENT, Kind, join_quoted_lines, kind_of, narrow_digits, split

NULLS = ["", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "***"]
NO_DECIMAL_MARK = "\x01"


@dataclass
class Grid:
    """Each column is a pyarrow array: of floats if it was asked for as such and is clean, else of bytes."""

    columns: dict[int, Any]
    comments: list[int] = field(default_factory=list)
    misshapen: list[int] = field(default_factory=list)


class Cutter:
    def __init__(self, layout: Layout, used: list[int]) -> None:
        self.layout, self.used = layout, sorted(set(used))
        self.width = max(layout.width, self.used[-1] + 1)
        self.delimiter = "\t" if layout.delimiter == WIDE_SPACES else layout.delimiter
        self.most_cells = max([self.width, *map(len, layout.header[:1])])

    def cut(self, block: bytes, floats: list[int], decimal: str) -> Grid:
        block = self._regular(block)
        if not (self.layout.has_comments and b"#" in block and _has_comment(block)):
            columns = self._parse(block, floats, decimal)
            if columns and (b'"' not in block or len(columns[self.used[0]]) == len(Lines(block))):
                return Grid(columns)
        grid = Grid({})
        columns = self._parse(self._mended(block, grid), floats, decimal)
        assert columns
        grid.columns = columns
        return grid

    def _regular(self, block: bytes) -> bytes:
        if not block.isascii() and b"\xef\xbc" in block:
            block = narrow_digits(block.decode(errors="replace")).encode()
        if self.layout.delimiter == WIDE_SPACES:
            return b"".join(re.sub(rb"\s{2,}", b"\t", line.strip()) + b"\n" for line in block.splitlines())
        return _single_spaces(block) if self.layout.delimiter == SPACES else block

    def _parse(self, block: bytes, floats: list[int], decimal: str) -> dict[int, Any] | None:
        """None if a line has the wrong number of cells."""
        try:
            table = arrow_csv.read_csv(
                pa.BufferReader(block),
                arrow_csv.ReadOptions(
                    column_names=list(map(str, range(self.width))), use_threads=False, block_size=len(block) + 1
                ),
                arrow_csv.ParseOptions(
                    delimiter=self.delimiter,
                    quote_char='"' if b'"' in block else False,
                    ignore_empty_lines=False,
                ),
                arrow_csv.ConvertOptions(
                    include_columns=list(map(str, self.used)),
                    column_types={str(index): pa.float64() if index in floats else pa.binary() for index in self.used},
                    null_values=NULLS,
                    decimal_point=decimal,
                ),
            )
        except pa.ArrowInvalid as error:
            return self._parse(block, [], decimal) if floats and "conversion error" in str(error) else None
        except pa.ArrowException as error:  # no room for a buffer, or for the stack of its reading thread
            raise MemoryError from error
        return {index: _one_array(column) for index, column in zip(self.used, table.columns, strict=True)}

    def _mended(self, block: bytes, grid: Grid) -> bytes:
        """Rewrite every line that has quotes, is a comment, or has too few or too many cells."""
        if b'"' in block:
            joined = block.splitlines()
            join_quoted_lines(joined, self.delimiter)
            block = b"\n".join([*joined, b""])
        lines = Lines(block)
        odd = (lines.count(self.delimiter) != self.width - 1) | (lines.count('"') > 0) | (lines.count("#") > 0)
        return lines.replaced({index: self._mend(lines[index], index, grid) for index in np.flatnonzero(odd).tolist()})

    def _mend(self, line: bytes, index: int, grid: Grid) -> bytes:
        if self.layout.has_comments and COMMENT.match(line):
            grid.comments.append(index)
        elif line and self._cells_are_in_place(cells := split(line, self.delimiter)):
            kept = [""] * self.width
            for column in self.used:
                kept[column] = '"' + cells[column].replace('"', "") + '"' if column < len(cells) else ""
            return self.delimiter.join(kept).encode()
        elif line and any(cells):
            grid.misshapen.append(index)
        return b""

    def _cells_are_in_place(self, cells: list[str]) -> bool:
        """Whether a row of the wrong width still has its x and y where they belong."""
        kinds = self.layout.kinds
        if len(cells) < self.width:
            # Between spaces an empty cell leaves no trace, so any of them could be the one that is gone.
            spaced = self.layout.delimiter in (SPACES, WIDE_SPACES)
            return not spaced or not any(kind.is_value for kind in kinds[len(cells) :])
        if not any(cells[self.most_cells :]):
            return True
        last = self.used[-1]
        if self.delimiter != "," and all(kind.is_value for kind in kinds[: last + 1]):
            return True
        # A comma inside a number, or a delimiter inside a name, pushes a number into the next place for words.
        spare = next((index for index in range(last + 1, len(kinds)) if not kinds[index].is_value), len(kinds))
        return kind_of(cells[spare]) is not Kind.NUMBER


def _has_comment(block: bytes) -> bool:
    return bool(COMMENT.match(block) or re.search(rb"[\r\n]" + COMMENT.pattern, block))


def _one_array(column: Any) -> Any:
    return column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()


def _single_spaces(block: bytes) -> bytes:
    """Each run of spaces and tabs as one space, and none at either end of a line."""
    characters = np.frombuffer(block.replace(b"\t", b" "), np.uint8)
    keep = characters != 32
    keep[1:] |= characters[:-1] > 32
    if not keep.all():
        characters = np.compress(keep, characters)
    trailing = (characters[:-1] == 32) & ((characters[1:] == 10) | (characters[1:] == 13))
    return (np.compress(np.append(~trailing, True), characters) if trailing.any() else characters).tobytes()
