"""Bring the terminal from the frame that it shows to a new one, in slices that a key's frame can overtake."""

from typing import NamedTuple

from fitline.drawing import ansi
from fitline.drawing.frame import Frame

SMALLEST_SLICE = 400  # bytes: enough for a move of the cursor and its readout
TEXT_ROWS = -2, -3, -1, 0  # the message, the readout, the footer and the title, where most keys are answered


class Cover(NamedTuple):
    """A dialog that lies over the frame."""

    area: tuple[int, int, int, int]  # column, row, width and height
    lines: list[str]  # with their escape codes


class Slicer:
    def __init__(self, shown: Frame, cover: Cover | None = None) -> None:
        self.shown = self._wanted = shown
        self._cover, self._colour, self._next_row = cover, True, 0

    @property
    def is_done(self) -> bool:
        return self.shown is self._wanted

    def start(self, frame: Frame, colour: bool, cover: Cover | None = None) -> str:
        """What is left of the last frame is never sent. Returns the codes for the cover, which go first."""
        self.shown, self._wanted, self._colour = self.shown.copy(), frame, colour
        old, self._cover, codes = self._cover, cover, ""
        if old and not (cover and cover.area == old.area):
            _, top, _, height = old.area
            codes = "".join(f"\x1b[{row + 1};1H\x1b[K" for row in range(top, top + height))
            self.shown.paste(Frame(frame.width, height), 0, top)  # whole rows, so that no wide character is cut
            old = None
        if cover:
            left, top, _, _ = cover.area
            self.shown.paste(frame.part(*cover.area), left, top)  # so that nothing is sent for these cells
            for number, line in enumerate(cover.lines):
                if not old or line != old.lines[number]:
                    codes += f"\x1b[{top + number + 1};{left + 1}H{line}"
        return codes

    def take(self, room: float) -> str:
        """Escape codes for whole rows, of about `room` bytes."""
        if self.is_done:
            return ""
        room, height = max(room, SMALLEST_SLICE), self._wanted.height
        if size_of(codes := ansi.changes(self.shown, self._wanted, self._colour)) > room:
            codes = "".join(self._take_row(row % height) for row in TEXT_ROWS)
            # The picture carries on from where the last slice stopped, so that a held key starves no part of it.
            for row in (*range(self._next_row, height), *range(self._next_row)):
                if size_of(codes) >= room:
                    self._next_row = row
                    return codes
                codes += self._take_row(row)
        self.shown, self._next_row = self._wanted, 0
        return codes

    def _take_row(self, row: int) -> str:
        before, self.shown = self.shown, self.shown.copy()
        self.shown.paste(self._wanted.part(0, row, before.width, 1), 0, row)
        return ansi.changes(before, self.shown, self._colour)


def size_of(codes: str) -> int:
    return len(codes.encode(errors="replace"))
