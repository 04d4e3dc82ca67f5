"""A block's lines, found with numpy, so that a few odd ones can be picked out without touching the rest."""

import numpy as np
lazy from numpy.typing import NDArray


class BlockLines:
    """As `block.splitlines()`, for a block that ends at a line end."""

    def __init__(self, block: bytes) -> None:
        self._block = block
        self._characters = characters = np.frombuffer(block, np.uint8)
        is_end = characters == ord("\n")
        if b"\r" in block:
            is_end |= (characters == ord("\r")) & ~np.append(is_end[1:], False)
        self._starts = np.append(0, np.flatnonzero(is_end) + 1)

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, index: int) -> bytes:
        return self._block[self._starts.item(index) : self._starts.item(index + 1)].rstrip(b"\r\n")

    def count(self, character: str) -> NDArray[np.intp]:
        """How many of it each line has."""
        if character.encode() not in self._block:
            return np.zeros(len(self), np.intp)
        return np.add.reduceat(self._characters == ord(character), self._starts[:-1], dtype=np.intp)

    def replaced(self, changes: dict[int, bytes]) -> bytes:
        """The block with these lines, given in order, written anew."""
        pieces, done = [], 0
        for index, line in changes.items():
            pieces += [self._block[done : self._starts.item(index)], line + b"\r\n"]  # a bare LF could join a CR
            done = self._starts.item(index + 1)
        return b"".join([*pieces, self._block[done:]])
