"""From the terminal's bytes to Textual's events."""

import codecs
import re
from collections.abc import Iterator

from textual._xterm_parser import XTermParser
from textual.events import Key
from textual.message import Message

ESCAPE = "\x1b"
_LONE_ESCAPE = re.compile(r"\x1b(?=[^\[O])")


class InputParser:
    """Textual takes Esc with whatever comes close behind it for Alt, and so loses it.

    On a slow link, or under `screen`, that is common. No action uses Alt, so here Esc is always a key of its own.
    """

    def __init__(self) -> None:
        self._parser, self._decoder = XTermParser(), codecs.getincrementaldecoder("utf-8")("ignore")
        self._held = ""

    def feed(self, data: bytes) -> Iterator[Message]:
        text = self._held + self._decoder.decode(data)
        self._held = ESCAPE * text.endswith(ESCAPE)  # it may be the start of another key
        for number, piece in enumerate(_LONE_ESCAPE.split(text)):
            if number:
                yield Key("escape", ESCAPE)
            if piece := piece.removesuffix(ESCAPE):
                yield from self._parser.feed(piece)

    def pause(self) -> Iterator[Message]:
        """Nothing has come for a while."""
        yield from self._parser.tick()
        if self._held:
            self._held = ""
            yield Key("escape", ESCAPE)
