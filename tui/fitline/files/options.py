"""What the user can tell the reader, and how much it will take."""

import os
from typing import NamedTuple

from fitline.frozen import FrozenValue

MAX_LINES = 25_000_000
MAX_BYTES = 4 << 30
MAX_LINE_BYTES = 1 << 20
MAX_COLUMNS = 10_000
MAX_VALUE = 1e100
SPARE_BYTES = 8 << 20  # of text, up to which columns are held that nobody has asked for yet
MOST_SPARE_COLUMNS = 100
THREADS = min(os.process_cpu_count() or 1, 8)

ROW_NUMBER = -1  # as the index of x
SPACES = " "  # as a delimiter: any run of spaces and tabs
WIDE_SPACES = "  "  # two spaces or more, for cells that hold single ones


class ReadOptions(FrozenValue):
    """None means: work it out from the file. A column given as an int is an index from 0."""

    x: str | int | None = None
    y: str | int | None = None
    skip: int | None = None
    missing: tuple[str, ...] = ()
    delimiter: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    date_format: str | None = None
    per: str | None = None
    sheet: str | None = None
    header: int | None = None  # the line that names the columns, counted from 1; 0 if none does


class Wanted(NamedTuple):
    """The columns to hold. x and y are as in ReadOptions, and the others are indexes from 0."""

    x: str | int | None = None
    y: str | int | None = None
    also: tuple[int, ...] = ()
    labels: tuple[int, ...] = ()  # as text, even if they hold numbers
    avoid: tuple[int, ...] = ()  # like the labels, never chosen as x or y by default
    everything: bool = False
    spare: bool = False  # every other column too, within SPARE_BYTES and MOST_SPARE_COLUMNS
