"""Hide what differs from line to line of a log, so that a block of lines has few shapes."""

import numpy as np
lazy from numpy.typing import NDArray

from fitline.files.values.texts import Texts

type Indexes = NDArray[np.intp]
type Characters = NDArray[np.uint8]
SHORTEST_ID, UUID_LENGTH = 8, 36
_HEX = bytes(2 * (c in b"abcdfABCDF") + (c in b"0123456789eE") + 4 * (c == ord("-")) for c in range(256))


class Masked:
    """Lines with every digit as 9. Where values vary in width, they can be squeezed: each run of digits becomes one."""

    def __init__(self, block: bytes, squeezes: bool) -> None:
        self._block = characters = np.frombuffer(block, np.uint8)
        is_digit = characters - np.uint8(ord("0")) < 10
        if squeezes:  # a number's minus sign counts as a digit
            is_digit[1:-1] |= (characters[1:-1] == ord("-")) & is_digit[2:] & ~is_digit[:-2]
        masked = np.maximum(characters, is_digit.view(np.uint8) * np.uint8(ord("9")))
        self._kept = _first_digits(characters, is_digit) if squeezes else None
        self._masked = masked if self._kept is None else masked.take(self._kept, mode="clip")
        self.starts = line_starts(self._masked)

    def in_block(self, places: Indexes) -> Indexes:
        return places if self._kept is None else self._kept.take(places, mode="clip")

    def reveal(self, places: Indexes) -> None:
        self._masked[places] = self._block[self.in_block(places)]

    def distinct(self) -> tuple[list[bytes], Indexes]:
        """The different lines, and which of them each line is."""
        lines, which = Texts(self._masked.tobytes(), self.starts.astype(np.int32)).labels()
        return lines.cells(), which.astype(np.intp)


def _first_digits(characters: Characters, is_digit: NDArray[np.bool_]) -> Indexes:
    """The places of all but the further digits of each number. A name such as `ch12` keeps two."""
    is_kept = np.append(True, ~(is_digit[1:] & is_digit[:-1]))
    is_kept[2:] |= (characters[:-2] | 32) - np.uint8(ord("a")) < 26
    return np.flatnonzero(is_kept)


def line_starts(characters: Characters) -> Indexes:
    """And where the last line ends."""
    return np.append(0, np.flatnonzero(characters == ord("\n")) + 1)


def without_ids(block: bytes) -> bytes:
    """With each UUID or long hexadecimal id as a run of one letter. Each would give its line a shape of its own."""
    classes = np.frombuffer(block.translate(_HEX), np.uint8)
    edges = np.flatnonzero(np.diff(classes > 0, prepend=False))
    starts, ends = edges[::2], edges[1::2]
    is_long = ends - starts >= SHORTEST_ID
    starts, ends = starts[is_long], ends[is_long]
    holds = np.bitwise_or.reduceat(classes, np.column_stack([starts, ends]).ravel())[::2]
    is_id = (holds & 2 > 0) & ((holds & 4 == 0) | (ends - starts >= UUID_LENGTH))  # 05-Dec-2024 is none
    inside = np.zeros(len(block), np.int8)
    inside[starts[is_id]], inside[ends[is_id]] = 1, -1
    return np.where(np.cumsum(inside, dtype=np.int8), np.uint8(ord("x")), np.frombuffer(block, np.uint8)).tobytes()
