"""How a number on the x axis stands for a date or a time of day."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

import numpy as np
lazy from numpy.typing import NDArray

SECOND = 1_000_000
DAY = 86_400 * SECOND
UNITS = {"second": SECOND, "minute": 60 * SECOND, "hour": 3600 * SECOND, "day": DAY, "year": 36525 * DAY // 100}
_ROUND_LENGTHS = (DAY, 3600 * SECOND, 600 * SECOND, 60 * SECOND, *(10**power for power in range(7, -1, -1)))
EPOCH = datetime(1970, 1, 1)


def to_instant(moment: datetime) -> int:
    return (moment - EPOCH) // timedelta(microseconds=1)


FIRST_INSTANT, LAST_INSTANT = to_instant(datetime.min), to_instant(datetime.max)


def to_datetime(instant: int) -> datetime:
    return EPOCH + timedelta(microseconds=min(max(instant, FIRST_INSTANT), LAST_INSTANT))


def unit_for(span: float) -> str:
    """The longest unit that fits three times into a span of microseconds."""
    return next((name for name, length in reversed(UNITS.items()) if span >= 3 * length), "second")


class TimeBase(NamedTuple):
    """x counts `unit`s since `origin`. An instant is microseconds since 1970 or, for a clock, since midnight.

    Where the times have a zone, instants are those of a clock that runs `offset` ahead of UTC.
    """

    origin: int
    unit: str
    clock: bool = False
    utc: bool = False  # whether the times have a zone
    offset: int = 0

    @property
    def unit_length(self) -> int:
        return UNITS[self.unit]

    def x[Instants: (float, NDArray[np.float64])](self, instant: Instants) -> Instants:
        return (instant - self.origin) / self.unit_length

    def recounted(self, x: NDArray[np.float64], other: TimeBase) -> NDArray[np.float64]:
        """These x as the other counts them."""
        shift = (other.offset - self.offset) * (self.utc and other.utc)
        return (x * self.unit_length + (self.origin + shift - other.origin)) / other.unit_length

    def instant(self, x: float) -> int:
        return self.origin + round(x * self.unit_length)

    def instants(self, x: NDArray[np.float64]) -> NDArray[np.int64]:
        return np.rint(x * self.unit_length).astype(np.int64) + self.origin

    def moments(self, x: NDArray[np.float64]) -> NDArray[Any]:
        """As datetime64 or, for a clock, as timedelta64."""
        return self.instants(x).view("timedelta64[us]" if self.clock else "datetime64[us]")

    def rounded(self, x: float, within: float) -> float:
        """To the roundest time that is no coarser than `within`."""
        length = next((length for length in _ROUND_LENGTHS if length <= within * self.unit_length), 1)
        return self.x((self.instant(x) + length // 2) // length * length)

    def end_of_day(self, x: float) -> float:
        """The last moment of the day that begins at x, or x itself if no day does."""
        instant = self.instant(x)
        return x if self.clock or instant % DAY else self.x(instant + DAY - 1)

    def holds(self, x: float) -> bool:
        return FIRST_INSTANT <= self.instant(x) <= LAST_INSTANT

    @property
    def zone(self) -> str:
        """As it ends an ISO time."""
        hours, minutes = divmod(abs(self.offset) // UNITS["minute"], 60)
        return f"{'-' if self.offset < 0 else '+'}{hours:02}:{minutes:02}" if self.offset else "Z" * self.utc

    @property
    def zone_name(self) -> str:
        return "UTC" + self.zone.removesuffix("Z")

    def in_utc(self) -> TimeBase:
        return self._replace(origin=self.origin - self.offset, offset=0)

    def iso(self, x: float) -> str:
        instant = self.instant(x)
        if not self.clock:
            return to_datetime(instant).isoformat() + self.zone
        hours, rest = divmod(abs(instant), UNITS["hour"])
        return f"{'-' if instant < 0 else ''}{hours:02}{to_datetime(rest).time().isoformat()[2:]}"

    def label(self, x: float) -> str:
        """As `iso`, for people: without the parts that are zero."""
        text = self.iso(x).removesuffix("" if self.clock else self.zone).replace("T", " ")
        return text.rstrip("0") if "." in text else text.removesuffix(":00").removesuffix(" 00:00")

    def describe(self) -> str:
        return f"{self.unit}s since {self.label(0)}" + (f" {self.zone_name}" if self.utc else "")
