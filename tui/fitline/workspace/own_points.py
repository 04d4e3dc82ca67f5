"""Follow a recipe for points that have no source to read: those placed on the grid, or from a pipe that has closed."""

from collections import Counter
from dataclasses import replace

import numpy as np

from fitline.errors import Problem
from fitline.files.line_report import GOOD, MISSING, LineLog
from fitline.files.options import ReadOptions
from fitline.files.sources.pipe import Gone
from fitline.files.table import Column, Table
from fitline.files.values.cells import Kind
from fitline.selection.recipe import Recipe
from fitline.selection.select import select
from fitline.workspace.dataset import GRID, Dataset, Header, Recipes
from fitline.workspace.hand_edits import HandEdits
from fitline.workspace.points import WEIGHT, Points


def has_no_source(dataset: Dataset) -> bool:
    return dataset.origin is None or isinstance(dataset.origin.source, Gone) or dataset.is_cleared


def reselected(old: Dataset, recipes: Recipes) -> tuple[Dataset, Counter[str]]:
    """The new set, and what became of the points."""
    if len(recipes) > 1 or recipes[0].by is not None or old.groups:
        raise Problem("Groups come from a file's columns. Save these points, and open that file.")
    edits = HandEdits(old, every_point=True)
    table = _as_table(old, edits)
    recipe: Recipe = recipes[0]
    selection = select(table, recipe, old.origin.options if old.origin else ReadOptions())
    if len(edits) and selection.why_empty:
        raise Problem(selection.why_empty)
    before, about = old.description, selection.description
    about = replace(about, lines=before.lines, notes=before.notes, source=before.source)
    rows = np.arange(len(edits)) if selection.rows is None else selection.rows
    allowed, x, y = np.zeros(len(edits), bool), np.zeros(len(edits)), np.zeros(len(edits))
    allowed[rows], x[rows], y[rows] = True, selection.x, selection.y
    if not about.x.time:
        edits.learn(about, rows, x, y)
    is_plain = {about.x.name, about.y.name} <= set(old.header.columns)
    on_grid = is_plain and (old.on_grid or (old.origin is None and old.header.columns == Header.columns))
    points = Points(np.empty(0), np.empty(0), None, {} if selection.weights is None else {WEIGHT: np.empty(0)})
    origin = old.origin and replace(old.origin, recipes=recipes)
    new = Dataset(points, [about], old.header, origin, GRID if on_grid else None, on_grid)
    new.is_cleared = old.is_cleared
    outcome = edits.apply(new, allowed=allowed)
    if selection.weights is not None and about.weighting is None:
        new.points.put(np.arange(len(rows)), {WEIGHT: selection.weights})
    return new, outcome - Counter(kept=outcome["kept"])


def _as_table(dataset: Dataset, edits: HandEdits) -> Table:
    about, header = dataset.description, dataset.header
    names = (*header.columns, *(name for name in edits.values if name not in header.columns))
    held = {}
    for index, name in enumerate(names):
        if (values := edits.values.get(name, None if len(edits) else np.empty(0))) is not None:
            time = about.x.time if name == about.x.name else None
            values = (values - time.origin) / time.unit_length if time else values
            faults = np.where(np.isnan(values), MISSING, GOOD).astype(np.uint8)
            held[index] = Column(name, Kind.DATE if time else Kind.NUMBER, values, time=time, faults=faults)
    log = LineLog(0, 0, len(edits), np.empty(0, np.intp), np.empty(0, np.uint8), lambda line: "")
    kinds = tuple(held[index].kind if index in held else Kind.MISSING for index in range(len(names)))
    return Table(names, kinds, (), held, log, header.x_index, header.y_index)
