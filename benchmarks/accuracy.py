"""Correct digits of m and of its standard error, against exact fractions."""

import json
import math
import subprocess
import warnings

import numpy as np
from scipy import stats

from common import cached, print_table, write_columns
from support.oracles import digits, exact_fit, hard_cases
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


def main():
    warnings.simplefilter("ignore")
    tools = {"fitline": with_fitline, "numpy.polyfit": with_polyfit, "scipy linregress": with_linregress}
    tools["gnuplot stats"] = with_gnuplot
    rows = []
    for number, (name, (x, y)) in enumerate(hard_cases().items()):
        path = cached(f"hard-{number}.csv", lambda path, x=x, y=y: write_columns(path, {"x": x, "y": y}))
        truth, answers = exact_fit(x, y), (tool(path, x, y) for tool in tools.values())
        cells = (f"{int(digits(m, truth['m']))} / {int(digits(error, truth['m_stderr']))}" for m, error in answers)
        rows.append((name, *cells))
    print_table(["Digits of m / of its standard error", *tools], rows)


if __name__ == "__main__":
    main()
