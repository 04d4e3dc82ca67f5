"""The app beside two baselines on a pseudo-terminal: first frame, cursor keys, idling and animation."""

import random
import statistics
import sys
import time

from common import HERE, SIZE, points_file, print_table
from support.terminal import FITLINE, PROBE, Terminal

READY = "Least squares"


def commands(count, animate=False):
    path = points_file(count)
    baseline = [sys.executable, HERE / "baseline_app.py"]
    return {
        # At this rate the line keeps moving for as long as is measured, and as fast as the baselines' does.
        "fitline": [FITLINE, path, *["--rate", "0.01"] * animate],
        "plotext": [*baseline, "plotext", path, *["--animate"] * animate],
        "textual-plot": [*baseline, "textual-plot", path, *["--animate"] * animate],
    }


def first_frame(name, command):
    with Terminal(command, SIZE) as terminal:
        return terminal.written("error" if name == "fitline" else READY)  # fitline's heading can come before its result


def cursor_keys(name, command, presses=40):
    with Terminal(command, SIZE) as terminal:
        terminal.written(READY)
        if name == "fitline":
            terminal.shows("Converged")
        while terminal.listen(1):
            pass
        cpu = terminal.cpu_seconds()
        idle = terminal.listen(3) / 3, (terminal.cpu_seconds() - cpu) / 3 * 100
        delays, sizes = [], []
        for index in range(presses):
            start = time.perf_counter()
            terminal.press("right" if index % 8 < 4 else "left")
            first = terminal.read(30)
            delays.append((time.perf_counter() - start) * 1e3)
            sizes.append(first + terminal.listen(random.uniform(0.08, 0.12)))
    return statistics.median(delays), statistics.median(sizes), *idle


def animation(name, command, seconds=5):
    with Terminal(command, SIZE) as terminal:
        terminal.written(READY)
        terminal.listen(0.5)
        cpu, start = terminal.cpu_seconds(), len(terminal.output)
        size = terminal.listen(seconds)
        frames = terminal.output.count(PROBE, start) / seconds if name == "fitline" else "-"
        return size / seconds, (terminal.cpu_seconds() - cpu) / seconds * 100, frames


def main():
    small, animated = commands(1000), commands(1000, animate=True)
    starts = {name: [] for name in small}
    for _ in range(7):
        for name, command in small.items():
            starts[name].append(first_frame(name, command))
    columns = [
        (statistics.median(starts[name]), *cursor_keys(name, small[name]), *animation(name, animated[name]))
        for name in small
    ]
    labels = ["First frame, s", "Cursor key, ms", "Cursor key, bytes", "At rest, bytes/s", "At rest, % CPU"]
    labels += ["Animating, bytes/s", "Animating, % CPU", "Animating, frames/s"]
    print_table(["1,000 points", *small], zip(labels, *columns, strict=True))

    large, rows = commands(1_000_000), []
    for name in ("fitline", "textual-plot"):
        start = statistics.median(first_frame(name, large[name]) for _ in range(3))
        rows.append(
            (f"{name}, 1,000,000 points", start, cursor_keys(name, large[name], 40 if name == "fitline" else 5)[0])
        )
    few = commands(50)["fitline"]
    rows.append(("fitline, 50 points", first_frame("fitline", few), cursor_keys("fitline", few)[0]))
    print_table(["", "First result, s", "Cursor key, ms"], rows)


if __name__ == "__main__":
    main()
