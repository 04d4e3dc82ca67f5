"""A run whose work is taken over lets go of its serial port."""

import os
from pathlib import Path

import pytest

from fitline.errors import Problem
from fitline.files.sources.choose import live_or_file
from fitline.workspace.kept import recovery
from fitline.workspace.kept.kept_runs import kept_runs
from support.terminal import FITLINE, Terminal


@pytest.fixture
def device():
    end, port = os.openpty()
    yield end, Path(os.ttyname(port))
    os.close(end)
    os.close(port)


def test_the_port_is_free_at_the_same_speed_and_the_old_run_keeps_its_points(device):
    end, path = device
    with Terminal([FITLINE, path, "--baud", "57600"], (120, 30)) as old:
        old.shows("Reading")
        os.write(end, b"t,v\n1,2\n2,4\n3,7\n")
        old.shows("3 points")
        old.press("a", "9, 9", "enter", "f")  # the last key clears the message
        (run,) = old.until(kept_runs)
        with pytest.raises(Problem, match="Another program"):
            live_or_file(path)
        recovery.take(run).folder.release()
        old.shows("no longer read here")
        (mine := live_or_file(path)).close()
        assert mine.baud == 57600
        old.until(lambda: "live" not in old.screen().splitlines()[0])
        assert "4 points" in old.screen()
