"""What every source gives: chunks of bytes, with signals between them."""

import enum
from collections.abc import Callable, Generator, Iterator
from itertools import chain
from typing import Protocol

CHUNK = 1 << 20
POLL = 0.1


class Signal(enum.Enum):
    PAUSE = enum.auto()  # nothing more for now
    RESTART = enum.auto()  # what follows carries on the table, but not the line that was being written


class StartOver(Exception):
    """All that was read so far is void: read the source again, and put the new points in place of the old."""


type Chunks = Iterator[bytes | Signal]


class Source(Protocol):
    name: str

    def chunks(self) -> Chunks:
        """From the start, at every call."""


def peek(chunks: Chunks, enough: Callable[[bytes], object]) -> Generator[Signal, None, bytes]:
    """Take bytes until they are enough to judge by, or the source ends. Pauses are passed on meanwhile."""
    head = b""
    for chunk in chunks:
        if isinstance(chunk, bytes):
            head += chunk
            if enough(head):
                break
        elif chunk is Signal.PAUSE:
            yield chunk
        else:
            head = head[: head.rfind(b"\n") + 1]
    return head


def put_back(head: bytes, chunks: Chunks) -> Chunks:
    return chain([head], chunks) if head else chunks
