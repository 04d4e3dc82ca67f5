"""Between data and cells. Everything here is a value: zooming or panning gives a new one."""

import math
from decimal import Decimal
from typing import NamedTuple

from fitline.files.options import MAX_VALUE
from fitline.frozen import FrozenValue
from fitline.maths.curve import Box, Value
from fitline.timebase import TimeBase

type Point = tuple[float, float]
FARTHEST = 1e305
CELL_ASPECT = 2  # height over width
NOTCHES = (1, 2, 2.5, 5)
NUDGE = 1e-9  # of a cell: round values lie on the borders between dots, and rounding must not scatter them


def round_step(at_least: float, notches: tuple[float, ...] = (1, 2, 5)) -> float:
    decade = math.floor(math.log10(at_least))
    steps = (float(f"{notch}e{decade}") for notch in (*notches, 10))
    return next(step for step in steps if step >= at_least * (1 - 1e-9))


def multiple(count: int, step: float) -> float:
    """3 × 0.1 is 0.3, as written."""
    return float(count * Decimal(repr(step)))


def _nearest(value: float, step: float) -> float:
    return multiple(round(value / step), step) if abs(value) < step * 1e16 else value


def rounded_within(value: float, tolerance: float) -> float:
    return _nearest(value, float(f"1e{math.floor(math.log10(tolerance))}"))


def bounded(value: float) -> float:
    """A diverged descent's figures overflow, and must still be placed and written."""
    return max(min(value, 1e300), -1e300)


class Span(NamedTuple):
    low: float
    size: float

    @staticmethod
    def between(low: float, high: float, margin: float = 0.0) -> Span:
        size = high - low or abs(low) or 1.0
        if low == high:
            low -= size / 2
        return Span(low - margin * size, size * (1 + 2 * margin))

    @staticmethod
    def about(middle: float, size: float) -> Span:
        return Span(middle - size / 2, size)

    @property
    def high(self) -> float:
        return self.low + self.size

    @property
    def middle(self) -> float:
        return self.low + self.size / 2

    def zoomed(self, factor: float, about: float) -> Span:
        """It stops where floats run out of digits, or of range."""
        size = self.size * factor
        if (factor < 1 and size < max(abs(about) * 1e-12, 1e-105)) or (factor > 1 and size > 4 * MAX_VALUE):
            return self
        return Span(about - (about - self.low) * factor, size)

    def holding(self, value: float) -> Span:
        if self.low <= value <= self.high:
            return self
        margin = (max(self.high, value) - min(self.low, value)) * 0.06
        return Span.between(min(self.low, value - margin), max(self.high, value + margin))


class Window(NamedTuple):
    """The part of the plane that a view is asked to show."""

    x: Span
    y: Span

    @staticmethod
    def around(box: Box, margin: float = 0.0) -> Window:
        return Window(Span.between(box.left, box.right, margin), Span.between(box.bottom, box.top, margin))


class Axis(FrozenValue):
    first: float  # the value at the middle of cell 0
    step: float
    cells: int
    on_grid: bool = False
    time: TimeBase | None = None

    @staticmethod
    def over(
        span: Span, cells: int, on_grid: bool = False, time: TimeBase | None = None, even: range = range(0)
    ) -> Axis:
        """On the grid, cells are equal round steps. Off it, one of `even` numbers of cells makes a round step."""
        step = min(max(span.size / (cells - 1), abs(span.low) * 1e-15, 1 / FARTHEST), FARTHEST / cells)
        if time or not (on_grid or even):
            return Axis(span.low, step, cells, False, time)
        if on_grid:
            step = round_step(step, NOTCHES)
            return Axis(multiple(round(span.low / step), step), step, cells, True)
        step = min(round_step(step * count, NOTCHES) / count for count in even)
        return Axis(round(span.middle / step - (cells - 1) / 2 + 1e-3) * step, step, cells)

    @property
    def low(self) -> float:
        return self.first - self.step / 2

    @property
    def high(self) -> float:
        return self.low + self.step * self.cells

    def position(self, value: Value) -> Value:
        """In cells from the low edge."""
        return (value - self.first) / self.step + (0.5 + NUDGE)

    def cell(self, value: float) -> int:
        return math.floor(min(max(self.position(value), -1e18), 1e18))

    def shows(self, value: float) -> bool:
        return 0 <= self.position(value) < self.cells

    def value(self, cell: int) -> float:
        """The round value that stands for a cell."""
        return self.rounded(self.first + cell * self.step)

    def rounded(self, value: float) -> float:
        """To the digits that tell one cell from the next."""
        if self.time:
            return self.time.rounded(value, 0.9 * self.step)
        return _nearest(value, self.step) if self.on_grid else rounded_within(value, 0.9 * self.step)


class Viewport(FrozenValue):
    """Rows count from the top, as on the screen."""

    x: Axis
    y: Axis

    @property
    def shape(self) -> tuple[int, int]:
        return self.y.cells, self.x.cells

    def shows(self, point: Point) -> bool:
        return self.x.shows(point[0]) and self.y.shows(point[1])

    def cell(self, point: Point) -> tuple[int, int]:
        """Row and column."""
        return self.y.cells - 1 - self.y.cell(point[1]), self.x.cell(point[0])

    def point(self, row: int, column: int) -> Point:
        return self.x.value(column), self.y.value(self.y.cells - 1 - row)
