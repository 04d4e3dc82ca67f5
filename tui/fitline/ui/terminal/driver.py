"""Textual's terminal driver, mended for links that are slow or that drop."""

import os
import select
import signal
import termios
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, ClassVar

from textual import events
from textual.drivers.linux_driver import LinuxDriver

from fitline.text import to_ascii
from fitline.ui.terminal.flow import Flow
from fitline.ui.terminal.input_parser import InputParser

ESCAPE_WAIT = 0.05  # only a pause tells Esc from the start of another key
SLEEP_AFTER = 0.5  # seconds without input, by which the parser has given up on any half-sent key
LAST_ANSWER_WAIT = 1.0


class Terminal(LinuxDriver):
    """Textual makes the instance, so the app sets these on the class."""

    ascii_only: ClassVar[bool] = False
    on_hang_up: ClassVar[Callable[[], object]]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._file = open(1, "w", encoding="utf-8", errors="replace", closefd=False)  # noqa: SIM115
        self.flow = Flow()
        self.on_room: Callable[[], object] = lambda: None
        self._probing = False
        self._nudged, self._nudge = os.pipe()  # to end the input thread, which otherwise sleeps until a key comes

    def write(self, data: str) -> None:
        data = to_ascii(data) if self.ascii_only else data
        self.flow.sent(len(data.encode(errors="replace")))
        super().write(data)

    def flush(self) -> None:
        if self._probing and (probe := self.flow.probe()):
            super().write(probe)

    def start_application_mode(self) -> None:
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self._probing = True

    def disable_input(self) -> None:
        """An answer that came after this would land in the shell as typing."""
        self._probing, deadline = False, time.monotonic() + LAST_ANSWER_WAIT
        if self._key_thread and self._key_thread.is_alive():
            while not self.flow.is_settled and time.monotonic() < deadline:
                time.sleep(0.002)
            os.write(self._nudge, b".")
        super().disable_input()

    def _enable_mouse_support(self) -> None:
        self.write("\x1b[?1000h\x1b[?1002h\x1b[?1006h")  # drags, but not every move of the pointer

    def _disable_mouse_support(self) -> None:
        self.write("\x1b[?1006l\x1b[?1002l\x1b[?1000l")

    def _get_terminal_size(self) -> tuple[int, int]:
        """From the terminal itself: COLUMNS and LINES go stale."""
        with suppress(OSError):
            columns, rows = os.get_terminal_size(1)
            return columns or 80, rows or 24
        return 80, 24

    def run_input_thread(self) -> None:
        """Textual's own spins at the end of input, and dies on a byte that is not UTF-8."""
        parser, last_input, data = InputParser(), 0.0, b""
        while True:
            wait = ESCAPE_WAIT if time.monotonic() < last_input + SLEEP_AFTER else None
            ready = select.select([self.fileno, self._nudged], [], [], wait)[0]
            if self._nudged in ready:
                os.read(self._nudged, 1)
                return
            if ready:
                last_input = time.monotonic()
                try:
                    data = os.read(self.fileno, 4096)
                except OSError:
                    data = b""
                if not data:
                    type(self).on_hang_up()
                    return
            for message in parser.feed(data) if ready else parser.pause():
                if isinstance(message, events.CursorPosition):
                    self.flow.answered()
                    self.on_room()
                else:
                    self.process_message(message)

    def stop_until_continued(self) -> None:
        """Stops the whole pipeline, as Ctrl+Z does. Where no shell could bring it back, the system ignores that."""
        self.suspend_application_mode()
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.signal(signal.SIGCONT, signal.SIG_DFL)
        os.killpg(0, signal.SIGTSTP)
        try:
            termios.tcdrain(self.fileno)  # after `bg`, this stops it again until `fg`
        except termios.error:
            type(self).on_hang_up()
        signal.signal(signal.SIGTSTP, handler)
        self.resume_application_mode()

    def _sigtstp_application(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self.stop_until_continued)

    def _sigcont_application(self, *_: object) -> None:
        """`stop_until_continued` carries on by itself."""
