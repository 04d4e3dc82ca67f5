"""The commonest form of row in the head of a file, and the separator under which it is clearest."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import compress, filterfalse
from typing import NamedTuple

from fitline.errors import Problem
from fitline.files.detect.comments import COMMENT
from fitline.files.options import MAX_COLUMNS, WIDE_SPACES, ReadOptions
from fitline.files.separator import SEPARATORS, Separator
from fitline.files.values.cells import Kind, kind_of, kind_of_shape, shapes_of
from fitline.files.values.numbers import match_any_number, read_number, unit_of
from fitline.files.values.units import is_unit

SAMPLE_LINES = 80
SAMPLE_BYTES = 40_000
# These cannot be read, but a column of them holds measurements, and is not to be passed over in silence.
_NEARLY_A_NUMBER = r"[<>≤≥~≈]=?\s*-?[9.,]+|-?9[9.,]*\s*(?:\*+|±.*|\+/?-.*|\ufffd.*)|9+[kMR]9+"
_HELD = (Kind.DATE, Kind.CLOCK, Kind.NUMBER, Kind.QUANTITY, Kind.TEXT)  # on a tie, the first


class Body(NamedTuple):
    separator: Separator
    lines: list[bytes]
    score: float


def sample_of(lines: list[bytes], has_comments: bool) -> list[bytes]:
    """Written lines from all over the head, the last among them."""
    count = min(max(SAMPLE_BYTES // (len(lines[len(lines) // 2]) + 1), 5), SAMPLE_LINES) if lines else 1
    stride = len(lines) // count | 1  # odd, since every other line may be blank
    chosen = _written(lines[:-1:stride] + lines[-1:], has_comments)
    return sample_of(_written(lines, has_comments), False) if len(chosen) < count // 4 and stride > 1 else chosen


def _written(lines: list[bytes], has_comments: bool) -> list[bytes]:
    return list(filter(bytes.strip, filterfalse(COMMENT.match, lines) if has_comments else lines))


def choose_separator(sample: list[bytes], options: ReadOptions) -> Separator:
    text = b"\n".join(sample)
    present = [each for each in SEPARATORS if each.is_in(text)]
    if options.decimal == "," and all(
        read_number(line.decode(errors="replace"), ",") is not None for line in sample[1:]
    ):
        return Separator(";")
    if any(_is_on_every_line(each, sample) for each in present):
        present = [each for each in present if not each.is_spaces]
    # Listed last, a separator that the file lacks stands for a single column.
    candidates = present + [each for each in map(Separator, ",\t;|") if each not in present][:1]
    best, best_merit = candidates[0], 0.0
    for separator in candidates:
        if (merit := _merit(find_body(sample, separator, options))) > best_merit:
            best, best_merit = separator, merit
        if merit >= len(sample) - 1 >= 3:  # every line but a header fits it perfectly
            break
    return best


def _is_on_every_line(separator: Separator, sample: list[bytes]) -> bool:
    """As often in a first line of names as in each row, whatever spaces the cells hold."""
    mark = separator.text.encode()
    are_names = len(sample) > 2 and not re.search(rb"\d| .* ", sample[0]) and separator.text in ",;|"
    return are_names and len({line.count(mark) for line in sample}) == 1


def _merit(body: Body) -> float:
    """Spaces also stand inside dates, names and numbers, so they must do clearly better."""
    if body.separator.text == WIDE_SPACES:
        cells = (cell for line in body.lines for cell in body.separator.split(line))
        return body.score * (0.81 if any(" " in cell and re.search(r"[^\W\d]", cell) for cell in cells) else 0.75)
    if body.separator.is_spaces and not any(b" " in line or b"\t\t" in line.strip() for line in body.lines):
        return body.score * 0.4  # single tabs
    return body.score * (0.8 if body.separator.is_spaces else 1.0)


def find_body(sample: list[bytes], separator: Separator, options: ReadOptions) -> Body:
    shapes = shapes_of([b"\n".join(sample).decode(errors="replace")])
    forms: dict[str, tuple[int, bool]] = {}  # a width, and whether there are several values
    scores: dict[tuple[int, bool], float] = {}
    for shape, count in Counter(reversed(shapes)).items():  # on a tie the later form wins
        judge = _judge if len(shape) < 500 else _judge.__wrapped__
        width, values, score = judge(shape, separator, options.date_format)
        if values:
            form = forms[shape] = width, values > 1
            scores[form] = scores.get(form, 0.0) + score * count
    if not scores:
        return Body(separator, [], 0.0)
    best = max(scores, key=scores.__getitem__)
    if best[0] > MAX_COLUMNS:
        raise Problem(f"It has more than the limit of {MAX_COLUMNS:,} columns.")
    # Rows whose other readings failed belong to the table, unlike settings such as `Rate,10`.
    kept = {
        shape
        for shape, form in forms.items()
        if form == best or (form == (best[0], False) and kind_of(separator.split(shape.encode())[0]).is_value)
    }
    return Body(separator, list(compress(sample, map(kept.__contains__, shapes))), scores[best])


@lru_cache(maxsize=2048)
def _judge(shape: str, separator: Separator, date_format: str | None) -> tuple[int, int, float]:
    """A line's width, how many values it has, and how well it speaks for the separator."""
    cells = separator.split(shape.encode())
    kinds = [kind_of_shape(cell, date_format) for cell in cells[:MAX_COLUMNS]]
    if not (values := sum(kind.is_value for kind in kinds)):
        return len(cells), 0, 0.0
    merged = sum(_holds_several_values(cell, kind, separator) for cell, kind in zip(cells, kinds, strict=False))
    # A gap where a reading should be, such as nan, speaks for the separator as the reading would.
    values += kinds.count(Kind.MISSING) - cells.count("")
    return len(cells), values, (1.0 if values > 1 else 0.3 if "" in cells else 0.1) * values / (values + 2 * merged)


def _holds_several_values(cell: str, kind: Kind, separator: Separator) -> bool:
    """A sign of the wrong separator, such as `05;0` from splitting `0,05;0,35` at its commas."""
    if separator.is_spaces and (cell.endswith((",", ";")) or (kind is Kind.TEXT and re.search("[,;|]", cell))):
        return True
    if kind is Kind.NUMBER:
        return " " in cell and separator.text in (",", WIDE_SPACES) and not re.search(r"[^-+\d.eE ]", cell)
    if kind is not Kind.TEXT:
        return False
    words = cell.split()
    return count_values(cell) > 1 or (len(words) > 2 and all(kind_of(word).is_value for word in words[1:]))


def is_run_together(line: bytes) -> bool:
    """Nothing but the signs of numbers, with the decimal points of several, as where fixed-width columns overflow."""
    return (
        line.count(b".") > 1
        and not line.translate(None, b"0123456789+-.eE ")
        and bool(re.search(rb"\.\d[-+\d]{2,}\.\d", line))
    )


def count_values(text: str) -> int:
    """How many values the text is, if it is nothing but values and separators of whatever kind."""
    for marks in (r"[\s;|]+", r"[\s;|,]+", r"[\t;|,]+") if len(text) < 2000 else ():
        parts = re.split(marks, text.strip())
        if len(parts) > 1 and all(kind_of(part) is not Kind.TEXT for part in parts):
            return len(parts)
    return 0


def column_kind(column: Sequence[str], options: ReadOptions) -> Kind:
    """A word that stands in for many readings, such as ERR, counts once."""
    shapes = shapes_of({*column}.difference(options.missing))
    kind_by_shape = {shape: _meant_kind(shape, options.date_format) for shape in set(shapes)}
    kinds = list(map(kind_by_shape.__getitem__, shapes))
    counts = {kind: kinds.count(kind) for kind in _HELD if kind in kind_by_shape.values()}
    if with_units := counts.pop(Kind.QUANTITY, 0):
        bare = counts.pop(Kind.NUMBER, 0)
        kind = Kind.NUMBER if bare > with_units else Kind.TEXT if _are_labels(kind_by_shape) else Kind.QUANTITY
        counts[kind] = counts.get(kind, 0) + bare + with_units
    kind = max(counts, key=lambda kind: (counts[kind], kind.is_value), default=Kind.MISSING)
    if kind is Kind.TEXT and len(counts) > 1:
        by_row = Counter(kind_of(cell, options.date_format) for cell in column)
        return max(counts, key=lambda kind: (by_row[kind], kind.is_value))
    return kind


@lru_cache(maxsize=4096)
def _meant_kind(shape: str, date_format: str | None) -> Kind:
    kind = kind_of_shape(shape, date_format)
    return Kind.NUMBER if kind is Kind.TEXT and "9" in shape and re.fullmatch(_NEARLY_A_NUMBER, shape) else kind


def _are_labels(shapes: Iterable[str]) -> bool:
    """As are 1st, 2nd and 3rd, or 3B and 4D."""
    units = {unit_of(match) for shape in shapes if (match := match_any_number(shape))} - {""}
    return len(units) > 1 and sum(map(is_unit, units)) * 2 <= len(units)
