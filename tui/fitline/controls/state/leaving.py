"""Whether the app is to end, and how."""

from dataclasses import dataclass
from typing import Literal

type Way = Literal["quit", "keep", "suspend"]  # "keep" ends the app but leaves the work for --resume


@dataclass
class Leaving:
    how: Way | None = None
    failure: str | None = None  # the reason to end with an error

    def begin(self, how: Way) -> None:
        self.how = how
