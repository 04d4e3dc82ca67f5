"""What became of every line of a file."""

import enum
from collections import Counter
from collections.abc import Callable
from dataclasses import field
from typing import NamedTuple

import numpy as np
lazy from numpy.typing import NDArray

from fitline.frozen import FrozenValue
from fitline.text import counted, printable

MOST_LISTED = 10_000
type Indexes = NDArray[np.intp]
type Codes = NDArray[np.uint8]

GOOD, MISSING, TEXT, OUT_OF_RANGE, OVERLOAD = range(5)  # the faults of a cell


class Verdict(enum.IntEnum):
    """Kept work stores these by name."""

    POINT = 0
    # Skipped: they should have given a point. Those of x and of y are in the order of the faults of a cell.
    X_MISSING = 1
    X_TEXT = 2
    X_RANGE = 3
    X_OVERLOAD = 4
    Y_MISSING = 5
    Y_TEXT = 6
    Y_RANGE = 7
    Y_OVERLOAD = 8
    OTHER_MISSING = 9
    DOMAIN = 10
    MISSHAPEN = 11
    PROSE = 12
    # Left out: they were never meant as points.
    ABOVE = 13
    BLANK = 14
    COMMENT = 15
    HEADER = 16
    TOTAL = 17
    FILTERED = 18
    CONTINUED = 19
    NOTE = 20
    MESSAGE = 21  # only in a LineLog: prose that stands for no reading, and so takes no row number


REASONS = {
    Verdict.X_MISSING: "x is missing",
    Verdict.X_TEXT: "x is unreadable text",
    Verdict.X_RANGE: "x is infinite or beyond 1e100",
    Verdict.X_OVERLOAD: "x is an instrument's overload code",
    Verdict.Y_MISSING: "y is missing",
    Verdict.Y_TEXT: "y is unreadable text",
    Verdict.Y_RANGE: "y is infinite or beyond 1e100",
    Verdict.Y_OVERLOAD: "y is an instrument's overload code",
    Verdict.OTHER_MISSING: "another column in use has no reading",
    Verdict.DOMAIN: "outside the formula's domain",
    Verdict.MISSHAPEN: "wrong number of cells",
    Verdict.PROSE: "text in place of x and y",
    Verdict.ABOVE: "above the data",
    Verdict.BLANK: "blank",
    Verdict.COMMENT: "comment",
    Verdict.HEADER: "repeated header",
    Verdict.TOTAL: "total",
    Verdict.FILTERED: "outside --from, --to or --where",
    Verdict.CONTINUED: "inside a quoted cell",
    Verdict.NOTE: "note below the data",
}

_IS_FILLER = np.array([each.name in ("POINT", "BLANK", "COMMENT", "CONTINUED") for each in Verdict])


def is_listed(verdicts: Codes) -> NDArray[np.bool_]:
    return ~_IS_FILLER.take(verdicts)


class Entry(NamedTuple):
    line: int
    verdict: Verdict
    text: str

    def __str__(self) -> str:
        return f"line {self.line}: {REASONS[self.verdict]}" + (f": {printable(self.text)}" if self.text else "")


class LineReport(FrozenValue):
    """`lines` is always the sum of `counts`."""

    counts: Counter[Verdict] = field(default_factory=Counter)
    entries: list[Entry] = field(default_factory=list)  # the first lines that were left out, other than filler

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
        if filtered := self.counts[Verdict.FILTERED]:
            parts.append(f"Left out {counted(filtered, 'row')} {REASONS[Verdict.FILTERED]}.")
        return " ".join(parts) or None

    def moved(self, lines: Indexes, verdicts: Codes | Verdict, text_of: Callable[[int], str]) -> LineReport:
        """A copy in which these lines, which were points and are in order, have other verdicts."""
        if not len(lines):
            return self
        codes = np.broadcast_to(np.asarray(verdicts, np.uint8), lines.shape)
        counts = self.counts.copy()
        counts.update({Verdict(code): n for code, n in enumerate(np.bincount(codes).tolist()) if n})
        counts[Verdict.POINT] -= len(lines)
        first = np.flatnonzero(is_listed(codes))[:MOST_LISTED]
        every = list(Verdict)
        listed = zip(lines[first].tolist(), codes[first].tolist(), strict=True)
        entries = [Entry(line, every[code], text_of(line)) for line, code in listed]
        return LineReport(counts, sorted(self.entries + entries)[:MOST_LISTED])

    def then(self, later: LineReport) -> LineReport:
        """This batch of a live feed and the next, as one. Notes with points below them were skipped rows after all."""
        counts, entries = self.counts.copy(), self.entries
        if counts[Verdict.NOTE] and later.counts[Verdict.POINT]:
            counts[Verdict.PROSE] += counts.pop(Verdict.NOTE)
            entries = [e._replace(verdict=Verdict.PROSE) if e.verdict is Verdict.NOTE else e for e in entries]
        counts.update(later.counts)
        return LineReport(counts, entries + later.entries[: MOST_LISTED - len(entries)])


class LineLog(NamedTuple):
    """Where a table's rows stand in the file, and the verdict on each line that is no row."""

    before: int  # lines before the first that is logged here
    above: int  # how many of those belong to this batch, as its title and header
    total: int
    others: Indexes  # the numbers of the lines that are no rows, in order
    verdicts: Codes  # one for each of those
    text_of: Callable[[int], str]  # empty for a line whose text was not kept
    numbered_before: int = 0  # row numbers that earlier batches have used

    def line_numbers(self, rows: Indexes) -> Indexes:
        return rows + np.searchsorted(self._rows_above(), rows, "right") + (self.before + 1)

    def row_numbers(self, count: int) -> NDArray[np.float64]:
        """A spoilt line keeps its number, so that a gap does not shift the later readings."""
        numbers = np.arange(self.numbered_before + 1, self.numbered_before + count + 1, dtype=np.float64)
        if len(spoilt := self._rows_above()[self.verdicts <= Verdict.PROSE]):
            numbers += np.searchsorted(spoilt, np.arange(count), "right")
        return numbers

    @property
    def numbered(self) -> int:
        """Row numbers that have been used by the end of this batch."""
        return self.numbered_before + self.total - int(np.count_nonzero(self.verdicts > Verdict.PROSE.value))

    def starts_with(self, earlier: LineLog) -> bool:
        shared = self.others <= earlier.before + earlier.total
        is_same = np.array_equal(self.others[shared], earlier.others)
        return self.total >= earlier.total and is_same and np.array_equal(self.verdicts[shared], earlier.verdicts)

    def after(self, earlier: LineLog) -> LineLog:
        rest, total = slice(len(earlier.others), None), self.total - earlier.total
        before = earlier.before + earlier.total
        return LineLog(before, 0, total, self.others[rest], self.verdicts[rest], self.text_of, earlier.numbered)

    def without(self, rows: Indexes, verdicts: Codes) -> LineLog:
        """With these rows, which are in order, logged as lines that are no rows."""
        lines = self.line_numbers(rows)
        at = self.others.searchsorted(lines)
        return self._replace(others=np.insert(self.others, at, lines), verdicts=np.insert(self.verdicts, at, verdicts))

    def _rows_above(self) -> Indexes:
        return self.others - np.arange(self.before + 1, self.before + 1 + len(self.others))

    def report(self) -> LineReport:
        """With every row as a point."""
        report = LineReport(Counter({Verdict.ABOVE: self.above, Verdict.POINT: self.total}))
        if not len(self.others):
            return report
        last_gap = self.others.max(initial=0, where=self.verdicts <= Verdict.Y_OVERLOAD.value)
        below = (self._rows_above() == self.total - len(self.others)) & (self.others > last_gap)
        verdicts = np.where(self.verdicts == Verdict.MESSAGE, np.uint8(Verdict.PROSE), self.verdicts)
        verdicts[below & (verdicts == Verdict.PROSE)] = Verdict.NOTE
        return report.moved(self.others, verdicts, self.text_of)
