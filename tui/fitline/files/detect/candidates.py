"""The default x and y are the measurements: not constants, record numbers or an instrument's settings."""

import re

from fitline.errors import Problem
from fitline.files.detect.columns import FoundColumns, rises
from fitline.files.detect.identifiers import is_identifier
from fitline.files.names import RESERVED, describe, name_key
from fitline.files.options import ROW_NUMBER
from fitline.files.values.cells import Kind, kind_of

_REMARKS_NAME = r"note|comment|remark|flag|status|bemerk|kommentar"
_CLOCK_NAME = r"elapsed|unix|epoch|millis|micros|(?:up|run)?time|sec(?:ond)?s?(?![a-z])"


class Candidates:
    """The columns in the order in which they would serve as x or y."""

    def __init__(self, columns: FoundColumns, avoided: set[int]) -> None:
        self.columns, kinds = columns, columns.kinds
        # A time that is spread over several columns stands in the place of the first.
        inner = {part for index, parts in columns.parts.items() for part, _ in parts if part != index} | avoided
        usable = [i for i, name in enumerate(columns.names) if i not in inner and not name.startswith(RESERVED)]
        self.usable = sorted(usable, key=lambda index: min(columns.parts_of(index))[0])
        self.steady = {index: cell for index in self.usable if (cell := self._only_cell(index)) is not None}
        self.values = [index for index in self.usable if kinds[index].is_value and not self._is_settings(index)]
        if len(self.values) > 2 and columns.structure.may_be_saved_points:
            self.values = self.values[:2]
        self.varying = [index for index in self.values if index not in self.steady]
        numbers = [index for index in self.varying if kinds[index].is_number]
        self.identifiers = {index for index in numbers if is_identifier(columns, index, index == numbers[0])}
        self.measures = [index for index in self.varying if len(self.values) < 3 or index not in self.identifiers]

    def choose(self, x: int | None, y: int | None, must_have_y: bool) -> tuple[int, int]:
        kinds, pool = self.columns.kinds, self._pool()
        keys = {name_key(self.columns.names[index]): index for index in pool[:2]}
        if x is None and y is None and keys.keys() == {"x", "y"} and not self.columns.structure.may_be_saved_points:
            return keys["x"], keys["y"]
        if x is None:
            x = next((index for index in pool if index != y and kinds[index].is_value), ROW_NUMBER)
            if y is None and [index for index in pool if not kinds[index].is_time] == [x]:  # that one has to be y
                x = next((index for index in pool if index != x), ROW_NUMBER)
        if y is None:
            silent = [index for index in self.usable if index in self.steady and self.columns.is_named(index)]
            if x != ROW_NUMBER and kinds[x].is_time:
                pool = sorted(pool, key=self._also_tells_time)
            options = (index for index in pool + self.values + silent if index != x and not kinds[index].is_time)
            y = next(options, None if must_have_y else 0)
        if y is None:
            raise Problem(f"No column of numbers is left for y. The columns are {describe(self.columns.names)}.")
        return x, y

    def _pool(self) -> list[int]:
        """The measurements, or failing two of those, the record numbers too, and then what never changes."""
        kinds = self.columns.kinds
        for pool in (self.measures, self.varying):
            if sum(kinds[index].is_number for index in pool) + any(kinds[index].is_time for index in pool) >= 2:
                return pool
        if len(self.values) > 2 and self.varying == self.values[-1:] and kinds[self.varying[0]].is_number:
            return self.varying
        if len(self.values) == 1:  # a column that was left empty, or a sensor that has only sent nan, is still the y
            empty = (i for i in self.usable if i > self.values[0] and kinds[i] is Kind.MISSING)
            return self.values + list(filter(self._awaits_readings, empty))[:1]
        if len(self.values) == 2 or not self.varying:
            return self.values
        return [index for index in self.values if index >= self.varying[0]]

    def _awaits_readings(self, index: int) -> bool:
        is_named = self.columns.is_named(index) and not re.search(_REMARKS_NAME, name_key(self.columns.names[index]))
        return is_named or "nan" in "".join(self.columns.sample(index)).lower()

    def watched(self, x: int, y: int) -> dict[int, str]:
        """The columns that would have been chosen, had they shown a change."""
        is_settled = all(index in self.measures and index not in self.identifiers for index in (x, y))
        last = max(self.usable.index(index) for index in (x, y)) if is_settled else len(self.usable)
        ahead = [index for index in self.usable[:last] if index not in self.columns.parts]
        return {index: self.steady[index] for index in ahead[:50] if index in self.steady}

    def _only_cell(self, index: int) -> str | None:
        """What a column holds, if that is one thing or nothing. Two rows are too few to tell a constant."""
        cells = self.columns.sample(index)
        if not cells or self.columns.kinds[index] is Kind.MISSING:
            return "" if cells else None
        distinct = set(cells)
        if len(distinct) <= 3:
            wanted = self.columns.kinds[index].is_value
            distinct = {cell for cell in distinct if (kind_of(cell).is_value if wanted else cell)}
        return distinct.pop() if len(distinct) == 1 and len(cells) > 2 else None

    def _also_tells_time(self, index: int) -> bool:
        name = name_key(self.columns.names[index])
        rising = [row[index] for row in self.columns.structure.opening] if index < self.columns.structure.width else []
        return name in ("ms", "msec", "millisecond") or bool(re.match(_CLOCK_NAME, name) and rises(rising))

    def _is_settings(self, index: int) -> bool:
        """An oscilloscope writes labels and their values beside the first rows only."""
        structure = self.columns.structure
        if not 0 < index < structure.width - 2 or kind_of(structure.opening[0][index - 1]) is not Kind.TEXT:
            return False
        # The sample has rows with a word for a value, such as `Source,CH1`, out of their order.
        rows = [row for row in structure.sample if kind_of(row[index]) is not Kind.TEXT]
        last = rows[-max(len(rows) // 5, 2) :]
        return not any(row[index - 1] or row[index] for row in last)
