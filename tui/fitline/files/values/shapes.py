"""Convert a column of text at numpy's speed, with a grammar that is written once, in Python.

A cell's shape is its text with every digit as 9. A million cells have a handful of shapes, so each
shape is matched once, and the digits of its cells are then taken from the same places all together.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
lazy from numpy.typing import NDArray

from fitline.files.line_report import Indexes
from fitline.files.values.cells import NINES
from fitline.files.values.texts import Texts

type Floats = NDArray[np.float64]
type Digits = NDArray[np.uint8]  # a row for each place in a shape that holds a digit, and a column for each cell
EXACT_DIGITS = 15
EXACT_POWER = 22
_POWERS = np.array([float(10**power) for power in range(EXACT_POWER + 1)])


class Shape(NamedTuple):
    text: str
    rows: Indexes
    raw: bytes
    cells: Texts

    def digits(self) -> Digits:
        data = np.frombuffer(self.cells.data, np.uint8)
        places = [place for place, character in enumerate(self.raw) if character == ord("9")]
        digits = np.empty((len(places), len(self.rows)), np.uint8)
        if len(self.rows) == len(self.cells):
            for row, place in zip(digits, places, strict=True):
                row[:] = data[place :: len(self.raw)]
        else:
            starts = self.cells.offsets.take(self.rows).astype(np.intp)
            for row, place in zip(digits, places, strict=True):
                data[place:].take(starts, out=row, mode="clip")  # the default mode would copy
        digits -= ord("0")
        return digits

    def example(self) -> str:
        return self.cells[int(self.rows[0])]


def by_shape(cells: Texts) -> Iterator[Shape]:
    distinct, codes = Texts(cells.data.translate(NINES), cells.offsets).labels()
    if len(distinct) == 1:
        order, ends = np.arange(len(cells)), [len(cells)]
    else:
        order = np.argsort(codes.astype(np.min_scalar_type(len(distinct))), kind="stable")
        ends = np.cumsum(np.bincount(codes)).tolist()
    for shape, start, end in zip(distinct.cells(), [0, *ends], ends, strict=False):
        yield Shape(shape.decode(errors="replace"), order[start:end], shape, cells)


def whole_numbers(digits: Digits) -> NDArray[np.int64]:
    values: NDArray[np.signedinteger] = np.zeros(digits.shape[1], np.int32 if len(digits) <= 9 else np.int64)
    for row in digits:
        values *= 10
        values += row
    return values.astype(np.int64)


def fill_in(template: str, digits: Digits) -> Floats:
    """The numbers that result from putting each cell's digits in place of the template's nines."""
    mantissa, _, exponent = template.partition("e")
    size, digits = mantissa.count("9"), digits[: template.count("9")]
    if size <= EXACT_DIGITS and len(digits) - size <= 3:
        # The whole number and the power of ten are both exact, so the result is rounded once.
        whole = whole_numbers(digits[:size]).astype(np.float64)
        whole *= -1 if template.startswith("-") else 1
        places = len(mantissa.partition(".")[2])
        if not exponent:
            whole /= _POWERS[places]
            return whole
        powers = whole_numbers(digits[size:]) * (-1 if exponent.startswith("-") else 1) - places
        if np.abs(powers).max() <= EXACT_POWER:
            tens: Floats = _POWERS.take(np.abs(powers))
            np.divide(whole, tens, out=whole, where=powers < 0)
            np.multiply(whole, tens, out=whole, where=powers > 0)
            return whole
    pattern = np.frombuffer(template.encode(), np.uint8)
    texts = np.tile(pattern, (digits.shape[1], 1))
    texts[:, pattern == ord("9")] = digits.T + ord("0")
    return np.array(list(map(float, texts.view(f"S{len(pattern)}").ravel().tolist())))
