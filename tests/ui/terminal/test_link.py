"""The installed program on a real pseudo-terminal that sends odd input, or answers late."""

import os
import shlex
import shutil
import sys
import termios

import numpy as np
import pytest

from fitline.ui.terminal.flow import WINDOW
from support.terminal import FITLINE, PROBE, Terminal, in_screen, in_tmux

OVER_SSH = {"SSH_CONNECTION": "192.0.2.1 50000 192.0.2.2 22"}
NOT_KEYS = [
    "\x1b[13;2u",
    "\x1b]11;rgb:2e2e/3434/3636\x1b\\",
    "\x1bP>|quux 2\x1b\\",
    "\x1b[<128;11;16M\x1b[<128;11;16m\x1b[<129;12;12M\x1b[<66;13;13M",
]


def test_what_is_not_a_key_changes_nothing():
    with Terminal([FITLINE]) as terminal:
        terminal.shows("cursor 10, 8")
        terminal.press("enter", "U")
        terminal.shows("(?s)1 point.*nothing")
        terminal.listen(0.1)
        before = terminal.screen()
        for piece in (*NOT_KEYS, "\x1b[13", ";2u"):
            terminal.press(piece)
            terminal.listen(0.1)
        assert terminal.screen() == before
        terminal.press("\x1b[200~\x1b[32mu2\x1b[0m\x1b[201~")
        terminal.shows("(?s)1 point.*pasted text.*'u2'")
        terminal.press("?", "escape", "u")
        terminal.shows("0 points")


def test_a_colour_code_in_a_paste_is_left_out_of_a_field():
    with Terminal([FITLINE]) as terminal:
        terminal.shows("cursor")
        terminal.press("o", "\x1b[200~\x1b[1;31mred\x1b[0m.csv\x1b[201~", "!")
        terminal.shows(r" red\.csv! ")


@pytest.mark.parametrize("key", ["q", "ctrl+z"])
def test_the_first_cursor_report_is_awaited_before_the_shell_gets_the_terminal(key):
    with Terminal(["bash", "--norc"], answers=False, PS1="ready> ", HISTFILE=os.devnull) as terminal:
        terminal.shows("ready>")
        terminal.press(FITLINE, "enter")
        terminal.shows("cursor")
        since = len(terminal.output)
        terminal.press(key)
        terminal.listen(0.4)
        terminal.answer()
        terminal.written("ready>", since)
        terminal.press("echo $((6 * 7)); kill -9 %1", "enter")
        terminal.shows(r"ready> echo .*\n42")


def test_a_terminal_that_never_answers_does_not_hold_up_a_signal():
    with Terminal([FITLINE], answers=False) as terminal:
        terminal.shows("cursor")
        terminal.process.terminate()
        terminal.ended()
        assert termios.tcgetattr(terminal.device) == terminal.modes_before


def test_nothing_is_painted_into_a_stalled_link():
    """The app's patience is made endless, so that only an answer can make room."""
    start = "from fitline.ui.terminal import flow; flow.PATIENCE = 1e9; flow.LATE = -1e9\n"
    start += "from fitline.cli.main import run; run()"
    points = np.random.default_rng(0).random((20_000, 2))  # so that one frame is more than may be sent
    np.savetxt("dense.csv", points, "%.4f", ",")
    with Terminal([sys.executable, "-c", start, "dense.csv", "--rate", "0.999"], (160, 50)) as terminal:
        terminal.shows("Least squares")
        terminal.until(lambda: terminal.output.count(PROBE) > 5)
        terminal.press("3")
        terminal.shows("least-squares floor")
        terminal.answers, since = False, len(terminal.output)
        terminal.press("2")
        terminal.until(lambda: PROBE in terminal.output[since:])  # until one goes unanswered, a whole frame may be sent
        since = len(terminal.output)
        for key in "1234" * 5:
            terminal.press(key)
            terminal.listen(0.04)
        assert len(terminal.output) - since < 3 * WINDOW
        terminal.press("4")
        terminal.answers = True
        terminal.answer()
        terminal.shows("cursor m")


def test_a_dialog_resends_only_its_own_rows_and_leaves_no_trace():
    with Terminal([FITLINE, "--sample", "study"], (120, 40), **OVER_SSH) as terminal:
        terminal.shows("Least squares")
        terminal.press(">")
        terminal.shows("Converged")
        terminal.press("U")
        terminal.shows("nothing")
        while terminal.listen(0.3):
            pass
        before, since = terminal.screen(), len(terminal.output)
        terminal.press("p", "12")
        terminal.shows("│ +12 ")
        terminal.press("ctrl+c", "U")
        terminal.until(lambda: terminal.screen() == before)
        assert b"Least squares" not in terminal.output[since:]


def test_a_dialog_that_is_resized_leaves_no_trace():
    with Terminal([FITLINE], **OVER_SSH) as terminal:
        terminal.shows("q quit")
        before = terminal.screen()
        terminal.press("?")
        terminal.shows("Undo")
        terminal.resize(100, 30)
        terminal.shows("(?m)^ +.*╮")
        terminal.resize(80, 24)
        terminal.press("ctrl+c")
        terminal.until(lambda: terminal.screen() == before)


@pytest.mark.parametrize(("name", "inside"), [("tmux", in_tmux), ("screen", in_screen)])
def test_inside_a_multiplexer_escape_and_the_key_after_it_both_count(name, inside):
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")
    with inside(FITLINE) as command, Terminal(shlex.split(command), **OVER_SSH) as terminal:
        terminal.shows("cursor")
        terminal.press("?")
        terminal.shows("Undo")
        terminal.press("escape", "enter")
        terminal.shows("1 point")
