"""What the points stand for, as it is kept on disk. The rules of `stored_dataset` hold here too."""

from collections import Counter
from typing import Any

from fitline.files.line_report import LineReport, Verdict
from fitline.selection.description import Description
from fitline.selection.formula.notation import Notation
from fitline.selection.formula.parser import parse_formula
from fitline.selection.quantity import Quantity
from fitline.selection.recipe import Recipe
from fitline.timebase import TimeBase

type Stored = dict[str, Any]

_RECIPE_KEYS = {name: name for name in ("x", "y", "model", "sigma", "weight", "to", "where", "by")} | {"from_": "from"}
_EXACT = Notation(number=repr)


def store_recipe(recipe: Recipe) -> Stored:
    return {key: getattr(recipe, name) for name, key in _RECIPE_KEYS.items()}


def read_recipe(stored: Stored) -> Recipe:
    return Recipe(**{name: stored.get(key) for name, key in _RECIPE_KEYS.items()})


def store_description(about: Description) -> Stored:
    return {
        "x": _store_quantity(about.x),
        "y": _store_quantity(about.y),
        "lines": {verdict.name: count for verdict, count in about.lines.counts.items()},
        "notes": about.notes,
        "recipe": store_recipe(about.recipe),
        "weighting": None if about.weighting is None else _EXACT.write(about.weighting),
        "source": about.source,
    }


def read_description(stored: Stored) -> Description:
    return Description(
        x=_read_quantity(stored["x"]),
        y=_read_quantity(stored["y"]),
        lines=LineReport(Counter({Verdict[name]: count for name, count in stored["lines"].items()})),
        notes=tuple(stored["notes"]),
        recipe=read_recipe(stored["recipe"]),
        weighting=parse_formula(stored["weighting"]) if stored.get("weighting") else None,
        source=stored["source"],
    )


def _store_quantity(quantity: Quantity) -> Stored:
    time = quantity.time
    return {
        "name": quantity.name,
        "time": time and time._asdict(),
        "column": quantity.column,
        "formula": _EXACT.write(quantity.formula),
        "range": quantity.measured_range,
    }


def _read_quantity(stored: Stored) -> Quantity:
    time = stored.get("time")
    return Quantity(
        name=stored["name"],
        time=time and TimeBase(**time),
        column=stored.get("column"),
        formula=parse_formula(stored.get("formula", "x")),
        measured_range=tuple(stored.get("range", (0.0, 0.0))),
    )
