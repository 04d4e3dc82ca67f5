"""The rules for error bars and weights, whether they come from a table or from a program."""

from collections.abc import Callable

import numpy as np

from fitline.errors import Problem
from fitline.maths.curve import Floats
from fitline.selection.formula.notation import name_text
from fitline.text import exact, quoted
lazy from fitline.files.table import Column
lazy from fitline.files.values.named_units import measure_alike, ratio, unit_in_name

_PARTS = {"%": "100", "‰": "1000", "ppm": "1e6", "ppb": "1e9"}


def refuse_both(sigma: object, weight: object) -> None:
    if sigma is not None and weight is not None:
        raise Problem("Error bars set the weights themselves: give a sigma or a weight, not both.")


def refuse_impossible(values: Floats, are_sigmas: bool, place_of: Callable[[int], str]) -> None:
    """`place_of` says where the value at an index came from."""
    if len(wrong := np.flatnonzero(values <= 0 if are_sigmas else values < 0)):
        rule = "A sigma must be above zero" if are_sigmas else "A weight cannot be negative"
        raise Problem(f"{rule}, but {place_of(int(wrong[0]))} it is {exact(values[wrong[0]])}.")


def sigma_factor(sigma: Column, ys: list[Column], keeps_unit: bool) -> float:
    """What takes a column of error bars into y's units, as from mV to V.

    y is made of the columns `ys`, and has their unit if `keeps_unit`, as a difference does.
    """
    own, name = _unit_of(sigma), name_text(sigma.name)
    how = f"Give a formula that converts it, as {name}*FACTOR."
    if own in _PARTS and any(_unit_of(y) != own for y in ys):
        formula = f"{name}/{_PARTS[own]}*abs({name_text(ys[0].name) if len(ys) == 1 else 'y'})"
        raise Problem(
            f"Column {quoted(sigma.name)} is in {own}, and y is not. For a share of y, the sigma is {formula}"
        )
    factors = {ratio(own, unit) for unit in map(_unit_of, ys) if unit} or {1.0}
    if len(factors) > 1 or (factors != {1.0} and not keeps_unit):
        raise Problem(f"Column {quoted(sigma.name)} is in {own}, and the formula leaves the unit of y open. {how}")
    for y in ys if keeps_unit else ():
        stated = [column.unit or unit_in_name(column.name) for column in (sigma, y)]  # a suffix is too weak for this
        if not measure_alike(*stated):
            raise Problem(f"Column {quoted(sigma.name)} is in {stated[0]}, and y is in {stated[1]}. {how}")
    return factors.pop()


def units_left_alone(used: list[Column], y: Column) -> list[str]:
    """Notes for a formula of error bars. It is taken as written, since `err/1000` may be the conversion itself."""
    return [
        f"The error bars are taken to be in {_unit_of(y)}, so their formula must convert {quoted(column.name)} "
        f"from {_unit_of(column)}."
        for column in used
        if ratio(_unit_of(column), _unit_of(y)) != 1
    ]


def with_unit_row(column: Column, below_name: list[str]) -> Column:
    """With the unit that a further row of the header gives it."""
    units = (unit_in_name(f"({cell.strip('()[]')})") for cell in below_name)
    return column._replace(unit=column.unit or unit_in_name(column.name) or next(filter(None, units), ""))


def _unit_of(column: Column) -> str:
    return column.unit or unit_in_name(column.name, may_be_a_suffix=True)
