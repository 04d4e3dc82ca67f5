"""The rules for error bars and weights, whether they come from a table or from a program."""

from collections.abc import Callable

import numpy as np

from fitline.errors import Problem
from fitline.maths.curve import Floats
from fitline.text import exact


def refuse_both(sigma: object, weight: object) -> None:
    if sigma is not None and weight is not None:
        raise Problem("Error bars set the weights themselves: give a sigma or a weight, not both.")


def refuse_impossible(values: Floats, are_sigmas: bool, place_of: Callable[[int], str]) -> None:
    """`place_of` says where the value at an index came from."""
    if len(wrong := np.flatnonzero(values <= 0 if are_sigmas else values < 0)):
        rule = "A sigma must be above zero" if are_sigmas else "A weight cannot be negative"
        raise Problem(f"{rule}, but {place_of(int(wrong[0]))} it is {exact(values[wrong[0]])}.")
