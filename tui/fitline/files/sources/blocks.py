"""From raw bytes to blocks of whole UTF-8 lines."""

import codecs
import re
import zlib
from itertools import chain

from fitline.errors import Problem
from fitline.files.options import MAX_LINE_BYTES
from fitline.files.sources.chunks import CHUNK, Chunks, Signal

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp932"]
ENCODING_HEAD = 1 << 16
QUOTE_REACH = 1 << 16

_SAVE_AS_CSV = "Save the table as CSV and open that."
_UNPACK = "Unpack it first: only .gz is read directly."
OTHER_FORMATS = {
    rb"PK\x03\x04": f"It is a workbook or a zip archive. {_SAVE_AS_CSV}",
    rb"\xd0\xcf\x11\xe0": f"It is an Excel workbook. {_SAVE_AS_CSV}",
    rb"%PDF-": f"It is a PDF. {_SAVE_AS_CSV}",
    rb"PAR1\x15|ARROW1\0": f"It is a Parquet or Arrow file. {_SAVE_AS_CSV}",
    rb"SQLite format 3": f"It is an SQLite database. {_SAVE_AS_CSV}",
    rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|(?s:.{257})ustar": f"It is an archive. {_UNPACK}",
    rb'\s*(?:\[\s*)?\{\s*"[^"]*"\s*:|\s*\[\s*\[': f"It is JSON. {_SAVE_AS_CSV}",
    rb"(?i:\s*<(?:\?xml|!doctype|html|table))": f"It is XML or HTML. {_SAVE_AS_CSV}",
}


def line_blocks(chunks: Chunks, encoding: str | None) -> Chunks:
    """Blocks that end at a line end, with pauses passed on. A half-written line waits for its end."""
    return _whole_lines(_as_utf8(_unzipped(chunks), encoding))


def _unzipped(chunks: Chunks) -> Chunks:
    for first in chunks:
        if isinstance(first, bytes):
            rest = chain([first], chunks)
            yield from _gunzip(rest) if first.startswith(b"\x1f\x8b") else rest
            return
        yield first


def _gunzip(chunks: Chunks) -> Chunks:
    member = zlib.decompressobj(wbits=31)
    for chunk in chunks:
        if isinstance(chunk, Signal):
            yield chunk
            continue
        while chunk := chunk.lstrip(b"\0") if member.eof else chunk:
            if member.eof:
                member = zlib.decompressobj(wbits=31)
            try:
                text = member.decompress(chunk, CHUNK)
            except zlib.error:
                raise Problem("Its gzip data is damaged.") from None
            if text:
                yield text
            chunk = member.unused_data if member.eof else member.unconsumed_tail
    if not member.eof:
        raise Problem("Its gzip data is cut short.")


def _as_utf8(chunks: Chunks, encoding: str | None) -> Chunks:
    decoder = None
    for chunk in chunks:
        if isinstance(chunk, Signal):
            if decoder and chunk is Signal.RESTART:
                decoder.reset()
            yield chunk
            continue
        if decoder is None:
            _refuse_other_formats(chunk)
            encoding = codecs.lookup(encoding or _detect_encoding(chunk)).name
            decoder = codecs.getincrementaldecoder(encoding)("replace")
            chunk = _recode(decoder, chunk)
            _refuse_binary(chunk[:ENCODING_HEAD])
        elif encoding not in ("utf-8", "utf-8-sig"):
            chunk = _recode(decoder, chunk)
        elif held := decoder.getstate()[0]:  # the start of a character that the first chunk cut in two
            decoder.reset()
            chunk = held + chunk
        yield chunk.removeprefix(codecs.BOM_UTF8)


def _recode(decoder: codecs.IncrementalDecoder, chunk: bytes) -> bytes:
    try:
        return decoder.decode(chunk).encode(errors="replace")
    except UnicodeError as error:
        raise Problem(f"It cannot be decoded ({error}). Name its encoding with --encoding.") from None


def _detect_encoding(head: bytes) -> str:
    # Digits mislead chardet, so it sees only the lines that are not plain ASCII.
    head = head[:ENCODING_HEAD]
    if head.isascii() and b"\0" not in head:
        return "utf-8"
    import chardet

    telling = b"\n".join(line for line in head.split(b"\n") if not line.isascii() or b"\0" in line)
    return chardet.detect(telling, include_encodings=ENCODINGS, compat_names=False)["encoding"] or "utf-8"


def _refuse_other_formats(head: bytes) -> None:
    for signature, advice in OTHER_FORMATS.items():
        if re.match(signature, head):
            raise Problem(advice)


def _refuse_binary(head: bytes) -> None:
    text = head.rstrip(b"\0")  # a logger that loses power leaves zeros at the end
    controls = len(text) - len(text.translate(None, bytes([*range(9), *range(14, 26)])))
    if (head and not text) or controls > 2 + len(text) // 50:
        raise Problem(f"It is binary, not text. {_SAVE_AS_CSV}")


def _whole_lines(chunks: Chunks) -> Chunks:
    rest = b""
    for chunk in chunks:
        if chunk is Signal.RESTART:
            rest = b""
        elif isinstance(chunk, Signal):
            yield chunk
        else:
            data = rest + chunk
            end = _last_line_end(data)
            rest = data[end:]
            if len(rest) > MAX_LINE_BYTES or (len(data) > MAX_LINE_BYTES and _first_line_too_long(data)):
                raise Problem(f"It has a line longer than the limit of {MAX_LINE_BYTES >> 20} MB.")
            if end:
                yield data[:end]
    if rest := rest.rstrip(b"\0\x1a"):
        yield rest + b"\n"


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
