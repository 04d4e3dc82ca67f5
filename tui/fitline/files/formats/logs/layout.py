"""The columns of a log, and their names."""

import json
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from fitline.files.formats.logs.entry import LogEntry, Style, tag_name
from fitline.frozen import FrozenValue

STAMP_NAME = "time"


class LogField(NamedTuple):
    tag: bytes
    key: bytes  # for values that go by their place, how they are separated and how many they are
    place: int  # among those with the same key


class LogLayout(FrozenValue):
    style: Style
    start: int  # the index of the first entry's line
    is_stamped: bool
    fields: tuple[LogField, ...]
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

    def with_fields(self, more: list[LogField]) -> LogLayout:
        return replace(self, fields=self.fields + tuple(field for field in more if field not in self.fields))


def name_of(field: LogField, style: Style, tagged: bool = False) -> str:
    tag, key = field.tag.decode(errors="replace"), field.key.decode(errors="replace")
    if style is Style.VALUES:
        return f"{tag or 'value'} {field.place + 1}".removesuffix(" 1" if key[1:] == "1" else "")
    if style is Style.JSON:
        with suppress(ValueError):
            key = json.loads(f'"{key}"')
    return " ".join(filter(None, [tag * tagged, key, str(field.place + 1) * bool(field.place)]))


def fields_of(line: bytes, entry: LogEntry) -> tuple[LogField, ...]:
    tag = tag_name(line[slice(*entry.tag)]) if entry.tag[0] < entry.tag[1] else b""
    if entry.style is Style.VALUES:
        key = b"%b%d" % (entry.separator, len(entry.values))
        return tuple(LogField(tag, key, place) for place in range(len(entry.values)))
    seen: dict[bytes, int] = {}
    fields = []
    for start, end in entry.keys:
        key = line[start:end]
        seen[key] = seen.get(key, -1) + 1
        fields.append(LogField(tag, key, seen[key]))
    return tuple(fields)
