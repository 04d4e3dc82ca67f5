"""Each format, all the way to a result."""

import json
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
import pandas
import pytest

from fitline.files.options import ReadOptions
from fitline.files.reader import read_batches, read_pairs
from fitline.files.sources.file import File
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
    account, lines = pairs.heading.account, content.splitlines()
    assert [lines[entry.line - 1] for entry in account.entries if entry.line > 2] == [b"WiFi lost, retry in 5 s"]
    assert account.lines == len(lines)


@pytest.mark.parametrize("form", LOGS)
def test_a_slow_feed_ends_with_the_points_of_the_file(form):
    Path("t.log").write_bytes(content := log(form, 20))
    points = []
    options = ReadOptions(per="second" if "{time" in LOGS[form] else None)
    for batch in read_batches(Trickle(content.splitlines(keepends=True)), options):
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
