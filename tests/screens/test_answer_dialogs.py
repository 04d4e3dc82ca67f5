"""Typing a point, and asking about the line."""

import pytest

from support.app import running
from support.driving import session_on
from support.screens import check_dialog

DIALOGS = {"add-point": "a", "details": "i", "predict": "p", "solve": "P", "equation": "ee", "model": "M"}
DIALOGS |= {"model-refused": ["M", "down", *"ln(w)", "enter"], "answers": [*"p3", "enter", *"P70", "enter", "A"]}


@pytest.mark.parametrize("name", DIALOGS)
async def test_a_dialog(name):
    session = session_on("study")
    session.workspace.paused = True
    async with running(session) as user:
        await user.press(*DIALOGS[name])
        await user.until(lambda: not user.session.background.pending)
        await user.press()
        await check_dialog(f"answer-dialogs/{name}", user)
