"""The source that a path stands for."""

import os
from contextlib import suppress
from pathlib import Path
from weakref import WeakValueDictionary

from fitline.errors import Problem
from fitline.files.sources.chunks import Source
from fitline.files.sources.file import File
from fitline.text import printable
lazy from fitline.files.sources.followed import FollowedFile
lazy from fitline.files.sources.pipe import Pipe
lazy from fitline.files.sources.serial_port import Recording, SerialPort, port_problem

_WITHOUT_WAITING = os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY
_ports: WeakValueDictionary[str, SerialPort] = WeakValueDictionary()  # each is locked, even against ourselves


def live_or_file(path: Path, follow: bool = False, baud: int | None = None) -> Source:
    """A named pipe or a serial port is read as it comes."""
    if port := _serial_port(path, baud):
        return port
    with suppress(OSError, ValueError):
        if path.is_fifo() or path.is_char_device():
            return Pipe(os.open(path, _WITHOUT_WAITING), path.name)
    return FollowedFile(path) if follow else File(path)


def read_to_end(path: Path, baud: int | None = None) -> File:
    """A source that gives one table, with no pauses."""
    if port := _serial_port(path, baud):
        return Recording(path, port)
    return File(path)


def release_ports() -> bool:
    """Any thread may call it. False if this process holds none."""
    held = [port for port in _ports.values() if not port.is_released]
    for port in held:
        port.release()
    return bool(held)


def _serial_port(path: Path, baud: int | None) -> SerialPort | None:
    if _is_other_device(path) or (baud and str(path) != "-" and not os.path.exists(path)):
        if (port := _ports.get(os.path.realpath(path))) and port.is_connected:
            return port
        try:
            descriptor = os.open(path, _WITHOUT_WAITING)
        except OSError as error:
            raise port_problem(path, error) from None
        try:
            if os.isatty(descriptor):
                port = _ports[os.path.realpath(path)] = SerialPort(path, descriptor, baud)
                return port
        finally:
            os.close(descriptor)  # only now, since the last close resets many boards
    if baud:
        raise Problem(f"--baud is for a serial port, and {printable(File(path).name)} is not one.")
    return None


def _is_other_device(path: Path) -> bool:
    """A device, but not the terminal that the user types in."""
    with suppress(OSError, ValueError):
        if path.is_char_device() and os.path.realpath(path) != os.ctermid():
            return not any(os.isatty(own) and os.fstat(own).st_rdev == path.stat().st_rdev for own in range(3))
    return False
