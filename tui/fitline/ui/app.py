"""The Textual app: it passes input to the desk, and keeps the screen, the dialogs and the worker in step with it."""

import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual.app import App, ComposeResult
from textual.message import Message

from fitline.controls import keys, mouse
from fitline.controls.actions import opening
from fitline.controls.actions.saving import QUIT_TITLE
from fitline.controls.captions import captions
from fitline.controls.desk import Desk
from fitline.controls.questions import FilePrompt, Menu, Prompt, Question
from fitline.drawing.frame import Frame
from fitline.drawing.screen import compose
from fitline.errors import Problem
from fitline.ui.canvas import Canvas
from fitline.ui.terminal.driver import Terminal
from fitline.ui.ticker import Order, Ticked, Ticker

if TYPE_CHECKING:
    from fitline.ui.dialogs import Dialog

FEED_SHARE = 0.25  # of the app's time, at most, goes on taking in a live feed
RETRY = 0.04
MOUSE: dict[type[events.Event], Callable[[Desk, int, int], None]] = {
    events.MouseDown: mouse.press,
    events.MouseMove: mouse.drag,
    events.MouseUp: mouse.release,
    events.MouseScrollUp: partial(mouse.wheel, factor=0.5),
    events.MouseScrollDown: partial(mouse.wheel, factor=2.0),
}


class News(Message):
    """A background job has something for the desk."""


class Repaint(Message):
    pass


class FitlineApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    TITLE = "fitline"

    def __init__(self, desk: Desk, fps: int = 30) -> None:
        super().__init__(driver_class=Terminal, ansi_color=True)
        self.theme, self.animation_level = "ansi-dark", "none"
        self.desk, self._fps = desk, fps
        self.canvas = Canvas(self._compose_frame, desk.stage.look.colour)
        self.dialog: Dialog | None = None
        self._question: Question | None = None
        self._ticker = Ticker(fps, self.post_message)
        self._stale = self._for_key = self._paint_is_queued = self._news_is_queued = self._retry_is_set = False
        self._next_news = 0.0

    @property
    def terminal(self) -> Terminal | None:
        return self._driver if isinstance(self._driver, Terminal) else None

    def compose(self) -> ComposeResult:
        yield self.canvas

    async def on_mount(self) -> None:
        self.desk.wake = lambda: self.post_message(News())
        if self.terminal:
            self.terminal.on_room = lambda: self._stale and self.post_message(Repaint())
        self.run_worker(self._ticker.work, "descent", thread=True)
        opening.take_in(self.desk)
        await self._settle()

    def on_unmount(self) -> None:
        self._ticker.stop()

    def on_resize(self) -> None:
        # After a quick resize there and back, or Ctrl+Z, the size is the same but the screen is not.
        self.screen.refresh()

    async def on_event(self, event: events.Event) -> None:
        """Input is dealt with here, one event at a time, so that a key never overtakes a dialog that is opening."""
        if isinstance(event, events.Key):
            await self._press(event)
        elif isinstance(event, events.Paste):
            if self.dialog:
                self.dialog.paste(event.text)
        elif isinstance(event, events.MouseEvent) and not self.dialog:
            if (act := MOUSE.get(type(event))) and event.button <= 1 and not event.is_forwarded:
                self.desk.attempt(partial(act, self.desk, event.screen_offset.x, event.screen_offset.y))
                await self._settle(for_key=True)
        elif not isinstance(event, events.AppBlur | events.AppFocus):
            await super().on_event(event)

    async def _press(self, event: events.Key) -> None:
        key = event.character if event.is_printable and event.character and event.character != " " else event.key
        if not self.dialog or key == "ctrl+z":
            if action := keys.BY_KEY.get(key):
                keys.perform(self.desk, action)
        elif key == "ctrl+c" and isinstance(self._question, Menu) and self._question.title == QUIT_TITLE:
            self.desk.leaving = "keep"
        elif key in ("escape", "ctrl+c"):
            self.desk.question = None
        else:
            await self.dialog.press(key)
        await self._settle(for_key=True)

    def _answer(self, act: Callable[[], object]) -> None:
        question, self.desk.question = self.desk.question, None
        if not isinstance(question, Prompt | FilePrompt):
            self.desk.attempt(act)
        else:
            try:
                act()
            except Problem as problem:
                self.desk.question = question
                if self.dialog:
                    self.dialog.complain(str(problem))
        self.post_message(News())  # for an answer given with the mouse

    async def on_ticked(self, message: Ticked) -> None:
        if self.desk.workspace.paused or self.dialog:
            self._ticker.order(None)
        else:
            self.desk.workspace.accept(message.before, message.after)
        await self._settle()

    async def on_news(self) -> None:
        self.desk.collect()
        if self.desk.feed and (wait := self._next_news - time.monotonic()) > 0:
            if not self._news_is_queued:
                self._news_is_queued = True
                self.set_timer(wait, self._news_is_due)
        else:
            started = time.monotonic()
            opening.take_in(self.desk)
            self._paint()
            self._next_news = started + max((time.monotonic() - started) / FEED_SHARE, 1 / self._fps)
        await self._settle()

    def _news_is_due(self) -> None:
        self._news_is_queued = False
        self.post_message(News())

    async def _settle(self, for_key: bool = False) -> None:
        """Bring everything into line with the desk."""
        desk, workspace = self.desk, self.desk.workspace
        desk.journal.note(workspace)
        if desk.clipboard:
            self.copy_to_clipboard(desk.clipboard)
            desk.clipboard = None
        if desk.leaving == "suspend":
            desk.leaving = None
            if self.terminal:
                self.terminal.stop_until_continued()
        elif desk.leaving:
            self.exit()
            return
        if desk.question is not self._question:
            await self._show_question()
        self._stale, self._for_key = True, self._for_key or for_key
        if not self._paint_is_queued:  # keys that are already waiting share one frame
            self._paint_is_queued = self.post_message(Repaint())

    async def _show_question(self) -> None:
        from fitline.ui.dialog_for import dialog_for  # the first frame need not wait for these widgets

        self._question = self.desk.question
        with self.batch_update():
            if self.dialog:
                self.dialog = None
                await self.pop_screen()
            self.canvas.paint(None)
            if self._question:
                self.dialog = dialog_for(self._question, self._answer)
                await self.push_screen(self.dialog)

    def on_repaint(self) -> None:
        self._paint_is_queued = False
        workspace = self.desk.workspace
        if self._stale:
            self._paint()
        moving = tuple(map(workspace.is_moving, workspace.runs))
        is_running = any(moving) and not (workspace.paused or self.dialog)
        self._ticker.order(Order(workspace.runs, moving, workspace.speed) if is_running else None)

    def _paint(self) -> None:
        terminal = self.terminal
        if self.dialog:
            self._stale = False
        elif terminal is None or terminal.flow.has_room(self._for_key):
            self._stale = self._for_key = False
            self.canvas.paint(terminal)
        elif not self._retry_is_set:
            self._retry_is_set = True
            self.set_timer(RETRY, self._retry)

    def _retry(self) -> None:
        self._retry_is_set = False
        self.on_repaint()

    def _compose_frame(self, width: int, height: int) -> Frame:
        self.desk.stage.size = width, height
        return compose(self.desk.stage, captions(self.desk))
