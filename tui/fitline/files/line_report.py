"""What became of every line of a file."""

import enum
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fitline.text import counted, printable

MOST_LISTED = 10_000


class Verdict(enum.IntEnum):
    POINT = 0
    # Rows of the table that give no point. The first six are in the order of the faults of a cell.
    X_MISSING = 1
    X_TEXT = 2
    X_RANGE = 3
    Y_MISSING = 4
    Y_TEXT = 5
    Y_RANGE = 6
    MISSHAPEN = 7
    PROSE = 8
    # Lines that are no rows of the table.
    ABOVE = 9
    BLANK = 10
    COMMENT = 11
    HEADER = 12
    TOTAL = 13
    NOTE = 14


REASONS = {
    Verdict.X_MISSING: "x is missing",
    Verdict.X_TEXT: "x is unreadable text",
    Verdict.X_RANGE: "x is infinite or beyond 1e100",
    Verdict.Y_MISSING: "y is missing",
    Verdict.Y_TEXT: "y is unreadable text",
    Verdict.Y_RANGE: "y is infinite or beyond 1e100",
    Verdict.MISSHAPEN: "wrong number of cells",
    Verdict.PROSE: "text in place of x and y",
    Verdict.ABOVE: "above the data",
    Verdict.BLANK: "blank",
    Verdict.COMMENT: "comment",
    Verdict.HEADER: "repeated header",
    Verdict.TOTAL: "total",
    Verdict.NOTE: "note below the data",
}


def fault_verdict(x_faults: NDArray[np.uint8], y_faults: NDArray[np.uint8]) -> NDArray[np.uint8]:
    return np.where((x_faults == 0) & (y_faults != 0), y_faults + int(Verdict.X_RANGE), x_faults)


class Entry(NamedTuple):
    line: int
    verdict: Verdict
    text: str

    def __str__(self) -> str:
        return f"line {self.line}: {REASONS[self.verdict]}: {printable(self.text)}"


@dataclass
class LineReport:
    """`lines` is always the sum of `counts`."""

    counts: Counter[Verdict] = field(default_factory=Counter)
    entries: list[Entry] = field(default_factory=list)  # the first lines that were left out, other than filler
    last_point: int = 0
    prose_since_last_point: int = 0

    @property
    def lines(self) -> int:
        return self.counts.total()

    @property
    def skipped(self) -> int:
        return sum(self.skipped_by_reason().values())

    def skipped_by_reason(self) -> dict[str, int]:
        return self._by_reason(Verdict.X_MISSING, Verdict.PROSE)

    def others_by_reason(self) -> dict[str, int]:
        return self._by_reason(Verdict.ABOVE, Verdict.NOTE)

    def _by_reason(self, first: Verdict, last: Verdict) -> dict[str, int]:
        return {REASONS[verdict]: n for verdict, n in sorted(self.counts.items()) if n and first <= verdict <= last}

    def summary(self) -> str | None:
        """One sentence on the rows that were left out, if any were."""
        parts = []
        if reasons := self.skipped_by_reason():
            why = "; ".join(reason if len(reasons) == 1 else f"{reason}: {n:,}" for reason, n in reasons.items())
            parts.append(f"Skipped {counted(self.skipped, 'row')} ({why}).")
        if totals := self.counts[Verdict.TOTAL]:
            parts.append(f"Left out {counted(totals, 'total row')}.")
        return " ".join(parts) or None

    def settled(self) -> "LineReport":
        """A copy in which the text after the last point counts as notes, not as skipped rows."""
        counts = self.counts.copy()
        counts[Verdict.PROSE] -= self.prose_since_last_point
        counts[Verdict.NOTE] += self.prose_since_last_point
        entries = [
            entry._replace(verdict=Verdict.NOTE)
            if entry.verdict is Verdict.PROSE and entry.line > self.last_point
            else entry
            for entry in self.entries
        ]
        return LineReport(counts, entries, self.last_point)
