"""Gather parsed blocks into the columns of a table, and log the lines that are no rows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fitline.errors import Problem
from fitline.files.line_report import MISSING, MOST_LISTED, Codes, Indexes, LineLog, Verdict, is_listed
from fitline.files.names import unguard
from fitline.files.options import MAX_LINES, ROW_NUMBER
from fitline.files.parse.lines import Lines
from fitline.files.parse.rows import RowParser, Rows
from fitline.files.parse.summaries import Suspect, summary_rows
from fitline.files.parse.unread import Unread
from fitline.files.table import Column
from fitline.files.values.cells import Kind
from fitline.files.values.numbers import is_missing
from fitline.files.values.shapes import Floats
from fitline.files.values.texts import Labels
from fitline.text import quoted

LISTED_BYTES = 200
_TRUTHS = ("1", "1.0", "true", "yes")


class _Growing:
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


class _Gathering:
    """One column."""

    def __init__(self, missing: tuple[str, ...]) -> None:
        self.values = _Growing(float)
        self.faults: list[tuple[int, Codes]] = []  # only for the blocks that have any, each with its first row
        self.labels: dict[str, int] = {}
        self.unread = Unread(missing)
        self.listed = 0
        self._missing = missing

    def codes(self, labels: Labels) -> Floats:
        """A label keeps its code from one batch to the next."""
        words = labels.words()
        used = np.flatnonzero(np.bincount(labels.codes, minlength=len(words))).tolist()
        codes = np.full(len(words), np.nan)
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


class Batch:
    """The rows since the last pause of a live feed, or all those of a file."""

    def __init__(self, before: int) -> None:
        self.before, self.lines, self.rows = before, 0, 0
        self.others: list[Indexes] = [np.empty(0, np.intp)]
        self.verdicts: list[Codes] = [np.empty(0, np.uint8)]
        self.suspects: list[Suspect] = []
        self.headings: list[tuple[int, frozenset[str]]] = []
        self.texts: dict[int, bytes] = {}
        self.first_block = self.last_block = b""
        self._first_lines: Lines | None = None

    def text_of(self, line: int) -> str:
        """The first block is kept whole, and of the others, the lines that may be listed."""
        if line not in self.texts and self._first_lines is None:
            self._first_lines = Lines(self.first_block)
        index, lines = line - self.before - 1, self._first_lines
        text = self.texts.get(line) or (lines[index] if lines and 0 <= index < len(lines) else b"")
        return text[:LISTED_BYTES].decode(errors="replace")


class Collector:
    def __init__(self, parser: RowParser, lines_above: int) -> None:
        self._parser, self._selection, missing = parser, parser.selection, parser.options.missing
        self._above = lines_above
        self._batch = Batch(lines_above)
        self.columns = {index: _Gathering(missing) for index in (*self._selection.needed, *self._selection.spare)}
        self.unread_lines = Unread(missing)
        self.rows_taken = 0
        self._excluded = _Growing(bool)
        self._numbered = self._listed = 0

    @property
    def lines(self) -> int:
        return self._batch.before + self._batch.lines

    def add(self, rows: Rows) -> None:
        batch, first_line = self._batch, self.lines + 1
        is_row: NDArray[np.bool_] | slice = slice(None)
        count = rows.count
        if rows.verdicts is not None:
            is_row = rows.verdicts == Verdict.POINT
            others = np.flatnonzero(rows.verdicts)
            batch.others.append(others + first_line)
            batch.verdicts.append(rows.verdicts[others])
            self._listed += self._keep_texts(rows, np.flatnonzero(is_listed(rows.verdicts)), self._listed)
            count -= len(others)
        for index in list(self.columns):
            if index in rows.readings or index in rows.labels:
                self._add_column(index, rows, is_row)
            else:
                del self.columns[index]  # a spare one, in a file that has grown too large
        if self._selection.excluded is not None:
            flags = rows.labels[~self._selection.excluded]
            self._excluded.add(np.array([word.lower() in _TRUTHS for word in flags.words()])[flags.codes[is_row]])
        if rows.suspects:
            places = np.arange(rows.count) if isinstance(is_row, slice) else np.cumsum(is_row) - 1
            kept = [s for s in rows.suspects if isinstance(is_row, slice) or is_row[s.row]]
            batch.suspects += [Suspect(batch.rows + places.item(row), label, leads) for row, label, leads in kept]
            self._listed += self._keep_texts(rows, np.array([s.row for s in kept], np.intp), self._listed)
        for line, judgement in rows.remarkable.items():
            if judgement.is_unread_row:
                self.unread_lines.add(rows.lines[line].decode(errors="replace"), first_line + line)
            elif len(batch.headings) < MOST_LISTED:
                batch.headings.append((first_line + line, judgement.names))
                batch.texts[first_line + line] = rows.lines[line]
        batch.first_block, batch.last_block = batch.first_block or rows.block, rows.block
        batch.lines += rows.count
        batch.rows += count

    def _add_column(self, index: int, rows: Rows, is_row: NDArray[np.bool_] | slice) -> None:
        column = self.columns[index]
        if index in rows.labels:
            labels = rows.labels[index]
            values = column.codes(labels._replace(codes=labels.codes[is_row]))
            column.values.add(values)
            if (absent := np.isnan(values)).any():
                column.faults.append((self._batch.rows, absent * np.uint8(MISSING)))
            return
        reading = rows.readings[index]
        self._parser.readers[index].evidence.add(reading.evidence)
        column.values.add(reading.values[is_row])
        if reading.faults is None or not (faults := reading.faults[is_row]).any():
            return
        column.faults.append((self._batch.rows, faults))
        if index not in self._selection.spare:
            column.listed += self._keep_texts(rows, np.flatnonzero(reading.faults), column.listed)
        for shape in reading.unread:
            if len(lines := shape.rows if isinstance(is_row, slice) else shape.rows[is_row[shape.rows]]):
                column.unread.add(shape.cells[int(lines[0])], self.lines + 1 + int(lines[0]), len(lines))

    def _keep_texts(self, rows: Rows, lines: Indexes, kept: int) -> int:
        lines = lines[: max(MOST_LISTED - kept, 0)]
        if self._batch.first_block:
            first_line = self.lines + 1
            self._batch.texts |= {first_line + line: rows.lines[line][:LISTED_BYTES] for line in lines.tolist()}
        return len(lines)

    def take(self) -> tuple[dict[int, Column], LineLog, NDArray[np.bool_] | None]:
        """The columns, the log and the exclusions since the last call. Times are still instants."""
        batch, names, kinds = self._batch, self._selection.columns.names, self._selection.columns.kinds
        columns = {}
        for index, gathering in self.columns.items():
            values, faults = gathering.take()
            kind = (
                Kind.TEXT if index in self._selection.texts else kinds[index] if kinds[index].is_value else Kind.NUMBER
            )
            columns[index] = Column(names[index], kind, values, tuple(gathering.labels), faults=faults)
        others, verdicts = np.concatenate(batch.others), np.concatenate(batch.verdicts)
        log = LineLog(batch.before, self._above, batch.lines, others, verdicts, batch.text_of, self._numbered)
        excluded = None if self._selection.excluded is None else self._excluded.take()
        self._refuse_second_table(log, columns.get(self._selection.x))
        if totals := self._summaries(columns, log):
            others = np.append(others, log.line_numbers(np.array(totals)))
            order = np.argsort(others)
            verdicts = np.append(verdicts, np.full(len(totals), Verdict.TOTAL, np.uint8))
            log = log._replace(others=others[order], verdicts=verdicts[order])
            kept = (
                slice(totals[0]) if totals[0] == batch.rows - len(totals) else np.delete(np.arange(batch.rows), totals)
            )
            columns = {index: column.rows(kept) for index, column in columns.items()}
            excluded = None if excluded is None else excluded[kept]
        self.rows_taken += batch.rows - len(totals)
        self._numbered = log.numbered
        batch.last_block, self._above, self._batch = b"", 0, Batch(self.lines)
        return columns, log, excluded

    def _summaries(self, columns: dict[int, Column], log: LineLog) -> list[int]:
        batch, selection = self._batch, self._selection
        suspects, structure = batch.suspects, selection.columns.structure
        # A total with no label stands last, with its first cell empty or after a gap.
        *_, above, last = [b"-", b"-", *batch.last_block[-2000:].rstrip().splitlines()]
        has_no_label = last.startswith(structure.separator.mark.encode()) and structure.sample[0][0]
        stands_apart = not above.strip(b" \t,;") and len(log.others) * 2 < batch.rows
        if batch.rows > 3 and selection.x != ROW_NUMBER and (has_no_label or stands_apart):
            suspects = [*suspects, Suspect(batch.rows - 1, "", True)]
        numbers = [columns[index].values for index in self._parser.deciding if columns[index].kind.is_number]
        return summary_rows(suspects, numbers) if suspects and numbers else []

    def _refuse_second_table(self, log: LineLog, x: Column | None) -> None:
        """Other names right above more rows mean other quantities, if there is a further sign of a fresh start."""
        headings = self._batch.headings
        verdict_of = dict(zip(log.others.tolist(), log.verdicts.tolist(), strict=True)) if headings else {}
        for line, names in headings:
            row = line - log.before - 1 - int(np.searchsorted(log.others, line))
            if not 0 < row < self._batch.rows or (line + 1 in verdict_of and line + 2 in verdict_of):
                continue
            follows_gap = any(verdict_of.get(above) == Verdict.BLANK for above in range(line - 3, line))
            keeps_a_name = bool(names & set(self._parser.judge.names))
            starts_again = x is not None and x.values[row] <= x.values[0] < x.values[row - 1]
            # Any few words of a comment, or between spaces, fall into as many cells as a header has.
            is_no_chance = verdict_of[line] != Verdict.COMMENT and not self._parser.structure.separator.is_spaces
            if (
                keeps_a_name + follows_gap + (is_no_chance or (starts_again and verdict_of[line] != Verdict.COMMENT))
                > 1
            ):
                raise Problem(
                    f"Line {line}, {quoted(log.text_of(line))}, starts a second table. "
                    f"--skip {line - 1} reads that one; for the first, save it in a file of its own."
                )
