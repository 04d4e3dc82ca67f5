"""Numbers and times that a Python program hands over, as arrays of floats."""

import datetime
from typing import Any

import numpy as np
lazy from numpy.typing import NDArray

from fitline.errors import Problem
from fitline.maths.curve import Floats
from fitline.text import quoted
from fitline.timebase import UNITS, TimeBase, unit_for


def as_floats(given: Any, name: str, time: TimeBase | None = None) -> Floats:
    """One value, or a row of them. Times need a `time`, in which they are counted. What is missing is NaN."""
    values: NDArray[Any] = _array(given, name)
    if values.dtype.kind not in "Mm":
        return values
    if time is None or time.clock != (values.dtype.kind == "m"):
        raise Problem(f"{name} must be {'like the fitted times' if time else 'numbers here, not dates or times'}.")
    instants: NDArray[Any] = values.view(np.int64)
    return np.where(np.isnat(values), np.nan, time.x(instants))


def as_axis(given: Any, per: str | None) -> tuple[Floats, TimeBase | None]:
    """x, and how it stands for times if it does: as in a file, it counts from the earliest."""
    values = _array(given, "x")
    if per is not None and per not in UNITS:
        raise Problem(f"There is no unit of time {per!r}. Choose from {', '.join(UNITS)}.")
    if values.dtype.kind not in "Mm":
        if per:
            raise Problem(f"A slope per {per} needs dates or times as x.")
        return values, None
    known = values[~np.isnat(values)].view(np.int64)
    first, last = (int(known.min()), int(known.max())) if len(known) else (0, 0)
    is_duration = values.dtype.kind == "m"
    time = TimeBase(first, per or unit_for(last - first), is_duration, _has_zone(given))
    return as_floats(values, "x", time), time


def _has_zone(given: Any) -> bool:
    return bool(getattr(next(iter(given), None), "tzinfo", None)) if np.ndim(given) else False


def _array(given: Any, name: str) -> Any:
    """Of float64, or of microseconds as datetime64 or timedelta64."""
    try:
        if getattr(getattr(given, "dtype", None), "tz", None):  # as UTC; else each would be an object
            given = np.asarray(given, "datetime64[us]")
        values = np.atleast_1d(np.asarray(list(given) if hasattr(given, "__next__") else given))
    except ValueError, TypeError:
        raise Problem(f"{name} must be one row of numbers.") from None
    if values.ndim == 2 and 1 in values.shape:
        values = values.ravel()
    if values.ndim != 1:
        raise Problem(f"{name} must be one row of numbers, not an array of shape {values.shape}.")
    if hasattr(given, "filled"):  # a masked array
        is_time = values.dtype.kind in "Mm"
        values = (given.filled("NaT") if is_time else given.astype(float).filled(np.nan)).ravel()
    if values.dtype.kind in "OUSTc":
        values = _from_objects(values.tolist(), name)
    if values.dtype.kind in "Mm":
        return values.astype(f"{values.dtype.kind}8[us]")
    return np.array(values, np.float64)  # a copy, since a result is worked out as it is read


def _from_objects(items: list[Any], name: str) -> Any:
    present = [None if item is None or str(item) in ("nan", "NaT", "<NA>") else item for item in items]
    for kinds, dtype in (((datetime.date, np.datetime64), "M8[us]"), ((datetime.timedelta, np.timedelta64), "m8[us]")):
        if any(isinstance(item, kinds) for item in present):
            if not all(item is None or isinstance(item, kinds) for item in present):
                raise Problem(f"{name} mixes times with other things.")
            if len({getattr(item, "tzinfo", None) is None for item in present if item is not None}) > 1:
                raise Problem(f"{name} mixes times that have a zone with times that have none.")
            return np.array(list(map(_in_utc, present)), dtype)
    return np.array([np.nan if item is None else _number(item, name) for item in present])


def _in_utc(item: Any) -> Any:
    return item.astimezone(datetime.UTC).replace(tzinfo=None) if getattr(item, "tzinfo", None) else item


def _number(item: Any, name: str) -> float:
    try:
        return float(item)
    except ValueError, TypeError, OverflowError:
        raise Problem(f"{quoted(str(item))} in {name} is not a number.") from None
