"""Turn a column of instants into the time since the earliest row. Time never runs backwards by a guess made here."""

import numpy as np
lazy from numpy.typing import NDArray

from fitline.errors import Ambiguity, Problem
from fitline.files.values.date_reader import UNDATED, DateReader
from fitline.files.values.dates import no_year
from fitline.files.values.instants import NO_YEAR
from fitline.files.values.reading import ColumnReader
from fitline.files.values.shapes import Floats
from fitline.text import quoted
from fitline.timebase import DAY, UNITS, TimeBase, unit_for

HOUR = UNITS["hour"]
WRAP_NOTES = {
    DAY: "The times of day are taken to run on past midnight.",
    DAY // 2: "The times are taken to be on a 12-hour clock, and to run on past 12.",
    HOUR: "The minutes and seconds are taken to run on past the hour.",
}


class TimeCounter:
    """The first batch fixes the origin and the unit; later ones of a live feed follow it."""

    def __init__(self, reader: ColumnReader, per: str | None, may_be_saved: bool) -> None:
        assert isinstance(reader, DateReader)
        self.base: TimeBase | None = None
        self.notes: list[str] = []
        self.problem: Problem | None = None
        self._reader, self._per, self._may_be_saved = reader, per, may_be_saved
        self._last_clock: float | None = None
        self._passed = 0.0
        self._latest = -np.inf
        self._last_instant = np.nan

    @property
    def is_outgrown(self) -> bool:
        """Whether the whole of a feed calls for another unit than its start did."""
        return bool(self.base and not self._per and unit_for(self._latest - self.base.origin) != self.base.unit)

    def since_origin(self, instants: Floats, present: NDArray[np.bool_] | None, used: NDArray[np.bool_] | None) -> None:
        """Works in place. The rows that are `used` set the origin and the unit. None stands for all rows."""
        times = instants if present is None else instants[present]
        if not len(times):
            return
        if UNDATED in self._reader.evidence.traits:
            self._carry_dates_down(times)
        if self._reader.clock:
            self._unwrap(times)
        elif self._reader.has_no_year:
            self._pass_new_year(times)
        elif {"y", "third"} & self._reader.evidence.traits:
            self._refuse_days_as_years(times)
            self._settle_century(times)
        if not self._reader.clock and self._is_on_a_dial(times[:: len(times) // 1000 + 1] % DAY):
            self._refuse_half_days(times)
        self._last_instant = float(times[-1])
        if offset := self.base.offset if self.base else self._reader.offset:
            times += offset
        if present is not None:
            instants[present] = times
        points = times if used is None or not used.any() else instants[used]
        earliest, latest = float(points.min()), float(points.max())
        self._latest = max(self._latest, latest)
        if self.base is None:
            unit = self._per or unit_for(latest - earliest)
            self.base = TimeBase(int(earliest), unit, self._reader.clock, self._reader.utc, offset)
        instants -= self.base.origin
        instants /= self.base.unit_length

    def _carry_dates_down(self, times: Floats) -> None:
        """A time of day alone has the date of the row above, or the next day's if the clock has come round."""
        every = np.append(self._last_instant, times)
        is_undated = (every >= 0) & (every <= DAY)
        dated = np.maximum.accumulate(np.where(is_undated, 0, np.arange(len(every))))
        midnights = np.cumsum(np.diff(every % DAY, prepend=0) < -DAY / 2)
        days = np.floor(every[dated] / DAY) + midnights - midnights[dated]
        times[:] = np.where(is_undated, every + days * DAY, every)[1:]
        self.notes = ["Rows with only a time of day take their date from above."]
        if np.isnan(times).any():
            self.problem = Problem(f"The first rows of column {quoted(self._reader.name)} have a time but no date.")
            times[np.isnan(times)] = 0

    def _pass_new_year(self, times: Floats) -> None:
        """The year matters only for the length of February."""
        march = float(np.datetime64(f"{NO_YEAR}-03-01", "us").astype(np.int64))
        previous = times[0] if np.isnan(self._last_instant) else self._last_instant
        if len(later := np.flatnonzero(np.diff(times, prepend=previous) < -180 * DAY)):
            times[later[0] :] += 366 * DAY
        first, last = min(times.min(), previous), times.max()
        has_leap_day = ((times >= march - DAY) & (times < march)).any()
        if (first < march - DAY and last >= march and not has_leap_day) or last >= march + 365 * DAY or len(later) > 1:
            self.problem = no_year(self._reader.example, "They pass the end of February, so add it.")
        self.notes = [f"The dates have no year, so they are shown in {NO_YEAR}."]

    def _unwrap(self, clock: Floats) -> None:
        """In a log that runs steadily one way, a jump of over half a turn the other way is the clock coming round."""
        steps = np.diff(clock, prepend=clock[0] if self._last_clock is None else self._last_clock)
        low, high = float(clock.min()), max(float(clock.max()), self._last_clock or 0)
        self._last_clock = float(clock[-1])
        turn = self._turn(np.array([low, high]))
        half = turn / 2 + self._may_be_saved  # saved points may lie just half a day apart, in any order
        ordinary = steps[np.abs(steps) < half]
        forwards, backwards = np.count_nonzero(ordinary > 0), np.count_nonzero(ordinary < 0)
        direction = 1 if forwards >= backwards else -1
        wraps = steps * direction <= -half
        clock += self._passed
        if low < 0 or not wraps.any() or min(forwards, backwards) > len(steps) // 50:
            return
        has_a_pace = len(ordinary) > 1 or (self._may_be_saved and not self._reader.date_format)
        if turn == DAY // 2 and has_a_pace and (turn - np.abs(steps[wraps])).max() > 4 * np.abs(ordinary).max():
            return  # no step of the log is as long as this one would be
        if turn not in WRAP_NOTES:
            self.problem = self._could_be_minutes()
        if turn not in WRAP_NOTES or high > turn + HOUR:
            return
        self.notes = [WRAP_NOTES[turn]]
        clock += direction * np.cumsum(wraps) * turn
        self._passed += direction * int(wraps.sum()) * turn
        if self.base is None and direction < 0:  # newest first: count from the oldest row
            clock -= self._passed
            self._passed = 0.0

    def _turn(self, ends: Floats) -> int:
        """After how long a clock that shows times between these ends shows the same again."""
        traits, form = self._reader.evidence.traits, self._reader.date_format or ""
        if "%I" in form:
            return DAY if "p" in traits else DAY // 2
        if "H" not in traits:
            return HOUR if ends[1] < HOUR else DAY
        if not form and "no seconds" in traits and DAY + HOUR < ends[1] < 60 * HOUR:
            return 60 * HOUR
        return DAY // 2 if self._is_on_a_dial(ends) else DAY

    def _is_on_a_dial(self, clock: Floats) -> bool:
        """Whether the hours could be those of a 12-hour clock that shows no AM or PM."""
        is_marked = self._reader.date_format or {"p", "east"} & self._reader.evidence.traits
        return not is_marked and bool(clock.min() >= HOUR and clock.max() < 13 * HOUR)

    def _could_be_minutes(self) -> Problem:
        question = (
            f"In column {quoted(self._reader.name)}, times such as {quoted(self._reader.example)} go back "
            "after 59, so they could be minutes and seconds."
        )
        if "S" in self._reader.evidence.traits:
            return Problem(f"{question} Write the hours in every row.")
        return Ambiguity(question, "--date-format %M:%S", {"Minutes and seconds": {"date_format": "%M:%S"}})

    def _refuse_half_days(self, times: Floats) -> None:
        """Under a date, nothing tells on which side of noon a day's first rows lie."""
        steps = np.diff(times)
        drops = (steps < -DAY / 4) & (steps > -DAY / 2)
        is_steady = drops.any() and (steps[~drops] >= 0).all() and drops.sum() * 3 <= len(steps)
        if is_steady and (times[:-1][drops] % DAY >= 11 * HOUR).all() and not self._may_be_saved:
            self.problem = Problem(
                f"In column {quoted(self._reader.name)}, the times go back after 12, as on a 12-hour clock. Add AM "
                "and PM or, to read them as written, pass a --date-format."
            )

    def _refuse_days_as_years(self, times: Floats) -> None:
        """Jan-24 is a month only where the months change more often than the numbers, or a number is over 31."""
        if "or_day" not in self._reader.evidence.traits or self.base:
            return
        months = times.astype("datetime64[us]").astype("datetime64[M]").astype(np.int64)
        numbers = (months // 12 + 70) % 100
        could_be_days = numbers.min() >= 1 and numbers.max() <= 31
        if could_be_days and np.count_nonzero(np.diff(months % 12)) <= np.count_nonzero(np.diff(numbers)) > 0:
            example = self._reader.example
            form = f"%b{example.strip('0123456789').lstrip('ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz')}%y"
            self.problem = Ambiguity(
                f"In column {quoted(self._reader.name)}, {quoted(example)} could be a day with no year, or a month.",
                f"--date-format '{form}' (a month), or else add the year",
                {f"A month and its year ({form})": {"date_format": form}},
            )

    def _settle_century(self, times: Floats) -> None:
        """Two-digit years were read as 1969 to 2068. Where 68 runs on into 69, the later ones go back a century."""
        if self.base or _is_in_order(times):
            return
        moments = times.astype("datetime64[us]")
        months = moments.astype("datetime64[M]")
        century = (months.astype("datetime64[us]") - (months - np.timedelta64(1200, "M"))).astype(np.float64)
        years = months.astype(np.int64) // 12
        known = np.unique(years)
        gaps = np.diff(known, append=known[0] + 100)
        widest = np.where(years > known[gaps.argmax()], times - century, times)
        turn = np.abs(np.diff(times)).argmax() + 1
        older = np.arange(len(times)) < turn if times[turn] < times[turn - 1] else np.arange(len(times)) >= turn
        in_order = np.where(older, times - century, times)
        if years[older].min() >= 2000 - 1970 and years[~older].max() < 2000 - 1970 and _is_in_order(in_order):
            times[:] = in_order
        elif gaps.argmax() < len(gaps) - 1 and not self._reader.date_format:
            times[:] = widest
        else:
            return
        first = times.min().astype("datetime64[us]").astype("datetime64[Y]")
        self.notes = [f"The two-digit years are taken to start in {first}."]


def _is_in_order(times: Floats) -> bool:
    steps = np.diff(times)
    return bool((steps >= 0).all() or (steps <= 0).all())
