"""The worker's result is taken only if nothing changed while it worked."""

import pytest

from fitline.maths.descent.run import advance
from fitline.ui.ticker import Ticked
from support.app import running
from support.driving import press, typed


@pytest.mark.parametrize(("keys", "steps"), [([], 7), (["K", "enter"], 0), (["]"], 0), (["r"], 0), (["space"], 0)])
async def test_a_result_that_was_overtaken_is_dropped(keys, steps, monkeypatch):
    monkeypatch.setattr("fitline.ui.ticker.Ticker.work", lambda self: None)
    session = typed((1, 2), (10, 8))
    async with running(session) as user:
        before = session.workspace.runs
        press(session, *keys)
        await user.app.on_ticked(Ticked(before, tuple(advance(run, 7) for run in before)))
        assert session.workspace.run.steps == steps
