"""Dates and times as people write them, converted to microseconds."""

import re
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from fitline.errors import Problem
from fitline.files.values.numbers import whole_numbers
from fitline.timebase import DAY, SECOND

Integers = NDArray[np.int64]

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
ZONE_HOURS = {"z": 0, "utc": 0, "gmt": 0, "cet": 1, "cest": 2, "eet": 2, "eest": 3, "jst": 9}
ZONE_HOURS |= {"est": -5, "edt": -4, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}
# What the three numbers of a date such as 01/02/03 stand for, in each order.
ORDERS = {"day first": "dmy", "month first": "mdy", "year first": "ymd"}

_MONTH = (
    r"(?:jan|febr?)(?:uary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|(?:sept?|oct|nov|dec)(?:(?:em|o)ber)?"
)
_WEEKDAY = r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*"
_ZONE = rf"(?:(?P<zone>{'|'.join(ZONE_HOURS)})|(?:utc|gmt)?(?P<east>[-+])(?P<zh>\d\d?)(?::?(?P<zm>\d\d))?)"
_FIELDS = {
    "Y": r"(?P<Y>\d{4})",
    "y": r"(?P<y>\d\d)",
    "m": r"(?P<m>\d\d?)",
    "d": r"(?P<d>\d\d?)",
    "j": r"(?P<j>\d{1,3})",
    "H": r"(?P<H>\d\d?)",
    "I": r"(?P<H>\d\d?)",
    "M": r"(?P<M>\d\d?)",
    "S": r"(?P<S>\d\d?)",
    "f": r"(?P<f>\d+)",
    "b": rf"(?P<b>{_MONTH})",
    "B": rf"(?P<b>{_MONTH})",
    "a": _WEEKDAY,
    "A": _WEEKDAY,
    "p": r"(?P<p>[ap])\.?m\.?",
    "z": _ZONE,
    "Z": _ZONE,
    "%": "%",
}
_SECONDS = r"(?::%S(?:[.,]%f)?)?\s*(?:%p)?\s*(?:%z)?"
_TIME = rf"(?:(?:[T_]|,?\s+(?:at\s+)?)%H:%M{_SECONDS})?"
_DAY = r"%d(?:st|nd|rd|th)?"
_FORMS = (
    rf"%Y[-/.年]%m[-/.月]%d日?{_TIME}",
    rf"(?:%a,?\s+)?(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)(?:%Y|(?P<third>\d\d)){_TIME}",
    r"(?P<M>\d\d?):(?P<S>\d\d)[.,]%f",
    rf"(?P<before>-)?(?P<H>\d{{1,4}}):(?P<M>\d\d){_SECONDS}",
    r"%Y[-/M年]%m月?",
    r"%m[-/]%Y",
    rf"(?:%a,?\s+)?{_DAY}[-/. ]*%b[-/., ]*(?:%Y|%y){_TIME}",
    rf"(?:%a,?\s+)?%b[-/. ]+{_DAY}[-/, ]+(?:%Y|%y){_TIME}",
    r"%b[-/., ]*(?:%Y|%y)",
    rf"%Y[-/. ]%b(?:[-/. ]%d{_TIME})?",
    rf"%a\s+%b\s+%d\s+%H:%M{_SECONDS}\s*%Y",
    r"%Y%m%dT%H%M%S(?:[.,]%f)?(?:%z)?",
    # These two have no year. They are known only so that they can be refused, rather than passed over or cut up.
    r"%b +%d +%H:%M(?::%S(?:\.%f)?)?",
    rf"%d[-/. ]%b{_TIME}",
)


@cache
def _compiled(form: str) -> re.Pattern[str]:
    pattern = re.sub("%(.)", lambda code: _FIELDS[code[1]], form)
    return re.compile(rf"""[\s"'\[]*(?:{pattern})[\s"'\]]*""", re.IGNORECASE)


@cache
def custom_form(date_format: str) -> str:
    """A strptime format as a pattern. One with no time in it also takes a time after the date."""
    form = re.sub("[0-8]", "9", re.escape(date_format))
    form += "" if re.search("%[HIM]", date_format) else _TIME
    try:
        fields = _compiled(form).groupindex
    except (KeyError, re.error):
        fields = {}
    if not re.search("%[YyHIM]", date_format) or not fields:
        codes = " ".join(f"%{code}" for code in _FIELDS if code != "%")
        raise Problem(f"A date format needs a year or a time, and may use each of these once: {codes}")
    return form


@lru_cache(maxsize=4096)
def match_date(shape: str, date_format: str | None = None) -> re.Match[str] | None:
    """`shape` is a cell with every digit as 9."""
    if len(shape) > 60 or "9" not in shape:
        return None
    for form in [custom_form(date_format)] if date_format else _FORMS:
        if match := _compiled(form).fullmatch(shape):
            return match
    return None


def has_year(match: re.Match[str]) -> bool:
    return any(map(match.groupdict().get, ("Y", "y", "third")))


def is_clock(match: re.Match[str]) -> bool:
    return not (has_year(match) or any(map(match.groupdict().get, "bmdj")))


def has_zone(match: re.Match[str]) -> bool:
    return any(map(match.groupdict().get, ("zone", "east")))


def has_time(match: re.Match[str]) -> bool:
    return bool(match.groupdict().get("M"))


def needs_order(match: re.Match[str]) -> bool:
    return "first" in match.groupdict()


def format_for(match: re.Match[str], order: str) -> str:
    """The --date-format that reads a date like this one in the given order."""
    return match["mark"].join(f"%{code}" for code in ORDERS[order]).replace("y", "Y" if match["Y"] else "y")


def instants(match: re.Match[str], digits: NDArray[np.uint8], order: str | None) -> NDArray[np.float64]:
    """The instants of the cells that have this shape; NaN for a date that does not exist."""
    found = {name: text for name, text in match.groupdict().items() if text}
    fields = {name: _field(match, name, digits) for name, text in found.items() if text[0] == "9"}
    if needs_order(match):
        if order is None or (order == "year first" and ("Y" in found or len(found["first"]) < 2)):
            return np.full(digits.shape[1], np.nan)
        names = zip(ORDERS[order], ("first", "second", "third"), strict=True)
        fields |= {code: fields[name] for code, name in names if name in fields}

    zero = np.zeros(digits.shape[1], np.int64)
    hour, minute, second = (fields.get(name, zero) for name in "HMS")
    valid = (minute < 60) & (second <= 60)
    if "p" in found:
        valid &= hour <= 12
        hour = hour % 12 + (12 if found["p"].lower() == "p" else 0)
    east = 60 * ZONE_HOURS.get(found.get("zone", "").lower(), 0) + 60 * fields.get("zh", 0) + fields.get("zm", 0)
    minutes = hour * 60 + minute - (-east if found.get("east") == "-" else east)
    times = (minutes * 60 + second) * SECOND
    if "f" in found:
        times += np.rint(fields["f"] * 10.0 ** (6 - min(len(found["f"]), 9))).astype(np.int64)
    if is_clock(match):
        return np.where(valid, -times if "before" in found else times, np.nan)

    year = fields["Y"] if "Y" in fields else fields["y"] + np.where(fields["y"] < 69, 2000, 1900)
    month = zero + MONTHS.index(found["b"][:3].lower()) + 1 if "b" in found else fields.get("m", zero + 1)
    day = fields.get("j", fields.get("d", zero + 1))
    first_day, length = _month_starts((year - 1970) * 12 + month - 1, 12 if "j" in fields else 1)
    valid &= (year > 0) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= length) & (hour <= 24)
    return np.where(valid, (first_day + day - 1) * DAY + times, np.nan)


def _field(match: re.Match[str], name: str, digits: NDArray[np.uint8]) -> Integers:
    start = match.string.count("9", 0, match.start(name))
    return whole_numbers(digits[start : start + min(len(match[name]), 9)])


def _month_starts(months: Integers, span: int) -> tuple[Integers, Integers]:
    """The day on which each month since 1970 starts, and the days in `span` months from then."""
    earliest = months.min()
    starts = np.arange(earliest, months.max() + span + 1).astype("datetime64[M]").astype("datetime64[D]").view(np.int64)
    first_day = starts[months - earliest]
    return first_day, starts[months - earliest + span] - first_day
