"""The commonest form of row in the head of a file, and the separator under which it is clearest."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import filterfalse
from typing import NamedTuple

from fitline.errors import Problem
from fitline.files.options import MAX_COLUMNS, WIDE_SPACES, ReadOptions
from fitline.files.separator import SEPARATORS, Separator
from fitline.files.values.cells import Kind, kind_of, kind_of_shape, shape_of
from fitline.files.values.numbers import match_any_number, read_number, unit_of
from fitline.files.values.units import is_unit

SAMPLE_LINES = 80
SAMPLE_BYTES = 40_000
COMMENT = rb"[ \t]*#(?!N/A|DIV/0|VALUE!|REF!|NUM!|NAME\?|NULL!)"
# These cannot be read, but a column of them holds measurements, and is not to be passed over in silence.
_NEARLY_A_NUMBER = r"[<>≤≥~≈]=?\s*-?[9.,]+|-?9[9.,]*\s*(?:\*+|±.*|\+/?-.*|\ufffd.*)|9+[kMR]9+"
Comments = re.Pattern[bytes] | None


class Body(NamedTuple):
    separator: Separator
    lines: list[bytes]
    score: float


def comments_in(lines: list[bytes]) -> Comments:
    """In a table whose rows are labelled #1, #2, ... a leading # starts no comment."""
    labelled = sum(bool(line.startswith(b"#") and re.match(rb"#\w+[,;\t|]", line)) for line in lines[-20:])
    return re.compile(COMMENT) if labelled * 2 <= len(lines[-20:]) else None


def sample_of(lines: list[bytes], comments: Comments) -> list[bytes]:
    """Lines from all over the head, the last among them."""
    count = min(max(SAMPLE_BYTES // (len(lines[len(lines) // 2]) + 1), 5), SAMPLE_LINES) if lines else 1
    stride = max(len(lines) // count, 1)
    stride += stride > 1 and stride % 2 == 0  # odd, since every other line may be blank
    spread = lines[::stride] + (lines[-1:] if (len(lines) - 1) % stride else [])
    chosen = _written(spread, comments)
    if len(chosen) < count // 4 and stride > 1:
        return sample_of(_written(lines, comments), None)
    return chosen


def _written(lines: list[bytes], comments: Comments) -> list[bytes]:
    written = filter(bytes.strip, lines)
    return list(filterfalse(comments.match, written) if comments else written)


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
    groups: dict[tuple[int, bool], list[bytes]] = {}
    scores: dict[tuple[int, bool], float] = {}
    shapes = shape_of(b"\n".join(sample).decode(errors="replace")).split("\n")
    for line, shape in zip(reversed(sample), reversed(shapes), strict=False):  # on a tie the later form wins
        width, values, score = (_judge if len(shape) < 500 else _judge.__wrapped__)(
            shape, separator, options.date_format
        )
        if width > MAX_COLUMNS and not separator.is_spaces:
            raise Problem(f"It has more than the limit of {MAX_COLUMNS:,} columns.")
        if values:
            groups.setdefault((width, values > 1), []).append(line)
            scores[width, values > 1] = scores.get((width, values > 1), 0.0) + score
    if not scores:
        return Body(separator, [], 0.0)
    best = max(scores, key=scores.__getitem__)
    if best[0] > MAX_COLUMNS:
        raise Problem(f"It has more than the limit of {MAX_COLUMNS:,} columns.")
    # Rows whose other readings failed belong to the table, unlike settings such as `Rate,10`.
    spoilt = groups.get((best[0], False), []) if best[1] else []
    lines = groups[best] + [line for line in spoilt if kind_of(separator.split(line)[0]).is_value]
    return Body(separator, lines[::-1], scores[best])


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
    cells = [cell for cell in dict.fromkeys(column) if cell not in options.missing]
    shapes = Counter(shape_of("\n".join(cells)).split("\n"))
    kinds = Counter[Kind]()
    for shape, count in shapes.items():
        kind = kind_of_shape(shape, options.date_format)
        kinds[
            Kind.NUMBER if kind is Kind.TEXT and "9" in shape and re.fullmatch(_NEARLY_A_NUMBER, shape) else kind
        ] += count
    del kinds[Kind.MISSING]
    if kinds[Kind.QUANTITY] and kinds[Kind.QUANTITY] >= kinds[Kind.NUMBER]:
        units = {unit_of(match) for shape in shapes if (match := match_any_number(shape))} - {""}
        are_labels = len(units) > 1 and sum(map(is_unit, units)) * 2 <= len(units)  # 1st, 2nd or 3B, 4D
        kinds[Kind.TEXT if are_labels else Kind.QUANTITY] += kinds.pop(Kind.NUMBER, 0) + kinds.pop(Kind.QUANTITY)
    elif kinds[Kind.QUANTITY]:
        kinds[Kind.NUMBER] += kinds.pop(Kind.QUANTITY)
    kind = max(kinds, key=lambda kind: (kinds[kind], kind.is_value), default=Kind.MISSING)
    if kind is Kind.TEXT and len(kinds) > 1:
        by_row = Counter(kind_of(cell, options.date_format) for cell in column)
        return max(kinds, key=lambda kind: (by_row[kind], kind.is_value))
    return kind
