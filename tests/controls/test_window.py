"""Under --window the points shift as old ones leave, and an edit must still hit the one that was meant."""

import numpy as np
import pytest

from fitline.files.options import ReadOptions
from fitline.files.sources.pipe import Gone
from fitline.files.table import Pairs, TableInfo
from fitline.workspace.dataset import Dataset, Provenance
from support.driving import answer, fitted, new_session, press


def readings(*x):
    return Pairs(TableInfo(), np.array(x, float), np.array(x, float) % 3)


def feed(session, *x):
    session.workspace.dataset.extend(Dataset.of(readings(*x)))


def xs(session):
    return [x for x, _ in fitted(session)]


@pytest.fixture
def session():
    """The window holds 2 to 7, and the cursor is on 5."""
    session = new_session(Dataset.of(readings(*range(6)), Provenance(Gone("feed"), ReadOptions(), window=6)))
    feed(session, 6, 7)
    press(session, "n")
    assert session.view_state.cursor == (5, 2)
    return session


@pytest.mark.parametrize("key", "dx")
def test_an_edit_and_its_undo_follow_the_point(session, key):
    feed(session, 8)
    press(session, key)
    assert xs(session) == [3, 4, 6, 7, 8]
    feed(session, 9)
    press(session, "u")
    assert xs(session) == [4, 5, 6, 7, 8, 9]


def test_a_grabbed_point_stays_in_hand(session):
    press(session, "g", "down")
    feed(session, 8)
    press(session, "down", "enter")
    assert xs(session) == [3, 4, 5, 6, 7, 8]
    assert [x for x, y in fitted(session) if y != x % 3] == [5]
    feed(session, 9)
    press(session, "u")
    assert fitted(session) == [(x, x % 3) for x in range(4, 10)]


def test_undo_leaves_the_rest_alone_once_its_point_has_gone(session):
    press(session, "x")
    feed(session, *range(8, 13))
    press(session, "u", "U")
    assert xs(session) == list(range(7, 13))


def test_a_typed_point_is_the_one_that_undo_removes(session):
    press(session, "a")
    answer(session, "4.5, 1")
    feed(session, 8)
    press(session, "u")
    assert xs(session) == [4, 5, 6, 7, 8]
