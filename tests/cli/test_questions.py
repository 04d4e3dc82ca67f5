import json
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def bowl(private_folders):
    Path("d.csv").write_text("t,v\n" + "".join(f"{t},{(t - 5) ** 2 + 3 + t % 3 / 10}\n" for t in range(1, 13)))


@pytest.mark.parametrize(("flag", "name"), [("--solve", "solutions"), ("--predict", "predictions")])
def test_a_file_of_values_is_answered_as_each_is_alone(fit, flag, name):
    values, model = [12, -4, 30, 3.2, -7, 80, 5], ["d.csv", "--degree", 2, "--json"]
    model += ["-x", "sqrt(t)"] * (flag == "--predict")
    Path("u.txt").write_text("".join(f"{value}\n" for value in values))
    status, out, err = fit(*model, flag, "@u.txt")
    alone = [json.loads(fit(*model, flag, value)[1])[name][0] for value in values if value > 0]
    for one, expected in zip(json.loads(out)[name], alone, strict=True):
        assert one == {key: pytest.approx(value) for key, value in expected.items()}
    assert (status, [line.split(": ")[1] for line in err.splitlines()]) == (1, ["-4", "-7"])
    assert flag == "--predict" or any("other_x" in one for one in alone)


def test_an_answer_names_the_axes_as_the_equation_does(fit):
    out = fit("d.csv", "--model", "exp", "--predict", 3)[1]
    assert "  v = " in out and "At t = 3, v = " in out


def test_a_prediction_that_no_finite_reading_gives_is_refused(fit):
    Path("far.csv").write_text("a,b\n2.7e80,3e80\n3.5e80,3.7e80\n")
    status, _, err = fit("far.csv", "-y", "1/(b+1)", "--through-origin", "--predict", 3, "--json")
    assert status == 1 and "which no b does" in err
