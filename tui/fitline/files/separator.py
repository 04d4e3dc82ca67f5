"""How a line falls into cells. Quotes and runs of spaces are settled here."""

import csv
import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from fitline.files.options import MAX_LINE_BYTES, SPACES, WIDE_SPACES
from fitline.files.values.cells import kind_of
from fitline.text import quoted

csv.field_size_limit(4 * MAX_LINE_BYTES)

MOST_LINES_IN_A_CELL = 100
NAMES = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "pipes", SPACES: "spaces", WIDE_SPACES: "spaces"}
WIDE_COMMAS, BRACKETED = "，", "(,)"  # the second for points written as (1, 2)
NAMES |= {WIDE_COMMAS: "full-width commas", BRACKETED: "commas in brackets"}
_SOLID = bytes(character for character in range(33, 127) if character != ord('"'))  # nothing to strip or unquote


class Separator(NamedTuple):
    text: str

    @property
    def name(self) -> str:
        return NAMES.get(self.text, quoted(self.text))

    @property
    def is_spaces(self) -> bool:
        """Between spaces, an empty cell leaves no trace, and a name may fall in two."""
        return self.text in (SPACES, WIDE_SPACES)

    @property
    def mark(self) -> str:
        """The one character that stands between cells after `regular`."""
        return {WIDE_SPACES: "\t", WIDE_COMMAS: ",", BRACKETED: ","}.get(self.text, self.text)

    def regular(self, block: bytes) -> bytes:
        """Whole lines, with each run of spaces as one mark, and none at either end of a line."""
        if self.text == WIDE_SPACES:
            return b"".join(re.sub(rb"\s{2,}", b"\t", line.strip()) + b"\n" for line in block.splitlines())
        if self.text == BRACKETED:
            return re.sub(rb"(?<![^\r\n]) *\(([^()\r\n]*)\)[ ,;]*(?=[\r\n])", rb"\1", block)
        if self.text == WIDE_COMMAS:
            return block.replace(WIDE_COMMAS.encode(), b",")
        return _single_spaces(block) if self.text == SPACES else block

    def split(self, line: bytes) -> list[str]:
        """A quote that is never closed is part of its cell, and swallows nothing."""
        if self._is_plain(line):
            return line.decode().split(self.text)
        line = self.regular(line + b"\n")
        text = line.decode(errors="replace").rstrip("\r\n").lstrip("\ufeff")
        if '"' in text and not self._ends_in_quotes(text):
            return [cell.strip() for cell in next(csv.reader([text], delimiter=self.mark, skipinitialspace=True))]
        return [cell.strip() for cell in text.split(self.mark)]

    def split_each(self, lines: list[bytes]) -> list[list[str]]:
        if self._is_plain(b"".join(lines)):
            return [line.split(self.text) for line in map(bytes.decode, lines)]
        return list(map(self.split, lines))

    def _is_plain(self, text: bytes) -> bool:
        return self.text in (",", ";", "|") and not text.translate(None, _SOLID)

    def split_row(self, line: bytes, width: int) -> list[str]:
        """In columns of fixed width, a minus sign may take the last space between two numbers."""
        cells = self.split(line)
        if self.is_spaces and len(cells) < width and b"-" in line and not kind_of(cells[0]).is_time:
            parted = self.split(re.sub(rb"(?<=\d)-(?=[\d.])", b"  -", line))
            return parted if len(parted) == width else cells
        return cells

    def is_in(self, text: bytes) -> bool:
        if self.text == BRACKETED:
            return b"(" in text and self.regular(text + b"\n") != text + b"\n"
        return self.text.encode() in text or (self.text == SPACES and b"\t" in text)

    def ways_to_split_names(self, line: bytes) -> list[list[str]]:
        if not self.is_spaces:
            return [self.split(line)]
        with_units = re.findall(r"\S+(?:\s+[(\[][^)\]]*[)\]])?", line.decode(errors="replace"))
        return [self.split(line), Separator(WIDE_SPACES).split(line), Separator("\t").split(line), with_units]

    def join_quoted_lines(self, lines: list[bytes]) -> list[int]:
        """Put each row with line breaks in a quoted cell on its first line. Its others are left blank, and returned."""
        continued: list[int] = []
        odd = [index for index, line in enumerate(lines) if b'"' in line and line.count(b'"') % 2]
        for start, end in pairwise(odd):
            pieces = lines[start : end + 1]
            if len(pieces) > MOST_LINES_IN_A_CELL or not self._ends_in_quotes(pieces[0].decode(errors="replace")):
                continue
            # Two stray quotes on separate rows must not swallow the rows between them.
            joined = b" ".join(pieces)
            width = len(self.split(joined))
            are_rows = [self._is_row(piece, width) for piece in pieces]
            closes_a_note = not are_rows[-1] and re.search(rb'[^"]"\s*(?:$|[,;\t|])', pieces[-1])
            if sum(are_rows) < 2 or (closes_a_note and sum(are_rows) < 5):
                lines[start : end + 1] = [joined] + [b""] * (end - start)
                continued += range(start + 1, end + 1)
        return continued

    def _ends_in_quotes(self, text: str) -> bool:
        rows = csv.reader([text + "\n", ""], delimiter=" " if self.is_spaces else self.mark, skipinitialspace=True)
        return len(list(rows)) == 1

    def _is_row(self, line: bytes, width: int) -> bool:
        cells = self.split(line.replace(b'"', b""))
        return len(cells) >= width and any(kind_of(cell).is_value for cell in cells)


SEPARATORS = tuple(map(Separator, ("\t", ";", "|", ",", WIDE_COMMAS, BRACKETED, SPACES, WIDE_SPACES)))


def _single_spaces(block: bytes) -> bytes:
    if len(block) < 1000:  # numpy takes longer to start
        return b"".join(b" ".join(line.split()) + b"\n" for line in block.splitlines())
    characters = np.frombuffer(block.replace(b"\t", b" "), np.uint8)
    keep = characters != 32
    keep[1:] |= characters[:-1] > 32
    if not keep.all():
        characters = np.compress(keep, characters)
    trailing = (characters[:-1] == 32) & ((characters[1:] == 10) | (characters[1:] == 13))
    return (np.compress(np.append(~trailing, True), characters) if trailing.any() else characters).tobytes()
