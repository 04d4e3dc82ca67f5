"""The Textual app: it passes input to the session, and keeps the screen, the dialogs and the worker in step with it."""

import time
from collections.abc import Callable
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.message import Message

from fitline.controls import awaiting_fit, dispatch, mouse
from fitline.controls.actions import lessons, loading
from fitline.controls.captions import captions
from fitline.controls.display import draw
from fitline.controls.questions import Question, Reply
from fitline.controls.session import Session
from fitline.drawing.frame import Frame
from fitline.ui.canvas import Canvas
from fitline.ui.terminal.base_app import TerminalApp
from fitline.ui.terminal.driver import Terminal
from fitline.ui.terminal.input_parser import Background
from fitline.ui.ticker import Order, Ticked, Ticker
from fitline.workspace.fitter import PATIENCE
lazy from fitline.ui.dialog_for import dialog_for
lazy from fitline.ui.dialogs import Dialog

FEED_SHARE = 0.25  # of the app's time, at most, goes on taking in a live feed
QUICK_FIT = 200_000  # points; with fewer, a batch is drawn with its fit, and not both before and after it
RETRY = 0.04
MOUSE: dict[type[events.Event], Callable[[Session, int, int], None]] = {
    events.MouseDown: mouse.press,
    events.MouseMove: mouse.drag,
    events.MouseUp: mouse.release,
    events.MouseScrollUp: partial(mouse.wheel, factor=0.5),
    events.MouseScrollDown: partial(mouse.wheel, factor=2.0),
}


class News(Message):
    """A background job has something for the session."""


class Repaint(Message):
    pass


class FitlineApp(TerminalApp, inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    TITLE = "fitline"

    def __init__(self, session: Session, fps: int = 30) -> None:
        super().__init__(session.view_state.look.colour)
        Terminal.asks_background = session.view_state.look.shades
        self.theme, self.animation_level = "ansi-dark", "none"
        self.session, self._fps = session, fps
        self.canvas = Canvas(self._compose_frame, session.view_state.look.colour)
        self.dialog: Dialog | None = None
        self._question: Question | None = None
        self._ticker = Ticker(fps, self.post_message)
        self._stale = self._for_key = self._paint_is_queued = self._news_is_queued = self._retry_is_set = False
        self._next_news = 0.0

    @property
    def frame(self) -> Frame:
        return self.canvas.frame

    def compose(self) -> ComposeResult:
        yield self.canvas

    async def on_mount(self) -> None:
        self.session.wake = self.session.workspace.fitter.wake = lambda: self.post_message(News())
        if self.terminal:
            self.terminal.on_room = lambda: self._stale and self.post_message(Repaint())
        self.run_worker(self._ticker.work, "descent", thread=True)
        loading.take_in(self.session)
        await self._settle()

    def on_unmount(self) -> None:
        self._ticker.stop()

    async def on_event(self, event: events.Event) -> None:
        """Input is dealt with here, one event at a time, so that a key never overtakes a dialog that is opening."""
        if isinstance(event, events.Key):
            await self._press(event)
        elif isinstance(event, events.Paste):
            if self.dialog:
                self.dialog.paste(event.text)
            else:
                dispatch.paste(self.session, event.text)
                await self._settle(for_key=True)
        elif isinstance(event, events.MouseEvent) and not self.dialog:
            if (act := MOUSE.get(type(event))) and event.button <= 1 and not event.is_forwarded:
                self.session.attempt(partial(act, self.session, event.screen_offset.x, event.screen_offset.y))
                await self._settle(for_key=True)
        elif not isinstance(event, events.AppBlur | events.AppFocus):
            await super().on_event(event)

    async def _press(self, event: events.Key) -> None:
        key = event.character if event.is_printable and event.character and event.character != " " else event.key
        if not dispatch.press(self.session, key) and self.dialog:
            await self.dialog.press(key)
        await self._settle(for_key=True)

    def _answer(self, reply: Reply) -> None:
        if (complaint := dispatch.answer(self.session, reply)) and self.dialog:
            self.dialog.complain(complaint)
        self.post_message(News())  # for an answer given with the mouse

    async def on_background(self, message: Background) -> None:
        view_state = self.session.view_state
        view_state.look = view_state.look._replace(light=message.is_light)
        await self._settle()

    async def on_ticked(self, message: Ticked) -> None:
        if self.session.workspace.paused or self.dialog:
            self._ticker.order(None)
        else:
            self.session.workspace.accept(message.before, message.after)
        await self._settle()

    async def on_news(self) -> None:
        self.session.jobs.collect()
        self.session.background.collect()
        self.session.workspace.fitter.collect()
        awaiting_fit.go_on(self.session)  # before a feed outdates the fit again
        if self.session.loads.feed and (wait := self._next_news - time.monotonic()) > 0:
            if not self._news_is_queued:
                self._news_is_queued = True
                self.set_timer(wait, self._news_is_due)
        else:
            started = time.monotonic()
            loading.take_in(self.session)
            if self.session.loads.feed and self.session.workspace.analysis.n < QUICK_FIT:
                self.session.workspace.fitter.go_on(PATIENCE)
            self._paint()
            self._next_news = started + max((time.monotonic() - started) / FEED_SHARE, 1 / self._fps)
        await self._settle()

    def _news_is_due(self) -> None:
        self._news_is_queued = False
        self.post_message(News())

    async def _settle(self, for_key: bool = False) -> None:
        """Bring everything into line with the session."""
        session, workspace = self.session, self.session.workspace
        awaiting_fit.go_on(session)
        lessons.follow(session)
        session.journal.note(workspace)
        if session.conversation.clipboard:
            self.copy_to_clipboard(session.conversation.clipboard)
            session.conversation.clipboard = None
        if session.leaving.how == "suspend":
            session.leaving.how = None
            if self.terminal:
                self.terminal.stop_until_continued()
        elif session.leaving.how:
            self.exit()
            return
        if session.conversation.question is not self._question:
            await self._show_question()
        self._stale, self._for_key = True, self._for_key or for_key
        if not self._paint_is_queued:  # keys that are already waiting share one frame
            self._paint_is_queued = self.post_message(Repaint())

    async def _show_question(self) -> None:
        self._question = self.session.conversation.question
        with self.batch_update():
            if self.dialog:
                self.dialog = None
                await self.pop_screen()
            self.canvas.paint(None)
            if self._question:
                self.dialog = dialog_for(self._question, self._answer, self.session.view_state.look.ascii)
                await self.push_screen(self.dialog)

    def on_repaint(self) -> None:
        self._paint_is_queued = False
        workspace = self.session.workspace
        if self._stale:
            self._paint()
        workspace.fitter.go_on()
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
        self.session.view_state.size = width, height
        return draw(self.session, captions(self.session))
