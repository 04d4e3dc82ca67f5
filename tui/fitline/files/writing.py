"""Write files whole or not at all, and never wait for ever on a pipe."""

import errno
import io
import os
import re
import select
import signal
import stat
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from fitline.errors import Problem
from fitline.text import printable

WAIT_FOR_READER = 1.0  # seconds
WAIT_FOR_ROOM = 10.0

_drafts: set[Path] = set()
_naming = threading.RLock()


@contextmanager
def atomically(path: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """The old file stays until the new one is on disk. It keeps its permissions, and a link keeps its target."""
    descriptor = own_descriptor(path)
    try:
        if descriptor is not None:
            opened = _shared(descriptor)
        elif path.exists() and not path.is_file():  # a pipe or a device is written to, never replaced
            opened = io.BufferedWriter(_Impatient(path))
        else:
            opened = _replacing(Path(os.path.realpath(path)), mode)
        with opened as stream:
            yield stream
    except OSError as error:
        is_broken = isinstance(error, BrokenPipeError)
        if is_broken and descriptor == 1:  # as with `| head`, which is no failure
            raise
        reason = "Its reader has gone" if is_broken else error.strerror or error
        raise Problem(f"Cannot write {printable(str(path))}: {reason}.") from None


def own_descriptor(path: Path) -> int | None:
    """The descriptor of this process that `path` stands for, as /dev/stdout does. Writing there replaces nothing."""
    numbered = re.fullmatch(r"/(?:dev|proc/self)/fd/(\d{1,6})", str(path))
    for descriptor in (int(numbered[1]),) if numbered else (1, 2):
        with suppress(OSError, ValueError):
            if os.path.samestat(os.fstat(descriptor), path.stat()):
                return descriptor
    return None


def abandon_drafts() -> None:
    """For just before `os._exit`: remove what unfinished saves have put on disk. No other thread saves after this."""
    _naming.acquire(timeout=1)
    for draft in list(_drafts):
        with suppress(OSError):
            draft.unlink()


def _shared(descriptor: int) -> AbstractContextManager[BinaryIO]:
    """Opening the file anew would write from its start, over the other output."""
    if descriptor == 1 and sys.stdout:
        sys.stdout.flush()
    return open(descriptor, "wb", closefd=False)


class _Impatient(io.FileIO):
    def __init__(self, path: Path) -> None:
        deadline = time.monotonic() + WAIT_FOR_READER
        while True:
            try:
                super().__init__(os.open(path, os.O_WRONLY | os.O_NONBLOCK | os.O_NOCTTY), "wb")
                break
            except OSError as error:
                if error.errno != errno.ENXIO or not path.is_fifo():
                    raise
                if time.monotonic() > deadline:
                    raise OSError("Nothing is reading from that pipe") from None
                time.sleep(0.02)
        self._patience = WAIT_FOR_ROOM

    def write(self, data: Any) -> int:
        while (written := super().write(data)) is None:
            if not select.select([], [self], [], self._patience)[1]:
                self._patience = 0  # closing tries once more
                raise OSError("Its reader has stopped reading")
        return written


@contextmanager
def _replacing(target: Path, mode: int) -> Iterator[BinaryIO]:
    if exists := target.exists():
        mode = stat.S_IMODE(target.stat().st_mode)
        if not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "The file is read-only")
    with _draft_beside(target) as draft:
        nameless = _nameless_file(target.parent, mode)
        with _naming:
            descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode) if nameless is None else nameless
        with open(descriptor, "wb") as stream:
            if exists:
                os.fchmod(descriptor, mode)
            yield stream
            stream.flush()
            os.fsync(descriptor)
            with _naming:
                if nameless is not None:
                    # A link cannot replace a file. Any src_dir_fd makes Python use linkat, which follows the source.
                    os.link(f"/proc/self/fd/{descriptor}", draft, src_dir_fd=descriptor)
                draft.replace(target)


def _nameless_file(folder: Path, mode: int) -> int | None:
    """Not even `kill -9` leaves such a file behind. Only Linux has them, and not on every file system."""
    with suppress(OSError):
        if hasattr(os, "O_TMPFILE") and os.path.isdir("/proc/self/fd"):
            return os.open(folder, os.O_TMPFILE | os.O_WRONLY, mode)
    return None


@contextmanager
def _draft_beside(target: Path) -> Iterator[Path]:
    """A name whose file is removed afterwards, or when a signal that nothing else handles ends the process."""
    draft = target.with_name(f".fitline-{os.urandom(6).hex()}.tmp")
    fatal = (signal.SIGTERM, signal.SIGHUP) if threading.current_thread() is threading.main_thread() else ()
    unhandled = [number for number in fatal if signal.getsignal(number) == signal.SIG_DFL]
    _drafts.add(draft)
    try:
        for number in unhandled:
            signal.signal(number, _die_tidily)
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()
        _drafts.discard(draft)
        for number in unhandled:
            signal.signal(number, signal.SIG_DFL)


def _die_tidily(number: int, _: object) -> None:
    abandon_drafts()
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
