"""What stands between the app and the user's screen."""

import os
import subprocess
import threading
import time
from collections.abc import Mapping
from contextlib import suppress

FRESH_FOR = 5.0  # seconds; a tmux session can be attached from somewhere else at any time


class Route:
    """A multiplexer on this side of the link answers cursor probes itself, and so hides the link.

    There is no safe way past it. tmux drops passthrough by default. A probe can be written to its client's device, or
    through GNU screen in a DCS string, but the answer comes back as typing: it goes to whichever pane is active, and
    it cancels a prefix key that has just been pressed.
    """

    def __init__(self, environment: Mapping[str, str] = os.environ) -> None:
        self._environment, self._asked_at = environment, -FRESH_FOR
        is_inside = any(environment.get(name) for name in ("TMUX", "STY", "ZELLIJ"))
        is_named = environment.get("TERM", "").startswith(("tmux", "screen"))
        self.is_remote = bool(environment.get("SSH_CONNECTION"))
        # sudo keeps only TERM. With SSH_CONNECTION, TERM alone means a multiplexer on the user's side.
        self.hides_link = is_inside or (is_named and not self.is_remote)

    def refresh(self) -> None:
        """Returns at once."""
        if self._environment.get("TMUX") and time.monotonic() > self._asked_at + FRESH_FOR:
            self._asked_at = time.monotonic()
            threading.Thread(target=self.ask_tmux, daemon=True).start()

    def ask_tmux(self) -> None:
        """A pane keeps the environment that it began with, but the session takes that of the last client to attach."""
        command = ["tmux", "display-message", "-p", "#{SSH_CONNECTION}"]
        with suppress(OSError, subprocess.SubprocessError):
            answer = subprocess.run(
                command, stdin=subprocess.DEVNULL, capture_output=True, env=self._environment, timeout=2, check=True
            )
            self.is_remote = bool(answer.stdout.strip())
