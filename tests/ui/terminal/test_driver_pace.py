"""The driver sends a large frame no faster than a slow link carries it, on a clock that the test moves."""

import os
from types import SimpleNamespace

import numpy as np
import pyte

from fitline.drawing.frame import Frame
from fitline.ui.terminal import driver
from fitline.ui.terminal.flow import Flow
from fitline.ui.terminal.internals import BaseDriver
from fitline.ui.terminal.route import Route

LINK_RATE = 256_000 / 8  # bytes a second
LONGEST_WAIT = 0.1  # seconds of output in front of a key


def test_no_key_would_wait_long_behind_a_large_frame(monkeypatch, request):
    sent, due, clock = [], [], SimpleNamespace(now=0.0)
    monkeypatch.setattr(BaseDriver, "__init__", lambda self: None)
    monkeypatch.setattr(BaseDriver, "write", lambda self, data: sent.append(data))
    terminal = driver.Terminal()
    request.addfinalizer(lambda: [os.close(end) for end in (terminal._nudged, terminal._nudge)])
    terminal.loop = SimpleNamespace(call_later=lambda seconds, act: due.append((seconds, act)))
    terminal.flow = Flow(Route({"SSH_CONNECTION": "192.0.2.1 50000 192.0.2.2 22"}), lambda: clock.now)
    frame = Frame(120, 50)
    frame.chars[:] = np.random.default_rng(0).choice(list("⣿⡇⠁"), frame.chars.shape)

    terminal.assume(Frame(120, 50))
    terminal.paint(frame, True)
    while True:
        assert len("".join(sent).encode()) < LINK_RATE * (clock.now + LONGEST_WAIT) and clock.now < 2
        if not due:
            break
        seconds, act = due.pop()
        clock.now += seconds
        act()

    pyte.Stream(screen := pyte.Screen(120, 50)).feed("".join(sent))
    assert screen.display == ["".join(row) for row in frame.chars]
