"""Every key action at three sizes, as a table of the slowest. `--all` lists them all, and `--commands` times `fit`.

A key's time is until the screen answers it. Other words choose the actions whose titles hold any of them.
"""

import sys
import tempfile
import time
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from common import SIZE, cached, noisy_line, points_file, print_table, write_columns
from fitline.controls.keys import ACTIONS
from loading import measure
from support.terminal import FITLINE, KEYS, Terminal

COUNTS = 50, 10_000, 1_000_000
HEADER = [f"{count:,} points" for count in COUNTS]
SLOWEST = 10
# Every key of each is timed, and the slowest counts. Descent is paused, with the cursor on a point.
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
SETTING = {name: ["M", KEYS["down"] * row + text, "enter"] for name, (row, text) in MODELS.items()}
SEQUENCES |= {f"Set {name}, exclude a point, see details": [*keys, "n", "x", "i"] for name, keys in SETTING.items()}
SEQUENCES |= {action.title: [*SETTING["groups"], action.keys[0]] for action in ACTIONS if action.id in FOR_GROUPS}
SEQUENCES |= {f"Exclude a point, and at once {keys}": ["x" + keys] for keys in ("i", "p", "P", "w", "F", "ej")}
WRITES = {"Write the points": "s", "Write JSON": "ej", "Write residuals": "ec", "Write SVG": "es"}
WRITES |= {"Write a figure": "ef"} if find_spec("matplotlib") else {}
SEQUENCES |= {title: [*keys, "enter"] for title, keys in WRITES.items()}
FLAGS = ["", "--json", "--plot", "--predict 1 --solve 9", "--through-origin", "--trace /dev/null"]
FLAGS += ["--method per-point", "--method mini-batch", "--method adam", "--scale raw --rate 1e-6"]


def lab_file(count):
    """A line, with error bars and three probes beside it."""
    more = {"err": np.random.default_rng(0).uniform(5, 20, count).round(2), "probe": np.arange(count) % 3}
    return cached(f"lab-{count}.csv", lambda path: write_columns(path, noisy_line(count) | more))


def thread_seconds(terminal):
    """The processor time of each thread, with the one that takes the keys first."""
    tasks = sorted(Path(f"/proc/{terminal.process.pid}/task").iterdir(), key=lambda task: int(task.name))
    with suppress(OSError):  # a thread has just ended
        return [int((task / "schedstat").read_text().split()[0]) / 1e9 for task in tasks]
    return thread_seconds(terminal)


def come_to_rest(terminal):
    """Until the fit that a key began has ended, too. An animation is not waited out."""
    deadline = time.perf_counter() + 3
    while time.perf_counter() < deadline:
        spent = sum(thread_seconds(terminal))
        if not terminal.listen(0.015) and abs(sum(thread_seconds(terminal)) - spent) < 0.001:
            return


def slowest_key(count, keys):
    """Its delay, and the most processor time that any took, in ms. In a fresh app, so that nothing is cached."""
    times = []
    with tempfile.TemporaryDirectory() as folder, Terminal([FITLINE, lab_file(count)], SIZE, cwd=folder) as terminal:
        terminal.written("error")
        terminal.press("space", "n")
        terminal.read(5)
        for key in keys:
            come_to_rest(terminal)
            spent, start = thread_seconds(terminal)[0], time.perf_counter()
            terminal.press(key)
            if not terminal.read(5):
                raise TimeoutError(f"Nothing answered {key!r} of {keys}.")
            times.append((time.perf_counter() - start, thread_seconds(terminal)[0] - spent))
    return np.max(times, axis=0) * 1e3


def time_actions(words, listed):
    rows = []
    for title, keys in SEQUENCES.items():
        if not words or any(word in title for word in words):
            times = [slowest_key(count, keys) for count in COUNTS]
            rows.append((title.partition(":")[0], *(delay for delay, _ in times), times[-1][1]))
    rows.sort(key=lambda row: -max(row[1:-1]))
    if listed and (rest := rows[listed:]):
        rows[listed:] = [(f"The other {len(rest)}, at most", *np.max([row[1:] for row in rest], axis=0))]
    print_table(["Slowest key, ms", *HEADER, "CPU, at a million"], [(title, *map(round, ms)) for title, *ms in rows])


def time_commands():
    times = [measure({flags: [FITLINE, "fit", points_file(n), *flags.split()] for flags in FLAGS}, 0) for n in COUNTS]
    rows = [(f"fit {flags}", *(size[flags][0] for size in times)) for flags in FLAGS]
    print_table(["Command, s", *HEADER], sorted(rows, key=lambda row: -row[-1]))


if __name__ == "__main__":
    if "--commands" in sys.argv:
        time_commands()
    else:
        time_actions([word for word in sys.argv[1:] if word != "--all"], None if "--all" in sys.argv else SLOWEST)
