"""Find the stamp, the tag and the values in one line of a log.

Nothing here may depend on which digits a line has, since all lines that differ only in their digits share one answer.
"""

import enum
import json
import re
from typing import NamedTuple

from fitline.files.values.dates import SURE_ZONE

type Span = tuple[int, int]
NOWHERE = (0, 0)
LONGEST_LINE = 1 << 18
MOST_TAG_WORDS = 8

_CLOCK = rb"\d\d?:\d\d?(?::\d\d?(?:[.:]\d+(?:,\d{3}(?=\]))?|,\d{3}(?=[\s\]]))?|\.\d+)?(?: ?[AaPp][Mm]\b)?"
_NAME = rb"[A-Z][a-z]{2}"
_DATE = rb"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|(?:%b,? )?(?:%b +\d\d?,?(?: \d{4})?|\d\d?[- ]%b[- ]\d{2,4})" % ((_NAME,) * 3)
_ZONE = rb"Z| ?[-+]\d\d:?\d\d(?![\d.])|\+\d\d(?![\d.])| (?!Z)(?:%b)\b(?! *[=:])" % SURE_ZONE.encode()
_TIME = rb"(?>%b %b +\d\d? %b(?: [A-Z]{3,5}| [-+]\d\d(?:\d\d)?)? \d{4}|(?:%b)(?:T|_|,? +)%b(?:%b)?|%b)" % (
    *(_NAME, _NAME, _CLOCK),
    *(_DATE, _CLOCK, _ZONE),
    _CLOCK,
)
_STAMP = re.compile(
    rb" *(?:(?P<open>\[ *|[DIWE] \()|)(?:(?P<time>%b)|(?P<date>%b)|(?P<count>\d++(?:\.\d+)?+))(?(open) *[\])])"
    rb"(?P<gap> *-> *|(?: *>|:) +| +- +| *[,;|] *|\s+|(?(open)|(?!)))" % (_TIME, _DATE)
)

_DIGITS = rb"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_WITH_COMMAS = (
    rb"[-+]?(?:\d{1,3}(?:,\d{3})+\.\d+|\d{1,3}(?:,\d{3}){2,}|\d{1,3}(?:\.\d{3})+,\d+|\d+,\d+(?:[eE][-+]?\d+)?)"
)
_SUFFIX = rb"(?:[A-Za-z%\x80-\xff][\w%/^\x80-\xff]*+)?+"
_UNIT = (
    rb"(?:[%\x80-\xff][\w/\x80-\xff]*+|(?:[pnumcdhkMG]?(?:s|m|g|V|A|W|Wh|Ah|N|Pa|Hz|J|L|l|T|bar|[Oo]hms?)|[CFKh]"
    rb"|deg[CF]?|dBm?|pp[mb]|rpm|RPM|lu?x|psi|min|sec|rad|RH)(?:/[\w^\x80-\xff]++)?+)"
)
_ANY_UNIT = rb"(?:%b|(?!ok\b)[a-z][\w/^]*+)" % _UNIT
_NUMBER = re.compile(rb"(?:%b|%b)%b(?: %b)?" % (_WITH_COMMAS, _DIGITS, _SUFFIX, _UNIT))
_LONE_COMMA_NUMBER = re.compile(_WITH_COMMAS)

_LEVEL = rb"(?:INFO|DEBUG|WARN(?:ING)?|TRACE|NOTICE)\b"
_WORD = rb"[\w.\-/%\x80-\xff]{1,40}+"
_KEY = rb"(?!%b )(?=[A-Za-z_\x80-\xff])%b(?: %b){0,3}?(?: ?[(\[][^)\]]{1,12}[)\]])?" % (_LEVEL, _WORD, _WORD)
_BREAK = rb"(?: *+(?:[,;|&\t][\s,;|]*+|$)|  ++)"
_NOT_A_KEY = rb"(?![\w.]| *+[=:])"
# A counter before pairs needs no sign, as in `Epoch 3 loss=0.5`.
_COUNTER = rb"(?i:epoch|step|iter(?:ation)?|batch)(?= [\d.]++,? ++%b *+[=:])" % _KEY
_PAIR = re.compile(
    rb"(?:(?P<key>(?P<counter>%b)|%b)(?<!\dT\d\d)(?P<sign>(?(counter)| *+[=:])) *" % (_COUNTER, _KEY)
    + rb"|(?=%b ?%b))" % (_DIGITS, _UNIT)
    + rb'(?:"(?P<quoted>[^"]*+)"|(?P<time>%b|%b)' % (_TIME, _DATE)
    + rb"|(?P<number>(?:[-+] +)?(?:%b|%b)%b(?: %b%b| %b(?=%b))?)"
    % (_WITH_COMMAS, _DIGITS, _SUFFIX, _UNIT, _NOT_A_KEY, _ANY_UNIT, _BREAK)
    + rb"|(?P<word>[^\s,;|&=]++(?<!:)(?! *+[=:])|))"
    + rb"(?: ?\*[CF]\b)?(?:(?: [^\s\d,;|&=:]++){0,6}?%b| )" % _BREAK
)
_TAG_WORD = re.compile(rb"(?:[>$]|(?![-+.]?\d(?![\d.]*:\s))[^\s,;|={]{1,60}+ ++)")
_LABEL = re.compile(rb"(?:\[[A-Za-z][^\],;]{0,30}\] *+|%b:? ++)*+(?:[A-Za-z][\w ()\[\]/-]{0,30}+:\s++)?+" % _LEVEL)
_JSON_GAP = re.compile(r"[\s,:]*")


class Style(enum.Enum):
    VALUES = "a stamped log"
    PAIRS = "a log of named values"
    JSON = "JSON Lines"


class LogEntry(NamedTuple):
    style: Style
    stamp: Span
    tag: Span  # words before the values, such as `volts:`
    keys: tuple[Span, ...]  # one for each value, or none for values that go by their place
    values: tuple[Span, ...]
    separator: bytes = b""  # between values that go by their place
    could_be_row: bool = False  # the line would also do in an ordinary table
    is_marked: bool = False  # brackets or an arrow set the stamp off
    nested: Span = NOWHERE  # the key of a value that holds more values


def parse(line: bytes, comma_splits: bool) -> LogEntry | None:
    """`comma_splits` says whether `20,51` is two values, where nothing else in the line tells."""
    line = line.rstrip()
    if len(line) > LONGEST_LINE or line.lstrip().startswith(b"#"):
        return None
    stamp = _STAMP.match(line)
    start = stamp.end() if stamp else len(line) - len(line.lstrip())
    span = stamp.span("time" if stamp["time"] else "date" if stamp["date"] else "count") if stamp else NOWHERE
    gap = stamp["gap"] if stamp else b""
    is_marked = bool(stamp and stamp["open"]) or b">" in gap or gap.startswith(b":")
    is_cell = gap.strip() in (b",", b";", b"|")
    if stamp and stamp["count"] and not is_marked and gap != b" ":
        return None
    named = _named(line, start, span)
    is_twofold = named and len(named.values) == 1 and _LONE_COMMA_NUMBER.fullmatch(line, *named.values[0])
    if is_cell or (named and not (is_twofold and comma_splits)):
        return named
    if stamp and not stamp["time"] and not is_marked:
        return named
    return _placed(line, start, span, gap, is_marked, comma_splits) or named


def tag_name(tag: bytes) -> bytes:
    """A tag without its punctuation, its counters and its log level."""
    return b" ".join(re.findall(rb"[A-Za-z\x80-\xff][\w/\x80-\xff]*", re.sub(_LEVEL, b"", tag)))


def is_number(cell: bytes) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def after_stamp(line: bytes) -> bytes:
    stamp = _STAMP.match(line)
    return line[stamp.end() :] if stamp else line


def _named(line: bytes, start: int, stamp: Span) -> LogEntry | None:
    if b"=" not in line and b":" not in line[start:]:
        return None
    position = start
    for _ in range(MOST_TAG_WORDS):
        read = _json if line.startswith(b"{", position) else _pairs
        if entry := read(line, position):
            return entry._replace(stamp=stamp, tag=(start, position))
        if not (word := _TAG_WORD.match(line, position)):
            break
        position = word.end()
    return None


def _pairs(line: bytes, position: int) -> LogEntry | None:
    keys: list[Span] = []
    values: list[Span] = []
    has_number = commas_part = False
    while position < len(line):
        pair = _PAIR.match(line, position)
        if not pair or not (pair["key"] or (keys and line[position - 1] == ord(" ") and b"," not in line)):
            return None
        if not keys and pair["sign"] == b"=" and re.search(rb" [^(\[]", pair["key"]):
            return None  # the words before `key=` are a tag
        if not keys and pair["word"] == b"" and pair[0].rstrip(b" ").endswith(b":"):
            return None  # and so is `main:` with no value
        keys.append(pair.span("key") if pair["key"] else keys[-1])  # `20°C 68°F` has one key
        values.append(next(pair.span(kind) for kind in ("number", "time", "quoted", "word") if pair[kind] is not None))
        has_number |= bool(pair["number"]) or (pair["word"] or b"").lower() == b"nan"
        commas_part |= line[position - 1 : position] == b","
        position = pair.end()
    if not has_number or (commas_part and any(_LONE_COMMA_NUMBER.match(line, *value) for value in values)):
        return None
    return LogEntry(Style.PAIRS, NOWHERE, NOWHERE, tuple(keys), tuple(values))


def _json(line: bytes, position: int) -> LogEntry | None:
    # In Latin-1 each byte is one character. Python prints its dictionaries with single quotes.
    text = (line if b'"' in line else line.replace(b"'", b'"')).decode("latin-1")
    decoder = json.JSONDecoder()
    try:
        decoder.decode(text[position:].removesuffix(","))
    except ValueError, RecursionError:
        return None
    spans, nested = [], NOWHERE
    position += 1
    while (gap := _JSON_GAP.match(text, position)) and text[start := gap.end()] != "}":
        value, position = decoder.raw_decode(text, start)
        if isinstance(value, str):
            spans.append((start + 1, position - 1))
        elif isinstance(value, list | dict):
            nested = spans[-1]
            spans.append(NOWHERE)
        else:
            spans.append(NOWHERE if value is None else (start, position))
    return (
        LogEntry(Style.JSON, NOWHERE, NOWHERE, tuple(spans[::2]), tuple(spans[1::2]), nested=nested) if spans else None
    )


def _placed(line: bytes, start: int, stamp: Span, gap: bytes, is_marked: bool, comma_splits: bool) -> LogEntry | None:
    label = _LABEL.match(line, start)
    assert label
    has_label = label.end() > start
    if stamp == NOWHERE and not label[0].rstrip().endswith(b":"):
        return None
    text = line[label.end() :].rstrip(b",; ")
    separator = _separator(text, comma_splits and b"\t" not in gap)
    if separator == b" ":
        cells = re.finditer(rb"(\S+(?: %b(?!\S))?)" % _UNIT, text)
    else:
        cells = re.finditer(rb"(?:^|%b) *+([^%b]*)" % (re.escape(separator), re.escape(separator)), text)
    values = [(label.end() + cell.start(1), label.end() + cell.start(1) + len(cell[1].rstrip())) for cell in cells]
    numbers = [is_number(line[slice(*value)]) for value in values]
    if not any(numbers) or (separator == b" " and 2 * sum(numbers) < len(numbers) + (not numbers[0])):
        return None
    if separator == b"\t" and b"\t" in gap + label[0]:
        could_be_row = True
    elif is_marked:
        could_be_row = False
    else:
        readings = [is_read or line[slice(*at)].lower() == b"nan" for is_read, at in zip(numbers, values, strict=True)]
        could_be_row = not readings[0] or sum(readings) < 2 or (separator == b" " and not (has_label and gap))
    return LogEntry(Style.VALUES, stamp, label.span(), (), tuple(values), separator, could_be_row, is_marked)


def _separator(text: bytes, comma_splits: bool) -> bytes:
    for mark in (b"\t", b";", b"|"):
        if mark in text:
            return mark
    if _LONE_COMMA_NUMBER.fullmatch(text):
        return b"," if comma_splits else b" "
    return b" " if all(is_number(word) for word in text.split() if b"," in word) else b","
