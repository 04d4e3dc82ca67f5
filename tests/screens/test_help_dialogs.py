"""The help and the command palette."""

import pytest

from support.screens import check_dialog_after

DIALOGS = {"help": "?", "palette": ":", "palette-searched": ":zoom"}


@pytest.mark.parametrize("name", DIALOGS)
async def test_a_dialog(name):
    await check_dialog_after(f"help-dialogs/{name}", DIALOGS[name])
