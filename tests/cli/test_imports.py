"""Imports are most of the time of a small job, and libraries make some on the side."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

SLOW = {"textual", "rich", "pandas", "scipy", "numpy.ma", "numpy.random", "pyarrow", "pyarrow.compute", "chardet"}
SLOW |= {"numpy.typing", "fitline.results.answers"}  # a record loads the types of its fields, lazy or not
PROGRAM = "import sys; from fitline.cli.main import main; assert not main(sys.argv[1:]); print(*sys.modules)"


@pytest.mark.parametrize(
    ("rows", "flags", "needed"),
    [
        (100, [], set()),
        (100, ["--robust", "--json"], set()),
        (30_000, ["--by", "sensor"], set()),
        (120_000, ["--by", "sensor"], {"pyarrow"}),
    ],
)
def test_a_fit_loads_only_the_libraries_that_it_needs(rows, flags, needed):
    noise = np.random.default_rng(0).normal(size=rows).tolist()
    lines = (f"s{row % 150},{row},{'NA' if row % 97 == 50 else f'{row + noise[row]:.2f}'}\n" for row in range(rows))
    Path("log.csv").write_text("sensor,x,y\n" + "".join(lines))
    done = subprocess.run([sys.executable, "-c", PROGRAM, "fit", "log.csv", *flags], capture_output=True, check=True)
    assert SLOW & set(done.stdout.splitlines()[-1].decode().split()) == needed


def test_many_files_that_are_each_too_short_for_pyarrow_load_it_together():
    Path("log.csv").write_text("x,y\n" + "".join(f"{row}.5,{row % 7}.25\n" for row in range(30_000)))
    done = subprocess.run([sys.executable, "-c", PROGRAM, "fit", *["log.csv"] * 4], capture_output=True, check=True)
    assert b"pyarrow" in done.stdout.split()


def test_the_command_imports_numpy_without_its_help_texts_and_all_that_builds_on_it_still_works():
    flags = "fit", "--sample", "pendulum", "--robust", "--figure", "fit.png", "--residuals", "out.csv"
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "fitline", *flags], capture_output=True, check=True
    )
    imported = done.stderr.decode().split()
    assert "matplotlib.figure" in imported and "numpy._core._add_newdocs" not in imported
    assert Path("fit.png").read_bytes().startswith(b"\x89PNG")
