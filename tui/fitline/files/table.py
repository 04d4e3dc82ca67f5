"""What reading a file gives."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from fitline.files.line_report import LineReport
from fitline.timebase import TimeBase


@dataclass(frozen=True)
class TableInfo:
    """Everything about a table but its numbers."""

    x_name: str = "x"
    y_name: str = "y"
    time: TimeBase | None = None
    notes: tuple[str, ...] = ()
    account: LineReport = field(default_factory=LineReport)
    columns: tuple[tuple[str, str], ...] = ()  # each column's name, and what it holds
    x_index: int = 0
    y_index: int = 1
    dialect: str = ""


@dataclass(frozen=True)
class Pairs:
    heading: TableInfo
    x: NDArray[np.float64]
    y: NDArray[np.float64]
    excluded: NDArray[np.bool_] | None = None
    more_to_come: bool = False
