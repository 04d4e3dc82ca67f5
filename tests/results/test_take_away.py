import csv
import math
import re
import shlex
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import fitline
from fitline.cli import arguments
from fitline.results import figure
from fitline.results.command import as_command
from fitline.workspace.settings import Settings

MODELS = [
    ["--sample", "adc"],
    ["--sample", "adc", "--through-origin"],
    ["--sample", "ntc", "--degree", "4"],
    ["--sample", "ntc", "-x", "ln(R)", "-y", "1/(T+273.15)", "--degree", "3"],
    ["--sample", "ntc", "-x", "log2(R)", "-y", "(T-200)^2"],
    ["--sample", "pendulum", "--model", "power"],
    ["--sample", "pendulum", "--model", "exp"],
    ["--sample", "pendulum", "-x", "-L^2", "-y", "log10(T)"],
    ["--sample", "adc", "-y", "ln(2*(volts+1)/(5-volts))"],
    ["epoch.csv", "--degree", "3"],
]
AT = {"adc": 1234, "ntc": 7000, "pendulum": 0.55, "--degree": 1_700_000_333}
every_model = pytest.mark.parametrize("words", MODELS, ids=" ".join)


@pytest.fixture(autouse=True)
def data(private_folders):
    Path("epoch.csv").write_text("t,v\n" + "".join(f"{1_700_000_000 + 60 * i},{math.sin(i / 5)}\n" for i in range(20)))


def expected(fit_json, words):
    return pytest.approx(fit_json(*words, "--predict", AT[words[1]])["predictions"][0]["y"], rel=1e-9)


@every_model
def test_the_equation_gives_the_prediction(fit_json, words):
    right = fit_json(*words)["equation"].partition(" = ")[2].replace("^", "**")
    names = vars(math) | {"ln": math.log} | dict.fromkeys(["x", "R", "L", "code"], AT[words[1]])
    assert eval(right, names) == expected(fit_json, words)


@every_model
def test_python_code_gives_the_prediction(fit, fit_json, words):
    exec(fit(*words, "--code", "python")[1], names := {})
    assert names["fit"](AT[words[1]]) == expected(fit_json, words)


@every_model
def test_a_spreadsheet_formula_gives_the_prediction(fit, fit_json, words):
    (formula,) = fit(*words, "--code", "spreadsheet")[1].splitlines()
    names = {name.upper(): value for name, value in vars(math).items()} | {"LN": math.log, "A2": AT[words[1]]}
    assert eval(formula.removeprefix("=").replace("^", "**"), names) == expected(fit_json, words)
    assert not re.search(r"[=(*/]-[\w.]+\^", formula)  # a spreadsheet would take the minus first


def test_a_spreadsheet_formula_takes_a_date(fit, fit_json):
    formula = fit("--sample", "drift", "--per", "hour", "--code", "spreadsheet")[1]
    (answer,) = fit_json("--sample", "drift", "--predict", "2024-03-10 12:00")["predictions"]
    assert eval(formula[1:], {"A2": 45361.5}) == pytest.approx(answer["y"])


def compiled(code, x):
    Path("fit.c").write_text(f'{code}\n#include <stdio.h>\nint main(void) {{ printf("%.17g", fit({x})); }}\n')
    subprocess.run(["cc", "-std=c99", "-Wall", "-Werror", "fit.c", "-lm"], check=True)
    return float(subprocess.check_output("./a.out"))


@every_model
@pytest.mark.skipif(not shutil.which("cc"), reason="there is no C compiler")
def test_c_code_gives_the_prediction(fit, fit_json, words):
    assert compiled(fit(*words, "--code", "c")[1], AT[words[1]]) == expected(fit_json, words)


def test_a_name_stays_inside_its_comment(fit):
    Path("n.csv").write_text('"a*/ oops /*??/","b\\ coding: rot13\x0cimport os"\n1,2\n2,4\n')
    exec(fit("n.csv", "--code", "python")[1].encode(), names := {})
    assert names["fit"](3) == 6 and "os" not in names
    if shutil.which("cc"):
        assert compiled(fit("n.csv", "--code", "c")[1], 3) == 6


def test_code_says_whether_single_precision_will_do(fit):
    assert "Single precision is enough" in fit("--sample", "adc", "--code", "c")[1]
    assert "Single precision is not enough" in fit("epoch.csv", "--code", "c")[1]


def test_the_residual_table_has_every_point_of_every_fit(fit):
    Path("g.csv").write_text("g,x,y\n=a,1,2\n=a,2,5\n=a,3,5\nb,1,1\nb,2,1.5\nb,4,4\n")
    assert fit("g.csv", "--by", "g", "--residuals", "r.csv")[0] == 0
    rows = list(csv.DictReader(Path("r.csv").read_text().splitlines()))
    assert [row["fit"] for row in rows] == ["'=a"] * 3 + ["b"] * 3
    for part in (rows[:3], rows[3:]):
        x, y, fitted, residual = (
            np.array([float(row[name]) for row in part]) for name in ("x", "y", "fitted", "residual")
        )
        assert fitted == pytest.approx(np.polyval(np.polyfit(x, y, 1), x)) and residual == pytest.approx(y - fitted)


@pytest.mark.parametrize(
    ("flag", "name"), [("--residuals", "r.csv"), *(("--figure", f"f.{end}") for end in ("svg", "png", "pdf"))]
)
def test_only_an_earlier_file_of_the_same_kind_is_replaced_unasked(fit, flag, name):
    Path(name).write_text("precious")
    assert (fit("--sample", "pendulum", flag, name)[0], Path(name).read_text()) == (1, "precious")
    assert fit("--sample", "pendulum", flag, name, "--force")[0] == fit("--sample", "drift", flag, name)[0] == 0


def test_a_figure_shows_names_as_text_with_the_equation_and_the_band(fit):
    Path("n.csv").write_text("<b>&$\\frac$,_y\n1,3\n2,5.1\n3,6.9\n4,9\n")
    assert fit("n.csv", "--figure", "f.svg")[0] == 0
    texts = "|".join(node.text or "" for node in ElementTree.parse("f.svg").iter("{http://www.w3.org/2000/svg}text"))
    for words in ("<b>&$\\frac$", "_y", "y = 1.98 * x + 1.05", "95% confidence band", "residual"):
        assert words in texts


def test_a_discounted_point_does_not_flatten_the_figure():
    x = np.arange(20.0)
    y = np.where(x == 7, -999, x + np.sin(5 * x) / 10)
    top, bottom = figure._draw({"": fitline.fit(x, y, robust=True)}).axes
    assert top.get_ylim()[0] > -15 and bottom.get_ylim()[0] > -1
    assert [line.get_xdata().tolist() for line in top.lines if line.get_marker() == "v"] == [[7]]


def test_without_matplotlib_a_line_says_how_to_get_it(fit, monkeypatch):
    monkeypatch.setattr(figure, "find_spec", lambda name: None)
    status, out, err = fit("--sample", "adc", "--figure", "f.png")
    assert (status, out, err.count("\n")) == (1, "", 1) and "pip install" in err


def test_the_command_reads_back_as_the_same_request():
    words = ["fit", "./-a b.csv", "-x", "-ln(`a $(b)`)", "-y", "it's", "-y", "c", "--where", 'g == "A"', "--from", "-5"]
    words += ["--missing", "-99", "--missing", "0", "--degree", "2", "--robust", "--level", "0.9", "--start", "-1,2"]
    args = arguments.parse([*words, "--delimiter", "space", "--errors", "textbook", "--weight", "1/x", "--rate", "0.3"])
    options, settings = arguments.read_options(args), Settings(**arguments.given_settings(args))
    command = as_command(["-a b.csv"], [], options, args.recipes, settings.model, settings.confidence, settings)
    again = arguments.parse(shlex.split(command)[1:])
    assert (again.files, again.recipes, arguments.read_options(again)) == (args.files, args.recipes, options)
    assert Settings(**arguments.given_settings(again)) == settings
