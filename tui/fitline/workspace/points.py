"""The points, in arrays that are edited in place so that no edit copies them."""

import numpy as np
from numpy.typing import NDArray

from fitline.maths.curve import Floats

ACTIVE, EXCLUDED, DELETED = range(3)
Indexes = NDArray[np.intp]
States = NDArray[np.uint8]


class Points:
    """A deleted point keeps its place, for undo. Its id is its index plus `dropped`, and never changes."""

    def __init__(self, x: Floats, y: Floats, state: States | None = None) -> None:
        self._x, self._y = x, y
        self._state = np.zeros(len(x), np.uint8) if state is None else state
        self.size = len(x)
        self.dropped = 0
        self.revision = 0

    @property
    def x(self) -> Floats:
        return self._x[: self.size]

    @property
    def y(self) -> Floats:
        return self._y[: self.size]

    @property
    def state(self) -> States:
        return self._state[: self.size]

    def at(self, index: int) -> tuple[float, float]:
        return float(self._x[index]), float(self._y[index])

    def append(self, x: Floats, y: Floats, state: States | int = ACTIVE) -> None:
        end = self.size + len(x)
        if end > len(self._x):
            spare = end - self.size + end // 4 + 64
            self._x, self._y = (np.concatenate([values, np.empty(spare)]) for values in (self.x, self.y))
            self._state = np.concatenate([self.state, np.empty(spare, np.uint8)])
        self._x[self.size : end], self._y[self.size : end], self._state[self.size : end] = x, y, state
        self.size = end
        self.revision += 1

    def keep_latest(self, count: int) -> None:
        if (extra := self.size - count) > 0:
            self._x, self._y, self._state = self._x[extra:], self._y[extra:], self._state[extra:]
            self.size, self.dropped = count, self.dropped + extra
            self.revision += 1

    def set_state(self, ids: Indexes, state: States | int) -> None:
        kept = ids >= self.dropped
        self._state[ids[kept] - self.dropped] = state if isinstance(state, int) else state[kept]
        self.revision += 1

    def move(self, point_id: int, to: tuple[float, float]) -> None:
        if point_id >= self.dropped:
            self._x[point_id - self.dropped], self._y[point_id - self.dropped] = to
        self.revision += 1

    def neighbour(self, x: float, index: int, direction: int) -> int | None:
        """The next point after (x, index) in order of x, or the one before; past either end it wraps round."""
        present = self.state != DELETED
        if not present.any():
            return None
        same_x = np.flatnonzero(present & (self.x == x))
        if len(tied := same_x[(same_x - index) * direction > 0]):
            return int(tied[0 if direction > 0 else -1])
        onward = present & (self.x > x if direction > 0 else self.x < x)
        candidates = np.flatnonzero(onward if onward.any() else present)[::direction]
        return int(candidates[np.argmin(self.x[candidates] * direction)])
