"""An app that is one frame with dialogs over it, sent through `Terminal`."""

from typing import Any

from textual.geometry import Region
from textual.screen import Screen

from fitline.drawing.frame import Frame
from fitline.ui.terminal.driver import Terminal
from fitline.ui.terminal.internals import BaseApp, lines_of
from fitline.ui.terminal.slices import Cover


class TerminalApp(BaseApp, inherit_bindings=False):
    """Textual would resend the whole screen as a dialog opens or closes, which takes seconds on a slow link."""

    def __init__(self, colour: bool) -> None:
        super().__init__(driver_class=Terminal, ansi_color=True)
        self._colour, self._screen_is_known = colour, False

    @property
    def frame(self) -> Frame:
        """What lies under any dialog."""
        raise NotImplementedError

    @property
    def terminal(self) -> Terminal | None:
        """None while the app runs without one, as in tests."""
        return self.driver if isinstance(self.driver, Terminal) else None

    def on_resize(self) -> None:
        # After a quick resize there and back, or Ctrl+Z, the size is the same but the screen is not.
        self._screen_is_known = False
        self.screen.refresh()

    def show(self, screen: Screen[Any]) -> None:
        terminal, cover = self.terminal, self._cover_of(screen)
        if terminal and self._screen_is_known and terminal.can_paint(self.frame):
            terminal.paint(self.frame, self._colour, cover)
            if cover:
                terminal.move_cursor(*self.cursor_position)  # an input method shows its candidates there
            return
        if terminal:
            terminal.assume(self.frame, cover)
        self.show_whole(screen)
        self._screen_is_known = (self.frame.width, self.frame.height) == screen.size

    def _cover_of(self, screen: Screen[Any]) -> Cover | None:
        regions = [child.region for child in screen.children if child.region.area]
        if not (screen.is_modal and regions):
            return None
        area = Region.from_union(regions).intersection(screen.region)
        return Cover(area, lines_of(screen, area))
