"""Know a kind of file by its first bytes."""

import re

from fitline.errors import Problem

GZIP = b"\x1f\x8b"
WORKBOOK = rb"PK\x03\x04|\xd0\xcf\x11\xe0"
PARQUET = rb"PAR1\x15"
SAMPLE = 1 << 16

_SAVE_AS_CSV = "Save the table as CSV and open that."
_UNPACK = "Unpack it first: only .gz is read directly."
NOT_READ = {
    rb"%PDF-": f"It is a PDF. {_SAVE_AS_CSV}",
    rb"ARROW1\0": "It is an Arrow file. Save the table as Parquet or CSV and open that.",
    rb"SQLite format 3": f"It is an SQLite database. {_SAVE_AS_CSV}",
    rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|(?s:.{257})ustar": f"It is an archive. {_UNPACK}",
    rb"(?i:\s*<(?:\?xml|!doctype|html|table))": f"It is XML or HTML. {_SAVE_AS_CSV}",
}
BINARY = f"It is binary, not text. {_SAVE_AS_CSV}"
_FLAT_RECORD = rb'\{(?:[^"{}\[\]]++|"(?:[^"\\]++|\\.)*+")*+\}'
_CONTROLS = bytes([*range(9), *range(14, 26)])


def has_signature(head: bytes) -> bool:
    """Whether enough has come to tell."""
    return len(head) >= 16 or b"\n" in head


def refuse_other_formats(head: bytes) -> None:
    for signature, advice in NOT_READ.items():
        if re.match(signature, head):
            raise Problem(advice)


def shows_if_json(head: bytes) -> bool:
    """Whether enough has come for `is_json_document` to be sure."""
    text = head.lstrip()
    if text.startswith(b"["):
        return len(text.split()) > 1 or len(text.rstrip()) > 1
    if text.startswith(b"{"):
        return bool(re.match(_FLAT_RECORD + rb"|.*\n\s*\S.*\n", text)) or len(text) > 1 << 20
    return bool(text) or len(head) > 1 << 20


def is_json_document(head: bytes) -> bool:
    """JSON Lines is not one: it has a whole record on its first or second line."""
    if re.match(rb'\s*(?:\[\s*(?:[\[{]|\]\s*$)|\{\s*"\d{4}-\d\d)', head):  # a list, or values under their dates
        return True
    return bool(re.match(rb'\s*\{\s*"', head)) and not re.match(
        rb"\s*(?:(?=.*\})%b[ \t,]*(?:[\r\n]|$)|.*[^\[\s]\s*\n\{.*\}\s*(?:\n|$))" % _FLAT_RECORD, head
    )


def looks_binary(head: bytes) -> bool:
    """Zeros from a power cut do not count, and nor does the noise of a device that then prints its readings."""
    text = head.replace(b"\0", b"")[:SAMPLE] if b"\0" in head else head[:SAMPLE]
    if _controls(text) <= 2 + len(text) // 50:
        return bool(head) and not text
    last = text.splitlines()[-4:-1]
    return len(last) < 3 or any(_controls(line) or not re.search(rb"\d", line) for line in last)


def _controls(text: bytes) -> int:
    return len(text) - len(text.translate(None, _CONTROLS))
