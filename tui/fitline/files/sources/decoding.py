"""From bytes in any encoding to UTF-8."""

import codecs
import re
from collections.abc import Callable

lazy import chardet

from fitline.errors import Problem
from fitline.files.sources.chunks import Chunks, Signal, peek, put_back
from fitline.files.sources.lines import ZEROS

# With cp1251 among these, chardet would take `£12`, `€12` and `µg/m³` in cp1252 for Cyrillic.
ASCII_BASED = ["utf-8", "utf-8-sig", "cp1252", "cp932", "gb18030"]
ENCODINGS = [*ASCII_BASED, "utf-16", "utf-16-le", "utf-16-be"]
SAMPLE = 1 << 16


def as_utf8(chunks: Chunks, encoding: str | None, tell: Callable[[str], None]) -> Chunks:
    """Bytes that the encoding lacks become U+FFFD. With no encoding given, the first text beyond ASCII settles it."""
    at_start = True
    while encoding is None:
        chunk = next(chunks, None)
        if chunk is None:
            return
        if isinstance(chunk, Signal):
            yield chunk
        elif chunk.isascii() and not (at_start and b"\0" in chunk):
            at_start = False
            yield chunk
        else:
            head = yield from peek(put_back(chunk, chunks), lambda head: _telling(head) or len(head) > 32 * SAMPLE)
            encoding, chunks = _detect(head, at_start), put_back(head, chunks)
    tell(encoding := codecs.lookup(encoding).name)
    yield from _recoded(chunks, codecs.getincrementaldecoder(encoding)("replace"))


def _telling(head: bytes) -> bytes:
    """Digits mislead chardet, so it sees only the whole lines that are not plain ASCII."""
    if b"\0" in head:
        return re.sub(ZEROS, b"", head)[:SAMPLE]
    lines = head.splitlines(keepends=True)
    return b"".join(line for line in lines if not line.isascii() and line.endswith((b"\n", b"\r")))


def _detect(head: bytes, at_start: bool) -> str:
    among = ENCODINGS if at_start else ASCII_BASED
    return chardet.detect(_telling(head) or head, include_encodings=among, compat_names=False)["encoding"] or "utf-8"


def _recoded(chunks: Chunks, decoder: codecs.IncrementalDecoder) -> Chunks:
    try:
        for chunk in chunks:
            if chunk is Signal.RESTART:
                decoder.reset()
            if isinstance(chunk, Signal):
                yield chunk
            elif text := decoder.decode(chunk).removeprefix("\ufeff"):
                yield text.encode(errors="replace")
        if text := decoder.decode(b"", final=True):
            yield text.encode(errors="replace")
    except UnicodeError as error:
        raise Problem(f"It cannot be decoded ({error}). Name its encoding with --encoding.") from None
