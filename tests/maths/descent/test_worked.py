"""The worked step is checked as a student would: by doing its arithmetic."""

import math

import numpy as np
import pytest
from pytest import approx

from fitline.maths.curve import Box, Curve
from fitline.maths.descent.rules import RULES
from fitline.maths.descent.run import advance
from fitline.maths.descent.settings import DescentSettings, start_run
from fitline.maths.descent.surface import surface_of
from fitline.maths.descent.worked import work_out
from fitline.maths.least_squares import least_squares
from fitline.maths.model import Model
from fitline.maths.observations import Observations


def start(x, y, model=None, weights=None, **settings):
    x, y, settings = np.array(x, float), np.array(y, float), DescentSettings(**settings)
    fit, box = least_squares(Observations(x, y, weights), model or Model()), Box.around(x, y)
    return start_run(surface_of(fit, settings.scale, box), box, settings)


def calculate(numbers):
    return eval(numbers.replace("·", "*").replace("²", "**2"), {"sqrt": math.sqrt, "sign": np.sign})


def test_the_textbook_step():
    step = work_out(start([1, 2, 3], [2, 3, 5], scale="raw", start=Curve.line(0.0, 0.0)))
    assert [(row.miss, row.products[1]) for row in step.rows] == [(-2, -2), (-3, -6), (-5, -15)]
    assert (step.names, step.sums) == (("b", "m"), approx([-10, -23]))
    assert [line.numbers() for line in step.workings[1]] == ["(2/3)·(-23)", "0 - 0.1·(-15.333)"]


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("scale", ["raw", "standard"])
@pytest.mark.parametrize(("model", "weights"), [(Model(), None), (Model(2, True), np.arange(1.0, 7))])
def test_every_line_of_every_rule_adds_up(rule, scale, model, weights):
    x, y = [0.1, 0.5, 0.6, 1.1, 1.4, 2], [2, 3, 2.5, 4, 5.5, 6]
    run = advance(start(x, y, model, weights, method=rule, scale=scale, rate=0.01, momentum=0.7), 3)
    step, values = work_out(run), run.state.parameters
    for row in step.rows:
        assert row.miss == approx(np.dot(values, row.features) - row.target)
        assert row.products == approx([row.weight * feature * row.miss for feature in row.features])
        values = row.after or values
    assert step.count == len(step.rows) and step.sums == approx(np.sum([row.products for row in step.rows], axis=0))
    for lines in step.workings:
        assert [calculate(line.numbers(15)) for line in lines] == approx([line.value for line in lines], rel=1e-5)
    assert tuple(lines[-1].value for lines in step.workings) == step.after == advance(run, 1).state.parameters


@pytest.mark.parametrize("rule", RULES)
def test_many_points_give_a_few_rows(rule):
    step = work_out(start(range(1000), np.arange(1000) % 7, method=rule, batch_size=40), 5)
    assert (len(step.rows), step.count) == (5, 40 if rule == "mini-batch" else 1000)
