"""Judge from the first lines of a text whether it is a log, and which columns it has."""

import re
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from fitline.errors import Ambiguity
from fitline.files.formats.form import refuse_flags
from fitline.files.formats.logs.entry import NOWHERE, LogEntry, Style, after_stamp, parse
from fitline.files.formats.logs.layout import STAMP_NAME, LogField, LogLayout, fields_of
from fitline.files.formats.logs.ordinary import is_table, line_above
from fitline.files.options import ReadOptions
from fitline.files.values.cells import NINES
from fitline.text import quoted

RARE = 0.1  # of the commonest field's count


class _Line(NamedTuple):
    number: int
    entry: LogEntry
    fields: tuple[LogField, ...]


@lru_cache(maxsize=4096)
def _parse_shape(shape: bytes, comma_splits: bool) -> LogEntry | None:
    return parse(shape, comma_splits)


def find_layout(lines: list[bytes], options: ReadOptions) -> LogLayout | None:
    """None for an ordinary table."""
    comma_splits = _comma_splits(lines, options)
    parsed = ((number, _parse_shape(line.translate(NINES), comma_splits)) for number, line in enumerate(lines))
    entries = [(number, entry) for number, entry in parsed if entry]
    if 2 * sum(entry.could_be_row for _, entry in entries) >= len(entries):
        return None
    log = _main_entries([_Line(number, entry, fields_of(lines[number], entry)) for number, entry in entries])
    if not log or is_table(lines, [line.number for line in log], log[0].entry.style):
        return None
    first = log[0].entry
    if first.style is Style.VALUES and _has_signs_apart([lines[line.number][line.entry.stamp[1] :] for line in log]):
        return None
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
    layout = LogLayout(first.style, log[0].number, is_stamped, fields, comma_splits, has_commas, is_stacked)
    return replace(layout, header=_header(lines, layout)) if first.style is Style.VALUES else layout


def _has_signs_apart(rests: list[bytes]) -> bool:
    """A dash after the stamp sets it off only if every line has one. Otherwise it is a balance's minus sign."""
    dashes = sum(bool(re.match(rb"\]? +- +\d", rest)) for rest in rests)
    return 0 < dashes < len(rests)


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


def _in_order(entries: list[tuple[LogField, ...]]) -> tuple[LogField, ...]:
    """As the usual lines have them, with the rare fields last."""
    forms = Counter(entries)
    most = max(forms.values())
    order: list[LogField] = []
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


def _header(lines: list[bytes], layout: LogLayout) -> tuple[str, ...]:
    """The names in the line above the values, with or without one for the stamp."""
    text = after_stamp(line_above(lines, layout.start)).decode(errors="replace").strip().lstrip("# ").rstrip(",;")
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
    doubtful: list[tuple[int, LogEntry]] = []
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
    above = after_stamp(line_above(lines, first))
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
