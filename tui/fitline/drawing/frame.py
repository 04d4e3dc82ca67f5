"""A grid of terminal cells, each with a character and an ink."""

import enum
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from fitline.text import cell_widths, printable, shortened

Mask = NDArray[np.bool_]


class Ink(enum.IntEnum):
    """Only the terminal's own 16 colours, on its own background, so that light and dark themes both work."""

    PLAIN = 0
    DIM = enum.auto()
    BOLD = enum.auto()
    RED = enum.auto()
    YELLOW = enum.auto()
    GREEN = enum.auto()
    CYAN = enum.auto()
    MAGENTA = enum.auto()
    BLUE = enum.auto()
    DIM_RED = enum.auto()
    BOLD_RED = enum.auto()
    BOLD_YELLOW = enum.auto()
    BOLD_CYAN = enum.auto()
    REVERSE = enum.auto()


Words = list[tuple[str, Ink]]


@dataclass(frozen=True)
class TerminalStyle:
    ascii: bool = False
    colour: bool = True


class Frame:
    """A cell holds a character and at most one combining mark. The second cell of a wide character is empty."""

    def __init__(self, width: int, height: int) -> None:
        self.chars = np.full((height, width), " ", "U2")
        self.inks = np.zeros((height, width), np.uint8)

    @property
    def width(self) -> int:
        return int(self.chars.shape[1])

    @property
    def height(self) -> int:
        return int(self.chars.shape[0])

    def copy(self) -> "Frame":
        copy = Frame(0, 0)
        copy.chars, copy.inks = self.chars.copy(), self.inks.copy()
        return copy

    def part(self, column: int, row: int, width: int, height: int) -> "Frame":
        """A window on this frame: what is drawn there is drawn here."""
        part, area = Frame(0, 0), np.s_[row : row + height, column : column + width]
        part.chars, part.inks = self.chars[area], self.inks[area]
        return part

    def paste(self, other: "Frame", column: int, row: int) -> None:
        part = self.part(column, row, other.width, other.height)
        part.chars[:], part.inks[:] = other.chars, other.inks

    def fill(self, where: Mask, char: str, ink: Ink) -> None:
        self.chars[where], self.inks[where] = char, ink

    def write(self, column: int, row: int, text: str, ink: Ink = Ink.PLAIN) -> int:
        """Write as much as fits, and return the column after it."""
        if not (0 <= row < self.height and 0 <= column < self.width):
            return column
        cells = _cells(shortened(printable(text), self.width - column))
        end = column + len(cells)
        self.chars[row, column:end], self.inks[row, column:end] = cells, ink
        return end

    def write_words(self, column: int, row: int, words: Words) -> int:
        for text, ink in words:
            column = self.write(column, row, text, ink)
        return column

    def runs(self, row: int) -> Iterator[tuple[int, str, Ink]]:
        """The stretches of a row that are in one ink, each with its first column."""
        chars, inks = self.chars[row].tolist(), self.inks[row]
        for start, end in pairwise([0, *(np.flatnonzero(inks[1:] != inks[:-1]) + 1).tolist(), self.width]):
            yield start, "".join(chars[start:end]), Ink(inks[start])

    def __str__(self) -> str:
        return "\n".join("".join(row).rstrip() for row in self.chars.tolist())


def _cells(text: str) -> list[str]:
    if text.isascii():
        return list(text)
    cells: list[str] = []
    text = unicodedata.normalize("NFC", text)
    for character, width in zip(text, cell_widths(text), strict=True):
        if width:
            cells += [character, ""][:width]
        elif cells:
            cells[-1 if cells[-1] else -2] += character
    return cells
