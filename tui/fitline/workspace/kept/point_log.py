"""A data set's arrays on disk: a copy that is written once, and a log of the points that have changed since.

An edit costs what it changed. `work.json` says how much of the log counts, so a half-written end does no harm.
"""

import os
from collections import deque
from pathlib import Path
from typing import Any

import numpy as np
lazy from numpy.typing import NDArray

from fitline.files.writing import atomically
from fitline.workspace.dataset import Dataset
from fitline.workspace.kept.stored_dataset import Stored, store_arrays
from fitline.workspace.points import Arrays, Indexes

LEAST_LOG = 1_000  # changes; past this, a log that is longer than its set gives way to a new copy


class PointLog:
    """The app's thread makes it and calls `record`. The journal's thread calls `write`."""

    def __init__(self, dataset: Dataset) -> None:
        self.name = f"points-{os.urandom(4).hex()}"
        self._points = points = dataset.points
        self._copy_start, self._end = points.dropped, points.dropped + points.size
        copy = store_arrays(dataset)
        self._record_type = _record_type(copy)
        self._unwritten_copy: Arrays | None = copy
        self._unwritten: deque[NDArray[Any]] = deque()
        self._changes = self._bytes_written = 0

    def record(self, dataset: Dataset, touched: list[Indexes]) -> bool:
        """Take in the points with these ids, and any new ones. False if the set needs a new copy instead."""
        points = dataset.points
        end = points.dropped + points.size
        if points is not self._points or end < self._end:
            return False
        edited = (ids[(ids >= points.dropped) & (ids < self._end)] for ids in touched)
        ids = np.concatenate([*edited, np.arange(max(self._end, points.dropped), end)])
        is_quicker_to_copy = len(ids) > max(points.size // 4, LEAST_LOG)
        if is_quicker_to_copy or self._changes + len(ids) > max(points.size, LEAST_LOG):
            return False
        arrays = store_arrays(dataset, ids - points.dropped)
        if _record_type(arrays) != self._record_type:
            return False
        if len(ids):
            records = np.empty(len(ids), self._record_type)
            for name, values in (arrays | {"id": ids}).items():
                records[name] = values
            self._unwritten.append(records)
        self._changes, self._end = self._changes + len(ids), end
        return True

    def files(self) -> Stored:
        """What `read_arrays` needs. A point's id counts from the first that the set ever had."""
        ids = {"copy_start": self._copy_start, "start": self._points.dropped, "end": self._end}
        return {"name": self.name, "changes": self._changes} | ids

    def write(self, folder: Path) -> None:
        """What fails to be written is tried again at the next call."""
        if self._unwritten_copy is not None:
            with atomically(folder / f"{self.name}.npz", 0o600) as file:
                np.savez(file, **self._unwritten_copy)  # type: ignore[arg-type]
            self._unwritten_copy = None
        if batches := list(self._unwritten.copy()):
            with open(os.open(folder / f"{self.name}.log", os.O_WRONLY | os.O_CREAT, 0o600), "wb") as log:
                log.seek(self._bytes_written)
                log.writelines(records.tobytes() for records in batches)
                log.flush()
                os.fsync(log.fileno())
            self._bytes_written += sum(self._unwritten.popleft().nbytes for _ in batches)


def read_arrays(folder: Path, files: Stored) -> Arrays:
    start, size = files["start"], files["end"] - files["start"]
    with (folder / f"{files['name']}.npz").open("rb") as file, np.load(file) as copy:
        arrays = {name: _resized(copy[name][start - files["copy_start"] :], size) for name in copy.files}
    if files["changes"]:
        records = np.fromfile(folder / f"{files['name']}.log", _record_type(arrays), files["changes"])
        if len(records) != files["changes"]:
            raise EOFError
        _, from_last = np.unique(records["id"][::-1], return_index=True)
        latest = records[::-1][from_last]
        latest = latest[latest["id"] >= start]
        for name, values in arrays.items():
            values[latest["id"] - start] = latest[name]
    return arrays


def _resized(values: NDArray[Any], size: int) -> NDArray[Any]:
    return values if len(values) == size else np.concatenate([values, np.zeros(size - len(values), values.dtype)])


def _record_type(arrays: Arrays) -> np.dtype[Any]:
    return np.dtype([("id", "<i8"), *((name, arrays[name].dtype.newbyteorder("<")) for name in sorted(arrays))])
