"""The app through sshd and a local relay that imitates a bad link, while descent animates."""

import queue
import random
import socket
import statistics
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

from common import SIZE, busy_key_delay, points_file, print_table
from support.ssh_server import ssh_command, ssh_server
from support.terminal import FITLINE, Terminal

BYTES_A_SECOND = 256_000 / 8
ROUND_TRIP = 0.150
SCENES = {
    "Fit": ("--rate 0.002", ""),
    "Bowl, overshooting": ("--rate 0.999", "4"),
    "Fit, overshooting": ("--rate 0.999", ""),
}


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


def measure(terminal):
    delays = []
    for _ in range(25):
        terminal.press("f")
        terminal.listen(random.uniform(0.3, 0.4))
        delays.append(busy_key_delay(terminal))
    for _ in range(90):  # held for three seconds, which also pans the view
        terminal.press("right")
        terminal.listen(1 / 30)
    return statistics.median(delays), max(delays), busy_key_delay(terminal)


def main():
    rows = []
    with tempfile.TemporaryDirectory() as name, ssh_server(folder := Path(name)) as port:
        for scene, (flags, keys) in SCENES.items():
            command = ssh_command(folder, relay_to(port), f"{FITLINE} {points_file(1000)} {flags}")
            with Terminal(command, SIZE) as terminal:
                terminal.written("error")
                terminal.press(keys)
                terminal.listen(1)
                rows.append((scene, *measure(terminal)))
    print_table(["256 kbit/s, 150 ms", "Key, median ms", "Key, worst ms", "After a held key, ms"], rows)


if __name__ == "__main__":
    main()
