"""Cut the terminal's input into characters, whole escape sequences and pastes, however the link splits or bunches it.

The grammar is that of ECMA-48. `[`, `]` and `P` are keys too, so Esc and the typing after it can look like a sequence.
"""

import codecs
import re
from collections.abc import Generator, Iterator

from fitline.frozen import FrozenValue

ESCAPE, INTERRUPT = b"\x1b", b"\x03"
PASTE_START, PASTE_END = b"\x1b[200~", b"\x1b[201~"
PAUSE = 0.05  # seconds; only a pause tells Esc from the start of a sequence
SHORT_WAIT, LONG_WAIT = 10, 60  # pauses, for the rest of what may be a sequence, and of what surely is

_WHOLE = re.compile(
    rb"""\x1b(?:
        \[M[ -\xff]{3}                          # a mouse report in the old form
      | \[\[[A-E] | \[\d+\$                     # keys of the Linux console and rxvt, which break the grammar
      | \[(?![M\[])[0-?]*[ -/]*[@-~]            # CSI
      | O[\d;]*[@-~]                            # SS3
      | [\]P_^X][^\x00-\x1f]*(?:\x07|\x1b\\)    # OSC, DCS, APC, PM and SOS
    )""",
    re.VERBOSE,
)
_BEGUN = re.compile(rb"\x1b(?:\[M[ -\xff]{0,2}|\[\[|\[[0-?]*[ -/]*|O[\d;]*|[\]P_^X][^\x00-\x1f]*\x1b?)?")
_NEVER_TYPED = re.compile(rb"\x1b(?:\[[0-?A-DFHIMOZ]|O[\dA-DFHP-S]|\]\d+;|P[\d;]*[$+>!=][|a-z]|_G)")


class Pasted(FrozenValue):
    text: str


type Token = str | Pasted


class Splitter:
    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")("ignore")
        self._held = b""  # the start of a sequence
        self._stem = b""  # the same, already taken for a key, in case the rest was only late
        self._paste: bytearray | None = None
        self._came_whole = False  # whether the first two bytes of what is held came in one read
        self._pauses = 0

    @property
    def is_waiting(self) -> bool:
        return bool(self._held or self._stem) or self._paste is not None

    def feed(self, data: bytes) -> Iterator[Token]:
        """Esc and a key that come together are those two keys, not Alt, since links bunch what is typed.

        The exception is a pair that begins a sequence, whose rest may only be late.
        """
        if self._paste is not None and (data == INTERRUPT or (len(data) == 1 and self._pauses >= 2 * SHORT_WAIT)):
            yield from self._add_to_paste(self._paste, PASTE_END)  # its end was lost, and this is someone typing
        came_apart = self._held == ESCAPE
        data = (self._stem if self._continues_stem(data) else self._held) + data
        self._held, self._stem, self._pauses = b"", b"", 0
        self._came_whole = not came_apart
        while data:
            data = yield from self._split(data) if self._paste is None else self._add_to_paste(self._paste, data)

    def pause(self) -> Iterator[Token]:
        """Nothing has come for another `PAUSE`."""
        self._pauses += 1
        held = self._held
        if self._paste is not None:
            if self._pauses >= LONG_WAIT:
                yield from self._add_to_paste(self._paste, PASTE_END)
        elif not held:
            self._stem *= self._pauses < 2 * SHORT_WAIT
        elif len(held) <= 2 or self._pauses >= (LONG_WAIT if _NEVER_TYPED.match(held) else SHORT_WAIT):
            self._held, self._stem = b"", held * (len(held) <= 2)
            is_sequence = len(held) == 2 and self._came_whole
            yield from () if is_sequence else self._unfinished(held)

    def _continues_stem(self, data: bytes) -> bool:
        if self._came_whole and self._stem in (b"\x1b[", b"\x1bO"):
            return True
        joined = self._stem + data
        is_string = (whole := _WHOLE.match(joined)) and whole[0].endswith((b"\x07", b"\x1b\\"))
        return bool(self._stem and len(data) > 1 and (is_string or _NEVER_TYPED.match(joined)))

    def _split(self, data: bytes) -> Generator[Token, None, bytes]:
        """Yields what comes first in `data`, and returns the rest."""
        if whole := _WHOLE.match(data):
            if whole[0] == PASTE_START:
                self._paste = bytearray()
            else:
                yield whole[0].decode("latin-1")
            return data[whole.end() :]
        if not (begun := _BEGUN.match(data)):
            text, escape, rest = data.partition(ESCAPE)
            yield from self._decoder.decode(text)
            return escape + rest
        if begun.end() == len(data):
            self._held = data
            return b""
        start = ESCAPE + begun[0][1:].removesuffix(ESCAPE)
        yield from self._unfinished(start)
        return data[len(start) :]

    def _unfinished(self, start: bytes) -> Iterator[str]:
        """A sequence that was cut off is dropped. Anything else was Esc, and the keys after it."""
        if not _NEVER_TYPED.match(start):
            yield from self._decoder.decode(start)

    def _add_to_paste(self, paste: bytearray, data: bytes) -> Generator[Token, None, bytes]:
        searched = max(len(paste) - len(PASTE_END), 0)
        paste += data
        if (end := paste.find(PASTE_END, searched)) < 0:
            return b""
        self._paste = None
        yield Pasted(_WHOLE.sub(b"", paste[:end]).decode(errors="ignore").replace("\0", ""))
        return bytes(paste[end + len(PASTE_END) :])
