"""Seeded tables with known points, crossing the ways in which instruments, loggers and people write them."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import numpy as np

from fitline.errors import Ambiguity, Problem
from fitline.files.options import ReadOptions
from fitline.files.reader import read_table

SIZES = [4, 5, 6, 8, 12, 20, 40, 100, 300] * 11 + [20_000]
Y_NAMES = ["temp", "volts", "reading", "Temp (C)", "y", "absorbance", "load [N]", "Länge", "value", "R"]
X_NAMES = ["t", "x", "conc", "dose", "distance", "Time (s)", "setpoint", "mass [g]", "code"]
DATE_FORMATS = [
    *("%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M:%S", "%Y-%m-%dT%H:%M:%SZ", "%Y-%m-%dT%H:%M:%S+02:00", "%Y/%m/%d %H:%M:%S"),
    *("%d.%m.%Y %H:%M:%S", "%d/%m/%Y %H:%M:%S", "%m/%d/%Y %I:%M:%S %p", "%d-%b-%Y %H:%M:%S", "%d-%b-%y %H:%M:%S"),
    *("%a %b %d %H:%M:%S CST %Y", "%Y-%m-%d %H:%M:%S +0000 UTC", "%Y-%m-%d %H:%M:%S.%f", "%Y-%m-%d %H:%M:%S AWST"),
]
MESSAGES = ["sensor timeout, retrying", "ERROR: no reply", "Recalibrating...", "watchdog reset", "lid opened"]
TITLES = [["Bench test 4"], ["Résumé of the run", ""], ["# rig 2", "# gain 4"], ["Logger v1.2", "Site: north", ""]]


@dataclass
class Field:
    """One quantity: its names, its cells in each row, and the values that they stand for."""

    names: list[str]
    cells: list[list[str]]
    values: list[float | None] = field(default_factory=list)
    is_time: bool = False
    needs_names: bool = False


@dataclass
class Generated:
    data: bytes
    points: list[tuple[float, float]]  # a time is in seconds from the first point
    is_time: bool
    name: str = "generated"

    def chunks(self):
        yield self.data


def _numbers(name, values, write: Callable[[float], str], read=float):
    texts = [write(value) for value in values]
    return Field([name], [[text] for text in texts], [read(text) for text in texts])


def _x_field(chance, count):
    name, form = (
        chance.choice(X_NAMES),
        chance.choice(["whole", "whole", "decimal", "decimal", "date", "clock", "other"]),
    )
    steps = np.cumsum([chance.choice([1, 1, 2, 3]) for _ in range(count)]).tolist()
    if form == "whole":
        start, step = chance.choice([0, 2, 10, 1990]), chance.choice([1, 5, 100])
        if chance.random() < 0.2:
            return Field([name], [[str(n)] for n in range(count)], list(range(count)), needs_names=True)
        return _numbers(name, [start + 1 + step * n for n in steps], str)
    if form == "decimal":
        style, step = chance.choice(["{:.1f}", "{:.2f}", "{:.4f}", "{:.3E}"]), chance.choice([0.1, 0.25, 7.3])
        return _numbers(name, [step * n for n in steps], style.format)
    if form == "other" and chance.random() < 0.3:
        return _numbers(name, [37 * n for n in steps], "0x{:04X}".format, lambda text: int(text, 16))
    start = datetime(2024, chance.randint(1, 12), chance.randint(1, 28), chance.randrange(24), chance.randrange(60))
    step = chance.choice([1, 20, 600] if form == "clock" else [5, 3600, 86_400, 5 * 86_400])
    step = min(step, 86_400 * 5000 // count)
    moments = [start + timedelta(seconds=step * n) for n in steps]
    seconds = [float(step * n) for n in steps]
    if form == "clock":
        style = chance.choice(["{:%H:%M:%S}", "{:%I:%M:%S %p}", "{0.hour}:{0.minute}:{0.second}", "{:%I:%M:%S}"])
        return Field(["time"], [[style.format(moment)] for moment in moments], seconds, True)
    if form == "date":
        style = chance.choice(DATE_FORMATS)
        return Field(["when"], [[f"{moment:{style}}"] for moment in moments], seconds, True)
    if chance.random() < 0.5:
        return Field(["Date", "Time"], [[f"{m:%Y-%m-%d}", f"{m:%H:%M:%S}"] for m in moments], seconds, True)
    names = ["Year", "Month", "Day", "Hour", "Minute", "Second"]
    return Field(names, [list(map(str, moment.timetuple()[:6])) for moment in moments], seconds, True, True)


def _y_field(chance, count):
    name, scale = chance.choice(Y_NAMES), 10.0 ** chance.randint(-1, 4)
    values = [scale * (0.5 + 2 * row / count + chance.random()) for row in range(count)]
    form = chance.choice(["plain"] * 6 + ["exponent", "grouped", "accounting", "unit", "prefix", "ranges", "column"])
    if form == "plain":
        shift = chance.choice([0, 0, 2 * scale])
        style = chance.choice(["{:.2f}", "{:.4f}", "{:.6g}", "{:+.2f}", "{:.2f}", "{:.5f}", "{:.3f}"])
        return _numbers(name, [value - shift for value in values], style.format)
    if form == "exponent":
        return _numbers(name, [value * 1e-7 for value in values], chance.choice(["{:.3E}", "{:+.6e}"]).format)
    if form == "grouped":
        return _numbers(name, [value * 100 for value in values], "{:,.2f}".format, lambda t: float(t.replace(",", "")))
    if form == "accounting":
        amounts = [round(value * 10 - 15 * scale, 2) for value in values]
        cells = [[f"$({-amount:,.2f})" if amount < 0 else f"${amount:,.2f}"] for amount in amounts]
        return Field([name], cells, amounts)
    if form == "unit":
        unit = chance.choice(["%", " kg", "C", " mV", "°C"])
        return _numbers(name, values, f"{{:.2f}}{unit}".format, lambda text: float(text.removesuffix(unit)))
    small = [round(400 + 1500 * row / count + 90 * chance.random(), -1) for row in range(count)]
    low, high, divisor = ("", "k", 1) if form == "prefix" else ("mV", "V", 1000)
    pairs = [[f"{value:.0f}", low] if value < 1000 else [f"{value / 1000:.2f}", high] for value in small]
    if form == "column":
        return Field([name, "unit"], pairs, [value / divisor for value in small])
    glue = "" if form == "prefix" else chance.choice(["", " "])
    return Field([name], [[glue.join(pair)] for pair in pairs], [value / divisor for value in small])


def _spoil(chance, y):
    """Gaps, among them a first reading that failed, and a column that starts empty."""
    count, rows = len(y.cells), []
    if count >= 8 and len(y.names) == 1 and chance.random() < 0.3:
        rows = chance.choice([[0], range(count // 4), chance.sample(range(count), count // 8)])
    gap = chance.choice(["nan", "NA", "ERR", "", "9.9E+37"] if y.cells[0][0][-1].isdigit() else ["nan", "NA", ""])
    for row in rows:
        y.cells[row], y.values[row] = [gap], None


def _other_fields(chance, count):
    before, after = [], []
    if chance.random() < 0.2:
        start, name = chance.choice([0, 1, 501]), chance.choice(["#", "id", "Index", "No.", "Record"])
        before.append(Field([name], [[str(start + row)] for row in range(count)], needs_names=start > 1))
    if chance.random() < 0.15:
        before.append(Field(["station"], [[chance.choice(["260", "6.5"])]] * count))
    if chance.random() < 0.15:
        before.insert(0, Field(["site"], [[f"{chance.choice('ABC')}{row}"] for row in range(count)]))
    if chance.random() < 0.3:
        after.append(_numbers("humidity", [chance.uniform(30, 60) for _ in range(count)], "{:.1f}".format))
    if chance.random() < 0.2:
        after.append(Field(["state"], [[chance.choice(["ok", "low", "average"])] for _ in range(count)]))
    return before, after


def _as_log(chance, x, y, count):
    """What a serial monitor or a sketch prints."""
    pairs = [(a[0], b[0]) for a, b in zip(x.cells, y.cells, strict=True)]
    if x.is_time:
        style = chance.choice(["{} -> {},{:.1f}", "[{}] {}, {:.1f}", "{} {},{:.1f}", "[{}] temp={} hum={:.1f}"])
    else:
        style = chance.choice(["ms:{},temp:{},hum:{:.1f}", "adc={} v={} hum={:.1f}"])
    banner = chance.choice([[], [], ["Booting...", "SD card ready"]])
    return banner + [style.format(*pair, chance.uniform(30, 60)) for pair in pairs]


def _as_table(chance, x, y, count):
    before, after = _other_fields(chance, count)
    fields = [*before, x, y, *after]
    rows = [[cell for each in fields for cell in each.cells[row]] for row in range(count)]
    names = [name for each in fields for name in each.names]
    is_spaceable = all(cell and " " not in cell for row in [names, *rows] for cell in row)
    separator = chance.choice([",", ",", ",", ", ", ";", "\t", "|", *([" ", "    "] if is_spaceable else [])])
    has_commas = separator in ";\t" and chance.random() < 0.5
    quote_all, end = chance.random() < 0.07, chance.choice([""] * 9 + [separator])

    def line(cells, are_values=True):
        if has_commas and are_values:
            cells = [c if c.count(":") else c.translate(str.maketrans(".,", ",.")) for c in cells]
        return separator.join(f'"{c}"' if quote_all or ("," in c and "," in separator) else c for c in cells) + end

    has_names = any(each.needs_names for each in fields) or chance.random() < 0.8
    top = chance.choice([[], [], [], *TITLES]) if has_names else []
    if has_names and chance.random() < 0.1:
        top = [line(["Device", "LC-200"], False), line(["Rate", "10"], False), ""]
    header = [line(names, False)] if has_names else []
    units = [line([f"({unit})" for unit in "sVmgAN" * 3][: len(names)], False)] if chance.random() < 0.08 else []
    lines = [*top, *header, *(units if has_names else [])]
    odd = {chance.randrange(1, count) for _ in range(chance.choice([0, 0, 0, 1, 1 + count // 30]))}
    for row, cells in enumerate(rows):
        lines += chance.choice([[""], ["# paused"], [chance.choice(MESSAGES)], header]) if row in odd else []
        lines.append(line(cells))
    are_bare = None not in y.values and all(cells[0].replace(".", "").isdecimal() for cells in x.cells + y.cells)
    if before and before[0].names != ["station"] and are_bare and not x.is_time and len(y.names) == 1:
        for label, statistic in chance.choice([[], [("Total", sum)], [("Mean", np.mean), ("SD", np.std)]]):
            figures = [f"{statistic(each.values):.4f}" for each in (x, y)]
            gap = "-" if separator.isspace() else ""
            lines.append(line([label, *[gap] * (len(before) - 1), *figures, *[gap] * len(after)]))
    return lines + chance.choice([[], [], [], ["", "End of the log"], ["Source: bench 2, March 2024"]])


def generate(seed, count=None):
    chance = random.Random(seed)
    size = chance.choice(SIZES)
    count = count or size
    x, y = _x_field(chance, count), _y_field(chance, count)
    _spoil(chance, y)
    is_plain = len(x.names + y.names) == 2 and all(cell[0] and not set(" ,$") & set(cell[0]) for cell in y.cells)
    is_stamp = not x.is_time or (x.cells[0][0][:2].isdecimal() and not any(map(str.isalpha, x.cells[0][0])))
    lines = (_as_log if is_plain and is_stamp and chance.random() < 0.15 else _as_table)(chance, x, y, count)
    text = chance.choice(["\n", "\n", "\r\n"]).join([*lines, *chance.choice([[], [""], [""]])])
    points = [(a, b) for a, b in zip(x.values, y.values, strict=True) if b is not None]
    points = [(a - points[0][0], b) for a, b in points] if x.is_time else points
    return Generated(text.encode(chance.choice(["utf-8"] * 5 + ["utf-8-sig", "utf-16", "cp1252"])), points, x.is_time)


def outcome(table):
    """`right`, `asked` (a question), `refused` (another message) or `wrong`, and what was said or read."""
    try:
        pairs = read_table(table, ReadOptions()).pairs()
    except Problem as problem:
        return "asked" if isinstance(problem, Ambiguity) else "refused", str(problem)
    time = pairs.info.time
    read = np.column_stack([pairs.x * (time.unit_length / 1e6 if time else 1), pairs.y])
    is_right = bool(time) == table.is_time and read.shape == (len(table.points), 2)
    is_right = is_right and np.allclose(read, table.points, rtol=1e-12, atol=0)
    return "right" if is_right else "wrong", f"{len(read)} points, from {read[0]}, by {pairs.info.dialect}"
