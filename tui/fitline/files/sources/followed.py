"""A file that is still being written."""

import os
import time
import zlib
from collections.abc import Generator
from contextlib import suppress
from typing import BinaryIO

from fitline.files.sources.chunks import CHUNK, POLL, Chunks, Signal, StartOver
from fitline.files.sources.file import File
from fitline.files.sources.rewriting import SAMPLE, Change, Sample, judge

PATIENCE = 10  # polls for a rewrite to finish


class _Seen:
    """Enough of what was read to know it again."""

    def __init__(self) -> None:
        self.sample = Sample(b"", b"", 0)
        self._checksum = 0

    def add(self, chunk: bytes) -> None:
        start, end, size = self.sample
        self.sample = Sample(start + chunk[: SAMPLE - len(start)], (end + chunk[-SAMPLE:])[-SAMPLE:], size + len(chunk))
        self._checksum = zlib.crc32(chunk, self._checksum)

    def ends_match(self, file: int) -> bool:
        start, end, size = self.sample
        return os.pread(file, len(start), 0) == start and os.pread(file, len(end), size - len(end)) == end

    def all_matches(self, file: int) -> bool:
        if not self.ends_match(file):
            return False
        checksum, size = 0, self.sample.size
        for position in range(0, size, CHUNK):
            checksum = zlib.crc32(os.pread(file, min(CHUNK, size - position), position), checksum)
        return checksum == self._checksum


class FollowedFile(File):
    """Read as it grows. New rows after truncation or rotation carry on; the old rows written anew start it over."""

    def chunks(self) -> Chunks:
        stream, seen = self.open(), _Seen()
        try:
            while True:
                yield from self._growth(stream, seen)
                stream = self._reopened(stream)
                if (yield from _has_new_rows(stream.fileno(), seen)):
                    seen = _Seen()
                    yield Signal.RESTART
        finally:
            stream.close()

    def _growth(self, stream: BinaryIO, seen: _Seen) -> Chunks:
        """What is added to the file, until it changes in some other way."""
        file, written = stream.fileno(), None
        while True:
            status = os.fstat(file)
            chunk = os.pread(file, CHUNK, seen.sample.size)
            if not seen.ends_match(file):
                return
            if chunk:
                seen.add(chunk)
                yield chunk
            elif written not in (None, status.st_mtime_ns) or self._is_replaced(stream, seen):
                return
            else:
                yield Signal.PAUSE
                time.sleep(POLL)
            written = status.st_mtime_ns if status.st_size == seen.sample.size else None

    def _is_replaced(self, stream: BinaryIO, seen: _Seen) -> bool:
        """Not until the old file is read to its end and the new one has something: a logger is slow to move over."""
        old = os.fstat(stream.fileno())
        with suppress(FileNotFoundError):
            new = self.path.stat()
            return old.st_size <= seen.sample.size and new.st_size > 0 and not os.path.samestat(old, new)
        return False

    def _reopened(self, stream: BinaryIO) -> BinaryIO:
        with suppress(FileNotFoundError):
            newer = self.open()
            stream.close()
            return newer
        return stream


def _has_new_rows(file: int, seen: _Seen) -> Generator[Signal, None, bool]:
    """For a file that has changed, once it is at rest. False too while it is too early to tell."""
    old, size = seen.sample, os.fstat(file).st_size
    for _ in range(PATIENCE):
        if seen.all_matches(file):
            return False
        yield Signal.PAUSE
        time.sleep(POLL)
        size, before = os.fstat(file).st_size, size
        new = Sample(os.pread(file, SAMPLE, 0), b"", size)
        may_grow_back = 0 < size < old.size and old.start.startswith(new.start)
        if size == before and not may_grow_back:
            break
    change = Change.UNCLEAR if seen.all_matches(file) else judge(old, new)
    if change is Change.REWRITTEN:
        raise StartOver
    return change is Change.NEW_ROWS
