"""Round values along an axis, with labels that stay short and distinct."""

import math
from collections.abc import Callable
from datetime import datetime
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from fitline.drawing.axis import NOTCHES, Axis, multiple, round_step
from fitline.text import short
from fitline.timebase import DAY, FIRST_INSTANT, LAST_INSTANT, SECOND, TimeBase, to_datetime, to_instant

LONGEST_LABEL = 8
_MINUTE, _HOUR, _MONTH = 60 * SECOND, 3600 * SECOND, 30 * DAY
_TIME_STEPS = (
    *(count * unit for unit in (SECOND, _MINUTE) for count in (1, 2, 5, 10, 15, 30)),
    *(count * _HOUR for count in (1, 2, 3, 6, 12)),
    *(count * DAY for count in (1, 2, 3, 5, 7, 14)),
    *(count * _MONTH for count in (1, 2, 3, 6)),
)


class Ticks(NamedTuple):
    marks: list[tuple[int, str]]  # cell and label
    note: str = ""  # what the labels leave out, for the axis's title


def spacings(cells: int, across: bool) -> range:
    """How many cells apart ticks look well."""
    least = max(7, cells // 14) if across else max(2, cells // 10)
    return range(least, 2 * least + 1 + (cells > 14 and not across))


@lru_cache(maxsize=32)
def ticks(axis: Axis, across: bool, log_base: float | None = None) -> Ticks:
    """The most ticks whose labels have room. An axis of logarithms is labelled with what they are logarithms of."""
    make: Callable[[Axis, float], Ticks] = _log_ticks if log_base else _number_ticks
    if log_base:
        axis = Axis(axis.first * math.log10(log_base), axis.step * math.log10(log_base), axis.cells)
    if (time := axis.time) and (time.clock or _within_calendar(axis, time)):
        make = _time_ticks
    apart = float(spacings(axis.cells, across).start)
    while True:
        found = make(axis, apart * axis.step)
        marks = [mark for mark in found.marks if 0 <= mark[0] < axis.cells]
        needed = max((len(label) for _, label in marks), default=0) + 2 if across else 2
        if all(after[0] - before[0] >= needed for before, after in pairwise(marks)):
            return Ticks(marks, found.note)
        apart *= 1.25


def _counts(low: float, high: float, step: float) -> range:
    return range(math.ceil(low / step), math.floor(high / step) + 1)


def _number_ticks(axis: Axis, apart: float) -> Ticks:
    steps = [round_step(apart * wider, NOTCHES) for wider in (1, 1.25, 1.5, 2, 2.5)]
    step = next((step for step in steps if abs(step / axis.step - round(step / axis.step)) < 1e-6), round_step(apart))
    counts = _counts(axis.low, axis.high, step)
    cells = [axis.cell(multiple(count, step)) for count in counts]
    labels, note = _labels(counts, step), ""
    if max(map(len, labels), default=0) > LONGEST_LABEL and counts[0] * counts[-1] > 0:
        base = counts[0] // 100 * 100 if abs(counts[0]) > 100 else counts[0]
        labels = _labels(range(counts.start - base, counts.stop - base), step)
        note = f"ticks {'+' if base > 0 else '-'} {short(abs(multiple(base, step)), 16)}"
    return Ticks(list(zip(cells, labels, strict=True)), note)


def _labels(counts: range, step: float) -> list[str]:
    values = [count * Decimal(repr(step)).normalize() for count in counts]
    plain = [f"{value:f}" for value in values]
    powers = [f"{value.normalize():e}".replace("e+", "e") if value else "0" for value in values]
    return plain if max(map(len, plain), default=0) <= max([7, *map(len, powers)]) else powers


def _log_ticks(axis: Axis, apart: float) -> Ticks:
    low, high = max(axis.low, -307), min(axis.high, 307)
    if high - low > 2:
        powers = _counts(low, high, stride := math.ceil(apart))
        values = [float(f"1e{count * stride}") for count in powers]
    elif high - low > 0.7:
        notches = (1, 2, 5) if apart < 0.3 else (1, 3) if apart < 0.48 else (1,)
        values = [float(f"{n}e{power}") for power in range(math.floor(low), math.ceil(high)) for n in notches]
    elif high > low:
        step = round_step(10**high * apart * math.log(10))
        values = [multiple(count, step) for count in _counts(10**low, 10**high, step)]
    else:
        values = []
    labels = (short(value, 12) if 1e-3 <= value < 1e6 else f"{Decimal(repr(value)).normalize():e}" for value in values)
    return Ticks([(axis.cell(math.log10(v)), text.replace("e+", "e")) for v, text in zip(values, labels, strict=True)])


def _within_calendar(axis: Axis, time: TimeBase) -> bool:
    return time.instant(axis.low) > FIRST_INSTANT and time.instant(axis.high) < LAST_INSTANT


def _time_ticks(axis: Axis, apart: float) -> Ticks:
    time = axis.time
    assert time
    low, high, apart = time.instant(axis.low), time.instant(axis.high), apart * time.unit_length
    if apart < SECOND / 2:
        step = int(round_step(max(apart, 1)))
    elif time.clock and apart > DAY:
        return _number_ticks(axis, apart / time.unit_length)
    else:
        years = int(round_step(max(apart / (12 * _MONTH), 1)))
        step = next((step for step in _TIME_STEPS if step >= apart), years * 12 * _MONTH)
    if step < _MONTH:
        instants = [count * step for count in range(-(-low // step), high // step + 1)]
    else:
        first, last = (moment.year * 12 + moment.month - 1 for moment in map(to_datetime, (low, high)))
        months = (count * (step // _MONTH) for count in _counts(first, last, step // _MONTH))
        instants = [to_instant(datetime(month // 12, month % 12 + 1, 1)) for month in months]
    marks = [(axis.cell(time.x(instant)), _time_label(instant, step, time.clock)) for instant in instants]
    start = to_datetime(instants[0] if instants else low).isoformat(" ")
    if step < SECOND:
        return Ticks(marks, f"from {start[11 * time.clock : 16]}")
    return Ticks(marks, "" if time.clock or step >= _MONTH else start[:4] if step >= DAY else f"from {start[:10]}")


def _time_label(instant: int, step: int, clock: bool) -> str:
    moment = to_datetime(instant % DAY if clock else instant)
    if step < SECOND:
        return f"{moment:%S.%f}"[: 9 - int(math.log10(step))] + "s"
    if step >= _MONTH:
        return moment.isoformat()[: 4 if step >= 12 * _MONTH else 7]
    if instant % DAY == 0 and not clock:
        return f"{moment:%b} {moment.day}"
    return f"{moment:%H:%M}" if step >= _MINUTE else f"{moment:%H:%M:%S}"
