"""The Textual app with no terminal, for tests of dialogs and the worker."""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from textual import events

from fitline.ui.app import FitlineApp
from support.driving import new_session


class User:
    def __init__(self, app, pilot):
        self.app, self.pilot, self.session = app, pilot, app.session

    async def press(self, *keys):
        """As typed ahead: nothing waits for the screen between keys."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        handled = asyncio.Event()
        self.app.call_later(handled.set)
        await asyncio.wait_for(handled.wait(), 60)

    def strips(self):
        return self.app.screen._compositor.render_strips()

    def screen(self):
        return "\n".join(strip.text for strip in self.strips())

    async def until(self, condition):
        try:
            async with asyncio.timeout(30):
                while not condition():
                    await asyncio.sleep(0.01)
        except TimeoutError:
            pytest.fail(self.screen())

    async def sees(self, text):
        await self.until(lambda: text in self.screen())

    async def opens(self, content, name="t.csv"):
        Path(name).write_text(content)
        await self.press("o", *name, "enter")
        await self.until(lambda: not self.session.loads.opening)


@asynccontextmanager
async def running(session=None, size=(80, 24)):
    app = FitlineApp(session or new_session())
    async with app.run_test(size=size) as pilot:
        with app._context():
            yield User(app, pilot)
