import csv
import json
import os
import subprocess
import sys
from functools import reduce
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from fitline.files.sources.samples import SAMPLES
from support.terminal import FITLINE

X, Y = [1, 2, 4, 7, 9], [2.1, 3.9, 8.3, 13.8, 18.4]
PUBLIC = Path(__file__).parents[3] / "shared"


@pytest.fixture(autouse=True)
def data(private_folders):
    Path("d.csv").write_text("mass [kg],[/]\n" + "".join(f"{x},{y}\n" for x, y in zip(X, Y, strict=True)) + "3,NA\n")


def test_json_has_the_documented_names_and_scipys_values(fit_json):
    result, theirs = fit_json("d.csv"), stats.linregress(X, Y)
    assert [result[name] for name in ("n", "skipped", "x", "y")] == [5, 1, "mass [kg]", "[/]"]
    sse = sum((theirs.slope * x + theirs.intercept - y) ** 2 for x, y in zip(X, Y, strict=True))
    expected = {"m": theirs.slope, "b": theirs.intercept, "mse": sse / 5}
    assert {name: result["gradient_descent"][name] for name in expected} == pytest.approx(expected)
    expected |= {"m_stderr": theirs.stderr, "b_stderr": theirs.intercept_stderr, "r2": theirs.rvalue**2}
    expected |= {"sse": sse, "residual_sd": (sse / 3) ** 0.5}
    assert {name: result["least_squares"][name] for name in expected} == pytest.approx(expected)
    assert result["least_squares"]["m_interval"] == pytest.approx(
        stats.t.interval(0.95, 3, theirs.slope, theirs.stderr)
    )
    assert result["gradient_descent"]["status"] == "converged"


def test_text_says_what_was_skipped_and_when_it_extrapolates(fit):
    status, out, _ = fit("d.csv", "--predict", 20, "--solve", 5, "--list-skipped", "--plot")
    assert status == 0
    for words in ("Skipped 1 row (y is missing)", "line 7: y is missing: 3,NA", "Extrapolating", "For y = 5, x = 2.4"):
        assert words in out
    assert sum(map(out.count, "●◆▘▝▖▗")) == 5 and "\x1b" not in out


def test_the_equation_reproduces_the_fit_on_epoch_times(fit_json):
    Path("e.csv").write_text("t,v\n" + "".join(f"{1_700_000_000 + 60 * i},{20 + i / 7}\n" for i in range(9)))
    equation = fit_json("e.csv")["equation"]
    assert eval(equation.removeprefix("y = "), {"x": 1_700_000_000}) == pytest.approx(20, abs=1e-8)


def test_dates_can_be_predicted_and_solved(fit_json):
    Path("t.csv").write_text("day,v\n2024-01-01,10\n2024-01-11,20\n2024-01-21,30\n")
    result = fit_json("t.csv", "--predict", "2024-01-06", "--solve", 25)
    assert (result["x_origin"], result["x_unit"]) == ("2024-01-01T00:00:00", "day")
    assert (result["predictions"][0]["y"], result["solutions"][0]["x_time"]) == (15, "2024-01-16T00:00:00")


def test_diverging_is_a_result(fit_json):
    descent = fit_json("--sample", "thermistor", "--scale", "raw")["gradient_descent"]
    assert descent["status"] == "diverged" and descent["rate_limit"] < 1e-6


def test_two_points_give_null_and_a_sentence_for_uncertainty(fit, fit_json):
    assert fit_json("--sample", "pair")["least_squares"]["m_stderr"] is None
    assert "Too few points" in fit("--sample", "pair")[1]


def test_trace_has_every_step_from_the_start(fit_json):
    result = fit_json("d.csv", "--start", "-1,2", "--steps", 7, "--trace", "trace.csv")["gradient_descent"]
    with Path("trace.csv").open() as file:
        rows = [{name: float(cell) for name, cell in row.items()} for row in csv.DictReader(file)]
    assert [row["step"] for row in rows] == list(range(8))
    assert rows[0] == pytest.approx({"step": 0, "m": -1, "b": 2, "error": np.mean((2 - np.array(X) - Y) ** 2)})
    assert (rows[-1]["m"], rows[-1]["b"]) == (result["m"], result["b"])


@pytest.mark.parametrize("target", ["d.csv", "notes.txt"])
def test_trace_does_not_replace_other_files(fit, target):
    Path("notes.txt").write_text("precious")
    before = Path(target).read_text()
    assert fit("d.csv", "--trace", target)[0] == 1
    assert Path(target).read_text() == before


def test_a_random_start_follows_its_seed(fit_json):
    starts = [fit_json("d.csv", "--start", "random", "--seed", seed, "--steps", 0) for seed in (1, 1, 2)]
    assert starts[0] == starts[1] != starts[2]


@pytest.mark.parametrize("name", SAMPLES)
def test_every_sample_converges(fit_json, name):
    assert fit_json("--sample", name)["gradient_descent"]["status"] == "converged"


@pytest.mark.parametrize(
    ("words", "expected", "cause"),
    [
        (["nowhere.csv"], 1, "No such file"),
        (["."], 1, "directory"),
        (["d.csv", "-x", "z"], 1, "'mass [kg]', '[/]'"),
        (["d.csv", "--predict", "soon"], 1, "not a number"),
        *[(["d.csv", "--rate", rate], 2, "above zero") for rate in ("0", "-1", "nan", "fast")],
        *[(["d.csv", "--start", start], 2, "M,B") for start in ("1", "1,2,3", "a,b", "nan,0")],
        ([], 2, "give a file"),
        (["d.csv", "--level", "0.05"], 2, "such as 0.95"),
        (["d.csv", "--degree", "11"], 2, "from 1 to 10"),
        (["d.csv", "--replicates", "3"], 2, "needs --solve"),
        (["d.csv", "--code", "c", "--predict", "1"], 2, "prints nothing else"),
        (["d.csv", "--figure", "f.doc"], 1, ".svg, .png or .pdf"),
        (["d.csv", "--residuals", "d.csv", "--force"], 1, "being read"),
        (["d.csv", "--colour"], 2, "unrecognized"),
    ],
)
def test_a_problem_is_one_line_and_a_status(fit, words, expected, cause):
    status, out, err = fit(*words)
    assert (status, out, err.count("\n")) == (expected, "", 1)
    assert cause in err


def test_escape_codes_in_a_header_are_spelled_out(fit):
    Path("e.csv").write_text("a\x1b[2J\x08,b\x1b]0;x\x07\n1,2\n2,5\n")
    out = fit("e.csv", "--plot")[1]
    assert "\\x08" in out and "\x1b" not in out and "\x07" not in out


def test_fit_reads_standard_input_and_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "fitline", "fit", "-", "--json"]
    result = subprocess.run(command, input="1,2\n2,4\n", capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert json.loads(result.stdout)["least_squares"]["m"] == 2
    assert "numpy.linalg" in imported and not imported & {"textual", "plotext", "scipy", "pandas"}


def test_the_app_without_a_terminal_points_to_fit():
    result = subprocess.run([FITLINE], stdin=subprocess.DEVNULL, capture_output=True, text=True, start_new_session=True)
    assert result.returncode == 1 and "fitline fit" in result.stderr


def test_list_columns_shows_the_table_as_it_was_read(fit):
    status, out, _ = fit("d.csv", "--list-columns")
    assert status == 0 and all(words in out for words in ("mass [kg]", "numbers", "13.8", "line 7: y is missing"))
    status, out, err = fit("d.csv", "--list-columns", "-y", "z")
    assert status == 1 and "mass [kg]" in out and "no column 'z'" in err


def test_a_closed_output_is_one_line():
    result = subprocess.run(f"{FITLINE} fit d.csv >&-", shell=True, capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1) and "closed" in result.stderr


def test_a_trace_and_the_result_share_a_redirected_output():
    subprocess.run(f"{FITLINE} fit d.csv --steps 2 --trace /dev/stdout > out", shell=True, check=True)
    lines = Path("out").read_text().splitlines()
    assert (lines[0], lines[3][:2]) == ("step,m,b,error", "2,") and "Least squares" in lines


def test_r2_is_one_only_on_a_perfect_line(fit):
    Path("n.csv").write_text("x,y\n1,1000000\n2,2000001\n3,3000000\n4,4000001\n")
    Path("p.csv").write_text("x,y\n1,0.1\n2,0.2\n3,0.3\n")
    assert "R²          1 - 1.6e-13\n" in fit("n.csv")[1] and "R²          1\n" in fit("p.csv")[1]


@pytest.mark.parametrize(
    ("line", "offered"),
    [("fit --calib", "--calibration"), ("--method ada", "adam"), ("fi", "fit"), ("fit d.", "d.csv")],
)
def test_the_shell_is_offered_flags_values_and_files(line, offered):
    asked = {"_ARGCOMPLETE": "1", "COMP_LINE": f"fitline {line}", "COMP_POINT": str(len(line) + 8)}
    output = subprocess.check_output(["bash", "-c", f"{FITLINE} 8>&1"], env=os.environ | asked, text=True)
    assert offered in output.split()


@pytest.mark.skipif(not PUBLIC.exists(), reason="the public files are not part of the project")
@pytest.mark.parametrize("folder", ["reference", "fits"])
def test_public_files_with_known_answers(fit_json, folder):
    for entry in json.loads((PUBLIC / folder / "manifest.json").read_text()):
        result = fit_json(PUBLIC / folder / entry["file"], *entry["args"])
        figures = {"n": result["n"]} | result["least_squares"] | result["least_squares"]["textbook"]
        for name in entry.keys() & figures.keys():
            expected = pytest.approx(entry[name], rel=10.0 ** -entry.get("digits", 9), abs=0)
            assert figures[name] == expected, (entry["file"], name)
        for path, (low, high) in entry.get("between", {}).items():
            found = reduce(lambda part, key: part[int(key) if key.isdigit() else key], path.split("."), result)
            assert low <= found <= high, (entry["file"], path)
        kinds = {finding["kind"] for finding in result["findings"]}
        assert kinds >= set(entry.get("finds", ())) and kinds.isdisjoint(entry.get("not_finds", ())), entry["file"]
