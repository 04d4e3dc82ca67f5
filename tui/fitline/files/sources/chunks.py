"""What every source gives: chunks of bytes, with signals between them."""

import enum
from collections.abc import Iterator
from typing import Protocol

CHUNK = 1 << 20
POLL = 0.1


class Signal(enum.Enum):
    PAUSE = enum.auto()  # nothing more for now
    RESTART = enum.auto()  # what follows carries on the table, but not the line that was being written


class StartOver(Exception):
    """All that was read so far is void: read the source again, and put the new points in place of the old."""


Chunks = Iterator[bytes | Signal]


class Source(Protocol):
    name: str

    def chunks(self) -> Chunks:
        """From the start, at every call."""
