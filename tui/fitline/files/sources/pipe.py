"""A pipe, read as it comes."""

import os
import select
import threading
import time
from contextlib import suppress
from typing import BinaryIO

from fitline.errors import Problem
from fitline.files.sources.chunks import CHUNK, POLL, Chunks, Signal

REPLAY_BYTES = 256 << 20


class Gone:
    """The pipe that resumed work once came from."""

    def __init__(self, name: str) -> None:
        self.name = name

    def chunks(self) -> Chunks:
        raise Problem("That pipe has closed, so it cannot be read again.")


class Pipe:
    """Read as it comes. The start is kept in a nameless file, so that it can be read again with other columns."""

    def __init__(self, descriptor: int, name: str = "standard input") -> None:
        self.name = name
        self._descriptor = descriptor
        self._lock = threading.Lock()
        self._received = 0
        self._copy: BinaryIO | None = None
        import tempfile  # slow to import

        with suppress(OSError):
            self._copy = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 (lives as long as the pipe)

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
        """What follows `position`: empty at the end, and None if nothing has come yet."""
        with self._lock:
            if position < self._received:
                if self._copy is None:
                    raise Problem(f"A pipe cannot be read again after its first {REPLAY_BYTES >> 20} MB.")
                return os.pread(self._copy.fileno(), CHUNK, position)
            chunk = self._gather()
            if chunk:
                self._received += len(chunk)
                self._keep(chunk)
            return chunk

    def _gather(self) -> bytes | None:
        gathered, deadline = bytearray(), time.monotonic() + POLL
        while len(gathered) < CHUNK and (left := deadline - time.monotonic()) > 0:
            if select.select([self._descriptor], [], [], left)[0]:
                if not (piece := os.read(self._descriptor, CHUNK)):
                    return bytes(gathered)
                gathered += piece
                if len(piece) < 4096:  # let a line-by-line writer get ahead, rather than wake for every line
                    time.sleep(0.005)
        return bytes(gathered) or None

    def _keep(self, chunk: bytes) -> None:
        if self._copy is None:
            return
        with suppress(OSError):
            if self._received <= REPLAY_BYTES and self._copy.write(chunk) == len(chunk):
                return
        self._copy.close()
        self._copy = None
