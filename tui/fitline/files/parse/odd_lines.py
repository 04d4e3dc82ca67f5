"""The verdict on a line in which no value was read."""

import re
from functools import cached_property
from typing import NamedTuple

from fitline.errors import Problem
from fitline.files.detect.body import count_values, is_run_together
from fitline.files.detect.head import FAILED, TROUBLE
from fitline.files.detect.structure import Structure
from fitline.files.line_report import Verdict
from fitline.files.names import unguard
from fitline.files.separator import SEPARATORS
from fitline.files.values.cells import Kind, kind_of
from fitline.files.values.summary_labels import statistic_in
from fitline.text import quoted


class Judgement(NamedTuple):
    verdict: Verdict  # POINT for a row of the table, whatever its cells lack
    is_unread_row: bool = False  # values that are separated or counted otherwise than the table's
    names: frozenset[str] = frozenset()  # words that could head another table


class Judge:
    def __init__(self, structure: Structure, missing: tuple[str, ...]) -> None:
        self.structure, self.missing = structure, missing
        self.names = [name.casefold() for name in structure.names if name]
        line = structure.header.line
        self.has_commented_header = line is not None and structure.lines_above[line].lstrip().startswith(b"#")

    @cached_property
    def lines_above(self) -> frozenset[bytes]:
        return frozenset(filter(None, map(bytes.strip, self.structure.lines_above)))

    def of_comment(self, line: bytes) -> Judgement:
        """Under a header that is a comment, another such may start a second table."""
        return Judgement(Verdict.COMMENT, names=self._as_names(line.lstrip(b"# \t")))

    def of(self, line: bytes, is_misshapen: bool) -> Judgement:
        structure, text = self.structure, line.decode(errors="replace")
        cells = structure.separator.split(line)
        if not any(cells):
            return Judgement(Verdict.BLANK)
        here = [unguard(cell).casefold() for cell in cells if cell]
        if line.strip() in self.lines_above or (self.names and here[: len(self.names)] == self.names):
            return Judgement(Verdict.HEADER)
        if len(self.names) > 1 and set(self.names) <= set(here):
            raise Problem(f"A later header, {quoted(text)}, has the columns in another order.")
        kinds = [kind_of(cell) for cell in cells]
        has_values = any(kind.is_value for kind in kinds)
        if has_values and Kind.TEXT in kinds and statistic_in(cells[kinds.index(Kind.TEXT)]):
            return Judgement(Verdict.TOTAL if is_misshapen or structure.kinds[0].is_value else Verdict.POINT)
        if len(cells) != structure.width or structure.width == 1:
            starts_alike = structure.kinds[0].is_value or not kinds[0].is_value
            is_short = len(cells) < structure.width and Kind.TEXT not in kinds and starts_alike
            if is_short and count_values(text) != structure.width:
                return Judgement(Verdict.MISSHAPEN if is_misshapen else Verdict.POINT)
            is_shifted = is_misshapen and self._has_a_rows_cells(kinds)
            if is_shifted or count_values(text) > 1 or is_run_together(line) or self._is_row_otherwise(line):
                return Judgement(Verdict.MISSHAPEN, is_unread_row=True)
        is_in_place = len(cells) == structure.width and not is_misshapen
        has_readings = has_values or Kind.TEXT not in kinds or all(map(_is_failed_reading, cells))
        if is_in_place and (has_readings or any(cell in self.missing for cell in cells)):
            return Judgement(Verdict.POINT)
        is_code = " " not in cells[0] or re.fullmatch(FAILED, cells[0])
        is_reading = is_in_place and len(set(cells)) == 1 and is_code  # such as ERR in every cell
        verdict = Verdict.PROSE if is_reading else Verdict.MESSAGE
        return Judgement(verdict, names=frozenset() if has_values else self._as_names(line))

    def _has_a_rows_cells(self, kinds: list[Kind]) -> bool:
        """All its values and no more words, though not in their places."""
        own = self.structure.kinds
        has_values = sum(kind.is_value for kind in kinds) >= sum(kind.is_value for kind in own)
        return has_values and kinds.count(Kind.TEXT) <= own.count(Kind.TEXT)

    def _is_row_otherwise(self, line: bytes) -> bool:
        """Whether the line has the values of a row, between other separators or beside further cells."""
        wanted = sum(kind.is_value for kind in self.structure.kinds)
        for separator in SEPARATORS if wanted > 1 else ():
            cells = separator.split(line)
            if sum(kind_of(cell).is_value for cell in cells) >= max(wanted, len(cells) - self.structure.width + 1):
                return len(cells) >= self.structure.width
        return False

    def _as_names(self, line: bytes) -> frozenset[str]:
        cells = frozenset(cell.casefold() for cell in self.structure.separator.split(line)) - {""}
        is_sentence = b", " in line and not any(b", " in above for above in self.structure.lines_above[-3:])
        is_sentence = is_sentence or bool(
            re.search(TROUBLE, line.decode(errors="replace")) and cells.isdisjoint(self.names)
        )
        is_other = len(cells) == len(set(self.names)) > 1 and cells != set(self.names)
        return cells if is_other and not is_sentence else frozenset()


def _is_failed_reading(cell: str) -> bool:
    """Text with a digit, such as `<0.5`, stands where a reading would. Words alone are a message."""
    return len(cell.split()) < 4 and any(map(str.isdigit, cell)) and not cell[0].isalpha()
