import pytest

from fitline.errors import Problem
from fitline.workspace.typed_settings import typed_batch_size, typed_line, typed_momentum, typed_start, typed_steps

LINES = {
    (2, 50): [
        *("y = 2x + 50", "y=2*x+50", "2x+50", "Y = 50 + 2 X", "f(x) = 2·x + 50", "ŷ = 2×x + 50", "x*2 + 50"),
        *("2, 50", "2 50", "(2; 50)", "m = 2, b = 50", "b=50 m=2", "ｙ＝２ｘ＋５０", "2x + 50 = y", "2e0x + 5e+1"),
    ],
    (-1, -3): ["y = -x - 3", "y = −x − 3", "-1x + -3", "y = (-1)x + (-3)", "-1 -3"],
    (0.5, 0): ["y = x/2", "y = 1/2x", "y = (1/2)x", ".5x", "m = 0.5", "y = 5e-1*x"],
    (0, 7): ["y = 7", "7", "y = 0x + 7"],
}


@pytest.mark.parametrize(("text", "line"), [(text, line) for line, texts in LINES.items() for text in texts])
def test_a_line_in_its_usual_spellings(text, line):
    assert (typed_line(text).m, typed_line(text).b) == line


@pytest.mark.parametrize(
    "text",
    [
        "y =",
        "x^2",
        "2x2",
        "x = 3",
        "2x +",
        "2(x+1)",
        "x/0",
        "2 5x",
        "2,5x + 1",
        "mx + b",
        "1e999x",
        "1 2 3",
        "1/x",
        "2(3)x",
    ],
)
def test_what_is_not_a_line_is_refused(text):
    with pytest.raises(Problem):
        typed_line(text)


def test_one_number_is_a_slope_through_the_origin_but_no_start():
    assert typed_line("3", through_origin=True).m == 3
    with pytest.raises(Problem):
        typed_start("3")


@pytest.mark.parametrize(
    ("read", "good", "bad"),
    [
        (typed_momentum, {"0": 0, ".99": 0.99}, ["1", "-0.1", "90", "nan", ""]),
        (typed_batch_size, {"1": 1, "10,000": 10_000}, ["0", "2.5", "10001", "1,5"]),
        (typed_steps, {"0": 0, "1e3": 1000}, ["-1", "0.5", "inf", "many"]),
    ],
)
def test_ranges(read, good, bad):
    assert {text: read(text) for text in good} == good
    for text in bad:
        with pytest.raises(Problem, match="must be"):
            read(text)
