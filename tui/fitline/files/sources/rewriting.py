"""Tell a file's old rows written anew, as by an editor, from the new rows of a rotated or truncated log."""

import enum
import re
from typing import NamedTuple

SAMPLE = 1 << 16
_NUMBER = re.compile(rb"(?<![A-Za-z_\d])\d+")


class Sample(NamedTuple):
    """Up to SAMPLE bytes from each end of a file."""

    start: bytes
    end: bytes
    size: int


class Change(enum.Enum):
    REWRITTEN = enum.auto()
    NEW_ROWS = enum.auto()
    UNCLEAR = enum.auto()  # until more is written


def judge(old: Sample, new: Sample) -> Change:
    old_lines = _numbered_lines(old.start)
    # A header and settings come back in a rotated file too. Rows are the lines worded like those further down.
    wordings = {_wording(line) for line in old_lines[len(old_lines) // 2 :]}
    above = {line for line in old_lines if _wording(line) not in wordings}
    old_rows = [line for line in old_lines if line not in above]
    new_rows = [line for line in _numbered_lines(new.start) if line not in above]
    if not old_rows:
        return Change.REWRITTEN  # nothing is lost by starting over
    if new_rows in ([], old_rows[:1]):  # a new run may well start as the last one did
        return Change.UNCLEAR
    known = {_digits(row) for row in [*old_rows, *_numbered_lines(old.end)]}
    if 2 * sum(_digits(row) in known for row in new_rows) > len(new_rows):
        # A steady sensor repeats its readings anyway, but not a whole file of them at once.
        is_rewrite = _are_distinct(old_rows) or 2 * new.size > old.size
    else:
        is_as_long = len(new_rows) >= 0.9 * len(old_rows) or len(new.start) == SAMPLE
        is_rewrite = is_as_long and _share_a_column(old_rows, new_rows)
    return Change.REWRITTEN if is_rewrite else Change.NEW_ROWS


def _numbered_lines(text: bytes) -> list[bytes]:
    whole = text[: max(text.rfind(b"\n"), text.rfind(b"\r")) + 1].replace(b"\0", b"")
    return [line for line in whole.splitlines() if _NUMBER.search(line)]


def _wording(line: bytes) -> bytes:
    return re.sub(rb"[^A-Za-z]+", b"", line)


def _digits(row: bytes) -> bytes:
    """What stays of a row when its separators, quotes or units are changed."""
    return b" ".join(_NUMBER.findall(row))


def _are_distinct(items: list[bytes] | tuple[bytes, ...]) -> bool:
    return len(set(items)) >= 0.9 * len(items)


def _share_a_column(old_rows: list[bytes], new_rows: list[bytes]) -> bool:
    """As when one column was converted, and the others were left alone."""
    count = min(len(old_rows), len(new_rows), 200)
    old, new = (
        list(zip(*(re.split(rb"[,;|\s]+", row.strip())[:50] for row in rows[:count]), strict=False))
        for rows in (old_rows, new_rows)
    )
    return count > 1 and any(_are_distinct(column) and column in new for column in old)
