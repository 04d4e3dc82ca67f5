"""One column, as it grows block by block."""

from typing import Any

import numpy as np
lazy from numpy.typing import NDArray

from fitline.files.line_report import Codes
from fitline.files.names import unguard
from fitline.files.options import MAX_LINES
from fitline.files.parse.unread import Unread
from fitline.files.values.numbers import is_missing
from fitline.files.values.shapes import Floats
from fitline.files.values.texts import Labels


class Growing:
    """It grows in great leaps, so that it is seldom copied. Room that is never written takes no memory."""

    def __init__(self, kind: type) -> None:
        self._values: NDArray[Any] = np.empty(0, kind)
        self._size = 0

    def add(self, values: NDArray[Any]) -> None:
        end = self._size + len(values)
        if end > len(self._values):
            grown = np.empty(max(min(256 * self._size, MAX_LINES), end + self._size // 4), values.dtype)
            grown[: self._size] = self._values[: self._size]
            self._values = grown
        self._values[self._size : end], self._size = values, end

    def take(self) -> NDArray[Any]:
        taken = self._values[: self._size]
        self._values, self._size = np.empty(0, taken.dtype), 0
        return taken


class Gathering:
    def __init__(self, missing: tuple[str, ...]) -> None:
        self.values = Growing(float)
        self.faults: list[tuple[int, Codes]] = []  # only for the blocks that have any, each with its first row
        self.labels: dict[str, int] = {}
        self.unread = Unread(missing)
        self.listed = 0
        self._missing = missing

    def codes(self, labels: Labels) -> Floats:
        """A label keeps its code from one batch to the next."""
        words = labels.words()
        used = np.flatnonzero(np.bincount(labels.codes, minlength=len(words))).tolist()
        codes: Floats = np.full(len(words), np.nan)
        for code in used:
            # `None` and `NA` may name a group, such as no treatment or North America.
            if (
                words[code]
                and words[code] not in self._missing
                and (words[code].isalpha() or not is_missing(words[code]))
            ):
                codes[code] = self.labels.setdefault(unguard(words[code]), len(self.labels))
        return codes[labels.codes]

    def take(self) -> tuple[Floats, Codes | None]:
        values, pieces, self.faults = self.values.take(), self.faults, []
        if not pieces:
            return values, None
        faults = np.zeros(len(values), np.uint8)
        for start, piece in pieces:
            faults[start : start + len(piece)] = piece
        return values, faults
