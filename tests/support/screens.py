"""Screens compared as text with those kept in tests/screens. FITLINE_REWRITE_SCREENS=1 rewrites them.

A file holds the characters, and under them the ink of each cell that is not blank: `.` plain, `-` dim, `*` bold,
`@` reverse, `_` underlined, or a colour's initial, which is a capital when bold. `d` is any dim colour, `k` is black
or grey, and `#` is a colour beyond the terminal's 16.
"""

import os
from difflib import unified_diff
from pathlib import Path

import pytest
from rich.cells import cell_len
from rich.console import Console
from rich.style import Style
from rich.text import Text

from fitline.controls.display import draw
from fitline.drawing import ansi
from fitline.drawing.description import Captions
from support.app import running
from support.driving import session_on

FOLDER = Path(__file__).parents[1] / "screens"
REWRITE = "FITLINE_REWRITE_SCREENS"


def check_screen(name, session):
    """Without the footer or any message, so that their wording changes no view's file."""
    console, rows = Console(), ansi.whole(draw(session, Captions())).split("\n")
    _check(name, [list(Text.from_ansi(row).render(console)) for row in rows])


async def check_dialog(name, user):
    """Only the dialog's box, so that a change to the screen behind it changes no dialog's file."""
    await user.pilot.pause()
    box = user.app.dialog.query_one("#box").region
    _check(name, [list(strip.crop(box.x, box.right)) for strip in user.strips()[box.y : box.bottom]])


async def check_dialog_after(name, keys):
    """On a paused sample, once any work behind the dialog is done."""
    session = session_on("study")
    session.workspace.paused = True
    async with running(session) as user:
        await user.press(*keys)
        await user.until(lambda: not session.background.pending)
        await user.press()
        await check_dialog(name, user)


def _check(name, rows):
    texts = ["".join(segment.text for segment in row).rstrip() for row in rows]
    inks = ["".join(_inks(segment.text, segment.style or Style()) for segment in row).rstrip() for row in rows]
    check_text(name, "\n".join([*texts, "=" * 20 + " inks", *inks, ""]))


def check_text(name, shown):
    path = FOLDER / f"{name}.txt"
    if os.environ.get(REWRITE):
        path.parent.mkdir(exist_ok=True)
        path.write_text(shown, encoding="utf-8")
    kept = path.read_text(encoding="utf-8") if path.exists() else ""
    if shown != kept:
        changes = "\n".join(unified_diff(kept.split("\n"), shown.split("\n"), "kept", "shown", lineterm=""))
        pytest.fail(f"{name} has changed. If that is meant, run again with {REWRITE}=1.\n{changes}", pytrace=False)


def _inks(text, style):
    letter = _letter(style)
    return "".join((" " if char == " " and not style.reverse else letter) * cell_len(char) for char in text)


def _letter(style):
    if style.reverse or style.underline:
        return "@" if style.reverse else "_"
    if style.color is None or style.color.is_default:
        return "*" if style.bold else "-" if style.dim else "."
    if style.color.number is None or style.color.number > 15:
        return "#"
    initial = "krgybmcw"[style.color.number % 8]
    return initial.upper() if style.bold else "d" if style.dim else initial
