"""A program on a real pseudo-terminal, seen as the far end of an SSH link sees it."""

import fcntl
import os
import re
import select
import shlex
import signal
import struct
import subprocess
import sys
import tempfile
import termios
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pyte

FITLINE = str(Path(sys.executable).with_name("fitline"))
KEYS = {"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D", "enter": "\r", "space": " "}
KEYS |= {"escape": "\x1b", "tab": "\t", "ctrl+c": "\x03", "ctrl+z": "\x1a"}
PROBE, ANSWER = b"\x1b[6n", b"\x1b[17;37R"
TRACEBACK = re.compile(rb"Traceback.{0,40}most recent call last")  # Python's, or Rich's with colours between
LAST_WORDS = 0.3  # seconds of quiet after which a program that has failed has no more to say


class Terminal:
    def __init__(self, command, size=(80, 24), answers=True, cwd=None, **env):
        self.output = bytearray()
        self.answers = answers
        self._screen = pyte.Screen(*size)
        self._stream, self._shown, self._answered = pyte.ByteStream(self._screen), 0, 0
        self._has_traceback = False
        self.fd, self.device = os.openpty()
        self._set_size(size)
        self.modes_before = termios.tcgetattr(self.device)
        unset = ("COLUMNS", "LINES", "NO_COLOR", "LC_ALL", "LC_CTYPE", "TMUX", "STY", "ZELLIJ", "SSH_CONNECTION")
        inherited = {name: value for name, value in os.environ.items() if name not in unset}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            list(map(str, command)),
            preexec_fn=lambda: os.login_tty(self.device),
            cwd=cwd,
            env=inherited | {"TERM": "xterm-256color", "LANG": "C.UTF-8"} | env,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        if self.fd is not None:
            os.close(self.fd)
            os.close(self.device)
        self.fd = None

    def _set_size(self, size):
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))

    def resize(self, columns, rows):
        self.screen()
        self._screen.resize(rows, columns)
        self._set_size((columns, rows))

    def read(self, timeout):
        """Take one chunk of output and return its length, or 0 after `timeout` seconds."""
        if not select.select([self.fd], [], [], max(timeout, 0))[0]:
            return 0
        chunk = os.read(self.fd, 1 << 16)
        self.output += chunk
        self._has_traceback |= bool(TRACEBACK.search(self.output[-len(chunk) - 80 :]))
        if self.answers:
            self.answer()
        return len(chunk)

    def answer(self):
        """Answer every cursor probe that is still open."""
        while (found := self.output.find(PROBE, self._answered)) >= 0:
            self._answered = found + len(PROBE)
            os.write(self.fd, ANSWER)

    def listen(self, seconds):
        """Read for `seconds` and return the number of bytes that came."""
        before, end = len(self.output), time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            self.read(left)
        return len(self.output) - before

    def until(self, condition, timeout=60, poll=0.02):
        """Fails at once if the program has ended or printed a traceback."""
        deadline = time.perf_counter() + timeout
        while not (result := condition()):
            if self._has_traceback or self.process.poll() is not None:
                return self._last_chance(condition)
            if time.perf_counter() > deadline:
                raise TimeoutError("It did not happen. The screen shows:\n" + self.screen())
            self.read(poll)
        return result

    def _last_chance(self, condition):
        deadline = time.perf_counter() + 10 * LAST_WORDS
        while not (result := condition()) and time.perf_counter() < deadline and self.read(LAST_WORDS):
            pass
        if result := result or condition():
            return result
        what = "printed a traceback" if self._has_traceback else f"ended with status {self.process.returncode}"
        raise AssertionError(f"The program {what}. The screen shows:\n{self.screen()}")

    def written(self, text, since=0):
        """Wait until `text` is written, and return the seconds from the start."""
        self.until(lambda: self.output.find(text.encode(), since) >= 0)
        return time.perf_counter() - self.started

    def shows(self, pattern):
        return self.until(lambda: re.search(pattern, self.screen()))

    def ended(self):
        self.until(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        return self.process.returncode

    def press(self, *keys):
        os.write(self.fd, "".join(KEYS.get(key, key) for key in keys).encode())

    def screen(self):
        # pyte prints the ends of these two codes, which real terminals take whole.
        fresh = re.sub(rb"\x1b\[(\?\d+\$p|<u)", b"", bytes(self.output[self._shown :]))
        self._stream.feed(fresh)
        self._shown = len(self.output)
        return "\n".join(self._screen.display)

    def cpu_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def megabytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1024


@contextmanager
def in_tmux(command):
    """Yields a command line that runs `command` in a tmux of its own, with default settings."""
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        tmux = ["tmux", "-S", f"{folder}/socket", "-f", os.devnull]
        try:
            yield shlex.join([*tmux, "new-session", command])
        finally:
            subprocess.run([*tmux, "kill-server"], capture_output=True)


@contextmanager
def in_screen(command):
    """The same for GNU screen."""
    with tempfile.TemporaryDirectory() as folder:
        screen = ["env", f"SCREENDIR={folder}", "screen", "-c", os.devnull]
        try:
            yield shlex.join([*screen, "sh", "-c", command])
        finally:
            subprocess.run([*screen, "-X", "quit"], capture_output=True)
