"""Follow a recipe: from a table to the points of a fit."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from fitline.errors import Problem
from fitline.files.line_report import Indexes, LineReport, Verdict
from fitline.files.options import MAX_VALUE, ReadOptions
from fitline.files.table import Column, Pairs, Table
from fitline.files.typed import typed_x
from fitline.files.values.cells import Kind
from fitline.maths.curve import Floats
from fitline.maths.observations import Observations
from fitline.selection.binding import Binding, indexes_in, reference
from fitline.selection.description import Description
from fitline.selection.filters import Mask, meets, numbers, text_values
from fitline.selection.formula.notation import Notation
from fitline.selection.formula.tree import Name, Node, Operation, X, Y, apply, evaluate, names_in, renamed, walk
from fitline.selection.quantity import Quantity
from fitline.selection.recipe import SHORTHANDS, Recipe
from fitline.selection.weighting import refuse_impossible, sigma_factor, units_left_alone, with_unit_row
from fitline.text import quoted

MOST_GROUPS = 1500
_KEEPING_UNITS = {"+", "-", "negative", "abs"}
INFINITE_WEIGHTS = "Rows whose weight is infinite are skipped. A weight such as 1/(x+1)^2 would keep a blank."


class Selection(NamedTuple):
    """Points on the fit's axes. Each array has one value a point."""

    description: Description
    x: Floats
    y: Floats
    weights: Floats | None
    excluded: Mask | None  # as a saved file marks them
    rows: Indexes | None  # of the table; None if every row gave a point
    groups: Column | None  # the `by` column, as text
    groupings: Mapping[str, Floats]  # other columns that may sort the points into groups
    why_empty: str = ""  # where the recipe has left no point

    def fitted(self) -> tuple[Observations, Description]:
        points = self.description.observations(self.x, self.y, self.weights, self.groupings)
        if self.excluded is None:
            return points, self.description
        return points.only(~self.excluded), self.description._replace(excluded=int(self.excluded.sum()))

    def by_group(self) -> Iterator[Selection]:
        """In order of first appearance. The first lists the table's skipped lines for all."""
        if self.groups is None or not len(self.x):
            yield self
            return
        codes = self.groups.values.astype(np.min_scalar_type(len(self.groups.labels)))  # short ones sort in one pass
        order, lines = np.argsort(codes, kind="stable"), self.description.lines
        parts = (order[start:end] for start, end in pairwise([0, *np.bincount(codes).cumsum().tolist()]) if end > start)
        for chosen in sorted(parts, key=lambda part: part.item(0)):
            yield Selection(
                self.description._replace(group=self.groups.labels[codes[chosen[0]]], lines=lines),
                self.x[chosen],
                self.y[chosen],
                weights=_at(self.weights, chosen),
                excluded=_at(self.excluded, chosen),
                rows=chosen if self.rows is None else self.rows[chosen],
                groups=None,
                groupings={name: values[chosen] for name, values in self.groupings.items()},
            )
            lines = LineReport(lines.counts) if lines.entries else lines


def select(table: Table, recipe: Recipe, options: ReadOptions, is_last_use: bool = False) -> Selection:
    """The table must hold what `binding.plan` asked for. `options` say how typed dates are written.

    On its last use the table is spoilt, which halves the memory for a large one with gaps.
    """
    return _Selector(table, Binding(recipe, table), options, is_last_use).selection()


def _at(values: Any, rows: Indexes | None) -> Any:
    return values if rows is None or values is None else values[rows]


def _transforms_a_column(formula: Node) -> bool:
    """A plain column is its own measurement, and so is a formula of several."""
    return not isinstance(formula, Name) and len(indexes_in(formula)) == 1


class _Selector:
    """Its arrays have one value for each row of the table, until `selection` picks out the points."""

    def __init__(self, table: Table, binding: Binding, options: ReadOptions, is_last_use: bool) -> None:
        given = {X: binding.x or reference(table.x_index), Y: binding.y or reference(table.y_index)}
        if is_last_use:
            table = table.without_gaps(indexes_in(given[X])[0], indexes_in(given[Y])[0])
        self.table, self.binding, self.recipe, self.options = table, binding, binding.recipe, options
        self.notes: list[str] = []
        logged = SHORTHANDS[self.recipe.model] if self.recipe.model else ""
        self.formulas = {axis: apply("ln", node) if axis.text in logged else node for axis, node in given.items()}
        used = indexes_in(*given.values(), binding.weighting, binding.where)
        self.columns: dict[Name, Column] = {reference(index): table.column(index) for index in used}
        for axis, formula in self.formulas.items():
            first, *others = indexes_in(formula)
            column = self.columns[reference(first)]
            self.columns[axis] = (
                Column(self._name(formula), Kind.NUMBER, numbers(formula, self.columns)) if others else column
            )

    def selection(self) -> Selection:
        table, binding = self.table, self.binding
        (x_index, *more_x), (y_index, *more_y) = map(indexes_in, self.formulas.values())
        by = [] if binding.by is None else [binding.by]
        pairs = table.pairs(x_index, y_index, [*more_x, *more_y, *indexes_in(binding.weighting), *by])
        pairs, why_empty = self._filtered(pairs)

        x, y = self._values(X), self._values(Y)
        for values, formula in zip((x, y), self.formulas.values(), strict=True):
            if not isinstance(formula, Name):
                pairs = self._within_domain(pairs, np.abs(values) <= MAX_VALUE)
        x_quantity, y_quantity = self._quantity(X, pairs), self._quantity(Y, pairs)
        if (weights := self._weights(pairs, y_quantity)) is not None:
            if np.isinf(_at(weights, pairs.rows)).any() and self.recipe.sigma is None:
                self.notes.append(INFINITE_WEIGHTS)
            pairs = self._within_domain(pairs, (weights >= 1 / MAX_VALUE) & (weights <= MAX_VALUE))

        rows, info = pairs.rows, pairs.info
        description = Description(
            x_quantity, y_quantity, info.lines, (*info.notes, *self.notes), self.recipe, self._weighting()
        )
        hints = (table.held[index] for index in table.group_columns if index not in (x_index, y_index, binding.by))
        return Selection(
            description,
            pairs.x if isinstance(self.formulas[X], Name) else _at(x, rows),
            pairs.y if isinstance(self.formulas[Y], Name) else _at(y, rows),
            weights=_at(weights, rows),
            excluded=pairs.excluded,
            rows=rows,
            groups=self._groups(rows),
            groupings={column.name: _at(column.values, rows) for column in hints},
            why_empty="" if len(pairs.x) else why_empty or f"No row gives a point. {info.lines.summary() or ''}",
        )

    def _values(self, axis: Name) -> Floats:
        formula = self.formulas[axis]
        values: Floats = numbers(formula, self.columns) if _transforms_a_column(formula) else self.columns[axis].values
        return values

    def _name(self, formula: Node) -> str:
        if isinstance(formula, Name):
            return self.columns[formula].name
        return Notation(space="").write(renamed(formula, lambda name: Name(self.columns[name].name)))

    def _quantity(self, axis: Name, pairs: Pairs) -> Quantity:
        formula, column = self.formulas[axis], self.columns[axis]
        if not _transforms_a_column(formula):
            return Quantity(column.name, column.time)
        measured = _at(column.values, pairs.rows)
        ends = (float(measured.min()), float(measured.max())) if len(measured) else (1.0, 1.0)
        return Quantity(self._name(formula), None, column.name, renamed(formula, lambda _: X), ends)

    def _filtered(self, pairs: Pairs) -> tuple[Pairs, str]:
        """And the reason, if that leaves nothing."""
        recipe, where, column, why = self.recipe, self.binding.where, self.columns[X], ""
        if (recipe.from_ is not None or recipe.to is not None) and len(x := _at(column.values, pairs.rows)):
            low = -np.inf if recipe.from_ is None else typed_x(recipe.from_, column.time, self.options)
            high = np.inf if recipe.to is None else self._end(recipe.to)
            pairs = self.table.without(pairs, (x < low) | (x > high), Verdict.FILTERED)
            if not len(pairs.x):
                ends = " to ".join(map(column.text, (x.min(), x.max())))
                why = f"No row lies in that range: {column.name} runs from {ends}."
        if where is not None and len(pairs.x):
            kept = np.broadcast_to(meets(where, self.columns, self.options), len(self.table))
            pairs = self.table.without(pairs, ~_at(kept, pairs.rows), Verdict.FILTERED)
            why = f"No row meets {quoted(recipe.where or '')}.{text_values(where, self.columns)}"
        return pairs, why if not len(pairs.x) else ""

    def _end(self, text: str) -> float:
        """A range that ends on a date takes in the whole of that day."""
        time = self.columns[X].time
        end = typed_x(text, time, self.options)
        return time.end_of_day(end) if time and ":" not in text else end

    def _within_domain(self, pairs: Pairs, inside: Mask) -> Pairs:
        return self.table.without(pairs, ~_at(inside, pairs.rows), Verdict.DOMAIN)

    def _weights(self, pairs: Pairs, y: Quantity) -> Floats | None:
        if (formula := self.binding.weighting) is None:
            return None
        values: Floats = (
            np.zeros(len(self.table)) + evaluate(formula, {})
            if not names_in(formula)
            else numbers(formula, self.columns)
        )
        is_sigma = self.recipe.sigma is not None

        def line_of(point: int) -> str:
            (line,) = self.table.line_numbers(np.array([point if pairs.rows is None else pairs.rows[point]]))
            return f"on line {line:,}"

        refuse_impossible(_at(values, pairs.rows), is_sigma, line_of)
        if not is_sigma:
            return values
        return y.weights_for(self._in_unit_of_y(values, formula), self.columns[Y].values)

    def _in_unit_of_y(self, sigmas: Floats, formula: Node) -> Floats:
        y_formula = self.binding.y or reference(self.table.y_index)
        ys, used = self._with_units(y_formula), self._with_units(formula)
        operators = {part.operator for part in walk(y_formula) if isinstance(part, Operation)}
        keeps_unit = len(ys) == 1 or operators <= _KEEPING_UNITS
        if not isinstance(formula, Name):
            self.notes += units_left_alone(used, ys[0]) if keeps_unit else []
        elif used and (factor := sigma_factor(used[0], ys, keeps_unit)) != 1:
            self.notes.append(f"The error bars are taken into the unit of {quoted(ys[0].name)}.")
            return sigmas * factor
        return sigmas

    def _with_units(self, formula: Node) -> list[Column]:
        rows = self.table.other_names
        return [
            with_unit_row(self.columns[reference(index)], [row[index] for row in rows if 0 <= index < len(row)])
            for index in indexes_in(formula)
        ]

    def _weighting(self) -> Node | None:
        """The weights' formula, if it uses nothing but x and y."""
        if (formula := self.binding.weighting) is None:
            return None
        axes = {name: axis for name, column in self.columns.items() for axis in (Y, X) if column is self.columns[axis]}
        return renamed(formula, axes.__getitem__) if axes.keys() >= set(names_in(formula)) else None

    def _groups(self, rows: Indexes | None) -> Column | None:
        if self.binding.by is None:
            return None
        column = self.table.column(self.binding.by)
        values = _at(column.values, rows)
        if (count := np.count_nonzero(np.diff(np.sort(values))) + 1) > MOST_GROUPS:  # np.unique would import numpy.ma
            raise Problem(f"Column {quoted(column.name)} makes {count:,} groups, and the limit is {MOST_GROUPS:,}.")
        return column._replace(values=values, faults=None).as_labels()
