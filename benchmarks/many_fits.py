"""Many small fits, as whole processes: fitline beside a loop of pandas and scipy."""

import sys

import numpy as np

from common import cached, noisy_line, print_table, write_columns
from loading import measure
from support.terminal import FITLINE

PEERS = "import sys, pandas; from scipy.stats import linregress\n"
GROUPS = PEERS + "for name, t in pandas.read_csv(sys.argv[1]).groupby('sensor'): print(name, linregress(t.x, t.y))"
FILES = PEERS + "for name in sys.argv[1:]: t = pandas.read_csv(name); print(name, linregress(t.x, t.y))"


def grouped_file(groups, rows):
    sensors = np.char.add("s", np.tile(np.arange(groups), rows).astype(str))
    return cached(
        f"{groups}-groups-of-{rows}.csv",
        lambda path: write_columns(path, {"sensor": sensors} | noisy_line(groups * rows)),
    )


def small_files(count):
    return [
        cached(f"small-{n}.csv", lambda path, n=n: write_columns(path, noisy_line(50 + n % 100))) for n in range(count)
    ]


def main():
    grouped, short, files, rows = grouped_file(1000, 100), grouped_file(1000, 10), small_files(200), []
    for name, words, peer in (
        ("`--by`, 1,000 groups of 100 rows", [grouped, "--by", "sensor"], [GROUPS, grouped]),
        ("`--by`, 1,000 groups of 10 rows", [short, "--by", "sensor"], [GROUPS, short]),
        ("200 files of about 100 rows", files, [FILES, *files]),
    ):
        ours = [FITLINE, "fit", *words]
        times = measure({"text": ours, "json": [*ours, "--json"], "peer": [sys.executable, "-c", *peer]})
        text, json, theirs = (seconds for seconds, _ in times.values())
        rows.append((name, text, json, theirs, theirs / text))
    print_table(["Seconds", "`fitline fit`", "with `--json`", "pandas and scipy", "ratio"], rows)


if __name__ == "__main__":
    main()
