"""Each format, all the way to a result."""

import json
import random
from datetime import datetime, timedelta
from pathlib import Path
from uuid import UUID

import numpy as np
import pandas
import pytest

from fitline.files.formats.logs import shapes
from fitline.files.options import ReadOptions
from fitline.files.reader import read_pairs, read_tables
from fitline.files.sources.file import File
from fitline.files.table import Table
from support import reading
from support.converting import Trickle

START = datetime(2024, 3, 25)
LOGS = {
    "bare": "{time:%m/%d/%Y %H:%M:%S} {y}C, 51.0C",
    "bracket": "[{time}.250] volts:   {y},   51.0",
    "arrow": "{time:%H:%M:%S}.125 -> {y},51.0",
    "labels": "s:{x},temp:{y},hum:51.0",
    "keys": "s={x} temp={y} V",
    "stacked": "Seconds: {x}\nTemp: {y}",
    "records": '{{"s": {x}, "temp": {y}, "ok": true}}',
}


def readings(count):
    chance = np.random.default_rng(count)
    x = np.cumsum(chance.integers(1, 4, count))
    return x, (20 + x / 500 + chance.normal(0, 1, count)).round(3)


def log(form, count):
    rows = zip(*(column.tolist() for column in readings(count)), strict=True)
    lines = [LOGS[form].format(x=x, y=y, time=START + timedelta(seconds=x)) for x, y in rows]
    lines.insert(5, "WiFi lost, retry in 5 s")
    return "\r\n".join(["Logger v1.2", "Rate: 10", *lines, ""]).encode()


@pytest.mark.parametrize("count", [200, 20_000])
@pytest.mark.parametrize("form", LOGS)
def test_a_log_gives_its_line_and_lists_its_message(form, count):
    Path("t.log").write_bytes(content := log(form, count))
    pairs = read_pairs(File(Path("t.log")), ReadOptions(per="second" if "{time" in LOGS[form] else None))
    x, y = readings(count)
    assert (pairs.x - pairs.x[0]).tolist() == pytest.approx((x - x[0]).tolist())
    assert pairs.y.tolist() == y.tolist()
    report, lines = pairs.info.lines, content.splitlines()
    assert [lines[entry.line - 1] for entry in report.entries if entry.line > 2] == [b"WiFi lost, retry in 5 s"]
    assert report.lines == len(lines)


@pytest.mark.parametrize("form", LOGS)
def test_a_slow_feed_ends_with_the_points_of_the_file(form):
    Path("t.log").write_bytes(content := log(form, 20))
    points = []
    options = ReadOptions(per="second" if "{time" in LOGS[form] else None)
    for batch in map(Table.pairs, read_tables(Trickle(content.splitlines(keepends=True)), options)):
        points = [*([] if batch.replaces else points), *zip(batch.x, batch.y, strict=True)]
    whole = read_pairs(File(Path("t.log")), options)
    assert points == list(zip(whole.x, whole.y, strict=True))


@pytest.mark.parametrize("is_dated", [False, True])
@pytest.mark.parametrize("name", ["t.xlsx", "t.parquet", "t.json"])
def test_a_format_gives_the_result_of_the_same_csv(fit_json, name, is_dated):
    x, y = readings(50)
    frame = pandas.DataFrame({"when": pandas.Timestamp(START) + pandas.to_timedelta(6 * x, "h") if is_dated else x})
    frame["level"] = np.where(np.arange(50) == 7, np.nan, y)
    frame.to_csv("t.csv", index=False)
    frame.to_excel("t.xlsx", index=False, startrow=2, startcol=1)
    frame.to_parquet("t.parquet")
    frame.to_json("t.json", orient="records", date_format="iso")
    result, expected = fit_json(name), fit_json("t.csv")
    assert (result["n"], result["skipped"]) == (49, 1)
    assert json.dumps(result["least_squares"]) == json.dumps(expected["least_squares"])


@pytest.mark.parametrize(
    "line",
    ["t={t} req={id.hex} v={v}", '{{"t": {t}, "id": "{id}", "v": {v}}}', "t:{t},v:{v},crc:0x{id.time_low:08X}"],
)
def test_lines_with_ids_of_their_own_share_their_shapes(line, monkeypatch):
    chance, parsed, parse = random.Random(1), [], shapes.parse
    monkeypatch.setattr(shapes, "parse", lambda *given: parsed.append(given) or parse(*given))
    rows = [(3 * t + 2, t % 89 + 0.5) for t in range(6000)]
    text = "".join(line.format(t=t, v=v, id=UUID(int=chance.getrandbits(128))) + "\n" for t, v in rows)
    assert reading.points(reading.read(text, x="t", y="v")) == rows
    assert len(parsed) < 1000


@pytest.mark.parametrize(
    "content",
    [
        '{"2024-03-25": 1.5, "2024-03-26": 2.5, "2024-03-28": 4.5}',
        '{"0": {"t": 0, "v": 1.5}, "1": {"t": 1, "v": 2.5}, "2": {"t": 3, "v": 4.5}}',
        '{"site": 5, "units": {"v": "C"}, "hourly": {"t": [0, 1, 3], "v": [1.5, 2.5, 4.5]}}',
        "".join(f"[00:00:0{t}.250,000] <inf> app: temp: {t + 1.5}\n" for t in (0, 1, 3)),
    ],
)
def test_further_shapes_of_json_and_logs(content):
    assert reading.points(reading.read(content)) == [(0, 1.5), (1, 2.5), (3, 4.5)]
