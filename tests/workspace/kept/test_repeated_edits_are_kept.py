"""A point that is edited again and again is resumed as it was last left."""

import numpy as np

from support.driving import typed
from support.keeping import keep, kill, resumed, rows


def test_the_last_edit_of_each_point_counts():
    session = keep(typed((1, 2), (2, 4), (3, 7)))
    history = session.workspace.history
    for y in 5, 6:
        history.move(1, (2, y))
        keep(session)
        history.toggle_excluded(np.array([2]))
        keep(session)
    kill(session)
    assert rows(resumed().workspace.dataset) == [(1, 2, False), (2, 6, False), (3, 7, False)]
