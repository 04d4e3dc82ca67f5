"""Times whose parts stand in several columns."""

import re

from fitline.files.detect.structure import Structure
from fitline.files.names import name_key
from fitline.files.values.cells import Kind, shapes_of
from fitline.files.values.dates import SURE_ZONE, ZONE_HOURS, has, match_date

type Parts = tuple[tuple[int, str], ...]  # the cells that make one value, each with the glue that follows it
_AFTER_STAMP = rf"{SURE_ZONE}|[-+]\d\d:\d\d"
_AFTER_CLOCK = rf"{_AFTER_STAMP}|(?i:{'|'.join(ZONE_HOURS)})|[A-Z]{{1,3}}[SD]T|[-+][01]\d[03]0"
_ZONE_NAME = r"(?i)tz|zone|offset"
_TIME_NAMES = {
    "year": ("year", "yr", "yyyy", "yy", "jahr"),
    "month": ("month", "mon", "mo", "mm", "monat"),
    "day": ("day", "dy", "dd", "da", "tag"),
    "day of year": ("doy", "dayofyear", "day_of_year", "jday", "yday"),
    "hour": ("hour", "hr", "hh", "h", "stunde"),
    "minute": ("minute", "min", "mn", "mm", "mi"),
    "second": ("second", "sec", "s", "ss", "sekunde"),
}
_TIME_RANGES = {"year": (1000, 2999), "month": (1, 12), "day": (1, 31), "day of year": (1, 366), "hour": (0, 24)}


def with_time_of_day(structure: Structure, kinds: tuple[Kind, ...], first: int) -> dict[int, Parts]:
    """A date is joined by the time of day beside it, or past a weekday, and a time by its AM, PM or zone."""
    parts = [first]
    if kinds[first] is Kind.DATE and not _has_time(structure, first):
        after = next(
            (index for index in range(first + 1, min(first + 3, structure.width)) if kinds[index].is_value), -1
        )
        parts += [index for index in (after, first - 1) if index >= 0 and kinds[index] is Kind.CLOCK][:1]
    is_clock = kinds[parts[-1]] is Kind.CLOCK
    if is_clock and re.fullmatch("(?i)[ap]m", _cell_after(structure, parts[-1])):
        parts.append(parts[-1] + 1)
    if re.fullmatch(_AFTER_CLOCK, _cell_after(structure, max(parts))) and (is_clock or _is_zone_of(structure, first)):
        parts.append(max(parts) + 1)
    return {first: (*((part, " ") for part in parts[:-1]), (parts[-1], ""))} if len(parts) > 1 else {}


def _cell_after(structure: Structure, index: int) -> str:
    return "".join(structure.sample[0][index + 1 : index + 2])


def _is_zone_of(structure: Structure, index: int) -> bool:
    """Whether the next column gives the zone of whole stamps that have none, and are not named as being in UTC."""
    name, next_name = [*structure.names[index : index + 2], "", ""][:2]
    dates = [date for date in map(match_date, set(shapes_of(structure.column(index)))) if date]
    are_bare = dates and all(has(date, "M") and not has(date, "east", "zone") for date in dates)
    if not are_bare or re.search("(?i)utc|gmt", name):
        return False
    pattern = _AFTER_CLOCK if re.search(_ZONE_NAME, next_name) else _AFTER_STAMP
    return all(re.fullmatch(pattern, cell) for cell in structure.column(index + 1) if cell)


def _has_time(structure: Structure, index: int) -> bool:
    return any(date and has(date, "M") for date in map(match_date, set(shapes_of(structure.column(index)))))


def spread_time(structure: Structure, kinds: tuple[Kind, ...]) -> Parts:
    """Columns named year, month, day, hour and so on, or a date and then an hour, if any column is left over."""
    found = _named_fields(structure)
    clock = [found[field] for field in ("hour", "minute", "second")[: 3 if "minute" in found else 1] if field in found]
    date: list[tuple[int, str]] = []
    if {"year", "month", "day"} <= found.keys():
        date = [(found["year"], "-"), (found["month"], "-"), (found["day"], " ")]
    elif {"year", "day of year"} <= found.keys():
        date = [(found["year"], ":"), (found["day of year"], " ")]
    elif {"year", "month"} <= found.keys():
        date, clock = [(found["year"], "-"), (found["month"], "-1")], []
    elif clock and clock[0] and kinds[clock[0] - 1] is Kind.DATE and not _has_time(structure, clock[0] - 1):
        date = [(clock[0] - 1, " ")]
    elif len(clock) < 2 or "day" in found:
        return ()
    time = [(index, ":") for index in clock[:-1]] + [(index, "" if len(clock) > 1 else ":00") for index in clock[-1:]]
    if date and not time and date[-1][1] == " " and kinds[max(date)[0] + 1 : max(date)[0] + 2] == (Kind.CLOCK,):
        time = [(max(date)[0] + 1, "")]
    used = {index for index, _ in date + time}
    return (*date, *time) if len(used) < structure.width else ()


def _named_fields(structure: Structure) -> dict[str, int]:
    """Minutes and seconds count only after an hour: `mm` may be the month, and `min` stand beside `max`."""
    keys = [name_key(name).lstrip("#") for name in structure.names[: structure.width]]
    keys = [key.removesuffix("s") if len(key) > 2 else key for key in keys]
    found: dict[str, int] = {}
    for field, spellings in _TIME_NAMES.items():
        for index in range(found.get("hour", len(keys)) if field in ("minute", "second") else 0, len(keys)):
            if keys[index] in spellings and index not in found.values() and _holds(structure.column(index), field):
                found[field] = index
                break
    if "minute" in found and keys[found["minute"]] == "min" and "max" in keys:
        del found["minute"]
    return found


def _holds(cells: list[str], field: str) -> bool:
    low, high = _TIME_RANGES.get(field, (0, 60))
    wholes = [re.split("[.,]", cell)[0] if field == "second" else cell for cell in cells if cell]
    fitting = sum(
        low <= int(cell) <= high if cell.isdecimal() and len(cell) < 5 else field == "month" and _is_month(cell)
        for cell in wholes
    )
    return fitting >= 0.8 * len(wholes) > 0


def _is_month(cell: str) -> bool:
    return cell.isalpha() and bool(match_date(f"{cell} 9999"))
