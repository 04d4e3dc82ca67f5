"""The fit as code to take away."""

import re
from typing import NamedTuple

import numpy as np

from fitline.errors import Problem
from fitline.results.equation import expression, sample_x
from fitline.results.result import FitResult
from fitline.results.summary import title
from fitline.selection.formula.notation import Notation
from fitline.selection.formula.tree import FUNCTIONS, Node, X, apply, evaluate, renamed
from fitline.text import printable, short, to_ascii
from fitline.timebase import DAY, UNITS

SPREADSHEET_EPOCH = 25569  # the serial number of 1970-01-01
TOLERABLE = 0.01  # of the scatter: what single precision may add to it

_SPREADSHEET = {name: name.upper() + "({})" for name in FUNCTIONS} | {"log2": "(LN({})/LN(2))"}
_PYTHON = {name: f"math.{name}({{}})" for name in FUNCTIONS} | {"ln": "math.log({})", "abs": "abs({})"}
NOTATIONS = {
    "c": Notation(repr, power="pow({}, {})", functions={"ln": "log({})", "abs": "fabs({})"}),
    "python": Notation(repr, power="{} ** {}", functions=_PYTHON),
    "spreadsheet": Notation(lambda value: repr(value).upper(), lambda _: "A2", functions=_SPREADSHEET, space=""),
}


class Code(NamedTuple):
    text: str
    remarks: tuple[str, ...] = ()  # what would be comments, in a language that has none


def as_code(result: FitResult, language: str, label: str = "") -> Code:
    """A function of the measured x, or a formula of cell A2. One of several is named after its label."""
    formula, is_measured = expression(result, nested=True)
    across, up = result.description.x, result.description.y
    low, high = (across.measured_text(float(x)) for x in sample_x(result)[[0, -1]])
    gives = f"It gives {up.measured_name if is_measured else up.name}, and was fitted from {low} to {high}."
    if language == "spreadsheet":
        zone = f", as a time in {across.time.zone_name}" if across.time and across.time.utc else ""
        if time := across.time:
            start = time.origin / DAY + (0 if time.clock else SPREADSHEET_EPOCH)
            elapsed = apply("*", apply("-", X, start), DAY / UNITS[time.unit])
            formula = renamed(formula, lambda _: elapsed)
        return Code(f"={NOTATIONS[language].write(formula)}", (f"Put {across.measured_name} in A2{zone}. {gives}",))

    body = NOTATIONS[language].write(formula)
    if re.search(r"\b(inf|nan)\b", body):
        raise Problem("The fit holds a number that is too large to write as code.")
    name = "fit" + re.sub("[^A-Za-z0-9]", _spelled, f"_{label}" if label else "")
    takes = f"x is {across.measured_name}" + (f", in {across.time.describe()}." if across.time else ".")
    comments = [_comment(line) for line in (f"{title(result)}.", f"{takes} {gives}", _on_precision(result, formula))]
    if language == "python":
        head = ["import math", "", ""] if "math." in body else []
        return Code("\n".join([*head, *(f"# {line}" for line in comments), f"def {name}(x):", f"    return {body}"]))
    head = ["#include <math.h>", ""] if re.search(r"\w\(", body) else []
    function = [f"double {name}(double x) {{", f"    return {body};", "}"]
    return Code("\n".join([*head, *(f"/* {line} */" for line in comments), *function]))


def _spelled(mark: re.Match[str]) -> str:
    """Labels that differ must give names that differ, or one function would hide another."""
    return "_" if mark.start() == 0 else f"_{ord(mark[0]):x}_"


def _comment(text: str) -> str:
    """Nothing in a column's name may end the comment, or declare an encoding for the file."""
    return re.sub(r"(?<=\*)(?=/)|(?<=/)(?=\*)|(?<=\?)(?=\?)|(?<=coding)(?=[:=])", " ", to_ascii(printable(text)))


def _on_precision(result: FitResult, formula: Node) -> str:
    x = sample_x(result)
    x = x[:-1] + np.diff(x) / np.pi  # round numbers would hide the rounding
    with np.errstate(all="ignore"):
        y = evaluate(formula, {X: x})
        known = np.isfinite(y)
        lost = float(np.abs(evaluate(formula, {X: x.astype(np.float32)}) - y)[known].max(initial=0.0))
    if not np.isfinite(lost):
        return "Single precision is not enough: it overflows. Use 64-bit floats."
    fit = result.fit
    share = max(TOLERABLE * fit.mse**0.5 / fit.y_spread, 1e-6)  # measured y has other units, so compare as shares
    if lost <= share * float(y[known].std() if known.any() else 0.0) or lost == 0:
        return f"Single precision is enough: it errs by about {short(lost, 1)} at most."
    return f"Single precision is not enough: it errs by up to {short(lost, 2)}. Use 64-bit floats."
