"""A file that is read once, to its end."""

import os
from pathlib import Path
from typing import BinaryIO

from fitline.errors import Problem
from fitline.files.options import MAX_BYTES
from fitline.files.sources.chunks import CHUNK, Chunks, Signal

OPENING_BYTES = 16 << 10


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
