"""Typing a point, and asking about the line."""

import pytest

from support.screens import check_dialog_after

DIALOGS = {"add-point": "a", "details": "i", "predict": "p", "solve": "P", "equation": "ee", "model": "M"}
DIALOGS |= {"model-refused": ["M", "down", *"ln(w)", "enter"], "answers": [*"p3", "enter", *"P70", "enter", "A"]}


@pytest.mark.parametrize("name", DIALOGS)
async def test_a_dialog(name):
    await check_dialog_after(f"answer-dialogs/{name}", DIALOGS[name])
