import random

import numpy as np
import pytest

from fitline.controls.captions import captions
from fitline.controls.display import describe
from fitline.drawing.cache import DrawingCache
from fitline.drawing.frame import TerminalStyle
from fitline.drawing.screen import compose
from support.driving import descend, frame, press, session_on

KEYS = [*"123456hjklHL+-fnwxdugvBSE.,r]z", "enter", "escape", "space"]
LOOK = TerminalStyle(colours=256)


@pytest.mark.parametrize("seed", range(2))
def test_the_cells_follow_from_the_description_whatever_is_cached(seed):
    chance, session = random.Random(seed), session_on("outlier", size=[(80, 24), (140, 30)][seed], look=LOOK)
    for _ in range(100):
        press(session, chance.choice(KEYS))
        descend(session, chance.choice([0, 1]))
        cached, fresh = frame(session), compose(describe(session, captions(session)), DrawingCache())
        assert str(cached) == str(fresh) and np.array_equal(cached.inks, fresh.inks)
        assert np.array_equal(cached.papers, fresh.papers)
