"""The Step view is checked as a student would check it: by doing the sums that it shows."""

import math
import re

import numpy as np
import pytest

from fitline.drawing.frame import TerminalStyle
from fitline.maths.curve import Curve
from fitline.maths.descent.rules import RULES
from fitline.maths.model import Model
from fitline.text import to_ascii
from support.driving import descend, frame, press, session_on, session_with

NUMBER = r"-?[\d.]+(?:e[-+]?\d+)?"


def example(scale="raw", method="batch", **options):
    session = session_with([1, 2, 3], [2, 3, 5], **options)
    session.workspace.configure(scale=scale, method=method, rate=0.1, start=Curve.line(0.0, 0.0))
    press(session, "6")
    return session


def rows(session):
    return [" ".join(row.split()) for row in str(frame(session)).split("\n")]


def sums_shown(session):
    """The name, the arithmetic and the result of each worked line."""
    found = (re.match(rf" (\w+ in \S+ =|\S+ ←) (.+?) = ({NUMBER})", row) for row in str(frame(session)).split("\n"))
    return [match.groups() for match in found if match]


def worked_out(arithmetic):
    return eval(arithmetic.replace("·", "*").replace("²", "**2"), {"sqrt": math.sqrt, "sign": np.sign})


@pytest.mark.parametrize("size", [(80, 24), (80, 18), (120, 40)])
def test_three_points_from_zero(size):
    shown = rows(example(size=size))
    for start in (
        "x y m·x+b miss e x·e",
        "1 2 0 -2 -2",
        "2 3 0 -3 -6",
        "3 5 0 -5 -15",
        "sum -10 -23",
        "gradient in m = (2/3)·(-23) = -15.333",
        "gradient in b = (2/3)·(-10) = -6.6667",
        "m ← 0 - 0.1·(-15.333) = 1.5333 m ← m - rate × gradient",
        "b ← 0 - 0.1·(-6.6667) = 0.66667",
        f"that is y = 1.5333x + 0.66667 error 12.667 to {(0.2**2 + (11 / 15) ** 2 + (4 / 15) ** 2) / 3:.5g}",
        "Least squares, at once: m = Sxy/Sxx = 3/2 = 1.5",
        "b = ȳ - m·x̄ = 3.3333 - 1.5·2 = 0.33333",
    ):
        assert any(row.startswith(start) for row in shown), start


def test_scaling_is_spelled_out():
    text = "\n".join(rows(example("standard")))
    assert "x' = (x - 2)/0.8165 y' = (y - 3.3333)/1.2472" in text
    assert "1 2 -1.2247 -1.069 " in text and "unscaled, that is y = 0.3x + 0.066667" in text


@pytest.mark.parametrize("scale", ["raw", "standard"])
@pytest.mark.parametrize("method", RULES)
def test_every_rules_sums_add_up_and_foretell_its_step(method, scale):
    session = session_on("study")
    session.workspace.configure(method=method, scale=scale, rate=0.001)
    descend(session, 3)
    press(session, "6")
    lines, text = sums_shown(session), str(frame(session))
    assert not re.search("…$", text, re.M) and "Least squares, at once" in text and "sum  " in text
    for _, arithmetic, value in lines:
        assert worked_out(arithmetic) == pytest.approx(float(value), rel=2e-3)
    b, m = descend(session, 1).state.parameters
    assert [float(value) for name, _, value in lines if "←" in name] == pytest.approx([m, b], rel=1e-4)


@pytest.mark.parametrize("method", RULES)
def test_the_smallest_screen_keeps_the_update(method):
    session = example("standard", method, size=(50, 14))
    text, m = str(frame(session)), descend(session, 1).state.parameters[1]
    assert not re.search("…$", text, re.M) and float(re.search(rf"m' ← .*= ({NUMBER})", text)[1]) == pytest.approx(
        m, rel=1e-4
    )


@pytest.mark.parametrize("degree", [2, 10])
def test_a_polynomials_highest_terms_are_worked(degree):
    session = session_on("thermistor")
    session.workspace.configure(model=Model(degree=degree))
    descend(session, 1)
    press(session, "6")
    lines = sums_shown(session)
    assert all(worked_out(arithmetic) == pytest.approx(float(value), rel=2e-3) for _, arithmetic, value in lines)
    highest = next(float(value) for name, _, value in lines if name == f"c{degree}' ←")
    assert highest == pytest.approx(descend(session, 1).state.parameters[-1], rel=1e-4)


@pytest.mark.parametrize("size", [(50, 14), (80, 20), (80, 24)])
def test_the_table_says_how_many_points_it_leaves_out_and_keeps_what_a_row_is_checked_by(size):
    session = session_on("study", size=size)
    press(session, "6")
    shown = rows(session)
    titles = next(at for at, row in enumerate(shown) if "miss e" in row)
    total, more = next((at, found[1]) for at, row in enumerate(shown) if (found := re.search(r"(\d+) more", row)))
    assert total - titles - 1 + int(more) == 24 and "x' y'" in shown[titles]


def test_after_a_divergence_the_step_is_not_offered_and_the_run_is_kept():
    session = example()
    session.workspace.configure(rate=1.0)
    steps = descend(session, 100).steps
    press(session, ".")
    assert "Descent has diverged" in rows(session)[1] and ", back" in rows(session)[-1]
    press(session, ",")
    assert session.workspace.run.steps == steps - 1


def test_every_sign_has_an_ascii_form():
    text = to_ascii("\n".join(rows(example(look=TerminalStyle(ascii=True)))[:-1]))
    assert "?" not in text and "m <- 0 - 0.1*(-15.333) = 1.5333" in text and "(x - mean x)^2" in text
