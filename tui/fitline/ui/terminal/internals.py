"""All that touches private parts of Textual. Its test fails if one of these names goes away."""

import asyncio
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from rich.console import RenderableType
from textual import constants
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.drivers.linux_driver import LinuxDriver
from textual.geometry import Region
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget


def event_reader() -> Callable[[str], Iterable[Message]]:
    """Give it only whole sequences that it knows. It replays any other as separate keys."""
    return XTermParser().feed


def is_one_key(sequence: str) -> bool:
    """Textual's table has Alt with an arrow as two keys, Esc and the arrow."""
    keys = ANSI_SEQUENCES_KEYS.get(sequence)
    return isinstance(keys, str | tuple) and len(keys) == 1


def bound_actions(widget: Widget, key: str) -> list[str]:
    return [binding.action for binding in widget._bindings.key_to_bindings.get(key, ())]


def lines_of(screen: Screen[Any], area: Region) -> list[str]:
    """With their escape codes."""
    strips = screen._compositor.render_strips()[area.y : area.bottom]
    return [strip.crop(area.x, area.right).simplify().render(screen.app.console) for strip in strips]


class BaseApp(App[None], inherit_bindings=False):
    """Textual's app, with a public hook for what is sent when a screen has changed."""

    @property
    def driver(self) -> Driver | None:
        return self._driver

    def show(self, screen: Screen[Any]) -> None:
        raise NotImplementedError

    def show_whole(self, screen: Screen[Any]) -> None:
        super()._display(screen, screen._compositor.render_full_update())

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if renderable is None or self._batch_count or self._closed or self.is_headless or not self.is_running:
            super()._display(screen, renderable)
        else:
            self.show(screen)


class BaseDriver(LinuxDriver):
    """Textual's driver with its private hooks filled in, so that a subclass needs only public ones."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._file = open(1, "w", encoding="utf-8", errors="replace", closefd=False)  # noqa: SIM115
        self.loop = asyncio.get_running_loop()
        constants.DISABLE_KITTY_KEY = True  # type: ignore[misc]  # or every key would come as an unknown sequence

    @property
    def is_reading(self) -> bool:
        return self._key_thread is not None and self._key_thread.is_alive()

    def stop_until_continued(self) -> None:
        raise NotImplementedError

    def _enable_mouse_support(self) -> None:
        self.write("\x1b[?1000h\x1b[?1002h\x1b[?1006h")  # drags, but not every move of the pointer

    def _disable_mouse_support(self) -> None:
        self.write("\x1b[?1006l\x1b[?1002l\x1b[?1000l")

    def _query_in_band_window_resize(self) -> None:
        """SIGWINCH tells of a resize."""

    def _get_terminal_size(self) -> tuple[int, int]:
        """From the terminal itself: COLUMNS and LINES go stale."""
        with suppress(OSError):
            columns, rows = os.get_terminal_size(1)
            return columns or 80, rows or 24
        return 80, 24

    def _sigtstp_application(self, *_: object) -> None:
        self.loop.call_soon_threadsafe(self.stop_until_continued)

    def _sigcont_application(self, *_: object) -> None:
        """`stop_until_continued` carries on by itself."""
