"""A frame that is too large for the link, cut into slices that a key's frame can overtake."""

from fitline.drawing import ansi
from fitline.drawing.frame import Frame

SMALLEST_SLICE = 400  # bytes: enough for a move of the cursor and its readout
TEXT_ROWS = -2, -3, -1, 0  # the message, the readout, the footer and the title, where most keys are answered


class Slicer:
    def __init__(self) -> None:
        self._unfinished: tuple[Frame, Frame] | None = None  # what the terminal has been sent, and what it should show
        self._colour, self._next_row = True, 0

    @property
    def is_done(self) -> bool:
        return self._unfinished is None

    def start(self, old: Frame, new: Frame, colour: bool) -> None:
        """What is left of `old` is never sent."""
        self._unfinished, self._colour = (self._unfinished[0] if self._unfinished else old, new), colour

    def take(self, room: float) -> str:
        """Escape codes for whole rows, of about `room` bytes."""
        if self._unfinished is None:
            return ""
        (shown, wanted), room = self._unfinished, max(room, SMALLEST_SLICE)
        self._unfinished = None
        if len((codes := ansi.changes(shown, wanted, self._colour)).encode(errors="replace")) <= room:
            return codes
        codes, height = "", wanted.height
        for row in TEXT_ROWS:
            shown, codes = self._add_row(shown, wanted, row % height, codes)
        # The picture carries on from where the last slice stopped, so that a held key starves no part of it.
        for row in (*range(self._next_row, height), *range(min(self._next_row, height))):
            if len(codes.encode(errors="replace")) >= room:
                self._unfinished, self._next_row = (shown, wanted), row
                return codes
            shown, codes = self._add_row(shown, wanted, row, codes)
        self._next_row = 0
        return codes

    def _add_row(self, shown: Frame, wanted: Frame, row: int, codes: str) -> tuple[Frame, str]:
        after = shown.copy()
        after.paste(wanted.part(0, row, wanted.width, 1), 0, row)
        return after, codes + ansi.changes(shown, after, self._colour)
