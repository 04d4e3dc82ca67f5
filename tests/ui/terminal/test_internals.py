"""An upgrade of Textual must fail here, rather than quietly stop calling an override."""

import inspect
import re
from pathlib import Path

import pytest
from rich.text import Text
from textual.app import App
from textual.driver import Driver
from textual.drivers.linux_driver import LinuxDriver
from textual.geometry import Region
from textual.screen import Screen
from textual.widgets import Input, Label

import fitline
from fitline.ui.terminal import internals
from fitline.ui.terminal.driver import Terminal

TEXTUAL = inspect.getsource(LinuxDriver) + inspect.getsource(Driver)
PRIVATE = r"(?<=self\.)_[a-z]\w*|(?<=def )_[a-z]\w*"


@pytest.mark.parametrize("name", sorted(set(re.findall(PRIVATE, inspect.getsource(internals.BaseDriver)))))
def test_textual_still_uses_each_private_name(name):
    assert re.search(rf"self\.{name}\b", TEXTUAL)


@pytest.mark.parametrize(
    "name", ["write", "flush", "start_application_mode", "stop_application_mode", "disable_input", "run_input_thread"]
)
def test_textual_still_calls_each_public_override(name):
    assert name in vars(Terminal)
    assert f"self.{name}(" in TEXTUAL


def test_textual_still_heeds_the_switch_for_kitty_keys():
    assert "if not constants.DISABLE_KITTY_KEY" in TEXTUAL


def test_textual_still_shows_a_screen_through_the_overridden_method():
    assert list(inspect.signature(App._display).parameters) == ["self", "screen", "renderable"]
    assert "app._display(self, update)" in inspect.getsource(Screen)


async def test_the_driver_a_screens_lines_and_bindings_can_be_found():
    app = internals.BaseApp()
    async with app.run_test() as pilot:
        await app.mount(Label("a line"))
        await pilot.pause()
        assert app.driver.is_headless
        assert Text.from_ansi(*internals.lines_of(app.screen, Region(2, 0, 4, 1))).plain == "line"
        app.show_whole(app.screen)
        assert internals.bound_actions(Input(), "backspace") == ["delete_left"]


def test_no_other_module_reaches_into_textual():
    assert not set(re.findall(PRIVATE, inspect.getsource(Terminal))) & set(re.findall(PRIVATE, TEXTUAL))
    modules = Path(fitline.__file__).parent.rglob("*.py")
    assert [path.name for path in modules if re.search(r"textual[\w.]*\._", path.read_text())] == ["internals.py"]
