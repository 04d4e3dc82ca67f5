"""A file that is read to its end, with no pauses."""

import os
import stat
from pathlib import Path
from typing import BinaryIO

from fitline.errors import Problem
from fitline.files.options import MAX_BYTES
from fitline.files.sources.chunks import CHUNK, Chunks, Signal
lazy from fitline.files.sources.pipe import Pipe

OPENING_BYTES = 16 << 10
PREVIEW_BYTES = 256 << 10


class File:
    """`-` is standard input."""

    def __init__(self, path: Path, name: str | None = None) -> None:
        self.path = path
        self.name = name or ("standard input" if str(path) == "-" else path.name or str(path))
        self._pipe: Pipe | None = None

    def stamp(self) -> tuple[int, int] | None:
        """The size and time of change, by which a later run can tell that the file is not the same."""
        try:
            status = self.path.stat()
        except OSError, ValueError:
            return None
        return status.st_size, status.st_mtime_ns

    def open(self) -> BinaryIO:
        return open(0, "rb", buffering=0, closefd=False) if str(self.path) == "-" else self.path.open("rb", buffering=0)

    def chunks(self) -> Chunks:
        if self._pipe is None:
            with self.open() as stream:
                if stat.S_ISREG(os.fstat(stream.fileno()).st_mode):
                    yield from _rest_of(stream)
                    return
                self._pipe = Pipe(os.dup(stream.fileno()))
        yield from (chunk for chunk in self._pipe.chunks() if isinstance(chunk, bytes))


def _rest_of(stream: BinaryIO) -> Chunks:
    """The position stays where it is, so that a file on standard input can be read again."""
    if os.fstat(stream.fileno()).st_size > MAX_BYTES:
        raise Problem(f"It is larger than the limit of {MAX_BYTES >> 30} GB.")
    position = stream.tell()
    while chunk := os.pread(stream.fileno(), _to_line_end(stream, position), position):
        position += len(chunk)
        yield chunk


def _to_line_end(stream: BinaryIO, position: int) -> int:
    """A chunk that ends with a line need not be copied on its way to the parser."""
    return CHUNK + os.pread(stream.fileno(), 1000, position + CHUNK).find(b"\n") + 1


class Opening:
    """The first few kilobytes of a file, and a little more if they show no table."""

    def __init__(self, file: File) -> None:
        self.name, self._path = file.name, file.path

    def chunks(self) -> Chunks:
        with self._path.open("rb") as stream:
            for size in (OPENING_BYTES, PREVIEW_BYTES):
                yield from filter(None, [stream.read(size)])
                if not stream.peek(1):
                    return
                yield Signal.PAUSE
        raise Problem("Too much of it would have to be read for a preview.")
