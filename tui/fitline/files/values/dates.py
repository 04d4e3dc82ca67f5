"""The forms in which dates and times are written. They are matched against shapes: cells with every digit as 9."""

import re
from functools import cache, lru_cache

from fitline.errors import Problem
from fitline.text import quoted

# What the three numbers of a date such as 01/02/03 stand for, in each order.
ORDERS = {"day first": "dmy", "month first": "mdy", "year first": "ymd"}
ZONE_HOURS: dict[str, float] = {"Z": 0, "UTC": 0, "GMT": 0, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "JST": 9}
ZONE_HOURS |= {"EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "WET": 0, "WEST": 1}
ZONE_HOURS |= {"AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13, "AKST": -9, "AKDT": -8, "MEZ": 1, "MESZ": 2}
PLACE = r"(?:A(?:frica|merica|ntarctica|rctic|sia|tlantic|ustralia)|Europe|Indian|Pacific|US|Canada|Etc)/[-A-Za-z_/]+"
SURE_ZONE = rf"{'|'.join(ZONE_HOURS)}|CST|[BI]ST|{PLACE}"  # no other word after a time looks like these

_MONTH = (
    r"(?:jan|febr?)(?:uary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|(?:sept?|oct|nov|dec)(?:(?:em|o)ber)?"
)
_WEEKDAY = r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*"
_ZONE_NAME = r"z|utc|gmt|(?![ap]m)(?-i:[A-Z]{2,5})|(?-i:[A-Z][A-Za-z]+/[-A-Za-z_/]+)"
_OFFSET = rf"(?:utc|gmt)?(?P<east>[-+])(?P<zh>\d\d?)(?::?(?P<zm>\d\d))?(?:\s*(?:{_ZONE_NAME}|\([a-z ]+\)|\[[\w/]+\]))?"
_ZONE = rf"(?:{_OFFSET}|(?P<zone>{_ZONE_NAME}))"
_FIELDS = {
    "Y": r"(?P<Y>\d{4})",
    "y": r"(?P<y>\d\d)",
    "m": r"(?P<m>\d\d?)",
    "d": r"(?P<d> ?\d\d?)",
    "j": r"(?P<j>\d{1,3})",
    "H": r"(?P<H>\d\d?)",
    "I": r"(?P<I>\d\d?)",
    "M": r"(?P<M>\d\d?)",
    "S": r"(?P<S>\d\d?)",
    "f": r"(?P<f>\d+)",
    "s": r"(?P<before>-)?(?P<s>\d{1,16})",
    "b": rf"(?P<b>{_MONTH})",
    "B": rf"(?P<b>{_MONTH})",
    "a": _WEEKDAY,
    "A": _WEEKDAY,
    "p": r"(?P<p>[ap])\.?m\.?",
    "z": _ZONE,
    "Z": _ZONE,
    "%": "%",
}
_PACKED_WIDTHS = {"Y": 4, "j": 3} | dict.fromkeys("ymdHIMS", 2)
_SHORTHANDS = {"%F": "%Y-%m-%d", "%T": "%H:%M:%S", "%R": "%H:%M", "%D": "%m/%d/%y", "%e": "%d"}
_AFTER_MINUTES = r"\s*%S(?:(?:[.,]|:(?=\d{3}))%f(?:,\d{3})?)?)?\s*(?:%p)?\s*(?:%z)?"
_SECONDS = f"(?::{_AFTER_MINUTES}"
# After a date there is no mistaking 14.05.01 or 14-05-01.
_BEFORE_TIME = rf"(?:[T_]|(?<=\d{{4}}):|\.?,?\s+(?:at\s+|-\s+|{_WEEKDAY}\s+)?)"
_TIME = rf"(?:{_BEFORE_TIME}%H(?:[:h]|(?P<apart>[.-])(?=\d\d[.-]\d))\s*%M(?:(?(apart)(?P=apart)|:){_AFTER_MINUTES})?"
_DAY = r"%d(?:st|nd|rd|th)?"
# Each form comes after a quick test, since compiling them all would take longer than reading a small file.
_NUMERIC_FORMS = (
    ("9999", rf"%Y[-/.年]\s*%m[-/.月]\s*%d[日.]?{_TIME}"),
    (
        "",
        rf"(?:%a,?\s+)?(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)(?:%Y|(?P<third>\d\d)){_TIME}",
    ),
    (":", r"(?P<M>\d\d?):(?P<S>\d\d)[.,]%f"),
    (":", rf"(?P<before>-)?(?P<H>\d{{1,3}}):\s*%M{_SECONDS}"),
    ("9999:", rf"%Y:\s*%j(?=\s|$){_TIME}"),
    ("9999-999", rf"%Y-(?P<j>\d{{3}})(?!\d){_TIME}"),
    ("h", r"%H(?:h|[.:](?=\d\d\s*uhr))(?P<M>\d\d)(?:\s*uhr)?"),
    (":", rf"(?P<before>-)?(?P<H>\d{{4}}):%M{_SECONDS}"),
    ("9999", r"%Y(?P<season>[-/])\s*%m"),
    ("9999", r"%Y[M年]%m月?"),
    ("9999", r"%m[-/]%Y"),
    ("9T9", r"%Y%m%dT%H%M%S(?:[.,]%f)?(?:%z)?"),
    (":", rf"(?P<m>\d\d?)[-/](?P<d>\d\d?)(?=\s){_TIME}"),
)
_NAMED_FORMS = (
    rf"(?:%a,?\s+)?{_DAY}[-/. ]*%b[-/., ]*(?:%Y|%y){_TIME}",
    rf"(?:%a,?\s+)?%b[-/. ]+{_DAY}[-/, ]+(?:%Y|%y){_TIME}",
    r"%b[-/., ]*(?:%Y|(?P<y>(?P<or_day>\d\d)))",
    rf"%Y[-/. ]\s*%b(?:[-/. ]\s*%d{_TIME})?",
    rf"%a\s+%b\s+%d\s+%H:%M{_SECONDS}\s*%Y",
    rf"%b[-/. ]+%d{_TIME}",
    rf"%d[-/. ]%b{_TIME}",
)


def no_year(example: str, advice: str = "Add it, give --date-format, or choose another x.") -> Problem:
    return Problem(f"Dates such as {quoted(example)} have no year. {advice}")


@cache
def _compiled(form: str) -> re.Pattern[str]:
    pattern = re.sub("%(.)", lambda code: _FIELDS[code[1]], form)
    return re.compile(rf"""[\s"'\[]*(?:{pattern})[\s"'\]]*""", re.IGNORECASE)


@cache
def custom_form(date_format: str) -> str:
    """A strptime format as a pattern. One with no time in it also takes a time after the date."""
    date_format = re.sub("%.", lambda code: _SHORTHANDS.get(code[0], code[0]), date_format)
    form = re.sub(r"(?:\\\s)+", r"\\s+", re.sub("[0-8]", "9", re.escape(date_format)))
    form += "" if re.search("%[HIMs]", date_format) else _TIME
    form += r"(?:[.,]%f)?" if date_format.endswith("%s") else ""
    try:
        fields = _compiled(form).groupindex
    except KeyError, re.error:
        fields = {}
    if not re.search("%[YyHIMsdj]", date_format) or not fields:
        codes = " ".join(f"%{code}" for code in _FIELDS if code != "%")
        raise Problem(f"A date format needs a year, a day or a time, and may use each of these once: {codes}")
    return form


def _missing_zeros(shape: str, date_format: str) -> int:
    """How many zeros a packed time has lost in front by being written as a number: 800 for 0800."""
    if not shape.strip().isdecimal() or not re.fullmatch("%[dmyHIM](?:%[YymdHMS])+", date_format):
        return 0
    lost = sum(_PACKED_WIDTHS[code] for code in date_format[1::2]) - shape.count("9")
    return lost if lost == 1 or (lost > 0 and date_format[1] in "HM") else 0


@lru_cache(maxsize=4096)
def match_date(shape: str, date_format: str | None = None) -> re.Match[str] | None:
    if len(shape) > 70 or "9" not in shape:
        return None
    if date_format:
        return _compiled(custom_form(date_format)).fullmatch("9" * _missing_zeros(shape, date_format) + shape.strip())
    forms = []
    if re.match(rf"""(?i)[\s"'\[]*(?:{_WEEKDAY},?\s+)?-?9+[-/.:年MTh]\s*9""", shape):
        forms += [form for sign, form in _NUMERIC_FORMS if sign in shape]
    if re.search("(?i)jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec", shape):
        forms += _NAMED_FORMS
    return next(filter(None, (_compiled(form).fullmatch(shape) for form in forms)), None)


def has(match: re.Match[str], *fields: str) -> bool:
    return any(map(match.groupdict().get, fields))


def has_year(match: re.Match[str]) -> bool:
    return has(match, "Y", "y", "third", "s")


def is_clock(match: re.Match[str]) -> bool:
    return not (has_year(match) or has(match, *"bmdj"))


def format_for(match: re.Match[str], order: str) -> str:
    """The --date-format that reads a date like this one in the given order."""
    return match["mark"].join(f"%{code}" for code in ORDERS[order]).replace("y", "Y" if match["Y"] else "y")
