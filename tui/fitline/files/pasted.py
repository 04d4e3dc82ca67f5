"""Rows that were pasted, read as a file would be."""

from dataclasses import replace

from fitline.errors import Problem
from fitline.files.sources.chunks import Chunks
from fitline.files.table import Pairs
from fitline.timebase import TimeBase

MOST_PASTED_BYTES = 16 << 20


class Pasted:
    """A source, so that its columns can be chosen again like those of a file."""

    name = "The pasted text"

    def __init__(self, text: str) -> None:
        self._data = text.encode(errors="replace")

    def chunks(self) -> Chunks:
        if len(self._data) > MOST_PASTED_BYTES:
            raise Problem(f"It is longer than the limit of {MOST_PASTED_BYTES >> 20} MB. Open it as a file.")
        yield from filter(None, [self._data])


def on_axis(pairs: Pairs, time: TimeBase | None) -> Pairs:
    """The points with their x counted as that of the points which they are to join."""
    own = pairs.info.time
    if own is None:
        return replace(pairs, info=replace(pairs.info, time=time))
    if time is None or time.clock != own.clock:
        held = "numbers" if time is None else "times of day" if time.clock else "dates"
        raise Problem(f"The pasted x are {'times of day' if own.clock else 'dates'}, but those here are {held}.")
    return replace(pairs, x=own.recounted(pairs.x, time), info=replace(pairs.info, time=time))
