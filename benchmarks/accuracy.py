"""Correct digits of lines and polynomials, against exact fractions.

Give a folder that holds NIST's StRD files, such as Filip.dat, to check against their certified values too.
"""

import json
import math
import re
import subprocess
import sys
import warnings
from pathlib import Path

import numpy as np
import statsmodels.api as sm
from scipy import stats

import fitline
from common import cached, print_table, write_columns
from support.oracles import digits, exact_fit, hard_cases
from support.polynomials import exact_polynomial, hard_polynomials
from support.terminal import FITLINE


def with_fitline(path, x, y):
    result = json.loads(subprocess.check_output([FITLINE, "fit", path, "--json"]))["least_squares"]
    return result["m"], result["m_stderr"]


def with_polyfit(path, x, y):
    (m, _), covariance = np.polyfit(x, y, 1, cov=True)
    return m, np.sqrt(covariance[0, 0])


def with_linregress(path, x, y):
    result = stats.linregress(x, y)
    return result.slope, result.stderr


def with_gnuplot(path, x, y):
    script = f"set datafile separator ','; stats '{path}' using 1:2 nooutput; set print '-'; "
    script += "print sprintf('%.17g %.17g', STATS_slope, STATS_slope_err)"
    words = subprocess.run(["gnuplot", "-e", script], capture_output=True, text=True).stdout.split()
    return map(float, words or (math.nan, math.nan))


def lines():
    tools = {"fitline": with_fitline, "numpy.polyfit": with_polyfit, "scipy linregress": with_linregress}
    tools["gnuplot stats"] = with_gnuplot
    rows = []
    for number, (name, (x, y)) in enumerate(hard_cases().items()):
        path = cached(f"hard-{number}.csv", lambda path, x=x, y=y: write_columns(path, {"x": x, "y": y}))
        truth, answers = exact_fit(x, y), (tool(path, x, y) for tool in tools.values())
        cells = (f"{int(digits(m, truth['m']))} / {int(digits(error, truth['m_stderr']))}" for m, error in answers)
        rows.append((name, *cells))
    print_table(["Digits of m / of its standard error", *tools], rows)


POLYNOMIAL_TOOLS = {
    "fitline": lambda x, y, degree: fitline.fit(x, y, degree=degree).coefficients,
    "numpy.polyfit": lambda x, y, degree: np.polyfit(x, y, degree)[::-1],
    "statsmodels": lambda x, y, degree: sm.OLS(y, np.vander(x, degree + 1, True)).fit().params,
}


def polynomials(title, cases, tools):
    """Each case is a name, x, y and the true coefficients."""
    rows = [
        (name, *(int(min(map(digits, tool(x, y, len(truth) - 1), truth, strict=True))) for tool in tools.values()))
        for name, x, y, truth in cases
    ]
    print_table([f"Digits of the worst coefficient, {title}", *tools], rows)


def nist_cases(folder):
    for name in ("Pontius", "Filip", *(f"Wampler{number}" for number in range(1, 6))):
        if (path := Path(folder, f"{name}.dat")).exists():
            y, x = np.loadtxt(path, skiprows=60).T
            yield name, x, y, list(map(float, re.findall(r"^ +B\d+ +(\S+)", path.read_text(), re.MULTILINE)))


def main():
    warnings.simplefilter("ignore")
    lines()
    cases = [(name, x, y, exact_polynomial(x, y, degree)[0]) for name, (x, y, degree) in hard_polynomials().items()]
    polynomials("against exact fractions", cases, POLYNOMIAL_TOOLS)
    for folder in sys.argv[1:]:
        exact = {"exact fractions": lambda *case: exact_polynomial(*case)[0]}
        polynomials("against NIST's values", nist_cases(folder), POLYNOMIAL_TOOLS | exact)


if __name__ == "__main__":
    main()
