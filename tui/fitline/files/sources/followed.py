"""A file that is still being written."""

import os
import time
from contextlib import suppress
from typing import BinaryIO

from fitline.files.sources.chunks import CHUNK, POLL, Chunks, Signal
from fitline.files.sources.file import File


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
