import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fitline.errors import Problem
from fitline.selection.formula.inverse import Branch, rearrangements
from fitline.selection.formula.notation import Notation
from fitline.selection.formula.parser import parse_condition, parse_formula
from fitline.selection.formula.tree import FUNCTIONS, Name, X, Y, apply, evaluate, slope

trees = st.recursive(
    st.sampled_from([X, Name("a b`c"), 2.0, 0.5, 1e-7]),
    lambda inner: (
        st.builds(apply, st.sampled_from("+-*/^"), inner, inner)
        | st.builds(apply, st.sampled_from(["negative", *FUNCTIONS]), inner)
    ),
    max_leaves=8,
)
ONE_WAY = ["x^2", "1/(x+273.15)", "ln(x)", "log10(2*x)", "-x^3", "2^x", "sqrt(x)-1", "5-exp(-x)", "atan(x)", "abs(x)"]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1+2*x", 7),
        ("-x^2", -9),
        ("2^-x", 0.125),
        ("2^x^2", 512),
        ("x²/2/3", 1.5),
        ("10-x-2", 5),
        ("x**2 × 1e-1", 0.9),
        ("LN(exp(x))", 3),
        ("(1−x)*.5", -1),
    ],
)
def test_a_formula_means_what_it_does_on_paper(text, value):
    assert evaluate(parse_formula(text), {X: 3.0}) == pytest.approx(value)


@given(trees)
def test_what_is_written_reads_back_as_the_same_tree(tree):
    assert parse_formula(Notation().write(tree)) == tree


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "ends too soon"),
        ("2x", r"\* to multiply"),
        ("log(x)", "ln or log10"),
        ("(x", "not closed"),
        ("x > 2", "no number"),
        ('"x"', "backticks"),
        ("__import__('os').system('true')", "is none of"),
        ("x.__class__()", "is none of"),
        ("x[0]", "out of place"),
        ("(" * 50 + "x" + ")" * 50, "deep"),
        ("-" * 5000 + "x", "more than 200 parts"),
    ],
)
def test_what_is_no_formula_gets_its_cause(text, cause):
    with pytest.raises(Problem, match=cause):
        parse_formula(text)


def test_comparisons_chain_and_bind_tighter_than_logic():
    assert parse_condition("1 < x <= 2 or not y = 3") == apply(
        "or", apply("and", apply("<", 1.0, X), apply("<=", X, 2.0)), apply("not", apply("==", Y, 3.0))
    )
    with pytest.raises(Problem, match="needs a comparison"):
        parse_condition("x and y")


@pytest.mark.parametrize("text", [*ONE_WAY, "x^x", "x/(4095-x)", *(f"{name}(x/4)" for name in FUNCTIONS)])
def test_slopes_match_finite_differences(text):
    formula, x, h = parse_formula(text), np.array([0.7, 2.9]), 1e-6
    expected = (evaluate(formula, {X: x + h}) - evaluate(formula, {X: x - h})) / (2 * h)
    assert slope(formula, {X: x}, X) == pytest.approx(expected, rel=1e-7)


@pytest.mark.parametrize("text", [*ONE_WAY, "ln(10000*x/(4095-x))"])
def test_a_formula_is_turned_back_inside_and_beyond_the_data(text):
    formula, x = parse_formula(text), np.array([1e-3, 0.2, 1, 1.7, 3, 9])
    assert Branch(formula, 1, 3).solve(evaluate(formula, {X: x})) == pytest.approx(x, rel=1e-10)


def test_the_way_back_keeps_to_the_branch_that_was_measured():
    square, reciprocal = parse_formula("x^2"), parse_formula("1/x")
    assert Branch(square, -3, -1).solve(np.array([16.0, -1])) == pytest.approx([-4, math.nan], nan_ok=True)
    assert Branch(reciprocal, 1, 3).solve(np.array([1e6, -1])) == pytest.approx([1e-6, math.nan], nan_ok=True)
    assert not Branch(square, -1, 3).is_one_way and not Branch(reciprocal, -1, 3).is_one_way


@pytest.mark.parametrize("text", ONE_WAY)
def test_one_rearrangement_undoes_the_formula(text):
    formula, x = parse_formula(text), np.array([0.4, 1.3])
    found = [evaluate(candidate, {Y: evaluate(formula, {X: x})}) for candidate in rearrangements(formula, Y)]
    assert any(np.allclose(values, x) for values in found)
