"""The points, in arrays that are edited in place so that an edit need not copy them."""

import mmap
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
lazy from numpy.typing import NDArray

from fitline.maths.curve import Floats

ACTIVE, EXCLUDED, DELETED = range(3)
type Indexes = NDArray[np.intp]
type States = NDArray[np.uint8]
type Arrays = dict[str, NDArray[Any]]

# The arrays that points may have beside x, y and state. Kept work stores them under these names.
WEIGHT = "weight"
GROUP = "group"  # an index into Dataset.groups
LINE = "line"  # of the source, from 1, plus SERIES for each y before this point's; 0 for a point placed by hand
GIVEN = "given"  # the state that the source gave
ASIDE = "aside"  # for a hand edit that is hidden until the recipe changes: 1 + the state that it will then have
MEASURED = "measured:"  # and the name of a column that is not on an axis as it stands
GROUPING = "grouping:"  # and the name of a column that may sort the points into groups
SERIES = 1 << 40


class Points:
    """A deleted point keeps its place, for undo. Its id is its index plus `dropped`, and never changes."""

    def __init__(self, x: Floats, y: Floats, state: States | None = None, extra: Arrays | None = None) -> None:
        state = np.zeros(len(x), np.uint8) if state is None else state
        self._arrays: Arrays = {"x": x, "y": y, "state": state, **(extra or {})}
        self._shared = set(self._arrays) - {"state"}  # with the table, which no edit may change
        self._put_off: dict[str, Callable[[], NDArray[Any]]] = {}
        self.size = len(x)
        self.dropped = 0
        self.revision = 0
        self.by_hand: Callable[[Floats, Floats], Arrays] = lambda x, y: {}  # what follows from a place
        self.for_new: Callable[[], Mapping[str, float]] = dict  # what else a new point gets
        self.unmoved: dict[int, dict[str, Any]] = {}  # by id: the values that a moved point had at first

    @staticmethod
    def of(arrays: Arrays) -> Points:
        return Points(arrays["x"], arrays["y"], arrays["state"], arrays)

    @property
    def x(self) -> Floats:
        return self._arrays["x"][: self.size]

    @property
    def y(self) -> Floats:
        return self._arrays["y"][: self.size]

    @property
    def state(self) -> States:
        return self._arrays["state"][: self.size]

    @property
    def weights(self) -> Floats | None:
        return self.array(WEIGHT)

    @property
    def groups(self) -> NDArray[np.int32] | None:
        return self.array(GROUP)

    def put_off(self, name: str, make: Callable[[], NDArray[Any]]) -> None:
        """An array that takes no room until it is needed."""
        self._put_off[name] = make

    def array(self, name: str) -> NDArray[Any] | None:
        self._make(name)
        return self._arrays[name][: self.size] if name in self._arrays else None

    def arrays(self, prefix: str = "") -> Arrays:
        """Those whose names begin with `prefix`, by the rest of the name."""
        self._make(prefix)
        chosen = (name for name in self._arrays if name.startswith(prefix))
        return {name.removeprefix(prefix): self._arrays[name][: self.size] for name in chosen}

    def snapshot(self) -> Arrays:
        """A copy, for a thread to work on while editing goes on."""
        arrays = self.arrays().items()
        return {
            name: values.copy() if _may_change(name) and name not in self._shared else values for name, values in arrays
        }

    def at(self, index: int) -> tuple[float, float]:
        return float(self._arrays["x"][index]), float(self._arrays["y"][index])

    def append(self, x: Floats, y: Floats, state: States | int = ACTIVE) -> None:
        """Points that are placed by hand."""
        self.extend({**self.for_new(), **self.by_hand(x, y), "x": x, "y": y, "state": state})

    def extend(self, arrays: Mapping[str, Any]) -> None:
        """An array that only one side has is blank on the other."""
        self._make()
        start, end = self.size, self.size + len(arrays["x"])
        if self._shared or end > len(self._arrays["x"]):
            self._copy(end + end // 4 + 64)
        for name in arrays.keys() - self._arrays.keys():
            self._arrays[name] = _blank(np.asarray(arrays[name]).dtype, len(self._arrays["x"]))
        if LINE in arrays:
            self._arrays[LINE] = self._arrays[LINE].astype(np.result_type(self._arrays[LINE], arrays[LINE]), copy=False)
        for name, values in self._arrays.items():
            values[start:end] = arrays[name] if name in arrays else _blank(values.dtype, 1)
        self.size = end
        self.revision += 1

    def keep_latest(self, count: int) -> None:
        if (extra := self.size - count) > 0:
            self._make()
            self._arrays = {name: values[extra:] for name, values in self._arrays.items()}
            self.size, self.dropped = count, self.dropped + extra
            self.revision += 1
            if extra > count:  # let go of the rest
                self._copy(count)

    def set_state(self, ids: Indexes, state: States | int) -> None:
        kept = ids >= self.dropped
        self._arrays["state"][ids[kept] - self.dropped] = state if isinstance(state, int) else state[kept]
        self.revision += 1

    def move(self, point_id: int, to: tuple[float, float]) -> None:
        """A point that comes back to where it began is just as it was."""
        if (index := point_id - self.dropped) >= 0:
            x, y = np.array(to[:1]), np.array(to[1:])
            changes = {name: values[0] for name, values in (self.by_hand(x, y) | {"x": x, "y": y}).items()}
            first = self.unmoved.setdefault(point_id, {name: self._arrays[name][index] for name in changes})
            self.put(index, first if (first["x"], first["y"]) == to else changes)
        self.revision += 1

    def put(self, at: Indexes | int, values: Mapping[str, Any]) -> None:
        self._make()
        for name in values.keys() & self._arrays.keys():
            if name in self._shared:
                self._shared.remove(name)
                self._arrays[name] = self._arrays[name].copy()
            self._arrays[name][at] = values[name]

    def is_back(self, point_id: int) -> bool:
        """Whether a point that was moved is where it began."""
        first = self.unmoved.get(point_id)
        return first is not None and (first["x"], first["y"]) == self.at(point_id - self.dropped)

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

    def _make(self, prefix: str = "") -> None:
        for name in [name for name in self._put_off if name.startswith(prefix)]:
            self._arrays[name] = self._put_off.pop(name)()

    def _copy(self, room: int) -> None:
        copies = {name: _room(values.dtype, room) for name, values in self._arrays.items()}
        for name, values in self.arrays().items():
            copies[name][: self.size] = values
        self._arrays, self._shared = copies, set()


def _may_change(name: str) -> bool:
    return name in ("x", "y", "state", WEIGHT) or name.startswith(MEASURED)


def _room(dtype: np.dtype[Any], count: int) -> NDArray[Any]:
    """np.empty asks for huge pages, which a key can wait 50 ms for, and bytearray writes even to the spare room."""
    try:
        return np.frombuffer(mmap.mmap(-1, count * dtype.itemsize or 1, access=mmap.ACCESS_COPY), dtype, count)
    except OSError:
        raise MemoryError from None


def _blank(dtype: np.dtype[Any], count: int) -> NDArray[Any]:
    return np.full(count, np.nan) if dtype.kind == "f" else np.zeros(count, dtype)
