"""Gather parsed blocks into arrays, and keep the account of their lines."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fitline.files.line_report import MOST_LISTED, Entry, LineReport, Verdict
from fitline.files.options import MAX_LINES
from fitline.files.parse.rows import RowParser, Rows
from fitline.files.values.shapes import Floats

_FILLER = (Verdict.POINT, Verdict.BLANK, Verdict.COMMENT)


class _Growing:
    """It grows in great leaps, so that it is seldom copied. Room that is never written takes no memory."""

    def __init__(self, kind: type) -> None:
        self._values: NDArray[Any] = np.empty(0, kind)
        self._size = 0

    def add(self, values: NDArray[Any]) -> None:
        end = self._size + len(values)
        if end > len(self._values):
            grown = np.empty(max(min(16 * self._size, MAX_LINES), end + self._size // 4), values.dtype)
            grown[: self._size] = self._values[: self._size]
            self._values = grown
        self._values[self._size : end], self._size = values, end

    def take(self) -> NDArray[Any]:
        taken = self._values[: self._size]
        self._values, self._size = np.empty(0, taken.dtype), 0
        return taken


class Collector:
    def __init__(self, parser: RowParser, lines_above: int) -> None:
        self.account = LineReport()
        self.account.counts[Verdict.ABOVE] = lines_above
        self._parser = parser
        self._x, self._y, self._excluded = _Growing(float), _Growing(float), _Growing(bool)
        self._row_count = 0
        self._y_sum = 0.0
        self._waiting: list[Rows] = []  # from the last block with a point on: it may end in a total

    @property
    def lines(self) -> int:
        return self.account.lines + sum(len(rows.y) for rows in self._waiting)

    def add(self, rows: Rows) -> None:
        if rows.verdicts is None or not rows.verdicts.all() or len(self._waiting) > 8:
            self._commit_waiting()
        self._waiting.append(rows)

    def take(self) -> tuple[Floats, Floats, NDArray[np.bool_] | None]:
        """The points since the last call."""
        if self._waiting:
            last = self._waiting[0]
            y = last.y if last.verdicts is None else last.y[last.verdicts == Verdict.POINT]
            if totals := self._parser.closing_totals(last, self._y_sum + float(y.sum())):
                last.verdicts = np.zeros(len(last.y), np.uint8) if last.verdicts is None else last.verdicts
                last.verdicts[totals] = Verdict.TOTAL
        self._commit_waiting()
        flags = self._excluded.take()
        return self._x.take(), self._y.take(), flags if len(flags) else None

    def _commit_waiting(self) -> None:
        for rows in self._waiting:
            self._parser.refuse_second_table(rows, self.account.lines)
            points = slice(None) if rows.verdicts is None else rows.verdicts == Verdict.POINT
            self._x.add((self._row_numbers(rows) if rows.x is None else rows.x)[points])
            self._y.add(y := rows.y[points])
            self._y_sum += float(y.sum())
            if rows.excluded is not None:
                self._excluded.add(rows.excluded[points])
            self._record(rows)
        self._waiting.clear()

    def _row_numbers(self, rows: Rows) -> Floats:
        """A skipped row keeps its number, so that a gap does not shift the later readings."""
        is_row = np.ones(len(rows.y)) if rows.verdicts is None else rows.verdicts <= Verdict.PROSE
        numbers = np.cumsum(is_row, dtype=np.float64) + self._row_count
        self._row_count = int(numbers[-1])
        return numbers

    def _record(self, rows: Rows) -> None:
        account, verdicts, before = self.account, rows.verdicts, self.account.lines
        if verdicts is None:
            account.counts[Verdict.POINT] += len(rows.y)
            account.last_point, account.prose_since_last_point = account.lines, 0
            return
        account.counts.update({Verdict(code): n for code, n in enumerate(np.bincount(verdicts).tolist())})
        if len(points := np.flatnonzero(verdicts == Verdict.POINT)):
            account.last_point, account.prose_since_last_point = before + int(points[-1]) + 1, 0
        account.prose_since_last_point += int((verdicts[max(account.last_point - before, 0) :] == Verdict.PROSE).sum())
        for index in np.flatnonzero(~np.isin(verdicts, _FILLER))[: MOST_LISTED - len(account.entries)].tolist():
            text = rows.lines[index][:200].decode(errors="replace")
            account.entries.append(Entry(before + index + 1, Verdict(verdicts[index]), text))
