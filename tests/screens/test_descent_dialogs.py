"""Descent's settings, races and lessons."""

import pytest

from support.screens import check_dialog_after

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
    await check_dialog_after(f"descent-dialogs/{name}", DIALOGS[name])
