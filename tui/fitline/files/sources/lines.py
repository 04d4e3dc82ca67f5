"""From UTF-8 text to blocks of whole lines, without what a power cut or a terminal left in them."""

import re
from collections.abc import Callable

from fitline.errors import Problem
from fitline.files.options import MAX_BYTES, MAX_LINE_BYTES
from fitline.files.sources.chunks import Chunks, Signal
from fitline.text import quoted

QUOTE_REACH = 1 << 16
GAP = b"\0" * 4  # fewer zeros only end a C string
ZEROS = rb"\0\0\0\0+"
STYLE_CODE = rb"\x1b(?:\[[0-?]*+[mKhl]|\][^\x07\x1b\r\n]*+(?:\x07|\x1b\\)|[()][0-9A-B]|[=>])"
# Within a line, a move of the cursor may be all that parts two numbers.
LEADING_MOVES = rb"\x1b(?<![^\r\n]\x1b)\[[0-?]*+[A-Za-z](?:\x1b\[[0-?]*+[A-Za-z])*+"


def whole_lines(chunks: Chunks, notes: list[str], tell_of_open_end: Callable[[], None] = lambda: None) -> Chunks:
    """Blocks that end at a line end, with pauses passed on. A half-written line waits for its end."""
    torn = _TornLines(notes)
    rest, zeros = b"", 0
    for chunk in chunks:
        if chunk is Signal.RESTART:
            rest = b""
        elif isinstance(chunk, Signal):
            yield chunk
        else:
            data = rest + chunk
            if b"\0" in data:
                data = re.sub(ZEROS, GAP, data)
                zeros += len(rest) + len(chunk) - len(data)
                if zeros > MAX_BYTES:
                    raise Problem(f"It holds more than the limit of {MAX_BYTES >> 30} GB of zero bytes.")
            end = _last_line_end(data)
            rest = data[end:]
            if len(rest) > MAX_LINE_BYTES or (len(data) > MAX_LINE_BYTES and _first_line_too_long(data)):
                raise Problem(f"It has a line longer than the limit of {MAX_LINE_BYTES >> 20} MB.")
            if end:
                yield _without_codes(torn.removed_from(data[:end]))
    if rest := _without_codes(torn.removed_from(rest.rstrip(b"\x1a"))):
        tell_of_open_end()
        yield rest + b"\n"


def first_lines(block: bytes, count: int) -> list[bytes]:
    """Without splitting the whole of a large block."""
    size = 32 * count
    while len(lines := block[:size].splitlines()) <= count and size < len(block):
        size *= 4
    return lines[:count]


def _without_codes(block: bytes) -> bytes:
    return re.sub(LEADING_MOVES, b"", re.sub(STYLE_CODE, b"", block)) if b"\x1b" in block else block


class _TornLines:
    """A logger that loses power leaves zeros. What stands before them on a line may have lost its last digits."""

    def __init__(self, notes: list[str]) -> None:
        self._notes = notes
        self._torn = 0
        self._first, self._place = "", 0

    def removed_from(self, block: bytes) -> bytes:
        if b"\0" not in block:
            return block
        *pieces, last = re.split(ZEROS + rb"+(?![\r\n])", block)  # zeros up to a line end only pad it
        whole = []
        for piece in pieces:
            end = max(piece.rfind(b"\n"), piece.rfind(b"\r")) + 1
            whole.append(piece[:end])
            if start := piece[end:].strip(b"\0\x1a \t"):
                self._note(start)
        return b"".join([*whole, last]).replace(b"\0", b"")

    def _note(self, start: bytes) -> None:
        if not self._torn:
            self._first, self._place = quoted(start.decode(errors="replace")), len(self._notes)
        self._torn += 1
        which = "a line" if self._torn == 1 else f"{self._torn:,} lines"
        note = f"Left out {which} that zero bytes cut short, as a power cut does: {self._first}."
        self._notes[self._place : self._place + 1] = [note]


def _first_line_too_long(data: bytes) -> bool:
    return data.find(b"\n", 0, MAX_LINE_BYTES + 1) < 0 and data.find(b"\r", 0, MAX_LINE_BYTES + 1) < 0


def _last_line_end(data: bytes) -> int:
    """Where to cut: after the last line end, or before a quoted cell that is still open there."""
    end = data.rfind(b"\n") + 1 or data.rfind(b"\r", 0, -1) + 1  # a final CR may be half of CRLF
    if len(data) > QUOTE_REACH and b'"' in data and data.count(b'"', 0, end) % 2:
        cut = end
        for _ in range(100):
            start = data.rfind(b"\n", 0, cut - 1) + 1
            if end - start > QUOTE_REACH or not start:
                break
            if data.count(b'"', start, cut) % 2:
                return start
            cut = start
    return end
