"""The same work on terminals of other sizes and kinds."""

import pytest

from fitline.drawing.frame import TerminalStyle
from support.driving import descend, press, session_on
from support.screens import check_screen, check_text

TERMINALS = {
    "wide": {"size": (120, 40)},
    "smallest": {"size": (50, 14)},
    "too-small": {"size": (30, 6)},
    "no-braille": {"look": TerminalStyle(ascii=True)},
    "no-colour": {"look": TerminalStyle(colour=False)},
}


@pytest.mark.parametrize("name", TERMINALS)
def test_a_terminal(name):
    session = session_on("study", **TERMINALS[name])
    descend(session, 5)
    check_screen(f"terminals/{name}", session)


@pytest.mark.parametrize("name", ["wide", "smallest", "no-braille", "no-colour"])
@pytest.mark.parametrize(("view", "key"), [("bowl", "4"), ("step", "6")])
def test_another_view(name, view, key):
    session = session_on("study", **TERMINALS[name])
    descend(session, 3)
    press(session, key)
    check_screen(f"terminals/{name}-{view}", session)


def test_the_plot_that_fit_prints(fit, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    status, out, _ = fit("--sample", "study", "--plot")
    assert status == 0
    check_text("terminals/fit-plot", out.partition("\n\n")[0] + "\n")
