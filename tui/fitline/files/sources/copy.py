"""What a live source has sent, kept in a nameless file so that it can be read again with other columns."""

import os
import weakref
from contextlib import suppress
from typing import BinaryIO
lazy import tempfile

from fitline.files.sources.chunks import CHUNK


class Copy:
    """It is given up past its limit, or if it cannot be written. `size` counts on."""

    def __init__(self, limit: int) -> None:
        self.size, self._limit = 0, limit
        self._file: BinaryIO | None = None
        with suppress(OSError):
            self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 (lives as long as the copy)
            weakref.finalize(self, self._file.close)

    def add(self, chunk: bytes) -> None:
        self.size += len(chunk)
        if self._file is None:
            return
        with suppress(OSError):
            if self.size <= self._limit and self._file.write(chunk) == len(chunk):
                return
        self._file.close()
        self._file = None

    def read(self, start: int, end: int) -> bytes | None:
        """Up to a chunk of that stretch, or None if the copy was given up."""
        return os.pread(self._file.fileno(), min(CHUNK, end - start), start) if self._file else None
