"""Read a column of dates or times: the order of day and month, and the names of zones."""

import re
from typing import Any
lazy from zoneinfo import ZoneInfo

import numpy as np
lazy from numpy.typing import NDArray

from fitline.errors import Ambiguity, Problem
from fitline.files.line_report import MISSING
from fitline.files.values import dates
from fitline.files.values.cells import shape_of
from fitline.files.values.dates import ZONE_HOURS, no_year
from fitline.files.values.instants import SEASONS, instants, written_offsets
from fitline.files.values.reading import ColumnReader, Evidence, Guess, ParsedColumn
from fitline.files.values.shapes import Digits, Floats, Shape
from fitline.files.values.texts import Texts
from fitline.files.values.units import Use
from fitline.text import listed, quoted
from fitline.timebase import UNITS
lazy from fitline.files.values.zones import offsets_at, zone_of

# These names stand for several zones, but for only one beside their partner of the other season.
_BESIDE = {("CST", "CDT"): -6, ("BST", "GMT"): 1, ("IST", "GMT"): 1}
# The fields of a form whose presence matters to the column as a whole.
TRAITS = ("Y", "y", "third", "s", "H", "S", "p", "east", "or_day")
_ISO = r"9999-99-99(?:[T ]99:99(?::99(?:\.9{1,6})?)?(?:Z|[-+]99:99)?)?"
MONTHS = "months"
UNDATED = "undated"  # a time of day alone, under a row that gave the date
NO_ZONE = "no zone"
REPEATED = "repeated"  # a time in the hour that comes twice when summer time ends
OFFSETS = "offsets"  # among the evidence's ranges: how far ahead of UTC the times were taken to be


class DateReader(ColumnReader):
    def __init__(self, name: str, missing: tuple[str, ...], cells: list[str], clock: bool, form: str | None) -> None:
        super().__init__(name, missing)
        self.clock = clock
        shapes = {shape_of(cell) for cell in cells}
        self.date_format = form if form and any(dates.match_date(shape, form) for shape in shapes) else None
        matches = [match for shape in shapes if (match := dates.match_date(shape, self.date_format))]
        self.example = next((cell for cell in cells if dates.match_date(shape_of(cell), self.date_format)), "")
        years = [dates.has_year(match) for match in matches if not dates.has(match, "or_day")]
        self.has_no_year = bool(years) and not clock and not any(years)
        # Without a year, only a named month or a format tells the month from the day.
        is_plain = self.date_format or all(
            dates.has(match, "b") and not dates.has(match, "or_day") for match in matches
        )
        self._is_unclear = self.has_no_year and not is_plain
        self.is_iso = bool(matches) and not self.date_format and all(re.fullmatch(_ISO, m.string) for m in matches)
        zoned = {match.string for match in matches if dates.has(match, "east", "zone")}
        self.has_offsets = bool(zoned)
        self._first_zoned = next((cell for cell in cells if self._form(cell) in zoned), "") if zoned else ""
        first = dates.match_date(shape_of(self._first_zoned), self.date_format)
        self._usual_zone, self._usual_offset = _zone_in(first) if first else "", 0  # for a time that has no zone
        are_months = bool(matches) and all(dates.has(match, "season") for match in matches)
        self.conventions = (MONTHS, SEASONS) if are_months else tuple(dates.ORDERS)
        self.guess = Guess(self.conventions[0], {})
        if cells and any(dates.has(match, "first", "season", "zone") for match in matches):
            self.evidence = self.read(Texts.of([cell.encode() for cell in cells])).evidence
            self.guess = self.best_guess()
        self._usual_offset, self.evidence = self.offset, Evidence()

    def _form(self, cell: str) -> str | None:
        match = dates.match_date(shape_of(cell), self.date_format)
        return match.string if match else None

    @property
    def utc(self) -> bool:
        return bool({"east", "s"} & self.evidence.traits or self._known_zones())

    def way(self) -> str:
        return self.guess.convention if self.is_settled() and self.guess.convention != MONTHS else ""

    @property
    def offset(self) -> int:
        """That of the first time with a zone, ahead of UTC."""
        if not self._first_zoned:
            return 0
        ranges = self.read(Texts.of([self._first_zoned.encode()])).evidence.ranges
        return round(ranges.get(OFFSETS, (0, 0))[0])

    def convert(self, shape: Shape, evidence: Evidence) -> Floats | None:
        match = dates.match_date(shape.text, self.date_format)
        if not match or (self.clock and not dates.is_clock(match)):
            return None
        if not self.clock and dates.is_clock(match):
            evidence.traits.add(UNDATED)
        elif not self.clock and dates.has_year(match) == self.has_no_year:
            return None
        evidence.traits.update(trait for trait in TRAITS if dates.has(match, trait))
        if dates.has(match, "H") and not dates.has(match, "S"):
            evidence.traits.add("no seconds")
        if zone := _zone_in(match):
            evidence.count(zone, Use(len(shape.rows), 0))
        digits = shape.digits()
        if not dates.has(match, "first", "season"):
            return self._in_utc(instants(match, digits, ""), match, digits, evidence)
        readings = {way: instants(match, digits, way) for way in self.conventions}
        evidence.compare(readings, shape)
        return self._in_utc(readings[self.guess.convention], match, digits, evidence)

    def _in_utc(self, times: Floats, match: re.Match[str], digits: Digits, evidence: Evidence) -> Floats:
        zone = _zone_in(match)
        offsets: float | NDArray[Any]
        is_bare = not (zone or dates.has(match, "east", "s"))
        evidence.traits.update([NO_ZONE] * is_bare)
        if dates.has(match, "east"):
            offsets = written_offsets(match, digits)
        elif place := self._place(self._usual_zone if is_bare and not dates.is_clock(match) else zone):
            offsets, is_repeated = offsets_at(times, place)
            evidence.traits.update([REPEATED] * is_repeated)
        elif not is_bare:
            offsets = self.guess.units.get(zone, ZONE_HOURS.get(zone, 0)) * UNITS["hour"]
        else:
            offsets = 0 if dates.is_clock(match) else self._usual_offset
        if (is_read := ~np.isnan(times)).any():
            used = offsets[is_read] if isinstance(offsets, np.ndarray) else np.array(offsets)
            evidence.widen(OFFSETS, float(used.min()), float(used.max()))
        in_utc: Floats = times - offsets
        return in_utc

    def _place(self, zone: str) -> ZoneInfo | None:
        """Its offset takes a whole date to tell."""
        return zone_of(zone) if "/" in zone and not (self.clock or self.has_no_year) else None

    def plain(self, values: Floats) -> ParsedColumn:
        evidence, absent = Evidence(), np.isnan(values)
        evidence.traits.update(["Y", "east" if self.has_offsets else NO_ZONE])
        if not self.has_offsets:
            evidence.widen(OFFSETS, 0, 0)
        return ParsedColumn(values, absent * np.uint8(MISSING) if absent.any() else None, evidence)

    def _zones(self) -> dict[str, float]:
        """The hours east of UTC of those names that tell it."""
        names = self.evidence.units
        paired = {name: hours for (name, other), hours in _BESIDE.items() if name in names and other in names}
        return {name: ZONE_HOURS[name] for name in names if name in ZONE_HOURS} | paired

    def _known_zones(self) -> set[str]:
        return {*self._zones(), *filter(self._place, self.evidence.units)}

    def _likeliest(self) -> list[str]:
        tied, ranges = self.least_failing(), self.evidence.ranges
        if len(tied) == 1 or not all(convention in ranges for convention in tied):
            return tied
        spans = {convention: ranges[convention][1] - ranges[convention][0] for convention in tied}
        if SEASONS in tied:  # 2005/06, 2006/07, ... are months only by a long chance
            return [SEASONS if spans[SEASONS] else MONTHS]
        # Read year first, 15/01/24 and 16/01/24 lie a year apart: only a shorter span speaks for that order.
        if "year first" in tied and spans.pop("year first") > min(spans.values()):
            tied = list(spans)
        if "day first" in tied and re.match(r"\d+\.", self.evidence.example):  # nobody writes month.day.year
            tied = [order for order in tied if order != "month first"]
        return tied

    def best_guess(self) -> Guess:
        likeliest = self._likeliest()
        paired = {name: hours for name, hours in self._zones().items() if name not in ZONE_HOURS}
        return Guess(self.guess.convention if self.guess.convention in likeliest else likeliest[0], paired)

    def problem(self) -> Problem | None:
        name, evidence = quoted(self.name), self.evidence
        if self._is_unclear:
            return no_year(self.example)
        if doubt := self._doubt_about_zones():
            return Problem(f"Column {name} {doubt}. Write every time with its offset, such as +01:00.")
        by_day, by_month = evidence.failures["day first"], evidence.failures["month first"]
        slips = 1 if max(by_day, by_month) > 20 else 0  # one date in a long column may be a slip of the hand
        if min(by_day, by_month) > slips and "year first" not in self.least_failing():
            return Problem(f"Column {name} mixes day-first and month-first dates.")
        if not evidence.example or len(orders := self._likeliest()) == 1:
            return None
        match = dates.match_date(shape_of(evidence.example))
        if not match or not dates.has(match, "first"):
            return None
        formats = {order: dates.format_for(match, order) for order in orders}
        return Ambiguity(
            f"In column {name}, {quoted(evidence.example)} could be {' or '.join(formats)}.",
            " or ".join(f"--date-format {date_format}" for date_format in formats.values()),
            {f"{order.capitalize()} ({form})": {"date_format": form} for order, form in formats.items()},
        )

    def _doubt_about_zones(self) -> str:
        names, traits = self.evidence.units, self.evidence.traits
        if len(names) > 1 and len(self._known_zones()) < len(names):
            return f"changes its time zone ({listed(sorted(names), 5)})"
        is_one_place = len(names) == 1 and self._place(self._usual_zone) and not {"east", UNDATED} & traits
        if NO_ZONE in traits and not is_one_place and len(set(self.evidence.ranges.get(OFFSETS, ()))) > 1:
            return "has times with no zone, and the others do not settle which they are in"
        return "has times in the hour that comes twice when summer time ends" if REPEATED in traits else ""

    def notes(self) -> list[str]:
        is_seasons = self.guess.convention == SEASONS
        return [f"{quoted(self.example)} is read as the year in which the season starts."] if is_seasons else []

    def one(self, text: str) -> float | None:
        """The instant of a single cell, such as one that was typed."""
        self.evidence = self.read(cells := Texts.of([text.encode(errors="replace")])).evidence
        self.guess = self.best_guess()
        if self.evidence.example and len(orders := self._likeliest()) > 1:
            raise Problem(f"{quoted(text)} could be {' or '.join(orders)}. Write it as 2024-01-31.")
        if REPEATED in self.evidence.traits:
            raise Problem(f"{quoted(text)} comes twice when summer time ends. Give an offset, such as +01:00.")
        instant = float(self.read(cells).values[0])
        return None if np.isnan(instant) or UNDATED in self.evidence.traits else instant


def _zone_in(match: re.Match[str]) -> str:
    name = match.groupdict().get("zone") or ""
    return name if "/" in name else name.upper()
