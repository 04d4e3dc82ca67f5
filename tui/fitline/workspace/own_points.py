"""Follow a recipe for points that have no source to read: those placed on the grid, or from a pipe that has closed."""

from collections import Counter
from dataclasses import replace
from operator import attrgetter

import numpy as np

from fitline.errors import Problem
from fitline.files.line_report import GOOD, MISSING, LineLog, Verdict
from fitline.files.options import ReadOptions
from fitline.files.sources.pipe import Gone
from fitline.files.table import Column, Table
from fitline.files.values.cells import Kind
from fitline.selection.binding import Binding, indexes_in
from fitline.selection.description import Description
from fitline.selection.recipe import Recipe
from fitline.selection.select import select
from fitline.workspace.dataset import GRID, Dataset, Header, Recipes
from fitline.workspace.hand_edits import HandEdits, learn
from fitline.workspace.points import GROUP, WEIGHT, Arrays, Points


def has_no_source(dataset: Dataset) -> bool:
    """Whether the points are all that there is to follow a recipe with."""
    return dataset.table is None and not can_be_read_again(dataset)


def can_be_read_again(dataset: Dataset) -> bool:
    return dataset.origin is not None and not isinstance(dataset.origin.source, Gone) and not dataset.is_detached


def reselected(old: Dataset, recipes: Recipes) -> tuple[Dataset, Counter[str]]:
    """The new set, and what became of the points. Groups, and weights that came from a column, can stay or go."""
    recipe, before = recipes[0], old.description
    if len(recipes) > 1 or len(old.series) > 1 or recipe.by not in (None, before.recipe.by):
        raise Problem("Groups come from a file's columns. Save these points, and open that file.")
    edits = HandEdits(old, every_point=True)
    decides_weights = attrgetter("y", "model", "sigma", "weight")
    unchanged = decides_weights(recipe) == decides_weights(old.recipes[0])
    keeps_weights = unchanged and before.weighting is None and old.points.weights is not None
    followed = replace(recipe, by=None)
    followed = replace(followed, sigma=None, weight=None) if keeps_weights else followed
    followed = replace(followed, where=None) if _is_spent(old, recipe, edits) else followed
    selection = select(_as_table(old, edits), followed, old.origin.options if old.origin else ReadOptions())
    if len(edits) and selection.why_empty:
        raise Problem(selection.why_empty)
    about = selection.description._replace(lines=before.lines, notes=before.notes, source=before.source, recipe=recipe)
    rows = np.arange(len(edits)) if selection.rows is None else selection.rows
    allowed, x, y = np.zeros(len(edits), bool), np.zeros(len(edits)), np.zeros(len(edits))
    allowed[rows], x[rows], y[rows] = True, selection.x, selection.y
    if not about.x.time:
        learn(edits.values, about, rows, x, y)
    if not keeps_weights:
        edits.weights = None if selection.weights is None else np.ones(len(edits))
        if edits.weights is not None:
            edits.weights[rows] = selection.weights
    new = _emptied_for(old, about, has_weights=edits.weights is not None)
    outcome = edits.apply(new, allowed=allowed)
    return new, outcome - Counter(kept=outcome["kept"])


def rows_not_kept(dataset: Dataset) -> int:
    """How many rows a recipe had left out when the source was last read, and so cannot come back."""
    counts = dataset.description.lines.counts
    return counts[Verdict.FILTERED] + counts[Verdict.DOMAIN]


def _is_spent(old: Dataset, recipe: Recipe, edits: HandEdits) -> bool:
    """Whether the condition is one that the points have met already, on columns that are no longer held."""
    if recipe.where is None or recipe.where != old.description.recipe.where:
        return False
    return any(old.header.columns[index] not in edits.values for index in indexes_in(Binding(recipe, old.header).where))


def _emptied_for(old: Dataset, about: Description, has_weights: bool) -> Dataset:
    is_plain = {about.x.name, about.y.name} <= set(old.header.columns)
    on_grid = is_plain and (old.on_grid or (old.origin is None and old.header.columns == Header.columns))
    extra: Arrays = {WEIGHT: np.empty(0)} if has_weights else {}
    extra |= {} if about.recipe.by is None else {GROUP: np.empty(0, np.int32)}
    origin = old.origin and replace(old.origin, recipes=(about.recipe,))
    new = Dataset(
        Points(np.empty(0), np.empty(0), None, extra), [about], old.header, origin, GRID if on_grid else None, on_grid
    )
    new.is_detached = old.is_detached
    if about.recipe.by is not None:
        new.group_codes, new.active = dict(old.group_codes), old.active
    return new


def _as_table(dataset: Dataset, edits: HandEdits) -> Table:
    about, header = dataset.description, dataset.header
    names = (*header.columns, *(name for name in edits.values if name not in header.columns))
    held = {}
    for index, name in enumerate(names):
        if (values := edits.values.get(name, None if len(edits) else np.empty(0))) is not None:
            time = about.x.time if name == about.x.name else None
            values = time.x(values) if time else values
            faults = np.where(np.isnan(values), MISSING, GOOD).astype(np.uint8)
            held[index] = Column(name, Kind.DATE if time else Kind.NUMBER, values, time=time, faults=faults)
    log = LineLog(0, 0, len(edits), np.empty(0, np.intp), np.empty(0, np.uint8), lambda line: "")
    kinds = tuple(held[index].kind if index in held else Kind.MISSING for index in range(len(names)))
    return Table(names, kinds, (), held, log, header.x_index, header.y_index)
