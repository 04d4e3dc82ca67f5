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
from fitline.files.values.cells import NINES, Kind, kind_of
from fitline.files.values.date_reader import DateReader
from fitline.files.values.number_reader import NO_DECIMAL_MARK, NumberReader, decimal_mark
from fitline.files.values.numbers import read_number
from fitline.files.values.reading import ColumnReader, Reading
from fitline.files.values.summary_labels import labelled_rows, statistic_in
from fitline.files.values.texts import Labels, Texts, joined

MOST_SURPRISES = 12
_IN_VALUES = b'0123456789+-.,:/eETZ "'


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
    def _varied(self) -> set[int]:
        """The label columns whose cells are not worth a dictionary."""
        samples = {index: self.structure.column(index) for index in self.label_columns}
        return {index for index, cells in samples.items() if len(set(cells)) * 2 > len(cells)}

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
        selection = self.selection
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
        repeating = {index for index in labels - cells if index not in self._varied}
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
            shape = line if self.options.missing or line.strip() in self.judge.lines_above else line.translate(NINES)
            judgement = known.get(shape) or known.get(line) or self.judge.of(line, index in misshapen)
            known[line if judgement.names or judgement.verdict is Verdict.HEADER else shape] = judgement
            self._record(rows, index, judgement)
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
            if _is_summary_in_place_of_a_value(shape.text) and self.selection.x != ROW_NUMBER:
                lines = shape.rows if rows.verdicts is None else shape.rows[rows.verdicts[shape.rows] == Verdict.POINT]
                rows.judge(lines, Verdict.TOTAL)
        for index in self.label_columns:
            cells, is_text = _words(grid, index), not self.structure.kinds[index].is_value
            for label, found in labelled_rows(cells) if is_text or cells.data.translate(None, _IN_VALUES) else ():
                found = [line for line in found if rows.verdicts is None or not rows.verdicts[line]]
                if not is_text:
                    rows.judge(found if _is_summary_in_place_of_a_value(label) else [], Verdict.TOTAL)
                elif index < first or len(found) * 4 < max(rows.count, 400):  # else it is a common grade
                    rows.suspects += [Suspect(line, label, index < first) for line in found]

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


def _is_summary_in_place_of_a_value(label: str) -> bool:
    return statistic_in(label) not in (None, "se", "range")  # `error` and `over range` are failed readings


def _words(grid: Grid, index: int) -> Texts | Labels:
    cells = grid.columns[index]
    assert not isinstance(cells, np.ndarray)
    return cells
