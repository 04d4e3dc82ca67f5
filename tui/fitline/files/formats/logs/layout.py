"""Judge from the first lines of a text whether it is a log, and which columns it has."""

import json
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from fitline.errors import Ambiguity
from fitline.files.formats.form import refuse_flags
from fitline.files.formats.logs.entry import NOWHERE, Entry, Style, after_stamp, is_number, parse, tag_name
from fitline.files.options import ReadOptions
from fitline.text import quoted

NINES = bytes.maketrans(b"012345678", b"9" * 9)
RARE = 0.1  # of the commonest field's count
STAMP_NAME = "time"


class Field(NamedTuple):
    tag: bytes
    key: bytes  # for values that go by their place, how they are separated and how many they are
    place: int  # among those with the same key


@dataclass(frozen=True)
class Layout:
    style: Style
    start: int  # the index of the first entry's line
    is_stamped: bool
    fields: tuple[Field, ...]
    comma_splits: bool
    has_commas: bool  # inside its values
    is_stacked: bool  # each value of a row has a line of its own
    header: tuple[str, ...] = ()  # names that the log itself gives to its stamp and values

    @property
    def names(self) -> list[str]:
        if self.header:
            return list(self.header)
        tagged = len({field.tag for field in self.fields}) > 1
        names = [name_of(field, self.style, tagged) for field in self.fields]
        return ["stamp" if STAMP_NAME in map(str.lower, names) else STAMP_NAME] * self.is_stamped + names

    def with_fields(self, more: list[Field]) -> "Layout":
        return replace(self, fields=self.fields + tuple(field for field in more if field not in self.fields))


def name_of(field: Field, style: Style, tagged: bool = False) -> str:
    tag, key = field.tag.decode(errors="replace"), field.key.decode(errors="replace")
    if style is Style.VALUES:
        return f"{tag or 'value'} {field.place + 1}".removesuffix(" 1" if key[1:] == "1" else "")
    if style is Style.JSON:
        with suppress(ValueError):
            key = json.loads(f'"{key}"')
    return " ".join(filter(None, [tag * tagged, key, str(field.place + 1) * bool(field.place)]))


def fields_of(line: bytes, entry: Entry) -> tuple[Field, ...]:
    tag = tag_name(line[slice(*entry.tag)]) if entry.tag[0] < entry.tag[1] else b""
    if entry.style is Style.VALUES:
        key = b"%b%d" % (entry.separator, len(entry.values))
        return tuple(Field(tag, key, place) for place in range(len(entry.values)))
    seen: dict[bytes, int] = {}
    fields = []
    for start, end in entry.keys:
        key = line[start:end]
        seen[key] = seen.get(key, -1) + 1
        fields.append(Field(tag, key, seen[key]))
    return tuple(fields)


class _Line(NamedTuple):
    number: int
    entry: Entry
    fields: tuple[Field, ...]


@lru_cache(maxsize=4096)
def _parse_shape(shape: bytes, comma_splits: bool) -> Entry | None:
    return parse(shape, comma_splits)


def find_layout(lines: list[bytes], options: ReadOptions) -> Layout | None:
    """None for an ordinary table."""
    comma_splits = _comma_splits(lines, options)
    parsed = ((number, _parse_shape(line.translate(NINES), comma_splits)) for number, line in enumerate(lines))
    entries = [(number, entry) for number, entry in parsed if entry]
    if 2 * sum(entry.could_be_row for _, entry in entries) >= len(entries):
        return None
    log = _main_entries([_Line(number, entry, fields_of(lines[number], entry)) for number, entry in entries])
    if not log or _is_table(lines, log):
        return None
    first = log[0].entry
    if first.style is Style.JSON:
        has_points = any(re.search(rb'":\s*-?\d+\.', lines[line.number]) for line in log)
        decimal = options.decimal if has_points and options.decimal == "," else None
        refuse_flags(first.style.value, delimiter=options.delimiter, header=options.header, decimal=decimal)
    if options.header is not None or (options.delimiter and options.delimiter.encode() != first.separator.strip()):
        return None
    fields = _in_order([line.fields for line in log])
    is_stamped = 2 * sum(line.entry.stamp != NOWHERE for line in log) > len(log)
    has_commas = any(re.search(rb"\d,\d", lines[line.number][slice(*at)]) for line in log for at in line.entry.values)
    # Against time, each value keeps its own stamp.
    is_against_time = is_stamped and options.x in (None, 0, "1", STAMP_NAME, "stamp")
    is_stacked = not is_against_time and len(fields) > 1 and all(len(line.fields) == 1 for line in log)
    layout = Layout(first.style, log[0].number, is_stamped, fields, comma_splits, has_commas, is_stacked)
    return replace(layout, header=_header(lines, layout)) if first.style is Style.VALUES else layout


def _main_entries(lines: list[_Line]) -> list[_Line]:
    """Without banners and messages that look like entries. Those come first or seldom, so the later half decides."""
    later = lines[len(lines) // 2 :]
    counts = Counter((line.entry.style, field) for line in reversed(later) for field in line.fields)
    (style, leader), most = counts.most_common(1)[0]
    lines = [line for line in lines if line.entry.style is style]
    since = next(index for index, line in enumerate(lines) if leader in line.fields)
    recent = Counter(field for line in lines[since:] for field in line.fields)
    if style is Style.VALUES:  # each tag has one form of line, and a line that is torn or run together has another
        keys = {field.tag: field.key for field, _ in [*reversed(recent.most_common()), (leader, 0)]}
        recent = Counter({field: count for field, count in recent.items() if keys[field.tag] == field.key})
    needed = RARE * most if style is Style.VALUES or leader.tag else 2 * RARE * most
    main = {leader} | {field for field, count in recent.items() if count > 1 and counts[style, field] > needed}
    main |= {field for line in lines[since:] if leader in line.fields for field in line.fields}
    log = [line for line in lines if not main.isdisjoint(line.fields)]
    if len(log) > 1:  # labels that seldom repeat are the row names of a table
        return log if 2 * len(log) >= sum(line.number >= log[0].number for line in lines) else []
    is_telling = style is Style.JSON or len(log[0].fields) > 1 or log[0].entry.stamp != NOWHERE
    return log if is_telling and len(lines) == 1 else []


def _is_table(lines: list[bytes], log: list[_Line]) -> bool:
    """Whether the entries are only settings or notes around rows of numbers, or cells under a header."""
    taken = {line.number for line in log}
    tables: dict[_RowForm, list[int]] = {}
    for number, line in enumerate(lines):
        if number not in taken and (form := _row_form(line.translate(NINES))):
            tables.setdefault(form, []).append(number)
    for form, rows in tables.items():
        below = sum(number > rows[0] for number in taken)
        between = sum(rows[0] < number < rows[-1] for number in taken)
        if len(rows) == 1 and (below or len(log) > 4 or form.is_wordy):
            continue
        if below <= 2 * len(rows) and not (form.is_wordy and (2 * between >= len(rows) or rows[-1] < log[0].number)):
            return True
    above, first = _line_above(lines, log[0].number), lines[log[0].number]
    return log[0].entry.style is Style.PAIRS and any(
        above.count(mark) == first.count(mark) > 0
        and not re.search(rb"[=:]", above)
        and any(is_number(cell.strip()) for cell in first.split(mark))
        for mark in (b",", b";", b"\t", b"|")
    )


class _RowForm(NamedTuple):
    """What the rows of one table share."""

    delimiter: bytes | None
    width: int
    is_wordy: bool  # so that it may as well be a message


@lru_cache(maxsize=4096)
def _row_form(shape: bytes) -> _RowForm | None:
    if shape.lstrip().startswith((b"#", b"{", b"[")) or b" -> " in shape:
        return None
    for mark in (b"\t", b";", b"|", b",", None):
        cells = [cell.strip(b' "') for cell in shape.split(mark, 100)]
        values = sum(bool(re.fullmatch(rb"[-+.]*9[-+9.,:/ TZeE]*", cell)) for cell in cells)
        if values and (len(cells) > 1 if mark else 2 * values >= len(cells) and not re.search(rb"[=:] ", shape)):
            return _RowForm(mark, len(cells), values < 2 if mark else 2 * values == len(cells))
    return None


def _line_above(lines: list[bytes], number: int) -> bytes:
    return next((line for line in reversed(lines[:number]) if after_stamp(line).strip()), b"")


def _in_order(entries: list[tuple[Field, ...]]) -> tuple[Field, ...]:
    """As the usual lines have them, with the rare fields last."""
    forms = Counter(entries)
    most = max(forms.values())
    order: list[Field] = []
    for form in sorted(forms, key=lambda form: 2 * forms[form] < most):
        known = set(order)
        if not known.issuperset(form):
            place = next((order.index(field) for field in form if field in known), len(order))
            for field in form:
                if field in known:
                    place = order.index(field)
                else:
                    order.insert(place, field)
                place += 1
    counts = Counter(field for form in entries for field in form)
    most = max(counts.values())
    return tuple(sorted(order, key=lambda field: counts[field] < RARE * most))


def _header(lines: list[bytes], layout: Layout) -> tuple[str, ...]:
    """The names in the line above the values, with or without one for the stamp."""
    text = after_stamp(_line_above(lines, layout.start)).decode(errors="replace").strip().lstrip("# ").rstrip(",;")
    separator, count = layout.fields[0].key[:1].decode(), len(layout.fields)
    stamp_name = re.match(r"(?i)\[?((?:date|time)(?:stamp|[ /_]?time)?)\]?(?:\s*(?:->|[,;|])\s*|\s+)", text)
    for stamp, rest in [*([(stamp_name[1], text[stamp_name.end() :])] if stamp_name else []), (STAMP_NAME, text)]:
        names = [name.strip(' "') for name in (rest.split() if separator == " " else rest.split(separator))]
        if not all(re.match(r"[^\W\d][^=:]*$(?<![.!])", name) for name in names):
            continue
        # Between spaces, any message of so many words would pass for names.
        if len(names) == count and (separator != " " or rest is not text):
            return (stamp,) * layout.is_stamped + tuple(names)
        if len(names) == count + 1 and layout.is_stamped and separator != " ":
            return tuple(names)
    return ()


def _comma_splits(lines: list[bytes], options: ReadOptions) -> bool:
    """Whether the lines' `20,51` is two values or one number."""
    if options.decimal or options.delimiter:
        return options.delimiter == ","
    doubtful: list[tuple[int, Entry]] = []
    split = whole = 0
    for number, line in enumerate(lines):
        shape = line.translate(NINES)
        if entry := _parse_shape(shape, False):
            if b"," in shape and entry != _parse_shape(shape, True):
                doubtful.append((number, entry))
            split += entry.separator == b","
            whole += len(entry.values) == 1 and b"," not in shape[slice(*entry.values[0])]
    if not doubtful or split > RARE * len(doubtful):
        return True
    first, entry = doubtful[0]
    above = after_stamp(_line_above(lines, first))
    numbers = [lines[number][slice(*entry.values[0])] for number, entry in doubtful]
    if any(re.search(rb",0\d|[eE]|\..*,", number) for number in numbers):
        return False
    if entry.is_marked or (
        entry.style is Style.VALUES and re.fullmatch(rb"[^\d,]\S*(?: \S+)?(?:, ?[^\d,]\S*)+", above)
    ):
        return True
    is_one_number = all(re.search(rb",\d$", number) for number in numbers) or whole > RARE * len(doubtful)
    if is_one_number or above or entry.style is not Style.VALUES:
        return False
    raise Ambiguity(
        f"{quoted(numbers[0].decode())} after the time could be two values or one number.",
        "--delimiter ',' (two values) or --delimiter ' ' (one number)",
        {"Two values": {"delimiter": ","}, "One number": {"delimiter": " "}},
    )
