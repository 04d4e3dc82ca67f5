"""Work outlives the program, on a real pseudo-terminal."""

import os
import signal
from pathlib import Path

import pytest

from fitline.workspace.kept.kept_runs import kept_runs
from support.terminal import FITLINE, Terminal


def place_two(terminal):
    terminal.shows("cursor")
    terminal.press("enter", "right", "up", "enter")
    terminal.shows("2 points")


def is_kept(terminal, contents):
    terminal.until(lambda: any(contents in run.contents for run in kept_runs()))


@pytest.mark.parametrize(("ending", "keys"), [("hang-up", ["t", "1"]), ("kill", None), ("ctrl+c", None)])
def test_points_left_behind_come_back_under_undo(ending, keys):
    with Terminal([FITLINE]) as terminal:
        place_two(terminal)
        terminal.press(*keys or ["o", "study", "enter"])
        is_kept(terminal, ", 2 unsaved points")
        terminal.press("]")
        if ending == "hang-up":
            terminal.hang_up()
        elif ending == "kill":
            terminal.process.send_signal(signal.SIGKILL)
        else:
            terminal.press("q")
            terminal.shows("edited earlier")
            terminal.press("ctrl+c")
            terminal.ended()
        terminal.process.wait(30)
    with Terminal([FITLINE, "--resume"]) as terminal:
        terminal.shows("u goes back")
        terminal.press("u")
        terminal.shows(" 2 points, unsaved")


def test_work_behind_a_silent_drop_is_taken_over_and_the_old_run_cannot_discard_it():
    with Terminal([FITLINE]) as old:
        place_two(old)
        is_kept(old, "2 unsaved points")
        with Terminal([FITLINE, "--resume"]) as new:
            new.shows(f"(?s)Take over this work.*{old.process.pid}")
            new.press("y")
            new.shows("2 points, unsaved")
            old.shows("took it over")
            old.press("q", "y")
            assert old.ended() == 0
            new.hang_up()
            new.process.wait(30)
    assert [(run.contents, run.holder) for run in kept_runs()] == [("2 unsaved points", None)]


def test_saving_over_a_followed_log_says_what_goes_and_its_edits_outlive_a_hang_up():
    Path("log.csv").write_text("t,v\n" + "".join(f"{n},{n % 7}\n" for n in range(1_000)))
    with Terminal([FITLINE, "log.csv", "--follow", "--window", "100"]) as terminal:
        terminal.shows("100 points")
        terminal.press("s", "\x15", "log.csv", "enter")
        terminal.shows(r"900[\s│]+of[\s│]+its[\s│]+1,000")
        terminal.press("ctrl+c", "a", "990.5, 3", "enter")
        terminal.shows("101 points")
        with open("log.csv", "a") as log:
            log.write("1000,1\n")
        is_kept(terminal, "100 unsaved")
        terminal.hang_up()
        terminal.process.wait(30)
    with Terminal([FITLINE, "--resume"]) as terminal:
        terminal.shows("log.csv  100 points, unsaved")


def test_a_save_that_is_stuck_does_not_hold_up_quitting():
    Path("log.csv").write_text("t,v\n" + "".join(f"{n},{n / 7}\n" for n in range(20_000)))
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)  # it never reads
    with Terminal([FITLINE, "log.csv"]) as terminal:
        terminal.shows("20,000 points")
        terminal.press("s", "\x15", "pipe", "enter", "y")
        terminal.shows("Saving pipe")
        terminal.press("ctrl+c", "ctrl+c", "ctrl+c")
        assert terminal.ended() == 0
    os.close(reader)
