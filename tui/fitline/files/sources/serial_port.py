"""A serial port, which is listened to and never written to."""

import errno
import os
import signal
import sys
import termios
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import serial

from fitline.errors import Problem
from fitline.files.sources.chunks import CHUNK, POLL, Chunks
from fitline.files.sources.file import File
from fitline.files.sources.pipe import REPLAY_BYTES, Feed
from fitline.files.sources.serial_lines import SerialLines
from fitline.text import printable

_BUSY = "Another program is using this port. Close its serial monitor first."
REASONS = {
    errno.EBUSY: _BUSY,
    errno.EAGAIN: _BUSY,
    errno.EACCES: "Permission denied. Join the group that owns the port, often dialout or uucp.",
}
_FAILURES = (OSError, termios.error, ValueError, OverflowError)


class SerialPort(Feed):
    """When the device goes, it waits for it to come back."""

    def __init__(self, path: Path, descriptor: int, baud: int | None) -> None:
        """`descriptor` is the port, already open, whose settings hold unless `baud` says otherwise."""
        super().__init__(str(path) if path.name.isdigit() else path.name)  # as in /dev/pts/3
        self._path = path
        self._port: Any = None
        self.is_released = False
        try:
            self._settings = _settings_of(descriptor) | ({"baudrate": baud} if baud else {})
            self._connect()
        except _FAILURES as error:
            raise port_problem(path, error) from None

    @property
    def baud(self) -> int:
        return int(self._settings["baudrate"])

    @property
    def is_connected(self) -> bool:
        return self._port is not None

    def _connect(self) -> None:
        self._port = serial.Serial(str(self._path), timeout=POLL, exclusive=True, **self._settings)
        self._lines = SerialLines()

    def close(self) -> None:
        if self._port is not None:
            self._port.close()
            self._port = None

    def release(self) -> None:
        """For good, so that another program can open it. What it sent can still be read again."""
        self.is_released = True
        with self._lock:
            self.close()

    def gather(self) -> bytes | None:
        if self.is_released:
            return b""
        if self._port is None:
            time.sleep(POLL)
            with suppress(*_FAILURES):
                self._connect()
            return None
        lines, deadline = b"", time.monotonic() + POLL
        try:
            # pyserial drops what it has collected when a read fails, so ask for no more than is there.
            while time.monotonic() < deadline and len(lines) < CHUNK:
                lines += self._lines.take(self._port.read(self._port.in_waiting or 1))
        except _FAILURES:
            self.close()
        if self._lines.is_all_noise:
            self.close()
            raise Problem(f"Only noise comes from it at {self.baud} baud. Give the device's speed with --baud.")
        return lines or None


class Recording(File):
    """What a port sends until Ctrl+C, SIGTERM or the device's leaving, as one file."""

    def __init__(self, path: Path, port: SerialPort) -> None:
        super().__init__(path, port.name)
        self._port = port
        self._heard = bytearray()

    def chunks(self) -> Chunks:
        if self._port.is_connected:
            self._listen()
        for start in range(0, len(self._heard), CHUNK):
            yield bytes(self._heard[start : start + CHUNK])

    def _listen(self) -> None:
        try:
            with _stop_signals() as stop:
                print(f"Reading {printable(self.name)} at {self._port.baud} baud. Ctrl+C ends it.", file=sys.stderr)
                while self._port.is_connected and not stop and len(self._heard) < REPLAY_BYTES:
                    self._heard += self._port.gather() or b""
        finally:
            self._port.close()
        if not self._heard:
            raise Problem(f"No line came from it at {self._port.baud} baud.")


@contextmanager
def _stop_signals() -> Iterator[list[int]]:
    caught: list[int] = []
    numbers = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    before = {number: signal.signal(number, lambda number, _: caught.append(number)) for number in numbers}
    try:
        yield caught
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def port_problem(path: Path, error: Exception) -> Problem:
    number = getattr(error, "errno", None)
    reason = REASONS.get(number, f"{os.strerror(number)}.") if number else "The port does not take these settings."
    return Problem(f"{printable(str(path))}: {reason}")


def _settings_of(descriptor: int) -> dict[str, Any]:
    """As `stty` left them, since pyserial would put its own defaults in their place."""
    _, _, control, _, _, speed, _ = termios.tcgetattr(descriptor)
    speeds = {getattr(termios, f"B{baud}", None): baud for baud in serial.Serial.BAUDRATES}
    sizes = {termios.CS5: 5, termios.CS6: 6, termios.CS7: 7, termios.CS8: 8}
    return {
        "baudrate": speeds.get(speed, 9600),
        "bytesize": sizes[control & termios.CSIZE],
        "parity": "N" if not control & termios.PARENB else "O" if control & termios.PARODD else "E",
        "stopbits": 2 if control & termios.CSTOPB else 1,
    }
