"""From file to line, as whole processes: fitline beside polars, duckdb, pandas, numpy.loadtxt and gnuplot."""

import shutil
import statistics
import subprocess
import sys
import time

import numpy as np

from common import cached, noisy_line, points_file, print_table, write_columns
from support.terminal import FITLINE

PANDAS = "import sys, numpy, pandas; t = pandas.read_csv(sys.argv[1]); print(numpy.polyfit(t.x, t.y, 1))"
LOADTXT = "import sys, numpy; print(numpy.polyfit(*numpy.loadtxt(sys.argv[1], delimiter=',', skiprows=1).T, 1))"
PANDAS_DATED = (
    "import sys, numpy, pandas; t = pandas.read_csv(sys.argv[1], usecols=['time', 'y'], parse_dates=['time']); "
    "print(numpy.polyfit((t.time - t.time.min()).dt.total_seconds(), t.y, 1))"
)
POLARS = (
    "import sys, polars as pl; x, y = {x}, pl.col('y'); t = pl.scan_csv(sys.argv[1], try_parse_dates={dates}); "
    "m = pl.cov(x, y) / x.var(); print(t.select(m=m, b=y.mean() - m * x.mean()).collect().row(0))"
)
DUCKDB = (
    "import sys, duckdb; source = 'read_csv(' + repr(sys.argv[1]) + ')'; "
    "print(duckdb.sql('select regr_slope(y, {x}), regr_intercept(y, {x}) from ' + source).fetchall())"
)
FEWEST_RUNS, LEAST_SECONDS = 9, 60  # short jobs vary most, and are run most often


def measure(commands, least_seconds=LEAST_SECONDS):
    """For each, the median seconds and the peak megabytes. They take turns, so that noise falls on all alike."""
    seconds, peaks = {name: [] for name in commands}, {}
    runs, began = 0, time.perf_counter()
    while runs < FEWEST_RUNS or time.perf_counter() - began < least_seconds:
        runs += 1
        for name, command in commands.items():
            start = time.perf_counter()
            done = subprocess.run(["/usr/bin/time", "-f", "%M", *command], capture_output=True, text=True, check=True)
            seconds[name].append(time.perf_counter() - start)
            peaks[name] = int(done.stderr.split()[-1]) / 1024
    return {name: (statistics.median(seconds[name]), peaks[name]) for name in commands}


def fit(path, *flags):
    return [FITLINE, "fit", path, "--json", *flags]


def python(path, **programs):
    return {name: [sys.executable, "-c", program, path] for name, program in programs.items()}


def gnuplot(path, columns="1:2"):
    script = f"set datafile separator ','; stats '{path}' using {columns} nooutput; print STATS_slope"
    return {"gnuplot": ["gnuplot", "-e", script]} if shutil.which("gnuplot") else {}


def dated_file(count):
    def write(path):
        times = np.datetime_as_string(np.datetime64("2024-01-01T00:00:00") + np.arange(count).astype("m8[s]"))
        line = noisy_line(count)
        write_columns(path, {"time": times, "y": line["y"]} | {f"c{n}": np.roll(line["x"], n) for n in range(10)})

    return cached(f"dated-{count}.csv", write)


def untidy_files(count):
    changes = {
        "decimal commas": lambda text: text.replace(b",", b";").replace(b".", b","),
        "one bad cell near the end": lambda text: text + b"5,oops\n1,9.5\n",
        "runs of spaces": lambda text: text.replace(b",", b"   "),
        "a space after each comma": lambda text: text.replace(b",", b", "),
        "quoted cells": lambda text: b'"' + text.replace(b",", b'","').replace(b"\n", b'"\r\n"')[:-1],
        "a gap in every 100 rows": lambda text: text.replace(b"77\n", b"77\n3,NA\n"),
        "text in every 100 rows": lambda text: text.replace(b"77\n", b"77\n3,ERR\n"),
        "a comment in every 100 rows": lambda text: text.replace(b"77\n", b"77\n# mark\n"),
        "percent signs": lambda text: text.replace(b"\n", b"%\n"),
    }
    clean = points_file(count)
    return {
        name: cached(
            f"{name.replace(' ', '-')}-{count}.csv", lambda path, to=change: path.write_bytes(to(clean.read_bytes()))
        )
        for name, change in changes.items()
    }


def main():
    rows = []
    for count in (1000, 50_000, 1_000_000, 10_000_000):
        path = points_file(count)
        polars, duckdb = POLARS.format(x="pl.col('x')", dates=False), DUCKDB.format(x="x")
        peers = python(path, polars=polars, duckdb=duckdb, pandas=PANDAS, loadtxt=LOADTXT)
        rows.append((f"{count:,} × 2", measure({"fitline": fit(path)} | peers | gnuplot(path))))
    path = dated_file(2_000_000)
    polars, duckdb = POLARS.format(x="pl.col('time').dt.epoch('s')", dates=True), DUCKDB.format(x="epoch(time)")
    peers = python(path, polars=polars, duckdb=duckdb, pandas=PANDAS_DATED)
    peers |= gnuplot(path, "(timecolumn(1, '%Y-%m-%dT%H:%M:%S')):2")
    rows.append(("2,000,000 × 12, dated", measure({"fitline": fit(path)} | peers)))
    names = list(rows[0][1])
    cells = [
        [label, *("{:.3f} s, {:.0f} MB".format(*row[n]) if n in row else "-" for n in names)] for label, row in rows
    ]
    print_table(["Rows × columns", *names], cells)

    files = {"clean": points_file(10_000_000)} | untidy_files(10_000_000)
    times = measure({name: fit(path) for name, path in files.items()})
    print_table(
        ["10,000,000 rows", "s", "× clean"], [(name, s, s / times["clean"][0]) for name, (s, _) in times.items()]
    )


if __name__ == "__main__":
    main()
