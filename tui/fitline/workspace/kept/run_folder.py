"""The folder in which one run keeps its work, and the lock that says the run is alive.

A run knows its folder only by name. To take a folder from it, even from another host, is therefore to rename it:
whatever that run then writes or deletes misses. No process is ever signalled.
"""

import fcntl
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path

LOCK = "lock"  # a regular file, since NFS keeps a lock on a folder to one host


def state_folder() -> Path:
    return user_state_path("fitline")


class RunFolder:
    """One that this process holds."""

    def __init__(self, path: Path, lock: int) -> None:
        self.path = path
        self._lock: int | None = lock

    @staticmethod
    def create() -> RunFolder:
        state_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        path = _new_path()
        path.mkdir(mode=0o700)
        return RunFolder(path, _new_lock(path))

    @staticmethod
    def take(path: Path) -> RunFolder:
        """Of two processes that try at once, one gets FileNotFoundError."""
        folder = RunFolder(_new_path(), _new_lock(path))
        try:
            path.rename(folder.path)
        except OSError:
            folder.release()
            raise
        return folder

    def is_gone(self) -> bool:
        with suppress(OSError):
            return not self.path.exists()
        return False

    def release(self) -> None:
        lock, self._lock = self._lock, None
        if lock is not None:
            os.close(lock)

    def remove(self) -> None:
        self.release()  # NFS cannot delete a file that is open
        with suppress(OSError):
            remove(self.path)


def remove(path: Path) -> None:
    """It is renamed first, so that nobody takes it over half deleted."""
    shutil.rmtree(path.rename(path.with_name(f".discarded-{path.name}")))


def holder(path: Path) -> str | None:
    """Words for the running process that holds the folder, if one does."""
    if _is_locked(path / LOCK):
        with suppress(OSError):
            return (path / LOCK).read_text(errors="replace")[:100] or "another fitline"
    return "an older fitline" if _is_locked(path) else None  # format 1 locked the folder itself


def _new_path() -> Path:
    return state_folder() / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}"


def _new_lock(folder: Path) -> int:
    """It is locked before it has its name, so neither an earlier holder nor one who is only looking is in the way."""
    draft = folder / f"{LOCK}-{os.urandom(4).hex()}"
    descriptor = os.open(draft, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600)
    with suppress(OSError):  # a network folder may have no locks
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    with suppress(OSError):
        os.write(descriptor, os.fsencode(f"process {os.getpid()} on {os.uname().nodename}"))
    draft.replace(folder / LOCK)
    return descriptor


def _is_locked(path: Path) -> bool:
    with suppress(OSError):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
        finally:
            os.close(descriptor)
    return False
