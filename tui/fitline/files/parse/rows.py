"""One block of lines as columns of values, with a verdict on every line that is no row."""

import re
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from fitline.files.detect.saved import has_instruments_overloads
from fitline.files.detect.selection import Selection
from fitline.files.line_report import GOOD, TEXT, Codes, Verdict
from fitline.files.options import ROW_NUMBER, ReadOptions
from fitline.files.parse.grid import Cutter, Grid, Order
from fitline.files.parse.lines import Lines
from fitline.files.parse.odd_lines import Judge, Judgement
from fitline.files.parse.summaries import Suspect
from fitline.files.values.cells import Kind, kind_of
from fitline.files.values.date_reader import DateReader
from fitline.files.values.number_reader import NO_DECIMAL_MARK, NumberReader, decimal_mark
from fitline.files.values.numbers import read_number
from fitline.files.values.reading import ColumnReader, Reading
from fitline.files.values.summary_labels import may_name_statistics, statistic_in
from fitline.files.values.texts import Labels, Texts, joined

MOST_SURPRISES = 12


class Rows:
    """Everything here has one entry a line, or counts lines from 0."""

    def __init__(self, block: bytes, count: int) -> None:
        self.block, self.count = block, count
        self.readings: dict[int, Reading] = {}
        self.labels: dict[int, Labels] = {}
        self.verdicts: Codes | None = None  # None where every line is a row
        self.remarkable: dict[int, Judgement] = {}  # unread rows, and what could head a second table
        self.suspects: list[Suspect] = []
        self.surprises: dict[int, list[bytes]] = {}  # for a watched column, lines in which it has changed

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.block)

    def judge(self, lines: NDArray[np.intp] | list[int] | int, verdict: Verdict) -> None:
        if self.verdicts is None:
            self.verdicts = np.zeros(self.count, np.uint8)
        self.verdicts[lines] = verdict


class RowParser:
    """`parse` may run on several threads at once."""

    def __init__(self, selection: Selection, options: ReadOptions) -> None:
        self.selection, self.options, columns = selection, options, selection.columns
        self.structure = structure = columns.structure
        held = (*selection.needed, *selection.spare)
        self.units = {index: columns.units[index] for index in held if index in columns.units}
        self.readers = {index: self._reader(index) for index in held if index not in selection.texts}
        # Lines are judged by x and y alone, so that holding more columns changes no verdict.
        self.deciding = [index for index in dict.fromkeys((selection.x, selection.y)) if index in self.readers]
        parts = [part for index in self.deciding for part, _ in columns.parts_of(index)]
        self.cutter = Cutter(structure, parts or [0], self._order(held).columns)
        self.judge = Judge(structure, options.missing)

    @cached_property
    def label_columns(self) -> list[int]:
        """Where a word such as Total would stand, other than in x and y."""
        kinds = self.structure.kinds
        first_texts = [index for index, kind in enumerate(kinds) if kind is Kind.TEXT][:2]
        return [index for index in dict.fromkeys([0, *first_texts]) if index not in self.deciding]

    @cached_property
    def _common_mark(self) -> str | None:
        return decimal_mark(cell for row in self.structure.sample for cell in row)

    def _reader(self, index: int) -> ColumnReader:
        columns, options = self.selection.columns, self.options
        name, kind, cells = columns.names[index], columns.kinds[index], columns.sample(index)
        if kind.is_time:
            return DateReader(name, options.missing, cells, kind is Kind.CLOCK, columns.formats.get(index))
        mark = options.decimal or decimal_mark(cells) or self._common_mark
        reader = NumberReader(name, options.missing, mark, self.structure.separator.text)
        reader.may_mix_units = bool(self.selection.texts & set(self.selection.needed) - set(self.selection.groups))
        if index in self.units:
            reader.expect(map(" ".join, zip(cells, columns.sample(self.units[index]), strict=True)))
        elif kind is Kind.QUANTITY or re.search(r"[^-+.,\deE ]", "".join(cells)):
            reader.expect(cells)
        return reader

    def _order(self, held: tuple[int, ...]) -> Order:
        selection, kinds = self.selection, self.selection.columns.kinds
        labels = {*selection.texts.intersection(held), *selection.watched, *self.label_columns}
        labels |= {self.units[i] for i in held if i in self.units} | {selection.excluded or 0} - {0}
        readers = {index: self.readers[index] for index in held if index in self.readers}
        cells = {
            part for i, r in readers.items() for part, _ in selection.columns.parts_of(i) if isinstance(r, DateReader)
        }
        marks = {
            index: reader.plain_mark()
            for index, reader in readers.items()
            if isinstance(reader, NumberReader) and (index in self.units or not reader.guess.units)
        }
        decimal = next((mark for mark in marks.values() if mark != NO_DECIMAL_MARK), NO_DECIMAL_MARK)
        if any(marks.get(index) == NO_DECIMAL_MARK for index in self.deciding):
            decimal = NO_DECIMAL_MARK
        floats = {index for index, mark in marks.items() if mark == decimal} - labels - cells
        cells |= {index for index in readers if index not in selection.columns.parts} - floats
        repeating = {index for index in labels - cells if kinds[index] is not Kind.NUMBER or index in selection.watched}
        return Order(sorted(labels | cells | floats), floats, repeating, decimal)

    def parse(self, block: bytes, held: tuple[int, ...]) -> Rows:
        grid = self.cutter.cut(block, self._order(held))
        first = next(iter(grid.columns.values()))
        rows = Rows(block, len(first.codes if isinstance(first, Labels) else first))
        for index in held:
            if index in self.readers:
                rows.readings[index] = self._read(index, grid, block)
            else:
                rows.labels[index] = _words(grid, index).labels()
        if (excluded := self.selection.excluded) is not None:
            rows.labels[~excluded] = _words(grid, excluded).labels()
        self._judge_odd_lines(rows, grid)
        self._find_summaries(rows, grid)
        for index, usual in self.selection.watched.items():
            self._watch(rows, index, _words(grid, index), usual)
        return rows

    def _read(self, index: int, grid: Grid, block: bytes) -> Reading:
        reader = self.readers[index]
        parts = [(grid.columns[part], glue) for part, glue in self.selection.columns.parts_of(index)]
        texts = [(cells, glue) for cells, glue in parts if isinstance(cells, Texts)]
        if not isinstance(reader, NumberReader):
            return reader.read(joined(texts) if len(texts) > 1 else texts[0][0])
        cells = parts[0][0]
        reading = reader.plain(cells) if isinstance(cells, np.ndarray) else reader.read(texts[0][0])
        if index in self.units:
            reading = reader.with_units(reading, _words(grid, self.units[index]).labels())
        if reading.faults is None and isinstance(cells, np.ndarray):
            return reading
        is_saved = self.structure.may_be_saved_points
        return reader.screened(reading, lambda: not is_saved or has_instruments_overloads(block))

    def _judge_odd_lines(self, rows: Rows, grid: Grid) -> None:
        faults = [each for index in self.deciding if (each := rows.readings[index].faults) is not None]
        if not faults and self.deciding:
            return
        is_unread = np.full(rows.count, len(faults) == len(self.deciding))
        has_text = np.zeros(rows.count, bool)
        for each in faults:
            is_unread &= each != GOOD
            has_text |= each == TEXT
        is_unread[grid.comments + grid.continued] = False
        known, misshapen = dict[bytes, Judgement](), set(grid.misshapen)
        for index in np.flatnonzero(is_unread).tolist():
            line = rows.lines[index]
            if line not in known:
                known[line] = self.judge.of(line, index in misshapen)
            self._record(rows, index, known[line])
        if len(self.judge.lines_above) > 1:  # a setting such as `Rate,10`, repeated by a logger that started again
            for index in np.flatnonzero(has_text & ~is_unread).tolist():
                if rows.lines[index].strip() in self.judge.lines_above:
                    rows.judge(index, Verdict.HEADER)
        if grid.comments or grid.continued:
            rows.judge(grid.continued, Verdict.CONTINUED)
            rows.judge(grid.comments, Verdict.COMMENT)
        for index in grid.comments if self.judge.has_commented_header else ():
            self._record(rows, index, self.judge.of_comment(rows.lines[index]))

    def _record(self, rows: Rows, index: int, judgement: Judgement) -> None:
        if judgement.verdict is not Verdict.POINT:
            rows.judge(index, judgement.verdict)
        if judgement.is_unread_row or judgement.names:
            rows.remarkable[index] = judgement

    def _find_summaries(self, rows: Rows, grid: Grid) -> None:
        """Where a number should be, the word settles it. Among other labels, it makes the row a suspect."""
        first = min(self.deciding, default=0)
        for shape in rows.readings[first].unread if self.deciding else ():
            if statistic_in(shape.text) not in (None, "se", "range") and self.selection.x != ROW_NUMBER:
                lines = shape.rows if rows.verdicts is None else shape.rows[rows.verdicts[shape.rows] == Verdict.POINT]
                rows.judge(lines, Verdict.TOTAL)
        for index in self.label_columns:
            cells, is_text = _words(grid, index), not self.structure.kinds[index].is_value
            if not (is_text or cells.data.translate(None, b'0123456789+-.,:/eETZ "')) or not may_name_statistics(
                cells.data
            ):
                continue
            labels = cells.labels()
            words = labels.words()
            named = [code for code, word in enumerate(words) if statistic_in(word)]
            for line in np.flatnonzero(np.isin(labels.codes, named)).tolist() if named else ():
                if rows.verdicts is None or rows.verdicts[line] == Verdict.POINT:
                    if is_text:
                        rows.suspects.append(Suspect(line, words[labels.codes[line]], index < first))
                    elif statistic_in(words[labels.codes[line]]) != "se":
                        rows.judge(line, Verdict.TOTAL)

    def _watch(self, rows: Rows, index: int, cells: Texts | Labels, usual: str) -> None:
        labels, number = cells.labels(), read_number(usual.replace(",", "."))
        if usual and not any(digit in labels.data for digit in b"0123456789"):
            return
        for code, word in enumerate(labels.words()):
            kind = kind_of(word)
            is_same = word == usual or (number is not None and read_number(word.replace(",", ".")) == number)
            if is_same or not (kind.is_value or (kind is Kind.TEXT and not usual and index in self.readers)):
                continue
            line = int((labels.codes == code).argmax())
            if (rows.verdicts is None or not rows.verdicts[line]) and all(line != s.row for s in rows.suspects[:100]):
                rows.surprises.setdefault(index, []).append(rows.lines[line])
                if len(rows.surprises[index]) >= MOST_SURPRISES:
                    return


def _words(grid: Grid, index: int) -> Texts | Labels:
    cells = grid.columns[index]
    assert not isinstance(cells, np.ndarray)
    return cells
