"""The lines at the top of a file, each classified once against the kinds of the table's columns."""

import enum
import re
from collections.abc import Iterator

from fitline.files.detect.body import is_run_together
from fitline.files.detect.comments import Comments
from fitline.files.options import ReadOptions
from fitline.files.separator import Separator
from fitline.files.values.cells import NINES, Kind, kind_of
from fitline.files.values.summary_labels import statistic_in

TROUBLE = (
    r"(?i)(?<![a-z])(?:err(?:or)?|ovf|ovl|ol|over(?:load|flow|range)|time ?out|timed out|retry\w*|warn\w*|fail\w*"
    r"|invalid|reset\w*|restart\w*|reboot\w*|boot(?:ing)?|starting|waiting|paused?|lost|ready|not found)(?![a-z])"
    r"|#\w+[!?/]\w*!?"
)
# Alone on a line, these stand for a reading. `Error` or `Retries` may well name a column.
FAILED = r"ERROR|(?i:err|ovf|ovl|ol|(?:over|under) ?(?:load|flow|range)?|[<>]\s*\w+|bdl|blo?q|time ?out|fail(?:ed)?)"


class Role(enum.Enum):
    BLANK = enum.auto()
    COMMENT = enum.auto()
    ROW = enum.auto()
    SPOILT = enum.auto()  # a row with gaps or junk
    LABELLED = enum.auto()  # words first, then numbers: a setting, a row of units, or names such as `city,2020`
    MESSAGE = enum.auto()  # words that tell of an event
    WORDS = enum.auto()


class Head:
    def __init__(
        self,
        lines: list[bytes],
        separator: Separator,
        kinds: list[Kind],
        comments: Comments | None,
        options: ReadOptions,
    ) -> None:
        self.lines, self.separator, self.kinds, self.options = lines, separator, kinds, options
        self._comments = comments
        self._value_columns = [index for index, kind in enumerate(kinds) if kind.is_value]
        self._roles: dict[bytes, Role] = {}  # by shape

    def cells(self, index: int) -> list[str]:
        return self.separator.split_row(self.lines[index], len(self.kinds))

    def role(self, index: int) -> Role:
        line = self.lines[index]
        shape = line if self.options.missing or b"0x" in line else line.translate(NINES)  # there, digits matter
        if shape not in self._roles:
            self._roles[shape] = self._classify(index)
        return self._roles[shape]

    def having(self, *roles: Role, start: int = 0, stop: int | None = None) -> Iterator[int]:
        return (index for index in range(len(self.lines))[start:stop] if self.role(index) in roles)

    def written_above(self, index: int) -> Iterator[int]:
        """Nearest first."""
        return (above for above in reversed(range(index)) if self.role(above) is not Role.BLANK)

    def follows_gap(self, index: int) -> bool:
        """A blank line after every line is no gap."""
        is_blank = [
            line >= 0 and self.role(line) is Role.BLANK for line in range(index - 2, min(index + 4, len(self.lines)))
        ]
        return is_blank[1] and (is_blank[0] or is_blank[3::2] != [True, True])

    def is_measurement(self, cells: list[str]) -> bool:
        """Whether cells of the right number are neither a sentence nor a row of totals."""
        if not cells[0][:1].isalpha() and not cells[-1][:1].isalpha():
            return True
        misfits = sum(self._fits(cells[column], column) is False for column in self._value_columns)
        is_summary = cells[0][:1].isalpha() and statistic_in(cells[0])
        return misfits <= max(1, len(self._value_columns) // 3) and not is_summary

    def _classify(self, index: int) -> Role:
        line = self.lines[index]
        if not line.strip(b" \t,;|"):
            return Role.BLANK
        if not line.strip(b" \t,;|-=+:") and b"---" in line:  # a rule under the names
            return Role.WORDS
        cells = self.cells(index)
        if self._comments and self._comments.match(line) and not self._is_hash_column(cells):
            return Role.COMMENT
        written = [cells[column] if column < len(cells) else "" for column in self._value_columns]
        fits = [self._fits(cell, column) for cell, column in zip(written, self._value_columns, strict=True)]
        if False not in fits and fits.count(True) >= min(2, len(fits)):
            return Role.ROW
        words = [cell for cell, fit in zip(written, fits, strict=True) if fit is False]
        in_place = len(cells) == len(self.kinds) or (len(cells) < len(self.kinds) and not self.separator.is_spaces)
        are_codes = all(re.fullmatch(TROUBLE, word) for word in words)
        if True in fits:
            return Role.SPOILT if in_place and (fits[0] or (written[0] and are_codes)) else Role.LABELLED
        if len(cells) == 1:
            has_failed = all(re.fullmatch(FAILED, word) for word in words)
        else:
            has_failed = are_codes and not "".join(words).islower()
        if (len(cells) == len(self.kinds) and all(written) and has_failed) or is_run_together(line):
            return Role.SPOILT
        return Role.MESSAGE if re.search(TROUBLE, line.decode(errors="replace")) else Role.WORDS

    def _is_hash_column(self, cells: list[str]) -> bool:
        """Whether a leading # is the name of the first column. Between spaces, only the count of cells tells."""
        return cells[0] == "#" and len(cells) > 1 and (len(cells) == len(self.kinds) or not self.separator.is_spaces)

    def _fits(self, cell: str, column: int) -> bool | None:
        """Whether the cell is of its column's kind, or None where it holds no reading."""
        kind, wanted = kind_of(cell, self.options.date_format), self.kinds[column]
        if kind is Kind.MISSING or cell in self.options.missing:
            return None
        return kind is wanted or (kind.is_number and wanted.is_number)
