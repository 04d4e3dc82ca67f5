"""A followed file that can be read again whole, with the rows that rotation has since taken out of it."""

import threading
from pathlib import Path

from fitline.errors import Problem
from fitline.files.sources.chunks import Chunks, Signal, StartOver
from fitline.files.sources.copy import Copy
from fitline.files.sources.followed import FollowedFile
from fitline.files.sources.pipe import REPLAY_BYTES


class ReplayedFile(FollowedFile):
    """The file is followed once, whoever reads, and what comes is kept in a nameless copy."""

    def __init__(self, path: Path, name: str | None = None) -> None:
        super().__init__(path, name)
        self._lock = threading.Lock()
        self._take = _Take(FollowedFile(path, name).chunks())

    def chunks(self) -> Chunks:
        take, position, restarts = self._take, 0, 0
        while True:
            with self._lock:
                if take is not self._take:
                    raise StartOver
                piece = self._next(position, restarts)
            if piece is None:  # too long for a copy, but the file itself still holds it all
                if position:
                    raise StartOver
                yield from super().chunks()
                return
            position += len(piece) if isinstance(piece, bytes) else 0
            restarts += piece is Signal.RESTART
            yield piece

    def _next(self, position: int, restarts: int) -> bytes | Signal | None:
        try:
            return self._take.read(position, restarts)
        except StartOver, OSError:  # either ends the following, so whoever reads next begins again
            self._take = _Take(FollowedFile(self.path, self.name).chunks())
            raise


class _Take:
    """All that has come since the file was last written anew."""

    def __init__(self, live: Chunks) -> None:
        self._live, self._copy = live, Copy(REPLAY_BYTES)
        self._restarts: list[int] = []  # the positions at which a new file began

    def read(self, position: int, restarts: int) -> bytes | Signal | None:
        """What follows, for a reader that has come this far. None if that was not kept."""
        end = self._restarts[restarts] if restarts < len(self._restarts) else self._copy.size
        if position == end:
            return Signal.RESTART if restarts < len(self._restarts) else self._kept(next(self._live))
        chunk = self._copy.read(position, end)
        if chunk is None and self._restarts:
            raise Problem(f"After a rotation, a followed file of over {REPLAY_BYTES >> 20} MB cannot be read again.")
        return chunk

    def _kept(self, piece: bytes | Signal) -> bytes | Signal:
        if piece is Signal.RESTART:
            self._restarts.append(self._copy.size)
        elif isinstance(piece, bytes):
            self._copy.add(piece)
        return piece
