"""--predict and --solve: their values, typed or in a file, and their answers."""

from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from fitline.errors import Ambiguity, Problem
from fitline.files.line_report import Verdict
from fitline.files.options import ReadOptions, Wanted
from fitline.files.reader import read_table
from fitline.files.sources.file import File
from fitline.files.table import Column
from fitline.files.typed import typed_number, typed_x
from fitline.files.values.cells import Kind
from fitline.files.values.units import ratio, unit_in_name
from fitline.results.answers import Answer, predict_each, solve_each
from fitline.results.overview import Outcome
from fitline.text import exact, listed, quoted

MOST_VALUES = 100_000


class Questions:
    def __init__(self, args: Namespace, options: ReadOptions) -> None:
        self._options, self._replicates = options, args.replicates or 1
        self._named: list[tuple[str, str, str]] = []  # each file, the name of its column, and the axis that it is for
        self._x, self._y = self._values(args.predict, "x"), self._values(args.solve, "y")

    def _values(self, texts: list[str] | None, axis: str) -> list[Any]:
        values: list[Any] = []
        for text in texts or ():
            if text[:1] != "@":
                values.append(text)
                continue
            column = _column_in(text[1:], self._options)
            self._named.append((text[1:], column.name, axis))
            values += map(column.time.iso, column.values.tolist()) if column.time else column.values.tolist()
        return values

    def answered(self, outcome: Outcome) -> Outcome:
        """One question with no answer does not stop the others."""
        if (result := outcome.result) is None:
            return outcome
        for file, name, axis in self._named:
            own = getattr(result.description, axis).measured_name
            if ratio(unit_in_name(name, may_be_a_suffix=True), unit_in_name(own, may_be_a_suffix=True)) != 1:
                raise Problem(f"{file} holds {quoted(name)}, and the fit is of {quoted(own)}. Give values in its unit.")
        time, reach = result.description.x.time, result.fit.sums.box.right

        def predict(values: list[Any]) -> list[Answer]:
            x = [typed_x(value, time, self._options, reach) if isinstance(value, str) else value for value in values]
            return predict_each(result, np.array(x, float))

        def solve(values: list[Any]) -> list[Answer]:
            y = [typed_number(value) if isinstance(value, str) else value for value in values]
            return solve_each(result, np.array(y, float), self._replicates)

        found = [*_each(predict, self._x), *_each(solve, self._y)]
        failed = [(value, one) for value, one in zip(self._x + self._y, found, strict=True) if isinstance(one, Problem)]
        if failed and not outcome.label and len(found) == 1:
            raise failed[0][1]
        answers = tuple(one for one in found if isinstance(one, Answer))
        return outcome._replace(
            answers=answers,
            problems=tuple(f"{value if isinstance(value, str) else exact(value)}: {why}" for value, why in failed),
        )


def _each(ask: Callable[[list[Any]], list[Answer]], values: list[Any]) -> Sequence[Answer | Problem]:
    """Together they take hardly longer than one does. Where that fails, each half is asked by itself."""
    try:
        return ask(values) if values else []
    except Problem as problem:
        half = len(values) // 2
        return [*_each(ask, values[:half]), *_each(ask, values[half:])] if half else [problem]


def _column_in(file: str, options: ReadOptions) -> Column:
    """The options are meant for the data, so most are used here only to settle a doubt."""
    own = ReadOptions(decimal=options.decimal)
    try:
        return _only_column(file, own)
    except Ambiguity:
        return _only_column(file, replace(own, delimiter=options.delimiter, date_format=options.date_format))


def _only_column(file: str, options: ReadOptions) -> Column:
    """The file's one column of values. It may have a header, and labels beside it."""
    table = read_table(File(Path(file)), options, lambda _: Wanted(everything=True))
    indexes = [index for index, kind in enumerate(table.kinds) if kind.is_value]
    if [table.kinds[index] for index in indexes] == [Kind.DATE, Kind.CLOCK] and indexes[1] == indexes[0] + 1:
        del indexes[1]  # the date's column takes in the time beside it
    if len(indexes) != 1:
        names = listed([quoted(table.columns[index]) for index in indexes]) or "none"
        raise Problem(f"{file} must have one column of values, and it has {names}.")
    column = table.column(indexes[0])
    if column.unit:
        raise Problem(f"{file} has values in {quoted(column.unit)}. Give plain numbers, in the fit's own units.")
    if len(table) > MOST_VALUES:
        raise Problem(f"{file} has more than the limit of {MOST_VALUES:,} values.")
    spoilt = [
        entry.line
        for entry in table.log.report().entries
        if entry.verdict <= Verdict.PROSE or entry.verdict is Verdict.NOTE
    ]
    if unread := spoilt + table.line_numbers((column.values != column.values).nonzero()[0]).tolist():
        raise Problem(f"{file}: line {min(unread):,} holds no value.")
    return column
