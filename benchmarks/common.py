"""Seeded input files and table printing, for the benchmarks."""

import compileall
import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv

import fitline

HERE = Path(__file__).parent
FILES = Path(tempfile.gettempdir(), f"fitline-bench-{os.getuid()}")
STATE = tempfile.TemporaryDirectory()
SIZE = 120, 40

sys.path.insert(0, str(HERE.parent / "tests"))
os.environ["XDG_STATE_HOME"] = STATE.name
compileall.compile_dir(Path(fitline.__file__).parent, quiet=1)  # as pip leaves an installed package


def cached(name, write):
    path = FILES / name
    if not path.exists():
        FILES.mkdir(exist_ok=True)
        write(draft := path.with_suffix(".draft"))
        draft.rename(path)
    return path


def write_columns(path, columns):
    with path.open("wb") as file:
        file.write(",".join(columns).encode() + b"\n")
        options = pyarrow.csv.WriteOptions(include_header=False, quoting_style="none")
        pyarrow.csv.write_csv(pa.table(columns), file, options)


def noisy_line(count):
    chance = np.random.default_rng(count)
    x = chance.uniform(0, 100, count).round(4)
    return {"x": x, "y": (2.5 * x + 7 + chance.normal(0, 12, count)).round(4)}


def points_file(count):
    return cached(f"{count}.csv", lambda path: write_columns(path, noisy_line(count)))


def busy_key_delay(terminal):
    """In milliseconds. Frames keep coming, so the key is one whose answer can be told apart: it writes a message."""
    start, since = time.perf_counter(), len(terminal.output)
    terminal.press("U")
    terminal.written("There is nothing", since)
    return (time.perf_counter() - start) * 1e3


def print_table(header, rows):
    cells = [[_cell(value) for value in row] for row in rows]
    print(
        "\n".join("| " + " | ".join(row) + " |" for row in [header, ["---"] * len(header), *cells]),
        end="\n\n",
        flush=True,
    )


def _cell(value):
    if isinstance(value, str):
        return value
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
