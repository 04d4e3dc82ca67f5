import os
import shlex
import shutil

import pytest

from fitline.ui.terminal.route import Route
from support.terminal import Terminal, in_tmux

SSH = {"SSH_CONNECTION": "192.0.2.1 50000 192.0.2.2 22"}


@pytest.mark.parametrize(
    ("environment", "hides_link"),
    [
        (SSH | {"TERM": "xterm"}, False),
        (SSH | {"TERM": "xterm", "TMUX": "socket,1,0"}, True),
        (SSH | {"TERM": "screen", "STY": "1.pts"}, True),
        (SSH | {"TERM": "tmux-256color"}, False),  # tmux on the user's side
        ({"TERM": "tmux-256color"}, True),  # after sudo
    ],
)
def test_a_multiplexer_is_noticed_on_either_side(environment, hides_link):
    route = Route(environment)
    assert route.hides_link == hides_link


@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
def test_tmux_tells_when_a_session_is_attached_over_ssh():
    with in_tmux("echo ready; cat") as command, Terminal(words := shlex.split(command)) as first:
        first.shows("ready")
        tmux, route = words[:3], Route({"PATH": os.environ["PATH"], "TMUX": f"{words[2]},0,0"})
        for environment, expected in ((SSH, True), ({}, False)):
            with Terminal([*tmux, "attach"], **environment) as later:
                later.shows("ready")
                route.ask_tmux()
            assert route.is_remote == expected
