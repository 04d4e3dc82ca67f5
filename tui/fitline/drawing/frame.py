"""A grid of terminal cells, each with a character, an ink and a paper."""

import enum
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
lazy from numpy.typing import NDArray

from fitline.text import cell_widths, printable, shortened, text_width

type Mask = NDArray[np.bool_]


class Ink(enum.IntEnum):
    """The terminal's own 16 colours, so that light and dark themes both work. `pens` says how each is sent."""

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
    DIM_YELLOW = enum.auto()
    DIM_CYAN = enum.auto()
    BOLD_MAGENTA = enum.auto()
    PURPLE = enum.auto()
    NAVY = enum.auto()
    ALARM = enum.auto()  # a filled cell, which no other mark is as bold as
    SHADE = enum.auto()  # that of the upper half of the cell's paper


type Words = list[tuple[str, Ink]]


class TerminalStyle(NamedTuple):
    ascii: bool = False
    colour: bool = True
    colours: int = 16  # how many the terminal has
    light: bool = False  # whether its background is

    @property
    def plain(self) -> bool:
        """Whether lines are told apart by their glyphs, for want of colour or of braille."""
        return self.ascii or not self.colour

    @property
    def shades(self) -> bool:
        return self.colours >= 256 and not self.plain


class Frame:
    """A cell holds a character and at most one combining mark. The second cell of a wide character is empty.

    A paper is 0 for the terminal's background, and otherwise made by `pens.paper_of`. Writing leaves it as it is.
    """

    def __init__(self, width: int, height: int) -> None:
        self.chars = np.full((height, width), " ", "U2")
        self.inks = np.zeros((height, width), np.uint8)
        self.papers = np.zeros((height, width), np.uint16)

    @property
    def width(self) -> int:
        return int(self.chars.shape[1])

    @property
    def height(self) -> int:
        return int(self.chars.shape[0])

    def copy(self) -> Frame:
        copy = Frame(0, 0)
        copy.chars, copy.inks, copy.papers = self.chars.copy(), self.inks.copy(), self.papers.copy()
        return copy

    def part(self, column: int, row: int, width: int, height: int) -> Frame:
        """A window on this frame: what is drawn there is drawn here."""
        part, area = Frame(0, 0), np.s_[row : row + height, column : column + width]
        part.chars, part.inks, part.papers = self.chars[area], self.inks[area], self.papers[area]
        return part

    def paste(self, other: Frame, column: int, row: int) -> None:
        part = self.part(column, row, other.width, other.height)
        part.chars[:], part.inks[:], part.papers[:] = other.chars, other.inks, other.papers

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

    def write_lines(self, column: int, top: int, lines: Iterable[Words]) -> None:
        for row, words in enumerate(lines, top):
            self.write_words(column, row, words)

    def runs(self, row: int) -> Iterator[tuple[list[str], Ink, int]]:
        """The stretches of a row that have one ink and one paper, as their cells."""
        chars, inks, papers = self.chars[row].tolist(), self.inks[row], self.papers[row]
        changes = np.flatnonzero((inks[1:] != inks[:-1]) | (papers[1:] != papers[:-1])) + 1
        for start, end in pairwise([0, *changes.tolist(), self.width]):
            yield chars[start:end], Ink(int(inks[start])), int(papers[start])

    def __str__(self) -> str:
        return "\n".join("".join(row).rstrip() for row in self.chars.tolist())


def width_of(words: Words) -> int:
    return sum(text_width(text) for text, _ in words)


def flowed(pieces: list[Words], width: int, gap: int = 3) -> list[Words]:
    """As many whole pieces on each line as it holds."""
    lines: list[Words] = []
    for piece in pieces:
        if lines and width_of(lines[-1]) + gap + width_of(piece) <= width:
            lines[-1] += [(" " * gap, Ink.PLAIN), *piece]
        else:
            lines.append(list(piece))
    return lines


def first_to_fit(texts: Iterable[str], room: int, otherwise: str = "") -> str:
    return next((text for text in texts if text_width(text) <= room), otherwise)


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
