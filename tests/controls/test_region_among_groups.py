"""A region takes the active group's points, and leaves those of other groups that lie among them."""

import pytest

from support.keeping import rows
from support.lab import go_to, keys, opened, set_model


@pytest.mark.parametrize("key", ["d", "x"], ids=["delete", "exclude"])
def test_only_the_active_group_is_edited(key):
    session = opened("x,y,g\n" + "".join(f"{x},{2 * x},{'ab'[x % 2]}\n" for x in range(12)))
    assert set_model(session, by="g") is None
    go_to(session, 2)
    keys(session, "v")
    go_to(session, 6)
    keys(session, key)
    left = sorted(x for x, _, is_excluded in rows(session.workspace.dataset) if not is_excluded)
    assert left == [0, 1, 3, 5, 7, 8, 9, 10, 11]
