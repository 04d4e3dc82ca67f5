"""Every key action and every command at three sizes, slowest first, beside one key of the textual-plot baseline.

A key's time is until the screen answers it. Words on the command line choose the actions whose titles hold any of them.
"""

import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from common import SIZE, cached, noisy_line, points_file, print_table, write_columns
from fitline.controls.keys import ACTIONS
from loading import measure
from screen_speed import commands, cursor_keys
from support.terminal import FITLINE, KEYS, Terminal

COUNTS = 50, 10_000, 1_000_000
# The keys that lead up to each, then the one that is timed. Descent is paused, with the cursor on a point.
LEAD_UP = {"view-fit": "2", "undo": "d", "redo": "du", "restart": ".", "show-all": "+", "escape": "v"}
LEAD_UP |= {"answers": ["p", "enter"], "step-back": "."}
FOR_GROUPS = "next-group", "fits"
SEQUENCES = {
    action.title: [*LEAD_UP.get(action.id, ""), action.keys[-1] if "shift" in action.keys[0] else action.keys[0]]
    for action in ACTIONS
    if action.id not in ("quit", "suspend", *FOR_GROUPS)
}
SEQUENCES |= {
    "Add a typed point": ["a", "3,4", "enter"],
    "Move a grabbed point": ["g", "up"],
    "Exclude a region": ["v", "LLLKK", "x"],
    "Exclude a point, in Residuals": ["2", "n", "x"],
    "Answer a prediction": ["p", "12", "enter"],
    "Answer a solve": ["P", "50", "enter"],
    "Copy the equation": ["e", "e"],
    "Swap x and y": ["C", "s"],
    "Go through the origin": ["m", "m"],
    "Start a race": ["R", "r"],
    "First per-point step": ["m", "r", "3", "."],
}
SEQUENCES |= {
    "Choose another y": ["C", "y", "err", "enter"],
    "Choose another y, keeping a region excluded": ["v", "LLLKK", "x", "C", "y", "err", "enter"],
    "Read again with a missing value": ["C", "m", "-99", "enter"],
    "Paste rows": ["\x1b[200~" + "".join(f"{x},{2 * x}\r" for x in range(100)) + "\x1b[201~"],
    "Copy the code": ["e", "o", "c"],
    "Copy the command": ["e", "r"],
    "Ask where to write residuals": ["e", "c"],
}
# Each model's row in the dialog, and what is typed there.
MODELS = {
    "a formula": (1, "y^2"),
    "a power law": (2, "p"),
    "degree 3": (3, "3"),
    "degree 10": (3, "10"),
    "robust": (5, "y"),
    "error bars": (6, "err"),
    "weights": (7, "1/x^2"),
    "a range": (8, "50"),
    "a condition": (10, "err < 9"),
    "groups": (11, "probe"),
    "a level": (12, "99"),
}
for name, (row, text) in MODELS.items():
    setting = ["M", KEYS["down"] * row + text, "enter"]
    SEQUENCES[f"Set {name}"] = setting
    SEQUENCES[f"Exclude a point, with {name}"] = [*setting, "n", "x"]
    SEQUENCES[f"Details, with {name}"] = [*setting, "i"]
SEQUENCES |= {action.title: [*SEQUENCES["Set groups"], action.keys[0]] for action in ACTIONS if action.id in FOR_GROUPS}
WRITES = {"Write the points": "s", "Write JSON": "ej", "Write residuals": "ec", "Write SVG": "es"}
WRITES |= {"Write a figure": "ef"} if find_spec("matplotlib") else {}
FLAGS = ["", "--json", "--plot", "--predict 1 --solve 9", "--through-origin", "--trace /dev/null"]
FLAGS += ["--method per-point", "--method mini-batch", "--method adam", "--scale raw --rate 1e-6"]


def lab_file(count):
    """A line, with error bars and three probes beside it."""
    more = {"err": np.random.default_rng(0).uniform(5, 20, count).round(2), "probe": np.arange(count) % 3}
    return cached(f"lab-{count}.csv", lambda path: write_columns(path, noisy_line(count) | more))


def press_slowly(terminal, keys):
    for key in keys:
        terminal.press(key)
        terminal.read(0.5)
        while True:  # until the fit that the key began has ended, too
            spent = terminal.cpu_seconds()
            if not terminal.listen(0.05) and terminal.cpu_seconds() == spent:
                break


def milliseconds(count, keys, writes=False):
    """In a fresh app, so that nothing is cached from an earlier action."""
    with tempfile.TemporaryDirectory() as folder, Terminal([FITLINE, lab_file(count)], SIZE, cwd=folder) as terminal:
        terminal.written("error")
        press_slowly(terminal, ["space", "n", *keys[:-1]])
        start = time.perf_counter()
        terminal.press(keys[-1])
        if writes:
            terminal.until(lambda: any(Path(folder).glob("[!.]*")), poll=0.001)
        else:
            terminal.read(5)
        return (time.perf_counter() - start) * 1e3


def main(words):
    def chosen(actions):
        return [item for item in actions.items() if not words or any(word in item[0] for word in words)]

    rows = [(title[:44], *(milliseconds(count, keys) for count in COUNTS)) for title, keys in chosen(SEQUENCES)]
    rows += [
        (title, *(milliseconds(count, [*keys, "enter"], writes=True) for count in COUNTS))
        for title, keys in chosen(WRITES)
    ]
    header = [f"{count:,} points" for count in COUNTS]
    print_table(["Action, ms", *header], sorted(rows, key=lambda row: -row[-1]))
    if words:
        return
    baseline = cursor_keys("textual-plot", commands(COUNTS[-1])["textual-plot"], 5)[0]
    print(f"One cursor key of the textual-plot baseline at {header[-1]}: {baseline:,.0f} ms\n")

    times = [measure({flags: [FITLINE, "fit", points_file(n), *flags.split()] for flags in FLAGS}) for n in COUNTS]
    rows = [(f"fit {flags}", *(size[flags][0] for size in times)) for flags in FLAGS]
    print_table(["Command, s", *header], sorted(rows, key=lambda row: -row[-1]))


if __name__ == "__main__":
    main(sys.argv[1:])
