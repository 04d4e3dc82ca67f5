"""--predict and --solve: their values, typed or in a file, and their answers."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from fitline.errors import Problem
from fitline.files.line_report import Verdict
from fitline.files.options import ReadOptions, Wanted
from fitline.files.reader import read_table
from fitline.files.sources.file import File
from fitline.files.typed import typed_number, typed_x
from fitline.results.answers import Answer
from fitline.results.overview import Outcome
from fitline.results.result import FitResult
from fitline.text import listed, quoted

MOST_VALUES = 100_000


class Questions:
    def __init__(self, args: Namespace, options: ReadOptions) -> None:
        self._options, self._replicates = options, args.replicates or 1
        self._x, self._y = (
            [value for text in texts or () for value in (_values_in(text[1:], options) if text[:1] == "@" else [text])]
            for texts in (args.predict, args.solve)
        )

    def answered(self, outcome: Outcome) -> Outcome:
        """One question with no answer does not stop the others."""
        if (result := outcome.result) is None:
            return outcome
        answers, problems = [], []
        for ask, values in ((self._predict, self._x), (self._solve, self._y)):
            for value in values:
                try:
                    answers.append(ask(result, value))
                except Problem as problem:
                    if not outcome.label and len(self._x) + len(self._y) == 1:
                        raise
                    problems.append(f"{value}: {problem}")
        return outcome._replace(answers=tuple(answers), problems=tuple(problems))

    def _predict(self, result: FitResult, x: Any) -> Answer:
        time, reach = result.description.x.time, result.fit.sums.box.right
        return result.predict(typed_x(x, time, self._options, reach) if isinstance(x, str) else x)

    def _solve(self, result: FitResult, y: Any) -> Answer:
        return result.solve(typed_number(y) if isinstance(y, str) else y, self._replicates)


def _values_in(file: str, options: ReadOptions) -> list[Any]:
    """The file's one column of values. It may have a header, and labels beside it."""
    options = ReadOptions(decimal=options.decimal)
    table = read_table(File(Path(file)), options, lambda _: Wanted(everything=True))
    indexes = [index for index, kind in enumerate(table.kinds) if kind.is_value]
    if len(indexes) != 1:
        names = listed([quoted(table.columns[index]) for index in indexes]) or "none"
        raise Problem(f"{file} must have one column of values, and it has {names}.")
    column = table.column(indexes[0])
    if len(table) > MOST_VALUES:
        raise Problem(f"{file} has more than the limit of {MOST_VALUES:,} values.")
    spoilt = [
        entry.line
        for entry in table.log.report().entries
        if entry.verdict <= Verdict.PROSE or entry.verdict is Verdict.NOTE
    ]
    if unread := spoilt + table.line_numbers((column.values != column.values).nonzero()[0]).tolist():
        raise Problem(f"{file}: line {min(unread):,} holds no value.")
    return list(map(column.text, column.values.tolist())) if column.time else column.values.tolist()
