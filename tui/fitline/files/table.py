"""What reading a file gives: a table of named columns, and the points that two of them make."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
lazy from numpy.typing import NDArray

from fitline.errors import Problem
from fitline.files.line_report import GOOD, Codes, Indexes, LineLog, LineReport, Verdict
from fitline.files.names import describe, find_column
from fitline.files.options import ROW_NUMBER
from fitline.files.values.cells import Kind
from fitline.frozen import Frozen, FrozenValue
from fitline.text import exact, quoted
from fitline.timebase import TimeBase

type Mask = NDArray[np.bool_]
type Floats = NDArray[np.float64]
PIECE = 1 << 15  # rows that stay in the processor's cache


class TableInfo(FrozenValue):
    """Everything about a table but its numbers."""

    x_name: str = "x"
    y_name: str = "y"
    time: TimeBase | None = None
    notes: tuple[str, ...] = ()
    lines: LineReport = LineReport()
    columns: tuple[tuple[str, str], ...] = ()  # each column's name, and what it holds
    x_index: int = 0
    y_index: int = 1
    dialect: str = ""


class Pairs(Frozen):
    info: TableInfo
    x: Floats
    y: Floats
    excluded: Mask | None = None
    more_to_come: bool = False
    rows: Indexes | None = None  # the table's rows that gave these points; None if all did
    replaces: bool = False  # these are all the points of a live feed so far, in place of the earlier batches


class Column(NamedTuple):
    """`values` has one float a row, NaN where there is no reading. A time is counted in the units of `time`, and text
    is an index into `labels`."""

    name: str
    kind: Kind
    values: Floats
    labels: tuple[str, ...] = ()
    time: TimeBase | None = None
    notes: tuple[str, ...] = ()
    faults: Codes | None = None  # why a row has no reading; None if every row has one
    problem: Problem | None = None  # why the values cannot be trusted; Table.column raises it
    unit: str = ""  # where its cells have one

    def array(self) -> NDArray[Any]:
        """Floats, str for text, datetime64 for dates, or timedelta64 since midnight for times of day."""
        if self.kind is not Kind.TEXT and not self.time:
            return self.values
        absent = np.isnan(self.values)
        if not self.time:
            codes = np.where(absent, -1, self.values).astype(np.intp)
            texts: NDArray[Any] = np.array([*self.labels, ""], object)[codes]
            return texts
        moments = self.time.in_utc().moments(np.nan_to_num(self.values))
        moments[absent] = "NaT"
        return moments

    def refuse_text(self) -> None:
        if self.kind is Kind.TEXT and self.labels:
            raise Problem(f"Column {quoted(self.name)} holds text such as {quoted(self.labels[0])}, not numbers.")

    def text(self, value: float) -> str:
        if np.isnan(value):
            return ""
        if self.kind is Kind.TEXT:
            return self.labels[int(value)]
        return self.time.label(value) if self.time else exact(value)

    def rows(self, kept: Indexes | slice) -> Column:
        return self._replace(values=self.values[kept], faults=None if self.faults is None else self.faults[kept])

    def as_labels(self) -> Column:
        if self.kind is Kind.TEXT:
            return self
        distinct, codes = np.unique(self.values, return_inverse=True)
        labels = tuple(self.text(value) for value in distinct[~np.isnan(distinct)].tolist())
        return self._replace(
            kind=Kind.TEXT, values=np.where(np.isnan(self.values), np.nan, codes), labels=labels, time=None
        )


class Schema(Frozen):
    """What is known of a table before its rows are read."""

    columns: tuple[str, ...]  # every name, whether or not the column is held
    kinds: tuple[Kind, ...]
    other_names: tuple[tuple[str, ...], ...]  # further rows of the header

    def index(self, name: str | int) -> int:
        """As -x and -y find a column. An int is an index from 0 already."""
        return find_column(name, self.columns, self.other_names)


class Table(Schema):
    """The columns that were asked for, row by row, and a verdict on every line. A live feed gives one a batch."""

    held: Mapping[int, Column]
    log: LineLog
    x_index: int
    y_index: int
    group_columns: tuple[int, ...] = ()  # held columns whose few values repeat, such as a sensor's name
    excluded: Mask | None = None
    dialect: str = ""
    decimal: str = "."
    notes: tuple[str, ...] = ()  # on the choice of x and y
    first_row: int = 0  # rows in the batches before this one
    more_to_come: bool = False
    replaces: bool = False  # a live feed was read anew: drop its earlier batches

    def __len__(self) -> int:
        return self.log.total - len(self.log.others)

    def __repr__(self) -> str:
        return f"<Table of {len(self):,} rows: {describe(self.columns)}>"

    def __getitem__(self, name: str | int) -> NDArray[Any]:
        """By name, or by position from 1. In a column of numbers, the rows that were saved as excluded are masked."""
        column = self.column(self.index(str(name)))
        if column.kind.is_number and self.excluded is not None and self.excluded.any():
            return np.ma.MaskedArray(column.values, self.excluded.copy())
        return column.array()

    def holds(self, indexes: Iterable[int]) -> bool:
        return all(index == ROW_NUMBER or index in self.held for index in indexes)

    def column(self, index: int) -> Column:
        if index == ROW_NUMBER:
            return Column("row", Kind.NUMBER, self.log.row_numbers(len(self)), notes=("x is the row number.",))
        if index not in self.held:
            raise Problem(f"Column {quoted(self.columns[index])} was not read.")
        if problem := self.held[index].problem:
            raise problem
        return self.held[index]

    def line_numbers(self, rows: Indexes) -> Indexes:
        """Counted from 1, for rows of this batch counted from 0."""
        return self.log.line_numbers(np.asarray(rows, np.intp))

    def pairs(self, x: int | None = None, y: int | None = None, also: Iterable[int] = ()) -> Pairs:
        """The rows that have a reading in all these columns. The report covers this batch: see LineReport.then."""
        x, y = self.x_index if x is None else x, self.y_index if y is None else y
        refuse_as_y(y, self.columns, self.kinds)
        across, up, others = self.column(x), self.column(y), [self.column(index) for index in also]
        for column in (across, up):
            column.refuse_text()
        report, rows = self.log.report(), None
        if (verdicts := _verdicts(across, up, others)) is not None:
            rows, skipped = np.flatnonzero(verdicts == Verdict.POINT.value), np.flatnonzero(verdicts)
            report = report.moved(self.line_numbers(skipped), verdicts[skipped], self.log.text_of)
        as_chosen = self.notes if (x, y) == (self.x_index, self.y_index) else ()
        own = [note for column in ([] if x == ROW_NUMBER and as_chosen else [across]) + [up] for note in column.notes]
        notes = tuple(dict.fromkeys([*as_chosen, *own, *(note for column in others for note in column.notes)]))
        columns = tuple((name, kind.value) for name, kind in zip(self.columns, self.kinds, strict=True))
        info = TableInfo(across.name, up.name, across.time, notes, report, columns, x, y, self.dialect)
        whole = Pairs(info, across.values, up.values, self.excluded, self.more_to_come, None, self.replaces)
        return whole if rows is None else _some(whole, rows, rows)

    def without_gaps(self, x: int, y: int) -> Table:
        """The rows that lack x or y become skipped lines, so that `pairs` need not copy the others.

        The columns are closed up in place, so this table is of no use afterwards.
        """
        if (verdicts := _verdicts(self.column(x), self.column(y), [])) is None:
            return self
        kept, gaps = verdicts == Verdict.POINT.value, np.flatnonzero(verdicts)
        held = {
            index: column._replace(values=_closed_up(column.values, kept), faults=_closed_up(column.faults, kept))
            for index, column in self.held.items()
        }
        log, excluded = self.log.without(gaps, verdicts[gaps]), _closed_up(self.excluded, kept)
        return replace(self, held=held, log=log, excluded=excluded)

    def without(self, pairs: Pairs, dropped: Mask, verdict: Verdict) -> Pairs:
        """`pairs` less the points that `dropped` marks, which are counted and listed under `verdict`."""
        if not dropped.any():
            return pairs
        kept, gone = np.flatnonzero(~dropped), np.flatnonzero(dropped)
        lines = self.line_numbers(gone if pairs.rows is None else pairs.rows[gone])
        info = replace(pairs.info, lines=pairs.info.lines.moved(lines, verdict, self.log.text_of))
        return _some(replace(pairs, info=info), kept, kept if pairs.rows is None else pairs.rows[kept])

    @property
    def has_points(self) -> bool:
        faults = [self.held[index].faults for index in (self.x_index, self.y_index) if index != ROW_NUMBER]
        spoilt = [each for each in faults if each is not None]
        return len(self) > 0 and not (spoilt and (spoilt[0] | spoilt[-1]).all())

    def starts_with(self, earlier: Table) -> bool:
        """Whether this only adds rows to an earlier reading of the same feed."""

        def choice(table: Table) -> object:
            return table.columns, table.x_index, table.y_index, table.log.before

        def is_kept(old: Column, new: Column) -> bool:
            is_alike = old.time in (None, new.time) and old.labels == new.labels[: len(old.labels)]
            return is_alike and np.array_equal(old.values, new.values[: len(earlier)], equal_nan=True)

        return (
            choice(self) == choice(earlier)
            and self.log.starts_with(earlier.log)
            and all(is_kept(old, self.held[index]) for index, old in earlier.held.items() if index in self.held)
        )

    def after(self, earlier: Table) -> Table:
        rest = slice(len(earlier), None)
        held = {index: column.rows(rest) for index, column in self.held.items()}
        excluded = None if self.excluded is None else self.excluded[rest]
        return replace(self, held=held, log=self.log.after(earlier.log), excluded=excluded, first_row=len(earlier))


def refuse_as_y(y: int, names: tuple[str, ...], kinds: tuple[Kind, ...]) -> None:
    if y == ROW_NUMBER:
        raise Problem("The row number can be x but not y.")
    if kinds[y].is_time:
        raise Problem(f"Column {quoted(names[y])} holds {kinds[y].value}, which can be x but not y.")


def _some(pairs: Pairs, kept: Indexes, rows: Indexes) -> Pairs:
    excluded = None if pairs.excluded is None else pairs.excluded[kept]
    return replace(pairs, x=pairs.x[kept], y=pairs.y[kept], excluded=excluded, rows=rows)


def _closed_up(values: Any, kept: Mask) -> Any:
    """As `values[kept]`, in the same memory."""
    if values is None:
        return None
    size = 0
    for start in range(0, len(kept), PIECE):
        piece = values[start : start + PIECE][kept[start : start + PIECE]]
        values[size : size + len(piece)] = piece
        size += len(piece)
    return values[:size]


def _verdicts(x: Column, y: Column, others: list[Column]) -> Codes | None:
    """One a row, or None if all are points. A fault of x is named before one of y."""
    verdicts = None
    for column, first in [*((other, None) for other in others), (y, Verdict.Y_MISSING), (x, Verdict.X_MISSING)]:
        if column.faults is not None and column.faults.any():
            verdicts = np.zeros(len(column.faults), np.uint8) if verdicts is None else verdicts
            faulty = np.flatnonzero(column.faults != GOOD)
            verdicts[faulty] = Verdict.OTHER_MISSING if first is None else column.faults[faulty] + (int(first) - 1)
    return verdicts
