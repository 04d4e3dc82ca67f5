"""Which lines above the table name its columns, and how a name is written so that it reads back."""

import re

from fitline.errors import Ambiguity
from fitline.files.options import SPACES, WIDE_SPACES, ReadOptions
from fitline.files.values.cells import COMMENT, Kind, kind_of, split

MOST_HEADER_ROWS = 6
_UNIT = re.compile(
    r"[(\[].*[)\]]|.*[/°%].*|[munµkMG]?(?:s|m|g|V|A|W|N|Pa|Hz|J|L|K|C|F|Ω|bar|Ohm)|cm|hPa|h|-|TS|RN"
    r"|(?i:deg ?[CFK]?|sec(?:onds?)?|min(?:utes?)?|hours?|days?|volts?|counts?|units?|rpm|ppm|avg|smp|max|tot)"
)


def find_header(above: list[bytes], delimiter: str, kinds: list[Kind]) -> list[list[str]]:
    """The header rows, each at least as wide as the table, with the one that names the columns first."""
    written = [line for line in above if line.strip(b" \t,;|")]
    rows: list[list[str]] = []
    for line in reversed(written[-MOST_HEADER_ROWS:]):
        is_comment = COMMENT.match(line) and not _is_hash_column(line, delimiter, len(kinds))
        if is_comment and rows:
            break
        cells = _fit_to_table(line.lstrip(b"# \t") if is_comment else line, delimiter, kinds)
        if cells:
            rows.append([unguard(cell) for cell in cells])
        elif rows:
            break
    if not rows:
        return []
    # Group rows repeat their names and unit rows look like units. Of equals, the lowest is taken.
    names = max(rows, key=lambda row: (not _is_units(row), len(set(row[: len(kinds)]) - {""})))
    if _is_units(names):
        names = rows[-1]
    return [names, *(row for row in rows if row is not names)]


def _is_hash_column(line: bytes, delimiter: str, width: int) -> bool:
    """Whether a leading # is the name of the first column. Between spaces, only the count of cells tells."""
    cells = split(line, delimiter)
    return cells[0] == "#" and len(cells) > 1 and (len(cells) == width or delimiter not in (SPACES, WIDE_SPACES))


def _is_units(row: list[str]) -> bool:
    words = [cell for cell in row if cell]
    return sum(bool(_UNIT.fullmatch(word)) for word in words) * 2 >= len(words) + (len(words) > 2)


def _fit_to_table(line: bytes, delimiter: str, kinds: list[Kind]) -> list[str] | None:
    width = len(kinds)
    cells = split(line, delimiter)
    if delimiter in (SPACES, WIDE_SPACES):
        glued = re.findall(r"\S+(?:\s+[(\[][^)\]]*[)\]])?", line.decode(errors="replace"))
        ways = [cells, split(line, WIDE_SPACES), split(line, "\t"), glued]
        cells = next((way for size in (width, width - 1) for way in ways if len(way) == size), [])
    if not any(cell.strip("-=:+") for cell in cells) or (width > 1 and not any(cells[1:])):
        return None
    if len(cells) >= width:
        return cells if width > 1 or len(cells) == 1 else None
    if not any(kind.is_value for kind in kinds[len(cells) :]):
        return cells + [""] * (width - len(cells))
    if len(cells) == width - 1:
        for index in range(len(cells)):
            if kinds[index : index + 2] == [Kind.DATE, Kind.CLOCK]:  # one name over a date and its time
                return [*cells[: index + 1], "", *cells[index + 1 :]]
        if line.startswith(b'"') or delimiter != "," or kinds[0] is Kind.TEXT:  # R writes no name over its row names
            return ["", *cells]
    return None


def is_numeric_header(
    lines: list[bytes], delimiter: str, kinds: list[Kind], body: list[list[str]], options: ReadOptions
) -> bool:
    """Whether the first of `lines`, which reads as data and has no header above it, is itself the header."""
    row = split(lines[0], delimiter)
    if len(lines) < 2 or len(row) != len(kinds):
        return False
    positions = [str(number + 1) for number in range(len(row))]
    if any(wanted in row and wanted not in positions for wanted in (options.x, options.y)):
        return True
    if lines[0].count(b'"') == 2 * len(row) and lines[1].count(b'"') < 2:
        return True
    columns = [index for index, kind in enumerate(kinds) if kind.is_value]
    names = [row[index] for index in columns]
    others = [other[index] for other in body if other != row for index in columns]
    if not others or not all(re.fullmatch("[0-9]{1,4}", name) for name in names):
        return False
    numbers = list(map(int, names))
    if not row[0] and kind_of(body[-1][0]) is Kind.NUMBER and numbers == list(range(len(numbers))):
        return True
    if (len(names) > 1 or len(row) > 1) and all(1900 <= number <= 2100 for number in numbers):
        in_order = numbers == sorted(set(numbers))
        return in_order and not any(re.fullmatch(r"(19|20)\d\d", other) for other in others)
    if numbers != list(range(len(row))) or len(row) < 2 or not all("." in other for other in others):
        return False
    if len(row) > 2:  # pandas numbers the columns that have no names
        return True
    if options.skip is not None or _counts_up_from_zero(others[::2]):
        return False
    raise Ambiguity(
        "The first row, 0 and 1, could be a point or the names of the columns.",
        "--skip 0 (a point) or --skip 1 (names)",
        {"A point": {"skip": 0}, "Column names": {"skip": 1}},
    )


def _counts_up_from_zero(cells: list[str]) -> bool:
    try:
        values = [0.0, *map(float, cells)]
    except ValueError:
        return False
    return values == sorted(set(values))


def guard(name: str) -> str:
    """With an apostrophe in front, a name stays text in a spreadsheet, and is not read back as data or a comment."""
    return "'" + name if _needs_guard(name) else name


def unguard(name: str) -> str:
    return name[1:] if name.startswith("'") and _needs_guard(name[1:]) else name


def is_guarded_header(lines: list[bytes], delimiter: str) -> bool:
    """Whether the first line is names such as '2020, over rows in which no number has an apostrophe."""
    names = split(lines[0], delimiter)
    guarded = [name for name in names if unguard(name) != name]
    return (
        bool(guarded and lines[1:])
        and all(name in guarded or kind_of(name) is Kind.TEXT for name in names)
        and not any(b"'" in line for line in lines[1:100])
    )


def _needs_guard(name: str) -> bool:
    bare = name.lstrip("'")
    return bare.startswith(tuple("=+-@#\t\r")) or kind_of(bare) is not Kind.TEXT
