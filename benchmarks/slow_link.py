"""The app through sshd and a local relay that imitates a bad link, while descent animates.

Each scene runs directly, and inside tmux and GNU screen on the far side. To run only some, name them: slow_link.py tmux
"""

import queue
import random
import shutil
import socket
import statistics
import sys
import tempfile
import threading
import time
from contextlib import nullcontext, suppress
from pathlib import Path

from common import SIZE, points_file, print_table
from support.ssh_server import ssh_command, ssh_server
from support.terminal import FITLINE, Terminal, in_screen, in_tmux

BYTES_A_SECOND = 256_000 / 8
ROUND_TRIP = 0.150
SCENES = {
    "Fit": ("--rate 0.002", "1", SIZE),
    "Bowl, overshooting": ("--rate 0.999", "4", SIZE),
    "Fit, overshooting": ("--rate 0.999", "1", SIZE),
    "Fit, overshooting, 320×80": ("--rate 0.999", "1", (320, 80)),  # more than the link carries
}
ROUTES = {"direct": nullcontext, "tmux": in_tmux, "screen": in_screen}


def carry(source, target):
    """One direction. Its buffer has no limit, as on a bloated link, so whatever is sent too fast queues up."""
    packets = queue.SimpleQueue()

    def deliver():
        with suppress(OSError):
            while packet := packets.get():
                time.sleep(max(packet[0] - time.perf_counter(), 0))
                target.sendall(packet[1])

    threading.Thread(target=deliver, daemon=True).start()
    free = 0.0
    with suppress(OSError):
        while data := source.recv(1400):
            free = max(free, time.perf_counter()) + len(data) / BYTES_A_SECOND
            packets.put((free + ROUND_TRIP / 2, data))
    packets.put(None)


def relay_to(port):
    """Returns the port of a relay that takes one connection."""
    listener = socket.create_server(("127.0.0.1", 0))

    def serve():
        with listener:
            ends = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
        for source, target in (ends, ends[::-1]):
            source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            threading.Thread(target=carry, args=(source, target), daemon=True).start()

    threading.Thread(target=serve, daemon=True).start()
    return listener.getsockname()[1]


def measure(terminal, view):
    delays, before, start = [], len(terminal.output), time.perf_counter()
    for _ in range(25):
        terminal.press("f")
        terminal.listen(random.uniform(0.3, 0.4))
        delays.append(key_delay(terminal))
    rate = (len(terminal.output) - before) / (time.perf_counter() - start) / 1000
    for _ in range(90):  # held for three seconds, which also pans the view
        terminal.press("right")
        terminal.listen(1 / 30)
    after_held = key_delay(terminal)
    behind_view = max(key_delay_behind(terminal, "2", view) for _ in range(3))
    behind_dialog = max(key_delay_behind(terminal, "?", "ctrl+c") for _ in range(3))
    return statistics.median(delays), max(delays), after_held, behind_view, behind_dialog, rate


def key_delay(terminal):
    """A multiplexer may put moves of the cursor between the words of the key's message, so one word is awaited."""
    start, since = time.perf_counter(), len(terminal.output)
    terminal.press("U")
    terminal.written("nothing", since)
    return (time.perf_counter() - start) * 1e3


def key_delay_behind(terminal, away, back):
    """Of a key that closely follows a change of the whole screen."""
    terminal.press(away)
    terminal.listen(1.5)
    terminal.press(back)
    terminal.listen(0.08)
    return key_delay(terminal)


def main():
    rows = []
    with tempfile.TemporaryDirectory() as name, ssh_server(folder := Path(name)) as port:
        for route in sys.argv[1:] or [route for route in ROUTES if route == "direct" or shutil.which(route)]:
            for scene, (flags, view, size) in SCENES.items():
                with (
                    ROUTES[route](f"{FITLINE} {points_file(1000)} {flags}") as command,
                    Terminal(ssh_command(folder, relay_to(port), command), size) as terminal,
                ):
                    terminal.shows("error")
                    terminal.press(view)
                    terminal.listen(1)
                    rows.append((f"{scene}, {route}", *measure(terminal, view)))
    after = [f"After {what}, ms" for what in ("a held key", "a new view", "a dialog")]
    print_table(["256 kbit/s, 150 ms", "Key, median ms", "Key, worst ms", *after, "kB/s"], rows)


if __name__ == "__main__":
    main()
