"""Turn a column of instants into x: the time since the earliest row."""

import numpy as np

from fitline.files.values.readers import DateColumn
from fitline.files.values.shapes import Floats
from fitline.timebase import DAY, TimeBase, unit_for


class Timeline:
    """The first batch fixes the origin and the unit; later ones of a live feed follow it."""

    def __init__(self, column: DateColumn, per: str | None) -> None:
        self.base: TimeBase | None = None
        self.crosses_midnight = False
        self._column, self._per = column, per
        self._last_clock: float | None = None
        self._days_passed = 0.0

    def to_x(self, instants: Floats) -> Floats:
        """Works in place."""
        if not len(instants):
            return instants
        if self._column.clock:
            self._unwrap(instants)
        if self.base is None:
            unit = self._per or unit_for(float(np.ptp(instants)))
            self.base = TimeBase(int(instants.min()), unit, self._column.clock, self._column.utc)
        instants -= self.base.origin
        instants /= self.base.unit_length
        return instants

    def _unwrap(self, clock: Floats) -> None:
        """In a log that runs steadily one way, a jump of over half a day the other way is midnight."""
        steps = np.diff(clock, prepend=clock[0] if self._last_clock is None else self._last_clock)
        self._last_clock = float(clock[-1])
        within_a_day = clock.min() >= 0 and clock.max() <= DAY
        ordinary = steps[np.abs(steps) <= DAY / 2]
        forwards, backwards = np.count_nonzero(ordinary > 0), np.count_nonzero(ordinary < 0)
        direction = 1 if forwards >= backwards else -1
        midnights = steps * direction < -DAY / 2
        if within_a_day and midnights.any() and min(forwards, backwards) <= len(steps) // 50:
            self.crosses_midnight = True
            clock += (self._days_passed + direction * np.cumsum(midnights)) * DAY
            self._days_passed += direction * int(midnights.sum())
        else:
            clock += self._days_passed * DAY
        if self.base is None and direction < 0:  # newest first: count the days from the oldest row
            clock -= self._days_passed * DAY
            self._days_passed = 0.0
