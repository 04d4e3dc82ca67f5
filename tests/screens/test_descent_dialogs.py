"""Descent's settings, races and lessons."""

import pytest

from support.app import running
from support.driving import session_on
from support.screens import check_dialog

DIALOGS = {
    "settings": "m",
    "rule": "mr",
    "rate": "ma",
    "rate-refused": [*"ma-1", "enter"],
    "scaling": "ms",
    "start": "mt",
    "race": "R",
    "own-line": "y",
    "lessons": "t",
}


@pytest.mark.parametrize("name", DIALOGS)
async def test_a_dialog(name):
    session = session_on("study")
    session.workspace.paused = True
    async with running(session) as user:
        await user.press(*DIALOGS[name])
        await check_dialog(f"descent-dialogs/{name}", user)
