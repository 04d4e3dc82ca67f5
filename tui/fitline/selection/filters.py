"""Which rows of a table meet a condition."""

from collections.abc import Mapping
from typing import Any

import numpy as np
lazy from numpy.typing import NDArray

from fitline.errors import Problem
from fitline.files.options import ReadOptions
from fitline.files.table import Column
from fitline.files.typed import typed_x
from fitline.files.values.cells import Kind
from fitline.selection.formula.tree import COMPARISONS, Name, Node, Operation, evaluate, names_in
from fitline.text import listed, quoted

type Mask = NDArray[np.bool_]
type Named = Mapping[Name, Column]


def numbers(formula: Node, columns: Named) -> Any:
    """The formula's value in each row."""
    for column in (columns[name] for name in names_in(formula)):
        column.refuse_text()
        if column.time:
            use = f'They can only be compared, as with "{column.time.label(0)}"'
            raise Problem(f"Column {quoted(column.name)} holds times, which cannot go in a formula. {use}.")
    return evaluate(formula, {name: columns[name].values for name in names_in(formula)})


def meets(condition: Node, columns: Named, options: ReadOptions) -> Any:
    assert isinstance(condition, Operation)
    operator, operands = condition.operator, condition.operands
    if operator not in COMPARISONS:
        logic = {"and": np.logical_and, "or": np.logical_or, "not": np.logical_not}[operator]
        return logic(*(meets(operand, columns, options) for operand in operands))
    left, right = operands
    if isinstance(left, Name) and isinstance(right, str):
        return _against_text(columns[left], operator, right, options)
    if isinstance(left, str) and isinstance(right, Name):
        return _against_text(columns[right], operator.translate({ord("<"): ">", ord(">"): "<"}), left, options)
    if isinstance(left, str) or isinstance(right, str):
        raise Problem("Text in quotes can be compared only with a column. Write a column's name in `backticks`.")
    return COMPARISONS[operator](numbers(left, columns), numbers(right, columns))


def _against_text(column: Column, operator: str, text: str, options: ReadOptions) -> Any:
    if column.kind is not Kind.TEXT:
        return COMPARISONS[operator](column.values, typed_x(text, column.time, options))
    if operator not in ("==", "!="):
        raise Problem(f"Column {quoted(column.name)} holds text, so compare it with == or !=.")
    is_equal = (
        column.values == column.labels.index(text) if text in column.labels else np.isnan(column.values) & (not text)
    )
    return is_equal if operator == "==" else ~is_equal


def text_values(condition: Node, columns: Named) -> str:
    """A sentence on what the condition's columns of text hold, for when no row meets it."""
    texts = (columns[name] for name in dict.fromkeys(names_in(condition)))
    return "".join(
        f" {column.name} holds {listed(list(map(quoted, column.labels)), 8)}." for column in texts if column.labels
    )
