"""Textual's terminal driver, mended for links that are slow or that drop."""

import math
import os
import select
import signal
import termios
import time
from collections.abc import Callable
from typing import Any, ClassVar

from textual import events

from fitline.drawing.frame import Frame
from fitline.text import to_ascii
from fitline.ui.terminal.flow import Flow
from fitline.ui.terminal.input_parser import BACKGROUND_QUERY, InputParser
from fitline.ui.terminal.internals import BaseDriver
from fitline.ui.terminal.route import Route
from fitline.ui.terminal.sequences import PAUSE
from fitline.ui.terminal.slices import Cover, Slicer, size_of

SLICE_GAP = 0.01  # seconds between tries to send more of a large frame


class Terminal(BaseDriver):
    """Textual makes the instance, so the app sets these on the class."""

    ascii_only: ClassVar[bool] = False
    asks_background: ClassVar[bool] = False
    on_hang_up: ClassVar[Callable[[], object]]
    leave_by: ClassVar[float] = math.inf  # on the monotonic clock: no answer is awaited past this

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._route, self._slicer = Route(), Slicer(Frame(0, 0))
        self.flow = Flow(self._route)
        self.on_room: Callable[[], object] = lambda: None
        self._is_active = self._is_leaving = self._slice_is_queued = False
        self._nudged, self._nudge = os.pipe()  # to end the input thread, which otherwise sleeps until a key comes

    def assume(self, frame: Frame, cover: Cover | None = None) -> None:
        """Textual draws this whole, over whatever was there."""
        self._slicer, self.flow.is_mid_frame = Slicer(frame, cover), False

    def can_paint(self, frame: Frame) -> bool:
        return (self._slicer.shown.width, self._slicer.shown.height) == (frame.width, frame.height)

    def paint(self, frame: Frame, colour: bool, cover: Cover | None = None) -> None:
        """Send the cells that changed: now as far as the link has room, and the rest as it clears."""
        self._send_slice(self._slicer.start(frame, colour, cover))

    def _send_slice(self, codes: str = "") -> None:
        if codes := codes + self._slicer.take(self.flow.room() - size_of(codes)):
            self.write(codes)
            self.flush()
        self.flow.is_mid_frame = not self._slicer.is_done
        self._queue_slice()

    def _queue_slice(self) -> None:
        if not (self._slicer.is_done or self._slice_is_queued):
            self._slice_is_queued = True
            self.loop.call_later(SLICE_GAP, self._carry_on)

    def _carry_on(self) -> None:
        self._slice_is_queued = False
        if self.flow.is_clear():
            self._send_slice()
        self._queue_slice()

    def move_cursor(self, column: int, row: int) -> None:
        self.write(f"\x1b[{row + 1};{column + 1}H")

    def write(self, data: str) -> None:
        data = to_ascii(data) if self.ascii_only else data
        self.flow.sent(size_of(data))
        super().write(data)

    def flush(self) -> None:
        if self._is_active and (probe := self.flow.probe()):
            super().write(probe)
            self._route.refresh()

    def start_application_mode(self) -> None:
        self.flow, self._is_leaving = Flow(self._route), False
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self._is_active = self.is_reading
        if self.asks_background:  # before the probe, whose answer is awaited, so that none lands in the shell
            self.write(BACKGROUND_QUERY)
        self.flush()  # with little before it, this probe times the bare round trip

    def stop_application_mode(self) -> None:
        self.assume(Frame(0, 0))
        self._is_active = False
        super().stop_application_mode()

    def disable_input(self) -> None:
        """An answer that came after this would land in the shell as typing."""
        self._is_active, self._is_leaving = False, True
        while self.is_reading and self.flow.awaits_answer and time.monotonic() < self.leave_by:
            time.sleep(0.002)
        if self.is_reading:
            os.write(self._nudge, b".")
        super().disable_input()

    def run_input_thread(self) -> None:
        """Textual's own spins at the end of input, and dies on a byte that is not UTF-8."""
        parser, data = InputParser(), b""
        while True:
            ready = select.select([self.fileno, self._nudged], [], [], PAUSE if parser.is_waiting else None)[0]
            if self._nudged in ready:
                os.read(self._nudged, 1)
                return
            if ready and not (data := self._read()):
                type(self).on_hang_up()
                return
            for message in parser.feed(data) if ready else parser.pause():
                if isinstance(message, events.CursorPosition):
                    self.flow.answered()
                    self.on_room()
                elif not self._is_leaving:  # what is typed after Ctrl+Z is meant for the shell
                    self.process_message(message)

    def _read(self) -> bytes:
        try:
            return os.read(self.fileno, 4096)
        except OSError:
            return b""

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
