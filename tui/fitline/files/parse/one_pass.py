"""One reading of a table from its first row, by what the head and any earlier pass have shown."""

from collections.abc import Callable
from functools import partial

import numpy as np
lazy from numpy.typing import NDArray

from fitline.errors import Problem
from fitline.files.detect.choice import MOST_GROUPS, ColumnChoice
from fitline.files.formats.form import FormatInfo
from fitline.files.line_report import GOOD
from fitline.files.options import ROW_NUMBER, SPARE_BYTES, ReadOptions
from fitline.files.parse.collector import Collector
from fitline.files.parse.rows import RowParser, Rows
from fitline.files.table import Column, Table
from fitline.files.values.cells import Kind
from fitline.files.values.number_reader import is_overload
from fitline.files.values.reading import Guess
from fitline.text import quoted
lazy from fitline.files.values.timeline import TimeCounter

MOST_PASSES = 8


class ReadAgain(Exception):
    """Later rows have overturned a guess, and the hindsight now holds a better one."""


class Hindsight:
    def __init__(self) -> None:
        self.passes = 0
        self.lines = 0  # how far the last pass came
        self.later_rows: list[bytes] = []  # to be judged along with the head
        self.surprises: dict[int, int] = {}  # how often each watched column has changed
        self.guesses: dict[tuple[int, bool], Guess] = {}  # by column, and whether it was read as times


class Pass:
    def __init__(
        self, choice: ColumnChoice, options: ReadOptions, form: FormatInfo, lines_above: int, hindsight: Hindsight
    ) -> None:
        self._choice, self._form, self._hindsight = choice, form, hindsight
        self._parser = RowParser(choice, options)
        self._collector = Collector(self._parser, lines_above)
        self._timelines: dict[int, TimeCounter] = {}
        self._size = 0
        may_be_saved = choice.columns.structure.may_be_saved_points
        for index, reader in self._parser.readers.items():
            is_time = choice.columns.kinds[index].is_time
            reader.guess = hindsight.guesses.get((index, is_time), reader.guess)
            if is_time:
                self._timelines[index] = TimeCounter(reader, options.per, may_be_saved)

    @property
    def lines(self) -> int:
        return self._collector.lines

    def job(self, block: bytes) -> Callable[[], Rows]:
        """Jobs may run on any thread. They are made, and their results added, in the order of the blocks."""
        self._size += len(block)
        spare = self._choice.spare if self._size <= SPARE_BYTES else ()
        return partial(self._parser.parse, block, self._choice.needed + spare)

    def add(self, rows: Rows) -> None:
        self._collector.add(rows)
        hindsight = self._hindsight
        # A column that was empty may next turn out constant, and only then change.
        if fresh := [index for index in rows.surprises if hindsight.surprises.get(index, 0) < 2]:
            for index in fresh:
                hindsight.later_rows += rows.surprises[index]
                hindsight.surprises[index] = hindsight.surprises.get(index, 0) + 1
            self._read_again()

    def _read_again(self) -> None:
        self._hindsight.passes += 1
        self._hindsight.lines = self.lines
        if self._hindsight.passes < MOST_PASSES:
            raise ReadAgain

    def take(self, more_to_come: bool, may_change_unit: bool = False) -> Table:
        """The rows since the last call."""
        choice, collector = self._choice, self._collector
        self._check_guesses()
        first_row = collector.rows_taken
        held, log, excluded = collector.take(self._form.ends_in_mid_line)
        rows, unread = collector.rows_taken, collector.unread_lines
        if problem := unread.problem("rows with other separators or cells", rows, self._form.encoding, more_to_come):
            raise problem
        held = {index: self._finished(index, held, more_to_come) for index in held}
        if may_change_unit and choice.x in self._timelines and self._timelines[choice.x].is_outgrown:
            self._read_again()
        columns, notes = choice.columns, (*choice.notes, *self._form.notes)
        if excluded is None and (excluded := self._overloads(held)) is not None:
            notes += ("An instrument's overload code, such as 9.9e+37, is no reading, so those points are excluded.",)
        return Table(
            columns.names,
            columns.kinds,
            columns.schema.other_names,
            held,
            log,
            choice.x,
            choice.y,
            tuple(index for index in choice.groups if _has_few_groups(held[index])),
            excluded,
            self._dialect(),
            "," if any(self._parser.readers[i].guess.convention == "," for i in self._parser.deciding) else ".",
            notes,
            first_row,
            more_to_come,
        )

    def _overloads(self, held: dict[int, Column]) -> NDArray[np.bool_] | None:
        """In what may be saved points or a log, they are kept but excluded, which is right for both."""
        if not self._parser.may_hold_overloads:
            return None
        readings = (held[index].values for index in self._parser.deciding)
        found: NDArray[np.bool_] = np.any([is_overload(values) for values in readings], axis=0)
        return found if found.any() else None

    def _check_guesses(self) -> None:
        readers = {index: reader for index, reader in self._parser.readers.items() if index in self._collector.columns}
        best = {index: reader.best_guess() for index, reader in readers.items()}
        if any(not readers[index].guess.reads_as(guess, readers[index].evidence) for index, guess in best.items()):
            self._hindsight.guesses |= {(index, index in self._timelines): guess for index, guess in best.items()}
            self._read_again()

    def _finished(self, index: int, held: dict[int, Column], more_to_come: bool) -> Column:
        """With its times counted from their origin, its notes, and any doubt about it."""
        column, reader = held[index], self._parser.readers.get(index)
        if reader is None:
            return column
        notes, problem = reader.notes(), reader.problem()
        if timeline := self._timelines.get(index):
            present = used = None if column.faults is None else column.faults == GOOD
            if index == self._choice.x and (faults := held[self._choice.y].faults) is not None:
                used = (faults == GOOD) if present is None else present & (faults == GOOD)
            timeline.since_origin(column.values, present, used)
            notes, problem = notes + timeline.notes, problem or timeline.problem
            column = column._replace(time=timeline.base)
        if self._choice.columns.kinds[index] is not Kind.TEXT:
            unread, place = self._collector.columns[index].unread, f"cells in column {quoted(column.name)}"
            problem = problem or unread.problem(place, self._collector.rows_taken, self._form.encoding, more_to_come)
        return column._replace(notes=tuple(notes), problem=problem, unit=reader.unit())

    def _dialect(self) -> str:
        structure, readers = self._choice.columns.structure, self._parser.readers
        parts = [self._form.name or (structure.separator.name if structure.width > 1 else "one column")]
        parts.append("a header" if structure.names else "no header")
        return ", ".join(parts + sorted({readers[index].way() for index in self._parser.deciding} - {""}))

    def why_no_points(self, table: Table) -> Problem:
        columns = self._choice.columns
        for index in (table.x_index, table.y_index):
            if index == ROW_NUMBER:
                continue
            name, kind = quoted(columns.names[index]), columns.kinds[index]
            if kind is Kind.MISSING:
                return Problem(f"Column {name} is empty.")
            if kind is Kind.TEXT:
                example = quoted(next(filter(None, columns.sample(index))))
                return Problem(f"Column {name} holds text such as {example}. If that is a date, give --date-format.")
        report = table.pairs().info.lines
        first = f" The first is {report.entries[0]}" if report.entries else ""
        return Problem(f"No row has both x and y. {report.summary() or ''}{first}")


def _has_few_groups(column: Column) -> bool:
    if column.kind is Kind.TEXT:
        return 1 < len(column.labels) <= 2 * MOST_GROUPS
    spread = column.values[:: max(len(column.values) // 2000, 1)]
    return not column.problem and 1 < len(set(spread[~np.isnan(spread)].tolist())) <= 2 * MOST_GROUPS
