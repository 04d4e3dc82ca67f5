"""The installed program on a real pseudo-terminal, directly and through sshd."""

import base64
import os
import re
import signal
import termios
from pathlib import Path

import pytest

from support.keeping import can_resume
from support.ssh_server import SSHD, ssh_command, ssh_server
from support.terminal import FITLINE, Terminal

# From the middle of the empty grid at 80×24, where a cell is 0.5 by 1: (10, 8), (12.5, 13) and (15, 12).
THREE_POINTS = ("enter", *["right"] * 5, *["up"] * 5, "enter", *["right"] * 5, "down", "enter")


def place_points(terminal):
    terminal.shows("cursor 10, 8")
    terminal.press(*THREE_POINTS)
    terminal.shows("3 points")


def assert_usable(terminal):
    assert termios.tcgetattr(terminal.device) == terminal.modes_before
    for mode in (b"1049", b"1002", b"2004"):
        assert terminal.output.rfind(b"\x1b[?%sl" % mode) > terminal.output.rfind(b"\x1b[?%sh" % mode)
    assert terminal.output.rfind(b"\x1b[?25h") > terminal.output.rfind(b"\x1b[?25l")


def test_placed_points_give_both_lines_and_then_the_app_is_silent():
    with Terminal([FITLINE]) as terminal:
        place_points(terminal)
        terminal.press(">")
        terminal.shows("Converged")
        assert re.findall(r" [mb] +(\d\S+)", terminal.screen()) == ["0.800000", "1.00000"] * 2
        terminal.listen(0.2)
        assert terminal.listen(0.3) == 0
        terminal.press("e", "e")
        terminal.written("\x1b]52;c;" + base64.b64encode(b"y = 0.8 * x + 1.0").decode())
        terminal.press("enter", "q", "y")
        assert terminal.ended() == 0
        assert_usable(terminal)
    assert not can_resume()


def test_the_mouse_places_and_drags():
    with Terminal([FITLINE]) as terminal:
        terminal.shows("cursor")
        terminal.press("\x1b[<0;11;16M")
        x, y = map(float, terminal.shows(r"point \((.*), (.*)\)").groups())
        terminal.press("\x1b[<32;15;14M", "\x1b[<0;15;14m")
        terminal.shows(rf"point \({x + 2:g}, {y + 2:g}\)")
        assert "1 point," in terminal.screen()


@pytest.mark.parametrize("ending", ["hang-up", "hang-up with SIGHUP ignored", "SIGTERM", "SIGKILL", "Ctrl+C"])
def test_work_survives(ending):
    command = ["sh", "-c", f"trap '' HUP; {FITLINE}; exit"] if "ignored" in ending else [FITLINE]
    with Terminal(command) as terminal:
        place_points(terminal)
        terminal.press("x")
        terminal.until(lambda: any("15.0" in path.read_text() for path in Path().glob("state/*/*/work.json")))
        terminal.shows("1 excluded")
        if ending.startswith("hang-up"):
            terminal.hang_up()
        elif ending == "Ctrl+C":
            terminal.press("ctrl+c", "ctrl+c")
        else:
            terminal.process.send_signal(getattr(signal, ending))
        if ending in ("SIGTERM", "Ctrl+C"):
            terminal.ended()
            assert_usable(terminal)
        terminal.process.wait(30)
    with Terminal([FITLINE]) as terminal:
        terminal.shows("--resume")
    with Terminal([FITLINE, "--resume"]) as terminal:
        terminal.shows("3 points|2 points, 1 excluded" if ending == "SIGKILL" else "2 points, 1 excluded")


def test_ctrl_z_gives_the_shell_back_and_fg_redraws():
    with Terminal(["bash", "--norc"], PS1="ready> ", HISTFILE=os.devnull) as terminal:
        terminal.shows("ready>")
        terminal.press(FITLINE, "enter")
        place_points(terminal)
        terminal.press("ctrl+z")
        terminal.written("Stopped")
        since = len(terminal.output)
        terminal.press("fg", "enter")
        terminal.written("Least squares", since)
        terminal.press("u")
        terminal.shows("2 points")


def test_a_live_pipe_keeps_the_keyboard_and_its_window():
    Path("log.csv").write_text("a,b\n1,2\n2,4\n")
    with Terminal(["sh", "-c", f"tail -f log.csv | {FITLINE} - --window 3"]) as terminal:
        terminal.shows("2 points, live")
        with Path("log.csv").open("a") as log:
            log.write("3,9\n4,14\n5,19\n6,")
        terminal.shows(r"3 points(?s:.*) m +5.00000")
        terminal.press("2")
        terminal.shows("residual of b")


@pytest.mark.parametrize(("flags", "env"), [(["--ascii"], {}), ([], {"TERM": "linux"}), ([], {"LC_ALL": "C"})])
def test_ascii_sends_only_ascii(flags, env):
    Path("j.csv").write_text("荷重,°C\n1,2\n2,5\n4,6\n")
    with Terminal([FITLINE, "j.csv", *flags], **env) as terminal:
        terminal.shows("3 points")
        for key, words in (("4", "cursor m"), ("?", "Undo"), ("escape", "cursor m"), ("o", "Tab completes")):
            terminal.press(key)
            terminal.shows(words)
        assert terminal.output.isascii()


def test_no_color_sends_no_colour():
    with Terminal([FITLINE, "--sample", "study"], NO_COLOR="1") as terminal:
        terminal.shows("Closing in")
        terminal.press("m")
        terminal.shows("Scaling")
        codes = {int(code or 0) for run in re.findall(rb"\x1b\[([\d;]*)m", terminal.output) for code in run.split(b";")}
        assert codes <= {0, 1, 2, 4, 7, 39, 49}


def test_a_file_that_cannot_be_read_ends_with_one_line():
    with Terminal([FITLINE, "nowhere.csv"]) as terminal:
        assert terminal.ended() == 1
        assert terminal.screen().split() == ["fitline:", "nowhere.csv:", "No", "such", "file", "or", "directory."]


@pytest.mark.skipif(not SSHD, reason="openssh-server is not installed")
def test_through_ssh(tmp_path):
    Path("log.csv").write_text("volts,気温\n1,3\n2,5\n3,7\n4,9\n")
    with ssh_server(tmp_path) as port, Terminal(ssh_command(tmp_path, port, FITLINE)) as terminal:
        place_points(terminal)
        terminal.shows(r"m +0.800000")
        terminal.press("o", "log.csv", "enter")
        terminal.shows(r"4 points(?s:.*)気温(?s:.*)m +2.00000")
        terminal.resize(120, 40)
        terminal.shows("log scale")
        terminal.press("q", "y")
        assert terminal.ended() == 0
