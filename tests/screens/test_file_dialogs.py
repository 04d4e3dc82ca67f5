"""Opening, saving, exporting and quitting."""

from pathlib import Path

import pytest

from support.app import running
from support.screens import check_dialog

DIALOGS = {
    "open": "o",
    "open-preview": "ot.csv",
    "ambiguous": [*"odays.csv", "enter"],
    "columns": "C",
    "column-x": "Cx",
    "lines-read": "I",
    "save": "s",
    "replace": [*"st.csv", "enter"],
    "export": "e",
    "export-json": "ej",
    "quit": "ndq",
}


@pytest.mark.parametrize("name", DIALOGS)
async def test_a_dialog(name):
    async with running() as user:
        await user.press("space")
        await user.opens("mass,length,note\n1,2.1,a\n2,,b\n3,6.2,c\n4,7.9,d\n")
        Path("days.csv").write_text("day,v\n01/02/2024,1\n01/03/2024,2\n")
        await user.press(*DIALOGS[name])
        await user.until(lambda: user.app.dialog and not user.session.background.pending)
        await user.press()
        await check_dialog(f"file-dialogs/{name}", user)
