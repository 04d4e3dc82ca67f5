"""The source that a path stands for."""

import os
from contextlib import suppress
from pathlib import Path

from fitline.files.sources.chunks import Source
from fitline.files.sources.file import File
from fitline.files.sources.followed import FollowedFile
from fitline.files.sources.pipe import Pipe


def live_or_file(path: Path, follow: bool = False, baud: int | None = None) -> Source:
    """A named pipe or a serial port is read as it comes."""
    with suppress(OSError, ValueError):
        if path.is_fifo() or path.is_char_device():
            return Pipe(os.open(path, os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY), path.name)
    return FollowedFile(path) if follow else File(path)


def read_to_end(path: Path, baud: int | None = None) -> Source:
    """A source that gives one table, with no pauses."""
    return File(path)
