"""From the terminal's bytes to Textual's events. A sequence that is not known gives none."""

import re
from collections.abc import Iterable, Iterator

from textual import events
from textual.message import Message

from fitline.ui.terminal.internals import event_reader, is_one_key
from fitline.ui.terminal.sequences import Pasted, Splitter, Token

BACKGROUND_QUERY = "\x1b]11;?\x1b\\"

_REPORT = re.compile(r"\x1b\[(\d{1,5};\d{1,5}R|\?2026;\d\$y)")  # the cursor's place, or support for whole frames
_MOUSE = re.compile(r"\x1b\[<(\d{1,3});-?\d{1,5};-?\d{1,5}[Mm]")
_BACKGROUND = re.compile(r"\x1b\]11;rgba?:" + "/".join([r"([0-9a-fA-F])\w*"] * 3))  # each channel's first digit
_MODIFIERS_AND_MOTION = 0b111100
_BUTTONS = 0, 1, 2, 3, 64, 65  # left, middle, right, none and the wheel. Textual takes Back for left.


class Background(Message):
    """The terminal's answer to `BACKGROUND_QUERY`."""

    def __init__(self, red: int, green: int, blue: int) -> None:
        """Each from 0 to 15."""
        super().__init__()
        self.is_light = 0.3 * red + 0.59 * green + 0.11 * blue > 7.5


class InputParser:
    def __init__(self) -> None:
        self._splitter, self._read = Splitter(), event_reader()

    @property
    def is_waiting(self) -> bool:
        """Whether `pause` has anything to decide."""
        return self._splitter.is_waiting

    def feed(self, data: bytes) -> Iterator[Message]:
        return self._events(self._splitter.feed(data))

    def pause(self) -> Iterator[Message]:
        return self._events(self._splitter.pause())

    def _events(self, tokens: Iterable[Token]) -> Iterator[Message]:
        for token in tokens:
            if isinstance(token, Pasted):
                yield events.Paste(token.text)
            elif token == "\x1b":
                yield events.Key("escape", token)
            elif background := _BACKGROUND.match(token):
                yield Background(*(int(digit, 16) for digit in background.groups()))
            elif _is_known(token):
                yield from self._read(token)


def _is_known(token: str) -> bool:
    if mouse := _MOUSE.fullmatch(token):
        return int(mouse[1]) & ~_MODIFIERS_AND_MOTION in _BUTTONS
    return len(token) == 1 or is_one_key(token) or bool(_REPORT.fullmatch(token))
