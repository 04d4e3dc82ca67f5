"""Numbers and users' text, made fit to show."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, repeat, takewhile, zip_longest

lazy from rich.cells import get_character_cell_size

_UNSAFE_CATEGORIES = {"Cc", "Cf", "Cs", "Zl", "Zp"}
_ASCII_LOOKALIKES = dict(zip("─│●•◦◆⊗·…°µ−×░▒▓", "-|oox@&.~ou-x:%#", strict=True))


def printable(text: str) -> str:
    """`text` on one line, with control and direction codes spelled out so that no terminal obeys them."""
    if text.isprintable():
        return text
    return "".join(_spell(character) for character in text)


def _spell(character: str) -> str:
    if character in "\t\r\n":
        return " "
    if unicodedata.category(character) in _UNSAFE_CATEGORIES or character in "\ufffe\uffff":
        return character.encode("unicode_escape").decode()
    return character


def cell_widths(text: str) -> Iterator[int]:
    """For each character, since a frame gives each its own cells."""
    if _is_latin(text):
        return repeat(1, len(text))
    return map(get_character_cell_size, text)


def text_width(text: str) -> int:
    return len(text) if _is_latin(text) else sum(cell_widths(text))


def _is_latin(text: str) -> bool:
    """Below the combining accents, every character that prints takes one cell."""
    return text.isascii() or max(text) < "\u0300"


def shortened(text: str, width: int) -> str:
    if text_width(text) <= width:
        return text
    return _head(text, width - 1) + "…" if width > 0 else ""


def _head(text: str, width: int) -> str:
    return text[: sum(1 for _ in takewhile(lambda used: used <= width, accumulate(cell_widths(text))))]


def wrapped(text: str, width: int) -> list[str]:
    """As `textwrap.wrap`, but counting cells, of which some characters take two."""
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(lines[-1]) + 1 + text_width(word) <= width:
            lines[-1] += f" {word}"
            continue
        while word:
            lines.append(_head(word, width) or word[0])
            word = word[len(lines[-1]) :]
    return lines


def hanging(line: str, width: int) -> list[str]:
    """Wrapped under its indent or, if it starts with a short label and a gap, under what follows the gap."""
    if text_width(line) <= width:
        return [line]
    lead = re.match(r" *(?:\S.{0,12}?  +)?", line[: width // 2])
    start = lead[0] if lead else ""
    indent = " " * text_width(start)
    pieces = wrapped(line[len(start) :], width - len(indent))
    return [(indent if row else start) + piece for row, piece in enumerate(pieces)]


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """As a table, with two spaces between its columns."""
    widths = [max(map(text_width, column)) for column in zip_longest(*rows, fillvalue="")]
    return [
        "  ".join(cell + " " * (width - text_width(cell)) for cell, width in zip(row, widths, strict=False)).rstrip()
        for row in rows
    ]


def with_signs_spelt(text: str) -> str:
    """For those that have no lookalike in ASCII. In a table, each takes its room from the gap after it."""
    return re.sub("χ²(?:  (?= ))?", "chi2", re.sub("±(?: (?= ))?", "+-", text))


def to_ascii(text: str) -> str:
    """The nearest ASCII of the same width, so that columns stay aligned."""
    return text if text.isascii() else re.sub(r"[^\0-\x7f]", lambda match: _ascii_for(match[0]), text)


@cache
def _ascii_for(character: str) -> str:
    if character in _ASCII_LOOKALIKES:
        return _ASCII_LOOKALIKES[character]
    if "\u2500" <= character <= "\u259f":  # corners, junctions and blocks
        return "+" if character < "\u2580" else "#"
    base = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    width = text_width(character)
    return base[:width].ljust(width) if base else "?" * width


def quoted(text: str, longest: int = 40) -> str:
    return "'" + printable(text if len(text) <= longest else text[: longest - 3] + "...") + "'"


def listed(items: Sequence[str], most: int = 20) -> str:
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def short(value: float, digits: int = 6) -> str:
    """At most `digits` significant digits, with no trailing zeros."""
    return exact(float(f"{value:.{digits}g}")) if abs(value) < 1e7 else f"{value:.{digits}g}"


def steady(value: float, digits: int = 6) -> str:
    """Always `digits` significant digits after a place for the sign, so that a changing number keeps still."""
    return f"{value + 0.0: #.{digits}g}".removesuffix(".")


def exact(value: float) -> str:
    """The shortest text that reads back as the same float."""
    return repr(float(value) + 0.0).removesuffix(".0")
