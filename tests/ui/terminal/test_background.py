"""The Bowl's shades follow the background that the terminal reports."""

import pytest

from fitline.ui.terminal.input_parser import BACKGROUND_QUERY, InputParser
from support.terminal import FITLINE, PROBE, Terminal


@pytest.mark.parametrize(
    ("colour", "is_light"),
    [
        (b"rgb:ffff/ffff/ffff", True),
        (b"rgb:fd/F6/e3", True),
        (b"rgba:eeee/eeee/ecec/ffff", True),
        (b"rgb:0000/2b2b/3636", False),
        (b"rgb:0/0/f", False),
    ],
)
def test_a_background_is_judged_by_its_brightness(colour, is_light):
    (answer,) = InputParser().feed(b"\x1b]11;" + colour + b"\x1b\\")
    assert answer.is_light == is_light


def test_the_bowl_turns_light_when_the_terminal_says_that_it_is():
    with Terminal([FITLINE, "--sample", "study"], COLORTERM="truecolor") as terminal:
        terminal.shows("Least squares")
        assert 0 <= terminal.output.find(BACKGROUND_QUERY.encode()) < terminal.output.find(PROBE)
        terminal.press("4")
        terminal.shows("lighter is lower")
        terminal.press("\x1b]11;rgb:ffff/ffff/ffff\x07")
        terminal.shows("darker is lower")
        terminal.written("48;2;244;249;253")


def test_a_terminal_without_shades_is_not_asked():
    with Terminal([FITLINE], TERM="linux", COLORTERM="") as terminal:
        terminal.shows("Least squares")
        assert BACKGROUND_QUERY.encode() not in terminal.output
