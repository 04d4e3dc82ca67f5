"""One block of lines as columns of values, with a verdict on every line that is no row."""

from functools import cached_property

import numpy as np
lazy from numpy.typing import NDArray

from fitline.files.detect.choice import ColumnChoice
from fitline.files.detect.saved import has_instruments_overloads
from fitline.files.line_report import GOOD, TEXT, Codes, Verdict
from fitline.files.options import ROW_NUMBER, ReadOptions
from fitline.files.parse.grid import CutOrder, Cutter, Grid
from fitline.files.parse.lines import BlockLines
from fitline.files.parse.odd_lines import Judge, Judgement
from fitline.files.parse.readers import order_for, readers_for
from fitline.files.parse.summaries import Suspect
from fitline.files.values.cells import NINES, Kind, kind_of
from fitline.files.values.number_reader import NumberReader
from fitline.files.values.numbers import read_number
from fitline.files.values.reading import ParsedColumn
from fitline.files.values.summary_labels import labelled_rows, statistic_in
from fitline.files.values.texts import Labels, Texts, joined

MOST_SURPRISES = 12
_TRUTHS = ("1", "1.0", "true", "yes")
_IN_VALUES = b'0123456789+-.,:/eETZ "'


class Rows:
    """Everything here has one entry a line, or counts lines from 0."""

    def __init__(self, block: bytes, count: int) -> None:
        self.block, self.count = block, count
        self.readings: dict[int, ParsedColumn] = {}
        self.labels: dict[int, Labels] = {}
        self.excluded: NDArray[np.bool_] | None = None
        self.verdicts: Codes | None = None  # None where every line is a row
        self.remarkable: dict[int, Judgement] = {}  # unread rows, and what could head a second table
        self.suspects: list[Suspect] = []
        self.surprises: dict[int, list[bytes]] = {}  # for a watched column, lines in which it has changed

    @cached_property
    def lines(self) -> BlockLines:
        return BlockLines(self.block)

    def judge(self, lines: NDArray[np.intp] | list[int] | int, verdict: Verdict) -> None:
        if self.verdicts is None:
            self.verdicts = np.zeros(self.count, np.uint8)
        self.verdicts[lines] = verdict


class RowParser:
    """`parse` may run on several threads at once."""

    def __init__(self, choice: ColumnChoice, options: ReadOptions) -> None:
        self.choice, self.options, self.structure = choice, options, choice.columns.structure
        self.readers = readers_for(choice, options)
        # Lines are judged by x and y alone, so that holding more columns changes no verdict.
        self.deciding = [index for index in dict.fromkeys((choice.x, choice.y)) if index in self.readers]
        # Where a word such as Total would stand, other than in x and y.
        first_texts = [index for index, kind in enumerate(self.structure.kinds) if kind is Kind.TEXT][:2]
        self.label_columns = [index for index in dict.fromkeys([0, *first_texts]) if index not in self.deciding]
        parts = [part for index in self.deciding for part, _ in choice.columns.parts_of(index)]
        self.cutter = Cutter(self.structure, parts or [0], self._order(choice.needed + choice.spare).columns)
        self.judge = Judge(self.structure, options.missing)
        self.may_hold_overloads = False

    def _order(self, held: tuple[int, ...]) -> CutOrder:
        readers = {index: self.readers[index] for index in held if index in self.readers}
        return order_for(self.choice, readers, [*self.label_columns, *self.choice.texts.intersection(held)])

    def parse(self, block: bytes, held: tuple[int, ...]) -> Rows:
        grid = self.cutter.cut(block, self._order(held))
        first = next(iter(grid.columns.values()))
        rows = Rows(block, len(first.codes if isinstance(first, Labels) else first))
        for index in held:
            if index in self.readers:
                rows.readings[index] = self._read(index, grid, block)
            else:
                rows.labels[index] = _words(grid, index).labels()
        if (excluded := self.choice.excluded) is not None:
            flags = _words(grid, excluded).labels()
            rows.excluded = np.array([word.lower() in _TRUTHS for word in flags.words()])[flags.codes]
        self._judge_odd_lines(rows, grid)
        self._find_summaries(rows, grid)
        for index, usual in self.choice.watched.items():
            self._watch(rows, index, _words(grid, index), usual)
        return rows

    def _read(self, index: int, grid: Grid, block: bytes) -> ParsedColumn:
        reader = self.readers[index]
        parts = [(grid.columns[part], glue) for part, glue in self.choice.columns.parts_of(index)]
        texts = [(cells, glue) for cells, glue in parts if isinstance(cells, Texts)]
        cells = parts[0][0]
        reading = reader.plain(cells) if isinstance(cells, np.ndarray) else reader.read(joined(texts))
        if not isinstance(reader, NumberReader):
            return reading
        if index in self.choice.columns.units:
            reading = reader.with_units(reading, _words(grid, self.choice.columns.units[index]).labels())
        if reading.faults is None and isinstance(cells, np.ndarray):
            return reading
        return reader.screened(reading, lambda: self._skips_overloads(block))

    def _skips_overloads(self, block: bytes) -> bool:
        """Asked only of a block that has values as large as an overload code."""
        skips = not self.structure.may_be_saved_points or has_instruments_overloads(block)
        self.may_hold_overloads |= not skips
        return skips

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
            if _is_summary_in_place_of_a_value(shape.text) and self.choice.x != ROW_NUMBER:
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
