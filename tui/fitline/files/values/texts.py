"""A column of cells as they were written, in one buffer. Only a long one is worth pyarrow's import."""

import sys
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np
lazy import pyarrow as pa
lazy from numpy.typing import NDArray
lazy from pyarrow import compute

FEW = 20_000
FEW_BYTES = 500_000

type LabelCodes = NDArray[np.int32]


def has_pyarrow() -> bool:
    """Whether it is loaded already, as it is for any text that is long enough to repay that."""
    return "pyarrow" in sys.modules


class Texts:
    def __init__(self, data: bytes, offsets: NDArray[np.int32]) -> None:
        self.data, self.offsets = data, offsets

    @classmethod
    def of(cls, cells: Sequence[bytes]) -> Texts:
        return cls(b"".join(cells), np.fromiter(accumulate(map(len, cells), initial=0), np.int32, len(cells) + 1))

    @classmethod
    def from_arrow(cls, array: Any) -> Texts:
        _, offsets, data = array.buffers()
        ends = np.frombuffer(offsets, np.int32, len(array) + 1)
        return cls(data.to_pybytes()[: ends[-1]] if data else b"", ends)

    def to_arrow(self) -> Any:
        return pa.Array.from_buffers(pa.binary(), len(self), [None, *map(pa.py_buffer, (self.offsets, self.data))])

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, row: int) -> str:
        return self.data[self.offsets[row] : self.offsets[row + 1]].decode(errors="replace").strip()

    def cells(self) -> list[bytes]:
        return [self.data[start:end] for start, end in pairwise(self.offsets.tolist())]

    def width(self) -> int | None:
        """The length that every cell has, if there is one."""
        width = int(self.offsets[1])
        return width if len(self.data) == width * len(self) and (np.diff(self.offsets) == width).all() else None

    def labels(self) -> Labels:
        if (width := self.width()) is not None and self.data == self.data[:width] * len(self):
            return Labels(Texts.of([self.data[:width]]), np.zeros(len(self), np.int32))
        if (len(self) > FEW or len(self.data) > FEW_BYTES) and has_pyarrow():
            return Labels.from_arrow(self.to_arrow().dictionary_encode())
        cells = self.cells()
        known = {cell: code for code, cell in enumerate(dict.fromkeys(cells))}
        return Labels(Texts.of(list(known)), np.fromiter(map(known.__getitem__, cells), np.int32, len(cells)))


class Labels(NamedTuple):
    """Each distinct cell once, and for each row which of them it has."""

    distinct: Texts
    codes: LabelCodes

    @classmethod
    def from_arrow(cls, array: Any) -> Labels:
        return cls(Texts.from_arrow(array.dictionary), np.frombuffer(array.indices.buffers()[1], np.int32, len(array)))

    @property
    def data(self) -> bytes:
        return self.distinct.data

    def labels(self) -> Labels:
        return self

    def words(self) -> list[str]:
        words = (cell.decode(errors="replace") for cell in self.distinct.cells())
        # Quotes that follow a space were not taken off with the others.
        return [word.strip().strip('"') if word.startswith(" ") else word.strip() for word in words]


def joined(parts: Sequence[tuple[Texts, str]]) -> Texts:
    """Row by row, each part followed by its glue."""
    if len(parts) == 1:
        return parts[0][0]
    parts = [(_unquoted(texts) if b'"' in texts.data else texts, glue) for texts, glue in parts]
    count, widths = len(parts[0][0]), [texts.width() for texts, _ in parts]
    if None not in widths:
        columns = []
        for (texts, glue), width in zip(parts, widths, strict=True):
            columns.append(np.frombuffer(texts.data, np.uint8).reshape(count, width or 0))
            columns.append(np.broadcast_to(np.frombuffer(glue.encode(), np.uint8), (count, len(glue))))
        grid = np.hstack(columns)
        return Texts(grid.tobytes(), np.arange(count + 1, dtype=np.int32) * np.int32(grid.shape[1]))
    if count > FEW and has_pyarrow():
        pieces = [piece for texts, glue in parts for piece in (texts.to_arrow(), _scalar(glue))]
        return Texts.from_arrow(compute.binary_join_element_wise(*pieces, _scalar("")))
    template = "".join(f"%b{glue}" for _, glue in parts).encode()
    return Texts.of([template % row for row in zip(*(texts.cells() for texts, _ in parts), strict=True)])


def _unquoted(texts: Texts) -> Texts:
    return Texts.of([cell.strip(b' "') for cell in texts.cells()])


def _scalar(text: str) -> Any:
    return Texts.of([text.encode()]).to_arrow()[0]
