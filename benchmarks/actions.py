"""Every key action and every command at three sizes, slowest first, beside one key of the textual-plot baseline."""

import tempfile
import time
from pathlib import Path

from common import SIZE, points_file, print_table
from fitline.controls.keys import ACTIONS
from loading import measure
from screen_speed import commands, cursor_keys
from support.terminal import FITLINE, Terminal

COUNTS = 50, 10_000, 1_000_000
# The keys that lead up to each, then the one that is timed. Descent is paused, with the cursor on a point.
LEAD_UP = {"view-fit": "2", "undo": "d", "redo": "du", "restart": ".", "show-all": "+", "escape": "v"}
SEQUENCES = {
    action.title: [*LEAD_UP.get(action.id, ""), action.keys[-1] if "shift" in action.keys[0] else action.keys[0]]
    for action in ACTIONS
    if action.id not in ("quit", "suspend")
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
WRITES = {"Write the points": "s", "Write JSON": "ej", "Write residuals": "ec", "Write SVG": "es"}
FLAGS = ["", "--json", "--plot", "--predict 1 --solve 9", "--through-origin", "--trace /dev/null"]
FLAGS += ["--method per-point", "--method mini-batch", "--method adam", "--scale raw --rate 1e-6"]


def press_slowly(terminal, keys):
    for key in keys:
        terminal.press(key)
        terminal.read(0.5)
        while terminal.listen(0.05):
            pass


def milliseconds(count, keys, writes=False):
    """In a fresh app, so that nothing is cached from an earlier action."""
    with tempfile.TemporaryDirectory() as folder, Terminal([FITLINE, points_file(count)], SIZE, cwd=folder) as terminal:
        terminal.written("error")
        press_slowly(terminal, ["space", "n", *keys[:-1]])
        start = time.perf_counter()
        terminal.press(keys[-1])
        if writes:
            terminal.until(lambda: any(Path(folder).glob("[!.]*")), poll=0.001)
        else:
            terminal.read(5)
        return (time.perf_counter() - start) * 1e3


def main():
    rows = [(title[:44], *(milliseconds(count, keys) for count in COUNTS)) for title, keys in SEQUENCES.items()]
    rows += [
        (title, *(milliseconds(count, [*keys, "enter"], writes=True) for count in COUNTS))
        for title, keys in WRITES.items()
    ]
    header = [f"{count:,} points" for count in COUNTS]
    print_table(["Action, ms", *header], sorted(rows, key=lambda row: -row[-1]))
    baseline = cursor_keys("textual-plot", commands(COUNTS[-1])["textual-plot"], 5)[0]
    print(f"One cursor key of the textual-plot baseline at {header[-1]}: {baseline:,.0f} ms\n")

    times = [measure({flags: [FITLINE, "fit", points_file(n), *flags.split()] for flags in FLAGS}) for n in COUNTS]
    rows = [(f"fit {flags}", *(size[flags][0] for size in times)) for flags in FLAGS]
    print_table(["Command, s", *header], sorted(rows, key=lambda row: -row[-1]))


if __name__ == "__main__":
    main()
