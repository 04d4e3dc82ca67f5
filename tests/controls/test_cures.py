"""Each finding's key deals with it, and `u` takes that back."""

import numpy as np
import pytest

from support.driving import session_with
from support.lab import keys, opened, page, said, set_model

X = np.repeat(np.arange(1.0, 21), 3)
NOISE = np.random.default_rng(2).normal(0, 0.3, len(X))
LINE = 2 * X + 20 + NOISE
AT = np.arange(len(X))
CASES = {
    "curve": LINE + 0.1 * X**2,
    "outliers": LINE + 30 * (AT > 54) * (1 + NOISE),
    "marker": np.where(AT % 17 == 5, -99.99, LINE),
    "uneven": 2 * X + 20 + NOISE * X,
    "groups": LINE + 9 * (AT % 3),
    "intercept": LINE,
}


def table(y):
    return "x,y,probe\n" + "".join(f"{x},{value:.3f},p{at % 3}\n" for at, x, value in zip(AT, X, y, strict=True))


def kinds(session):
    return [finding.kind for finding in session.workspace.analysis.result.findings]


@pytest.mark.parametrize("kind", CASES)
def test_a_cure_removes_its_finding_and_can_be_undone(kind):
    session = opened(table(CASES[kind]))
    set_model(session, through_origin="yes" if kind == "intercept" else "no")
    assert kinds(session)[0] == kind
    keys(session, "F")
    assert kind not in kinds(session) and "u undoes it" in said(session)
    keys(session, "u")
    assert kinds(session)[0] == kind


def test_a_marker_among_points_with_no_file_is_excluded():
    keys(session := session_with(X, CASES["marker"]), "F")
    assert list(session.workspace.analysis.excluded) == [5, 22, 39, 56]


def test_details_lists_every_finding_with_a_key_of_its_own():
    session = opened(table(np.where(AT % 17 == 5, -99.99, CASES["curve"])))
    assert kinds(session) == ["marker", "curve"]
    keys(session, "i")
    first, second = page(session).splitlines()[1:3]
    assert first.endswith("F skips it.") and second.endswith("2 fits degree 2.")
    assert page(session).count("missing reading") == 1
    keys(session, "2")
    assert session.workspace.settings.model.degree == 2


def test_w_tells_an_outlier_from_an_ordinary_point_even_where_outliers_hide_each_other():
    keys(session := session_with(X, CASES["outliers"]), "w")
    assert "far from the rest" in said(session)
    keys(session := session_with(X, LINE), "w")
    assert "no outlier" in said(session)
    keys(session, "F")
    assert "Nothing was found" in said(session)


def test_answers_follow_the_level():
    set_model(session := session_with(X, LINE), level="80")
    keys(session, "p", "3")
    assert "80% prediction interval" in said(session)
