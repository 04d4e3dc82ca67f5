"""How the points of a fit are made from a table, as the user typed it."""

from fitline.frozen import FrozenValue

# The axes of which each shorthand takes the logarithm.
SHORTHANDS = {"exp": "y", "log": "x", "power": "xy"}


class Recipe(FrozenValue):
    """Each field is the flag of the same name. A column given as an int is an index from 0."""

    x: str | int | None = None
    y: str | int | None = None
    model: str | None = None
    sigma: str | None = None
    weight: str | None = None
    from_: str | None = None
    to: str | None = None
    where: str | None = None
    by: str | None = None
