"""Gather parsed blocks into the columns of a table, and log the lines that are no rows."""

import numpy as np
lazy from numpy.typing import NDArray

from fitline.files.line_report import MISSING, MOST_LISTED, Codes, Indexes, LineLog, Verdict, is_listed
from fitline.files.parse.gathering import Gathering, Growing
from fitline.files.parse.lines import BlockLines
from fitline.files.parse.rows import RowParser, Rows
from fitline.files.parse.second_table import PossibleHeader, refuse_second_table
from fitline.files.parse.summaries import Summaries, Suspect
from fitline.files.parse.unread import Unread
from fitline.files.table import Column
from fitline.files.values.cells import Kind

LISTED_BYTES = 200


class Batch:
    """The rows since the last pause of a live feed, or all those of a file."""

    def __init__(self, before: int) -> None:
        self.before, self.lines, self.rows = before, 0, 0
        self.others: list[Indexes] = [np.empty(0, np.intp)]
        self.verdicts: list[Codes] = [np.empty(0, np.uint8)]
        self.suspects: list[Suspect] = []
        self.headings: list[PossibleHeader] = []
        self.texts: dict[int, bytes] = {}
        self.first_block = self.end = b""
        self._first_lines: BlockLines | None = None

    def last_lines(self) -> list[bytes]:
        return self.end.rstrip(b"\r\n").splitlines()

    def text_of(self, line: int) -> str:
        """The first block is kept whole, and of the others, the lines that may be listed."""
        if line not in self.texts and self._first_lines is None:
            self._first_lines = BlockLines(self.first_block)
        index, lines = line - self.before - 1, self._first_lines
        text = self.texts.get(line) or (lines[index] if lines and 0 <= index < len(lines) else b"")
        return text[:LISTED_BYTES].decode(errors="replace")


class Collector:
    def __init__(self, parser: RowParser, lines_above: int) -> None:
        self._parser, self._choice, missing = parser, parser.choice, parser.options.missing
        self._above = lines_above
        self._batch = Batch(lines_above)
        self.columns = {index: Gathering(missing) for index in (*self._choice.needed, *self._choice.spare)}
        self.unread_lines = Unread(missing, are_cells=False)
        self.rows_taken = 0
        self._excluded = Growing(bool)
        self._summary_rows = Summaries()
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
        if rows.excluded is not None:
            self._excluded.add(rows.excluded[is_row])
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
        batch.first_block, batch.end = batch.first_block or rows.block, batch.end[-2000:] + rows.block[-4000:]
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
        if index not in self._choice.spare:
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

    def take(self, ends_in_mid_line: bool) -> tuple[dict[int, Column], LineLog, NDArray[np.bool_] | None]:
        """The columns, the log and the exclusions since the last call. Times are still instants."""
        batch, names, kinds = self._batch, self._choice.columns.names, self._choice.columns.kinds
        columns = {}
        for index, gathering in self.columns.items():
            values, faults = gathering.take()
            kind = Kind.TEXT if index in self._choice.texts else kinds[index] if kinds[index].is_value else Kind.NUMBER
            columns[index] = Column(names[index], kind, values, tuple(gathering.labels), faults=faults)
        others, verdicts = np.concatenate(batch.others), np.concatenate(batch.verdicts)
        log = LineLog(batch.before, self._above, batch.lines, others, verdicts, batch.text_of, self._numbered)
        excluded = None if self._choice.excluded is None else self._excluded.take()
        refuse_second_table(batch.headings, log, self._parser.structure, columns.get(self._choice.x))
        dropped = self._summaries(columns, log)
        is_torn = ends_in_mid_line and not dropped and self._ends_torn(log)
        if dropped := [batch.rows - 1] if is_torn else dropped:
            verdict = Verdict.MISSHAPEN if is_torn else Verdict.TOTAL
            log = log.without(np.array(dropped), np.full(len(dropped), verdict, np.uint8))
            kept = (
                slice(dropped[0])
                if dropped[0] == batch.rows - len(dropped)
                else np.delete(np.arange(batch.rows), dropped)
            )
            columns = {index: column.rows(kept) for index, column in columns.items()}
            excluded = None if excluded is None else excluded[kept]
        self.rows_taken += batch.rows - len(dropped)
        self._numbered = log.numbered
        self._above, self._batch = 0, Batch(self.lines)
        return columns, log, excluded

    def _ends_torn(self, log: LineLog) -> bool:
        """Whether the last row stops at x or y, where those above go on, so that it may have lost digits."""
        lines, structure = self._batch.last_lines(), self._parser.structure
        *above, last = [len(structure.separator.split(line)) for line in lines[-6:] or [b""]]
        is_row = self._batch.rows > 0 and self.lines not in log.others[-1:]
        return is_row and last - 1 in self._parser.deciding and len(above) > 2 and min(above) > last

    def _summaries(self, columns: dict[int, Column], log: LineLog) -> list[int]:
        batch, choice = self._batch, self._choice
        suspects, structure = batch.suspects, choice.columns.structure
        # A total with no label stands last, with its first cell empty or after a gap.
        last = batch.last_lines()[-1:]
        has_no_label = last and last[0].startswith(structure.separator.mark.encode()) and structure.sample[0][0]
        stands_apart = 0 < len(log.others) * 2 < batch.rows and (
            Verdict.BLANK in log.verdicts[log.others == log.line_numbers(np.array([batch.rows - 1])) - 1]
        )
        numbers = [columns[index].values for index in self._parser.deciding if columns[index].kind.is_number]
        # Or, whatever its label, it lies far beyond the others, as a sum of several does.
        is_far = batch.rows > 5 and all(abs(each[-1]) > 2.5 * np.abs(each[-1000:-1]).max() for each in numbers)
        is_odd = has_no_label or stands_apart or (is_far and not structure.may_be_saved_points)
        if is_odd and batch.rows > 3 and not any(s.row == batch.rows - 1 for s in suspects):
            suspects = [*suspects, Suspect(batch.rows - 1, "", True)]
        return self._summary_rows.among(suspects, numbers, self.rows_taken) if suspects and numbers else []
