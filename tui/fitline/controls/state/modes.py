"""What the arrow keys are doing, when they are not just moving the cursor."""

from dataclasses import dataclass
from typing import Literal

from fitline.drawing.axis import Point

type Mode = Literal["grab", "region", "steer"]


@dataclass
class CursorModes:
    current: Mode | None = None
    dragged: bool = False  # whether the grabbed point has moved yet
    corner: Point | None = None  # of the region that is being marked

    def end(self) -> None:
        self.current, self.dragged, self.corner = None, False, None
