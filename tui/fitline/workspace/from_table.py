"""Make a data set of a table, by the same selection that `fit` uses."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
lazy from numpy.typing import NDArray

from fitline.errors import Problem
from fitline.files.names import RESERVED
from fitline.files.options import ROW_NUMBER, ReadOptions, Wanted
from fitline.files.sources.chunks import Source
from fitline.files.sources.file import File
from fitline.files.table import Schema, Table
from fitline.files.values.cells import Kind
from fitline.selection.binding import Binding, indexes_in, plan
from fitline.selection.select import Selection, select
from fitline.workspace.dataset import PLAIN, Dataset, Header, Provenance, Recipes
from fitline.workspace.points import GIVEN, GROUP, GROUPING, LINE, MEASURED, SERIES, WEIGHT, Arrays, Indexes, Points
lazy from fitline.files.reader import read_tables

SAVED_MEASURED = f"{RESERVED}measured_"  # and a name: a column of a saved file, kept for when it is saved again
BLOCK = 1 << 18
_NUMBERS = Kind.NUMBER, Kind.QUANTITY


def provenance(source: Source, options: ReadOptions, recipes: Recipes = PLAIN, window: int | None = None) -> Provenance:
    """Of a source as it is now. Columns that the options name go into the recipes."""
    recipes = tuple(
        replace(one, x=options.x if one.x is None else one.x, y=options.y if one.y is None else one.y)
        for one in recipes
    )
    stamp = source.stamp() if isinstance(source, File) else None
    return Provenance(source, replace(options, x=None, y=None), stamp, window, recipes)


def tables_of(
    origin: Provenance,
    progress: Callable[[int], None] = lambda lines: None,
    check: Callable[[tuple[str, ...]], None] = lambda names: None,
) -> Iterator[Table]:
    """`check` sees the columns' names before any row is read, and may raise."""

    def wanted(table: Schema) -> Wanted:
        check(tuple(table.columns))
        asked = plan(*origin.recipes, spare=True)(table)
        return asked._replace(also=(*asked.also, *_saved_measurements(table)))

    return read_tables(origin.source, origin.options, wanted, progress, bool(origin.window))


def _saved_measurements(table: Schema) -> list[int]:
    return [index for index, name in enumerate(table.columns) if name.startswith(SAVED_MEASURED)]


def read_whole(origin: Provenance) -> Dataset:
    """Of a source that is not live."""
    return dataset_of(next(tables_of(origin)), origin)


def serves(table: Table, recipes: Recipes) -> bool:
    """Whether it holds the columns of these recipes, and as they would be read for them."""
    wanted = plan(*recipes)(table)
    values = [index for index in (wanted.x, wanted.y, *wanted.also) if isinstance(index, int) and index != ROW_NUMBER]
    return (
        table.holds([*values, *wanted.labels])
        and (wanted.x == table.x_index or is_plain(table, wanted.x))
        and all(table.held[index].kind is Kind.TEXT for index in wanted.labels)
        and all(table.held[index].kind is not Kind.TEXT or table.kinds[index] is Kind.TEXT for index in values)
    )


def is_plain(table: Schema, x: str | int | None) -> bool:
    """Whether it holds numbers. Only as x is a column read with the options for dates, or joined to its times."""
    return x is not None and ((index := table.index(x)) == ROW_NUMBER or table.kinds[index] in _NUMBERS)


def dataset_of(table: Table, origin: Provenance) -> Dataset:
    """Only a batch of a live feed may have no points."""
    header = Header(table.columns, table.kinds, table.other_names, table.x_index, table.y_index, table.dialect)
    is_whole = not (table.more_to_come or table.first_row)
    path = origin.source.path if isinstance(origin.source, File) else None
    dataset = Dataset(series=[], header=header, origin=origin, home=None, on_grid=False)
    parts = []
    for series, recipe in enumerate(origin.recipes):
        selection = select(table, recipe, origin.options)
        if selection.why_empty and is_whole:
            raise Problem(selection.why_empty)
        dataset.series.append(selection.description._replace(source=str(path) if path else origin.source.name))
        part = Points.of(_arrays(table, selection) | _groups(dataset, selection, series, len(origin.recipes) > 1))
        part.put_off(LINE, partial(_lines, table, selection.rows, series))
        if selection.rows is not None or not is_whole:
            part.array(LINE)  # now, since that takes less room than what they are made from
        parts.append(part)
    dataset.adopt(_joined(parts, in_order_of_lines=bool(origin.window)))
    dataset.table = table if is_whole and not origin.window else None
    dataset.keep_to_window()
    return dataset


def _arrays(table: Table, selection: Selection) -> Arrays:
    rows, about = selection.rows, selection.description
    arrays: Arrays = {"x": selection.x, "y": selection.y, "state": np.zeros(len(selection.x), np.uint8)}
    if selection.excluded is not None:
        arrays["state"], arrays[GIVEN] = selection.excluded.astype(np.uint8), selection.excluded.astype(np.uint8)
    if selection.weights is not None:
        arrays[WEIGHT] = selection.weights
    binding = Binding(about.recipe, table)
    for quantity, formula, default in ((about.x, binding.x, table.x_index), (about.y, binding.y, table.y_index)):
        for column in map(table.column, indexes_in(formula) or [default]):
            if column.name != quantity.name:
                arrays[MEASURED + column.name] = column.values if rows is None else column.values[rows]
    for column in (table.held[index] for index in _saved_measurements(table) if index in table.held):
        values = column.values if rows is None else column.values[rows]
        arrays.setdefault(MEASURED + column.name.removeprefix(SAVED_MEASURED), values)
    return arrays | {GROUPING + name: values for name, values in selection.groupings.items()}


def _lines(table: Table, rows: Indexes | None, series: int) -> NDArray[Any]:
    """In pieces, and in half the room where that holds them."""
    count = len(table) if rows is None else len(rows)
    lines = np.empty(count, np.int64 if series or table.first_row else np.int32)
    for start in range(0, count, BLOCK):
        some = np.arange(start, min(start + BLOCK, count)) if rows is None else rows[start : start + BLOCK]
        lines[start : start + BLOCK] = table.line_numbers(some) + series * SERIES
    return lines


def _groups(dataset: Dataset, selection: Selection, series: int, is_one_of_several: bool) -> Arrays:
    """Groups are numbered in order of first appearance."""
    y_name, column = [selection.description.y.name] * is_one_of_several, selection.groups
    if column is None:
        return {GROUP: np.full(len(selection.x), dataset.code_for(series, *y_name), np.int32)} if y_name else {}
    given = column.values.astype(np.intp)
    first = np.full(len(column.labels), len(given))
    first[given[::-1]] = np.arange(len(given))[::-1]
    codes = np.zeros(len(first), np.int32)
    for code in np.argsort(first)[: np.count_nonzero(first < len(given))].tolist():
        codes[code] = dataset.code_for(series, ", ".join([*y_name, column.labels[code]]))
    return {GROUP: codes[given]}


def _joined(parts: list[Points], in_order_of_lines: bool) -> Points:
    points = parts[0]
    for part in parts[1:]:
        points.extend(part.arrays())
    if len(parts) > 1 and in_order_of_lines:
        order = np.argsort(points.arrays()[LINE] % SERIES, kind="stable")
        return Points.of({name: values[order] for name, values in points.arrays().items()})
    return points
