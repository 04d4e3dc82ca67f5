"""--predict and --solve: their values, typed or in a file, and their answers."""

from argparse import Namespace
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from fitline.cli.value_file import values_in
from fitline.errors import Problem
from fitline.files.options import ReadOptions
from fitline.files.typed import typed_number, typed_x
from fitline.files.values.named_units import ratio, unit_in_name
from fitline.results.answers import Answer, predict_each, solve_each
from fitline.results.overview import Outcome
from fitline.text import exact, quoted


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
            name, found = values_in(text[1:], self._options)
            self._named.append((text[1:], name, axis))
            values += found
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
