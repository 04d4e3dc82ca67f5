"""The reading that is under way."""

from dataclasses import dataclass, field

from fitline.controls.load import Load
from fitline.files.options import ReadOptions


@dataclass
class Loads:
    read_options: ReadOptions = field(default_factory=ReadOptions)  # for files that are opened from the app
    opening: Load | None = None  # has not given its first points yet
    feed: Load | None = None  # has, and may give more
    named_at_start: Load | None = None  # if this one fails, the app ends with its reason
