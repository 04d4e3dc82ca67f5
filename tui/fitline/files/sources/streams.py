"""Where bytes come from: a file, a pipe, or a file that is still being written."""

import enum
import os
import select
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Protocol

from fitline.errors import Problem
from fitline.files.options import MAX_BYTES

CHUNK = 1 << 20
OPENING_BYTES = 16 << 10
POLL = 0.1
REPLAY_BYTES = 256 << 20


class Signal(enum.Enum):
    PAUSE = enum.auto()  # nothing more for now
    RESTART = enum.auto()  # the file was truncated or replaced


Chunks = Iterator[bytes | Signal]


class Source(Protocol):
    name: str

    def chunks(self) -> Chunks: ...


class File:
    """Read once, to its end. `-` is standard input."""

    def __init__(self, path: Path, name: str | None = None) -> None:
        self.path = path
        self.name = name or ("standard input" if str(path) == "-" else path.name or str(path))

    def stamp(self) -> tuple[int, int] | None:
        """The size and time of change, by which a later run can tell that the file is not the same."""
        try:
            status = self.path.stat()
        except (OSError, ValueError):
            return None
        return status.st_size, status.st_mtime_ns

    def _open(self) -> BinaryIO:
        return open(0, "rb", closefd=False) if str(self.path) == "-" else self.path.open("rb")

    def chunks(self) -> Chunks:
        with self._open() as stream:
            if os.fstat(stream.fileno()).st_size > MAX_BYTES:
                raise Problem(f"It is larger than the limit of {MAX_BYTES >> 30} GB.")
            while chunk := stream.read(CHUNK):
                yield chunk


class Opening:
    """The first few kilobytes of a file."""

    def __init__(self, file: File) -> None:
        self.name, self._path = file.name, file.path

    def chunks(self) -> Chunks:
        with self._path.open("rb") as stream:
            yield from filter(None, [stream.read(OPENING_BYTES)])
            if stream.read(1):
                yield Signal.PAUSE
                raise Problem("Its table starts too far down to preview.")


class FollowedFile(File):
    """Read as it grows, across truncation and rotation."""

    def chunks(self) -> Chunks:
        stream, tail = self._open(), b""
        try:
            while True:
                if not _still_ends_with(stream, tail):
                    stream.seek(0)
                    tail = b""
                    yield Signal.RESTART
                if chunk := stream.read(CHUNK):
                    tail = (tail + chunk[-256:])[-256:]
                    yield chunk
                    continue
                yield Signal.PAUSE
                time.sleep(POLL)
                stream = self._reopened(stream)
        finally:
            stream.close()

    def _reopened(self, stream: BinaryIO) -> BinaryIO:
        """The file that now has this name, at the same position, once the old one is read to its end."""
        old = os.fstat(stream.fileno())
        with suppress(FileNotFoundError):
            if old.st_size <= stream.tell() and not os.path.samestat(old, self.path.stat()):
                newer = self._open()
                newer.seek(stream.tell())
                stream.close()
                return newer
        return stream


def _still_ends_with(stream: BinaryIO, tail: bytes) -> bool:
    return os.pread(stream.fileno(), len(tail), stream.tell() - len(tail)) == tail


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


def live_or_file(path: Path, follow: bool = False) -> Source:
    """A named pipe or a serial port is read as it comes."""
    with suppress(OSError, ValueError):
        if path.is_fifo() or path.is_char_device():
            return Pipe(os.open(path, os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY), path.name)
    return FollowedFile(path) if follow else File(path)
