"""Bytes that come once, as from a pipe, read as they come."""

import os
import select
import threading
import time
import weakref
from abc import ABC, abstractmethod

from fitline.errors import Problem
from fitline.files.sources.chunks import CHUNK, POLL, Chunks, Signal
from fitline.files.sources.copy import Copy

REPLAY_BYTES = 256 << 20


class Feed(ABC):
    def __init__(self, name: str) -> None:
        self.name = name
        self._lock = threading.Lock()
        self._copy = Copy(REPLAY_BYTES)

    @abstractmethod
    def gather(self) -> bytes | None:
        """What comes within one poll: None if nothing does, and empty at the end."""

    def chunks(self) -> Chunks:
        position, last_pause = 0, time.monotonic()
        while (chunk := self._read(position)) != b"":
            if chunk:
                position += len(chunk)
                yield chunk
            if chunk is None or time.monotonic() - last_pause > 3 * POLL:
                yield Signal.PAUSE
                last_pause = time.monotonic()

    def _read(self, position: int) -> bytes | None:
        with self._lock:
            if position < self._copy.size:
                if chunk := self._copy.read(position, self._copy.size):
                    return chunk
                raise Problem(f"A pipe cannot be read again after its first {REPLAY_BYTES >> 20} MB.")
            if chunk := self.gather():
                self._copy.add(chunk)
            return chunk


class Pipe(Feed):
    """It takes the descriptor over, and closes it when it is itself let go."""

    def __init__(self, descriptor: int, name: str = "standard input") -> None:
        super().__init__(name)
        self._stream = open(descriptor, "rb", buffering=0)  # noqa: SIM115 (lives as long as the pipe)
        self._ended = False  # a terminal says so only once
        weakref.finalize(self, self._stream.close)

    def gather(self) -> bytes | None:
        gathered, deadline = bytearray(), time.monotonic() + POLL
        while not self._ended and len(gathered) < CHUNK and (left := deadline - time.monotonic()) > 0:
            if select.select([self._stream], [], [], left)[0]:
                piece = os.read(self._stream.fileno(), CHUNK)
                gathered += piece
                self._ended = not piece
                if 0 < len(piece) < 4096:  # let a line-by-line writer get ahead, rather than wake for every line
                    time.sleep(0.005)
        return bytes(gathered) if gathered or self._ended else None


class Gone:
    """The pipe that resumed work once came from."""

    def __init__(self, name: str) -> None:
        self.name = name

    def chunks(self) -> Chunks:
        raise Problem("That pipe has closed, so it cannot be read again.")
