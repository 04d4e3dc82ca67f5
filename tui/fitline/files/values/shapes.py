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

from fitline.files.values.numbers import whole_numbers

Floats = NDArray[np.float64]
Cells = Any  # a pyarrow binary array with no nulls; pyarrow has no type hints
EXACT_DIGITS = 15
_NINES = bytes.maketrans(b"012345678", b"9" * 9)


@dataclass(frozen=True)
class Shape:
    text: str
    rows: NDArray[np.intp]
    _raw: bytes
    _data: NDArray[np.uint8]
    _starts: NDArray[np.int32]

    def digits(self) -> NDArray[np.uint8]:
        """A row for each place in the shape that holds a digit, with that digit's value in each cell."""
        starts = self._starts.take(self.rows).astype(np.intp)
        places = [place for place, character in enumerate(self._raw) if character == ord("9")]
        digits = np.empty((len(places), len(starts)), np.uint8)
        for row, place in zip(digits, places, strict=True):
            self._data[place:].take(starts, out=row, mode="clip")  # the default mode would copy
        digits -= ord("0")
        return digits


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
    """The numbers that result from putting each cell's digits in place of the template's nines."""
    digits = digits[: template.count("9")]
    if len(digits) <= EXACT_DIGITS and "e" not in template:  # both sides of the division are exact, so it rounds once
        power = float(10 ** len(template.partition(".")[2]))
        return whole_numbers(digits) / (-power if template.startswith("-") else power)
    pattern = np.frombuffer(template.encode(), np.uint8)
    texts = np.tile(pattern, (digits.shape[1], 1))
    texts[:, pattern == ord("9")] = digits.T + ord("0")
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
