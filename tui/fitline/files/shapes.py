"""Convert a column of text at numpy's speed, with a grammar that is written once, in Python.

A cell's shape is its text with every digit as 9. A million cells have a handful of shapes, so each
shape is matched once, and the digits of its cells are then taken from the same places all together.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Cells = Any  # a pyarrow binary array with no nulls; pyarrow has no type hints
_NINES = bytes.maketrans(b"012345678", b"9" * 9)


@dataclass(frozen=True)
class Shape:
    text: str
    rows: NDArray[np.intp]
    _raw: bytes
    _data: NDArray[np.uint8]
    _starts: NDArray[np.int32]

    def digits(self) -> NDArray[np.uint8]:
        """A row of digit characters for each cell."""
        cells = np.lib.stride_tricks.sliding_window_view(self._data, len(self._raw))[self._starts[self.rows]]
        return cells[:, np.frombuffer(self._raw, np.uint8) == ord("9")]


def by_shape(cells: Cells) -> Iterator[Shape]:
    _, offsets, data = cells.buffers()
    raw = data.to_pybytes() if data else b""
    shaped = pa.Array.from_buffers(pa.binary(), len(cells), [None, offsets, pa.py_buffer(raw.translate(_NINES))])
    encoded = shaped.dictionary_encode()
    codes = np.from_dlpack(encoded.indices)
    order = np.argsort(codes.astype(np.min_scalar_type(len(encoded.dictionary))), kind="stable")
    ends = np.cumsum(np.bincount(codes)).tolist()
    characters, starts = np.frombuffer(raw, np.uint8), np.frombuffer(offsets, np.int32)
    for shape, start, end in zip(encoded.dictionary.to_pylist(), [0, *ends], ends, strict=False):
        yield Shape(shape.decode(errors="replace"), order[start:end], shape, characters, starts)


def fill_in(template: str, digits: NDArray[np.uint8]) -> Floats:
    """The numbers that result from putting each row's digits in place of the template's nines."""
    pattern = np.frombuffer(template.encode(), np.uint8)
    texts = np.tile(pattern, (len(digits), 1))
    texts[:, pattern == ord("9")] = digits[:, : template.count("9")]
    offsets = np.arange(0, texts.size + 1, len(pattern), dtype=np.int32)
    strings = pa.Array.from_buffers(pa.string(), len(texts), [None, pa.py_buffer(offsets), pa.py_buffer(texts)])
    return np.from_dlpack(strings.cast(pa.float64())).view(np.float64)


def cells_of(texts: list[str]) -> Cells:
    # pa.array() would import pandas where that is installed.
    encoded = [text.encode(errors="replace") for text in texts]
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    return pa.Array.from_buffers(
        pa.binary(), len(texts), [None, pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))]
    )
