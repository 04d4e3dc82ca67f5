"""Predictions and solutions, in the units that were measured."""

import math
from dataclasses import replace
from itertools import repeat
from numbers import Integral
from typing import Any, Literal

import numpy as np
lazy from numpy.typing import ArrayLike, NDArray

from fitline.errors import Problem
from fitline.frozen import FrozenValue
from fitline.maths import estimates
from fitline.maths.curve import Floats
from fitline.results.digits import digits_for, range_text
from fitline.selection.arrays import as_floats
from fitline.selection.quantity import Quantity
from fitline.text import exact, short
lazy from fitline.results.result import FitResult


class Answer(FrozenValue):
    """A point on the curve, with the interval of whichever coordinate was found.

    Asked about an array, each figure is an array. An end that no measurement can reach is NaN.
    """

    found: Literal["x", "y"]
    x: Any
    y: Any
    interval: tuple[Any, Any] | None
    extrapolating: Any
    other_x: tuple[float, ...] = ()  # for one y: where else, among the data, the curve reaches it
    x_time: Any = None  # x as a datetime64, or as a timedelta64 for a time of day

    def __float__(self) -> float:
        return float(self.x if self.found == "x" else self.y)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Floats:
        return np.array(self.x if self.found == "x" else self.y, dtype)


def predict(result: FitResult, x: ArrayLike) -> Answer:
    measured = as_floats(x, "x", result.description.x.time)
    if not np.ndim(x):
        return predict_each(result, measured)[0]
    missing = np.isnan(measured)
    return _with_gaps(_predicted(result, measured[~missing]), missing)


def predict_each(result: FitResult, x: Floats) -> list[Answer]:
    """An answer for each value, all worked out together."""
    return _apart(_predicted(result, x))


def solve(result: FitResult, y: ArrayLike, replicates: int = 1) -> Answer:
    if not (isinstance(replicates, Integral) and replicates >= 1):
        raise Problem(f"The replicates must be a whole number of 1 or more, not {replicates!r}.")
    measured = as_floats(y, "y")
    if not np.ndim(y):
        return solve_each(result, measured, replicates)[0]
    missing = np.isnan(measured)
    return _with_gaps(_solved(result, measured[~missing], replicates)[0], missing)


def solve_each(result: FitResult, y: Floats, replicates: int = 1) -> list[Answer]:
    """An answer for each value, all worked out together."""
    together, found = _solved(result, y, replicates)
    return [
        replace(
            answer,
            interval=estimate.interval and answer.interval,
            other_x=estimate.other_x and tuple(result.description.x.to_measured(np.array(estimate.other_x)).tolist()),
        )
        for answer, estimate in zip(_apart(together), found, strict=True)
    ]


def _predicted(result: FitResult, x: Floats) -> Answer:
    across, up, box = result.description.x, result.description.y, result.fit.sums.box
    place = _on_axis(across, x)
    with np.errstate(all="ignore"):
        height = result.fit.curve.at(place)
        half = result.uncertainty.half_band(place, 1) if result.uncertainty.has_bands else None
    if not np.isfinite(height if half is None else height + half).all():
        raise Problem("That is too far from the data to work out.")
    y, interval = _measured(up, height, None if half is None else (height - half, height + half))
    return Answer("y", x, y, interval, (place < box.left) | (place > box.right), x_time=_times(across, x))


def _solved(result: FitResult, y: Floats, replicates: int) -> tuple[Answer, list[estimates.Estimate]]:
    across = result.description.x
    found = estimates.solve_each(result.uncertainty, _on_axis(result.description.y, y), replicates)
    low, high = np.array([estimate.interval or (np.nan, np.nan) for estimate in found]).reshape(-1, 2).T
    bounds = (low, high) if any(estimate.interval for estimate in found) else None
    x, interval = _measured(across, np.array([estimate.x for estimate in found]), bounds)
    outside = np.array([estimate.extrapolating for estimate in found], bool)
    return Answer("x", x, y, interval, outside, x_time=_times(across, x)), found


def _apart(answer: Answer) -> list[Answer]:
    ends = repeat(None) if answer.interval is None else zip(*(end.tolist() for end in answer.interval), strict=True)
    times = repeat(None) if answer.x_time is None else answer.x_time
    rows = zip(answer.x.tolist(), answer.y.tolist(), ends, answer.extrapolating.tolist(), times, strict=False)
    return [Answer(answer.found, x, y, interval, outside, (), time) for x, y, interval, outside, time in rows]


def _with_gaps(answer: Answer, missing: NDArray[np.bool_]) -> Answer:
    """A missing value among many has a missing answer."""
    if not missing.any():
        return answer

    def spread(values: Any) -> Any:
        whole = np.full(len(missing), {"f": np.nan, "b": False}.get(values.dtype.kind, "NaT"), values.dtype)
        whole[~missing] = values
        return whole

    interval = answer.interval and (spread(answer.interval[0]), spread(answer.interval[1]))
    times = None if answer.x_time is None else spread(answer.x_time)
    return Answer(answer.found, spread(answer.x), spread(answer.y), interval, spread(answer.extrapolating), (), times)


def _on_axis(quantity: Quantity, measured: Floats) -> Floats:
    values = quantity.from_measured(measured)
    if len(outside := measured[~np.isfinite(values)]):
        raise Problem(f"{quantity.name} has no value at {exact(outside[0])}.")
    return values


def _measured(
    quantity: Quantity, values: Floats, bounds: tuple[Floats, Floats] | None
) -> tuple[Floats, tuple[Floats, Floats] | None]:
    if not quantity.is_reversible:
        raise Problem(f"{quantity.name} both rises and falls over the data, so it does not fix {quantity.column}.")
    measured = quantity.to_measured(values)
    if len(lost := values[~np.isfinite(measured)]):
        raise Problem(
            f"The fit gives {quantity.name} = {short(lost[0])} there, which no {quantity.measured_name} does."
        )
    if bounds is None:
        return measured, None
    low, high = map(quantity.to_measured, bounds)
    return measured, (low, high) if quantity.rises else (high, low)


def _times(across: Quantity, x: Floats) -> NDArray[Any] | None:
    if (time := across.time) and not all(map(time.holds, (x.min(initial=0), x.max(initial=0)))):
        raise Problem("That lies outside the years 1 to 9999.")
    return time.moments(x) if time else None


def sentence(result: FitResult, answer: Answer) -> str:
    """For an answer about one value."""
    across, up, percent = result.description.x, result.description.y, result.confidence.percent
    x_name, y_name = result.description.variables
    zone = f" {across.time.zone_name}" if across.time and across.time.utc else ""
    if answer.found == "y":
        text = f"At {x_name} = {across.measured_text(answer.x)}{zone}, {y_name} = {_value_text(up, answer.y, answer)}"
        kind = f"{percent} prediction interval"
    else:
        text = f"For {y_name} = {exact(answer.y)}, {x_name} = {_value_text(across, answer.x, answer)}{zone}"
        kind = f"{percent} interval"
    if answer.interval:
        text += f" ({kind} {_interval_text(up if answer.found == 'y' else across, answer)})."
    elif not result.fit.dof:
        text += ". Too few points for an interval."
    elif not result.uncertainty.has_bands:
        text += ". These points give no interval that holds."
    else:
        text += ", but the fit is too uncertain to set limits on it."
    if answer.other_x:
        others = " and ".join(_value_text(across, x, answer) for x in answer.other_x)
        text += f" There are several solutions: the curve also reaches it at {others}."
    return text + (" Extrapolating beyond the data." if answer.extrapolating else "")


def _value_text(quantity: Quantity, value: float, answer: Answer) -> str:
    bounds = answer.interval if answer.interval and math.isfinite(sum(answer.interval)) else None
    if (time := quantity.time) is None:
        return short(value, digits_for(bounds) + 1 if bounds or not answer.interval else 5)
    if not time.holds(value):
        return "before the year 1" if value < 0 else "after the year 9999"
    return time.label(time.rounded(value, min((bounds[1] - bounds[0]) / 100, abs(value) or 1) if bounds else 1e-4))


def _interval_text(quantity: Quantity, answer: Answer) -> str:
    assert answer.interval
    low, high = (None if math.isnan(end) else _value_text(quantity, end, answer) for end in answer.interval)
    if low and high:
        return f"{low} to {high}" if quantity.time else range_text(answer.interval)
    return f"from {low} up" if low else f"up to {high}" if high else "without limit"
