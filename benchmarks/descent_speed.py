"""What descent costs: a frame in each view, keys while each rule runs flat out, and one step."""

import random
import statistics
import time
import timeit

from common import SIZE, busy_key_delay, noisy_line, points_file, print_table
from fitline.drawing.views.catalogue import VIEWS
from fitline.files.table import Pairs, TableInfo
from fitline.maths.descent.rules import RULES
from fitline.maths.descent.run import advance
from fitline.workspace.dataset import Dataset
from fitline.workspace.running.pacing import DEFAULT_SPEED, next_beat
from fitline.workspace.settings import Settings
from fitline.workspace.workspace import Workspace
from screen_speed import commands, cursor_keys
from support.terminal import FITLINE, Terminal


def frame_times():
    """A single step moves the line, the panel and the loss curve, so the key's delay is one whole frame."""
    with Terminal([FITLINE, points_file(1000)], SIZE) as terminal:
        terminal.written("error")
        for number, tab in enumerate(VIEWS.values(), 1):
            terminal.press(".", "r", str(number))
            delays = []
            for _ in range(40):
                terminal.listen(0.06)
                start = time.perf_counter()
                terminal.press(".")
                terminal.read(5)
                delays.append((time.perf_counter() - start) * 1e3)
            yield tab.title, statistics.median(delays)


def key_delays(rule):
    with Terminal([FITLINE, points_file(1_000_000), "--method", rule, "--rate", "1e-15"], SIZE) as terminal:
        terminal.written("error")
        terminal.press(">>>>")
        delays = []
        for _ in range(30):
            terminal.press("f")
            terminal.listen(random.uniform(0.08, 0.12))
            delays.append(busy_key_delay(terminal))
        return statistics.median(delays), max(delays)


def step_microseconds(count):
    run = Workspace(Dataset.of(Pairs(TableInfo(), **noisy_line(count))), Settings(rate=1e-6)).run
    return min(timeit.repeat(lambda: advance(run, 50_000), number=1, repeat=5)) / 50_000 * 1e6


def seconds_on_screen(rule):
    """At the usual speed: how long descent takes to come to rest or to hover, and in how many frames."""
    workspace = Workspace(Dataset.of(Pairs(TableInfo(), **noisy_line(1000))), Settings(method=rule))
    runs, holds = workspace.runs, []
    while not (runs[0].ending or runs[0].hovering):
        hold, runs = next_beat(runs, (True,), DEFAULT_SPEED, 30)
        holds.append(hold)
    return rule, sum(holds), len(holds), runs[0].steps


def main():
    print_table(["Rule", "seconds", "frames", "steps"], [seconds_on_screen(rule) for rule in RULES])
    baseline = cursor_keys("plotext", commands(1000)["plotext"])[0]
    print_table(["One frame, 1,000 points", "ms"], [*frame_times(), ("plotext baseline", baseline)])
    print_table(["Key, 1,000,000 points", "median ms", "worst ms"], [(rule, *key_delays(rule)) for rule in RULES])
    print_table(["One batch step", "µs"], [(f"{n:,} points", step_microseconds(n)) for n in (10, 1_000_000)])


if __name__ == "__main__":
    main()
