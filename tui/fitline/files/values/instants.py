"""From the digits of dates that share one form to microseconds since 1970, or since midnight."""

import re

import numpy as np
lazy from numpy.typing import NDArray

from fitline.files.values.dates import ORDERS, has, is_clock
from fitline.files.values.shapes import Digits, Floats, whole_numbers
from fitline.timebase import DAY, SECOND

type Integers = NDArray[np.int64]
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
NO_YEAR = 1904  # a leap year, so that every day exists
SEASONS = "seasons"  # 2005/06 as the year that starts in 2005


def instants(match: re.Match[str], digits: Digits, order: str) -> Floats:
    """As written, whatever the zone. NaN for a date that does not exist."""
    found, digits = {name: text for name, text in match.groupdict().items() if text}, _with_lost_zeros(match, digits)
    fields = {name: _field(match, name, digits) for name, text in found.items() if text[-1] == "9"}
    zero = np.zeros(digits.shape[1], np.int64)
    if "first" in found:
        if order not in ORDERS or (order == "year first" and ("Y" in found or len(found["first"]) < 2)):
            return np.full(digits.shape[1], np.nan)
        names = zip(ORDERS[order], ("first", "second", "third"), strict=True)
        fields |= {code: fields[name] for code, name in names if name in fields}
    times, valid = _time_of_day(found, fields, zero)
    if is_clock(match) or has(match, "s"):
        return np.where(valid, -times if "before" in found else times, np.nan)

    year = fields["y"] + np.where(fields["y"] < 69, 2000, 1900) if "y" in fields else fields.get("Y", zero + NO_YEAR)
    month = zero + MONTHS.index(found["b"][:3].lower()) + 1 if "b" in found else fields.get("m", zero + 1)
    if order == SEASONS and "season" in found:
        month = (month == (year + 1) % 100).astype(np.int64)
    day = fields.get("j", fields.get("d", zero + 1))
    first_day, length = _month_starts((year - 1970) * 12 + month - 1, 12 if "j" in fields else 1)
    valid &= (year > 0) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= length) & (fields.get("H", zero) <= 24)
    return np.where(valid, (first_day + day - 1) * DAY + times, np.nan)


def written_offsets(match: re.Match[str], digits: Digits) -> Integers:
    """How far ahead of UTC each time says that it is, as in +01:00."""
    digits = _with_lost_zeros(match, digits)
    minutes = 60 * _field(match, "zh", digits) + (_field(match, "zm", digits) if match["zm"] else 0)
    return minutes * (-60 * SECOND if match["east"] == "-" else 60 * SECOND)


def _with_lost_zeros(match: re.Match[str], digits: Digits) -> Digits:
    lost = match.string.count("9") - len(digits)
    return np.vstack([np.zeros((lost, digits.shape[1]), np.uint8), digits]) if lost else digits


def _time_of_day(
    found: dict[str, str], fields: dict[str, Integers], zero: Integers
) -> tuple[Integers, NDArray[np.bool_]]:
    hour, minute, second = fields.get("I", fields.get("H", zero)), fields.get("M", zero), fields.get("S", zero)
    valid = second <= 60
    if "H" in found or "I" in found:  # a stopwatch's minutes may pass 59
        valid &= minute < 60
    if "p" in found or "I" in found:
        afternoon = found.get("p", "").lower() == "p"
        valid &= hour <= (23 if afternoon and "H" in found else 12)
        hour = hour % 12 + 12 * afternoon
    times = ((hour * 60 + minute) * 60 + second) * SECOND
    if "s" in found:  # with more digits than seconds could have, they are milliseconds or microseconds
        times += fields["s"] * (SECOND if len(found["s"]) < 12 else 1000 if len(found["s"]) < 15 else 1)
    if "f" in found:
        times += np.rint(fields["f"] * 10.0 ** (6 - min(len(found["f"]), 9))).astype(np.int64)
    return times, valid


def _field(match: re.Match[str], name: str, digits: Digits) -> Integers:
    start, size = match.string.count("9", 0, match.start(name)), match[name].count("9")
    return whole_numbers(digits[start : start + (min(size, 9) if name == "f" else size)])


def _month_starts(months: Integers, span: int) -> tuple[Integers, Integers]:
    """The day on which each month since 1970 starts, and the days in `span` months from then."""
    earliest = months.min()
    starts = np.arange(earliest, months.max() + span + 1).astype("datetime64[M]").astype("datetime64[D]").view(np.int64)
    months = months - earliest
    return starts.take(months), (starts[span:] - starts[:-span]).take(months)
