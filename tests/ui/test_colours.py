"""The Bowl is shaded with the colours that a real terminal says it has."""

import pytest

from support.terminal import FITLINE, Terminal


@pytest.mark.parametrize(
    ("term", "colorterm", "backgrounds"),
    [("xterm-256color", "", {b"48;5;"}), ("xterm-256color", "truecolor", {b"48;2;"}), ("xterm", "", set())],
)
def test_the_bowls_backgrounds(term, colorterm, backgrounds):
    with Terminal([FITLINE, "--sample", "study"], TERM=term, COLORTERM=colorterm) as terminal:
        terminal.shows("Least squares")
        terminal.press("4")
        terminal.shows("└.* m'")
        assert {code for code in (b"48;5;", b"48;2;") if code in terminal.output} == backgrounds
