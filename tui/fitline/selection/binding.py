"""Read a recipe's texts against a table's names."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from fitline.errors import Problem
from fitline.files.names import RESERVED
from fitline.files.options import ROW_NUMBER, Wanted
from fitline.files.table import Schema
from fitline.files.typed import typed_number
from fitline.selection.formula.parser import parse_condition, parse_formula
from fitline.selection.formula.tree import Name, Node, X, Y, names_in, renamed
from fitline.selection.recipe import SHORTHANDS, Recipe
from fitline.selection.weighting import refuse_both
from fitline.text import quoted

# A saved file keeps these parts of its recipe in columns of their own.
SAVED_X, SAVED_Y = f"{RESERVED}x", f"{RESERVED}y"
SAVED_SIGMA, SAVED_WEIGHT, SAVED_GROUP = (f"{RESERVED}{part}" for part in ("sigma", "weight", "group"))
_CONSTANTS = {"pi": math.pi, "π": math.pi, "e": math.e}


def reference(index: int) -> Name:
    return Name(f"${index + 1}")


def indexes_in(*formulas: Node | None) -> list[int]:
    """The columns that bound formulas use, each once."""
    names = (name for formula in formulas if formula is not None for name in names_in(formula))
    return list(dict.fromkeys(int(name.text[1:]) - 1 for name in names if name not in (X, Y)))


class Binding:
    """Each formula's names are references to columns. In all but the axes, X and Y stand for the measured x and y."""

    def __init__(self, recipe: Recipe, table: Schema) -> None:
        self._table = table
        saved = _saved_parts(table.columns)
        recipe = _with_saved_axes(recipe, saved)
        self.x, self.y = (None if text is None else self._axis(text) for text in (recipe.x, recipe.y))
        is_saved_y = indexes_in(self.y) == [1] if self.y else 1 not in indexes_in(self.x)
        if saved and is_saved_y and recipe.sigma is None and recipe.weight is None:
            recipe = replace(recipe, sigma=saved.get(SAVED_SIGMA), weight=saved.get(SAVED_WEIGHT))
        self.recipe = recipe = replace(recipe, by=saved.get(SAVED_GROUP)) if saved and recipe.by is None else recipe
        refuse_both(recipe.sigma, recipe.weight)
        self.weighting = self._weighting(recipe.weight if recipe.sigma is None else recipe.sigma)
        self.where = None if recipe.where is None else self._bound(parse_condition(recipe.where), (X, Y))
        self.by = None if recipe.by is None else table.index(recipe.by)

    def wanted(self) -> Wanted:
        x = next(iter(indexes_in(self.x)), None)
        y = next((index for index in indexes_in(self.y) if index != x or self.y == reference(index)), None)
        others = [index for index in indexes_in(self.x, self.y, self.weighting, self.where) if index != ROW_NUMBER]
        is_column = isinstance(self.weighting, Name)
        return Wanted(
            x,
            y,
            also=tuple(index for index in others if index not in (x, y)),
            labels=() if self.by is None or self.by in others else (self.by,),
            avoid=(*indexes_in(self.weighting if is_column else None), *([] if self.by is None else [self.by])),
        )

    def _axis(self, text: str | int) -> Node:
        try:
            return reference(self._table.index(text))
        except Problem as no_column:
            if isinstance(text, int) or not any(mark in text for mark in "+-−*×·/÷^()`$²³"):
                raise
            try:
                formula = parse_formula(text)
            except Problem as no_formula:
                raise Problem(f"{no_formula} {no_column}") from None
            if not names_in(formula := self._bound(formula, ())):
                raise Problem(f"The formula {quoted(text)} uses no column.") from None
            return formula

    def _weighting(self, text: str | None) -> Node | None:
        """A number is that number, unless it is a column's name."""
        if text is None:
            return None
        if text not in self._table.columns:
            with suppress(Problem):
                return typed_number(text)
        with suppress(Problem):
            return reference(self._table.index(text))
        return self._bound(parse_formula(text), (X, Y))

    def _bound(self, formula: Node, axes: tuple[Name, ...]) -> Node:
        def meaning(name: Name) -> Node:
            text, table = name.text, self._table
            if text not in table.columns and text.startswith("$") and text[1:].isdecimal() and int(text[1:9]):
                return reference(table.index(int(text[1:9]) - 1))
            if text not in table.columns and name in axes:
                return name
            try:
                return reference(table.index(text))
            except Problem:
                if text in _CONSTANTS:
                    return _CONSTANTS[text]
                raise

        return renamed(formula, meaning)


def plan(*recipes: Recipe, spare: bool = False) -> Callable[[Schema], Wanted]:
    """What the reader must hold for these recipes. The first one's axes are the table's."""

    def wanted(table: Schema) -> Wanted:
        first, *others = (Binding(recipe, table) for recipe in recipes)
        mine, more = first.wanted(), indexes_in(*(other.y for other in others))
        return mine._replace(also=(*mine.also, *more), avoid=(*mine.avoid, *more), spare=spare)

    return wanted


def _saved_parts(names: Sequence[str]) -> dict[str, str]:
    """The formula after the equals sign in a reserved name, or else that column."""
    return {name.partition("=")[0]: name.partition("=")[2] or name for name in names if name.startswith(RESERVED)}


def _with_saved_axes(recipe: Recipe, saved: dict[str, str]) -> Recipe:
    """Unless others are given. Plain logarithms become the shorthand, so that another can take its place."""
    if not saved.keys() & {SAVED_X, SAVED_Y} or (recipe.x, recipe.y, recipe.model) != (None, None, None):
        return recipe
    formulas = saved.get(SAVED_X, "$1"), saved.get(SAVED_Y, "$2")
    for model, logged in SHORTHANDS.items():
        if formulas == ("ln($1)" if "x" in logged else "$1", "ln($2)" if "y" in logged else "$2"):
            return replace(recipe, x=0, y=1, model=model)
    return replace(recipe, x=formulas[0], y=formulas[1])
