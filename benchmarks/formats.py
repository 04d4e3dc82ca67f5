"""How long `fitline fit` takes on logs and other formats, beside the same table as CSV and beside pandas."""

import json
import subprocess
import sys
import time
from datetime import datetime, timedelta

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.parquet

from common import cached, print_table
from support.terminal import FITLINE

LINES, WORKBOOK_ROWS, RUNS = 1_000_000, 100_000, 5
NAMES = ("ms", "temp", "hum")


def readings(count):
    chance = np.random.default_rng(count)
    ms = np.arange(count) * 20 + chance.integers(0, 5, count)
    temp, hum = (ms / 1e6 + chance.normal(20, 4, count)).round(2), chance.uniform(5, 95, count).round(1)
    return list(zip(ms.tolist(), temp.tolist(), hum.tolist(), strict=True))


def stamp(ms):
    return (datetime(2024, 3, 25) + timedelta(milliseconds=ms)).isoformat(" ", "milliseconds")


def untidy_pairs(ms, temp, hum):
    """One line in ten lacks a key, one in ten has them reordered, and a message follows one in a thousand."""
    number = ms // 20
    line = {3: f"ms={ms} temp={temp}", 7: f"hum={hum} ms={ms} temp={temp}"}.get(number % 10)
    return (line or f"ms={ms} temp={temp} hum={hum}") + "\nWiFi lost, trying again" * (number % 1000 == 999)


def axes(ms, temp, hum):
    """Six readings whose signs and widths vary."""
    return [str(ms), *(f"{(temp * hum * factor) % 250 - 125:.2f}" for factor in (1, 3.1, 7.3, 11.7, 17.9, 23.3))]


def text_file(name, line, header=""):
    def write(path):
        path.write_text(header + "".join(line(*row) + "\n" for row in readings(LINES)))

    return cached(name, write)


def write_workbook(path):
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in [NAMES, *readings(WORKBOOK_ROWS)]:
        sheet.append(row)
    book.save(path)


def write_parquet(path):
    pyarrow.parquet.write_table(pa.table(list(zip(*readings(LINES), strict=True)), NAMES), path)


def seconds(*command):
    """The best of several runs, from start to exit."""

    def once():
        start = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start

    return min(once() for _ in range(RUNS))


def main():
    plain = text_file("readings.csv", "{},{},{}".format, "ms,temp,hum\n")
    dated = text_file("dated.csv", lambda ms, temp, hum: f"{stamp(ms)},{temp},{hum}", "time,temp,hum\n")
    timed = text_file("timed.csv", lambda ms, temp, hum: f"{stamp(ms)[11:]},{temp},{hum}", "time,temp,hum\n")
    wide = text_file("wide.csv", lambda *row: ",".join(axes(*row)), "ms,ax,ay,az,gx,gy,gz\n")
    six = "ms={} ax={} ay={} az={} gx={} gy={} gz={}"
    forms = {
        "A stamp, then values": (text_file("bare.log", lambda ms, t, h: f"{stamp(ms)} {t}, {h}"), dated),
        "A stamp in brackets": (text_file("bracket.log", lambda ms, t, h: f"[{stamp(ms)}] volts: {t}, {h}"), dated),
        "A time and an arrow": (text_file("arrow.log", lambda ms, t, h: f"{stamp(ms)[11:]} -> {t},{h}"), timed),
        "`key=value`": (text_file("pairs.log", "ms={} temp={} hum={}".format), plain),
        "`key=value`, untidy": (text_file("untidy.log", untidy_pairs), plain),
        "`key=value`, seven keys": (text_file("wide.log", lambda *row: six.format(*axes(*row))), wide),
        "JSON Lines": (text_file("records.jsonl", lambda *row: json.dumps(dict(zip(NAMES, row, strict=True)))), plain),
        "Parquet": (cached("readings.parquet", write_parquet), plain),
    }
    clean = {path: seconds(FITLINE, "fit", path) for path in (plain, dated, timed, wide)}
    times = [(name, seconds(FITLINE, "fit", path), clean[csv]) for name, (path, csv) in forms.items()]
    print_table([f"{LINES:,} lines", "Seconds", "As CSV", "Ratio"], [(*row, row[1] / row[2]) for row in times])

    workbook = cached("readings.xlsx", write_workbook)
    ours = seconds(FITLINE, "fit", workbook)
    theirs = seconds(sys.executable, "-Wignore", "-c", "import sys, pandas; pandas.read_excel(sys.argv[1])", workbook)
    print_table(
        ["Workbook", "fitline fit, s", "pandas.read_excel, s", "Times as fast"],
        [(f"{WORKBOOK_ROWS:,} rows", ours, theirs, theirs / ours)],
    )


if __name__ == "__main__":
    main()
