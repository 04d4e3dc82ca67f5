"""Every flag, with its help."""

import argparse
from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

from fitline import __version__
from fitline.errors import Problem
from fitline.files.options import MAX_LINES
from fitline.files.sources.samples import SAMPLES
from fitline.files.typed_options import CONVERTERS, typed_level, whole_number
from fitline.maths.descent.rules import RULES
from fitline.maths.descent.scaling import SCALINGS
from fitline.maths.model import MAX_DEGREE
from fitline.selection.recipe import SHORTHANDS
from fitline.text import printable
from fitline.timebase import UNITS
from fitline.workspace.typed_settings import typed_batch_size, typed_momentum, typed_rate, typed_start, typed_steps

APP_EXAMPLES = """\
Fit y = m*x + b by least squares and gradient descent, and watch.

examples:
  fitline                                   place points; t opens the lessons
  fitline log.csv -x time -y volts          open a table
  tail -f log.csv | fitline - --window 500  follow live data
  fitline fit log.csv                       print the result: see fit --help"""
FIT_EXAMPLES = """\
Print the least-squares fit, how far to trust it, and where descent ends.

examples:
  fitline fit log.csv -x adc -y volts --code c
  fitline fit pendulum.csv -x L -y 'T^2' --sigma sT --figure fit.svg
  fitline fit standards.csv --weight '1/x^2' --solve @unknowns.txt
  fitline fit sensors.csv --by sensor --from 2024-03-01 --json"""


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, usage: str, description: str) -> None:
        layout = partial(argparse.RawDescriptionHelpFormatter, max_help_position=24, width=79)
        super().__init__(prog, usage, description, formatter_class=layout, add_help=False, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)} (see {self.prog} --help)\n")

    def group(self, title: str) -> Callable[..., None]:
        """A function that adds a flag under this title. One without a `value` is a switch."""
        group = self.add_argument_group(title)

        def add(flag: str, value: str, says: str, convert: Callable[[str], object] = str, **more: Any) -> None:
            how = {"metavar": value, "type": _checked(convert)} if value else {"action": "store_true", "default": None}
            group.add_argument(flag, help=says, **how, **more)

        return add


def _checked[T](convert: Callable[[str], T]) -> Callable[[str], T]:
    def check(text: str) -> T:
        try:
            return convert(text)
        except Problem as problem:
            raise argparse.ArgumentTypeError(str(problem)) from None

    return check


def fit_parser() -> Parser:
    parser = Parser("fitline fit", "%(prog)s (FILE... | -) [options]", FIT_EXAMPLES)
    _add_data_and_model(parser, "tables, each fitted by itself; - is standard input")

    add = parser.group("answers")
    add("--predict", "X", "y at this x or date; repeat it, or give @FILE", action="append")
    add("--solve", "Y", "x for this measured y; repeat it, or give @FILE", action="append")
    add("--replicates", "N", "each --solve value is the mean of N readings", whole_number(1, 10**6))
    add("--calibration", "", "each standard's recovery, and the detection limits")

    add = parser.group("output")
    add("--json", "", "print JSON, at full precision")
    add("--plot", "", "also print the picture")
    add("--code", "LANGUAGE", "print the fit as c, python or spreadsheet", choices=("c", "python", "spreadsheet"))
    add("--figure", "FILE", "write a figure: .svg, .png or .pdf")
    add("--residuals", "FILE", "write each point's fitted value and residual")
    add("--trace", "FILE", "write m, b and error at every step of descent")
    add("--force", "", "replace files that fitline did not write")
    add("--list-columns", "", "only show the table as it was read")
    add("--list-skipped", "", "list the lines that gave no point")
    _add_reading_and_descent(parser)
    return parser


def app_parser() -> Parser:
    parser = Parser("fitline", "%(prog)s [FILE | -] [options]", APP_EXAMPLES)
    _add_data_and_model(parser, "a table; - is standard input")

    add = parser.group("app")
    add("--lesson", "FILE", "play a lesson file, or a built-in lesson by its number")
    add("--follow", "", "add points as the file grows")
    add("--window", "N", "keep only the latest N points", whole_number(2, MAX_LINES))
    add("--resume", "", "bring back the work from a run that was cut off")
    add("--kept", "", "list the work that is kept for --resume")
    add("--discard", "NAME", "discard kept work: a name from --kept, or all")
    add("--ascii", "", "send only ASCII to the terminal")
    add("--fps", "N", "animate at most N frames a second (30)", whole_number(1, 120), default=30)
    _add_reading_and_descent(parser)
    return parser


def _add_data_and_model(parser: Parser, file_help: str) -> None:
    add = parser.group("data")
    add("files", "FILE", file_help, nargs="*")
    add("--sample", "NAME", f"a built-in sample: {', '.join(SAMPLES)}", choices=SAMPLES)
    add("-x", "COL", "a column's name or position, or a formula: 'ln(R)'")
    add("-y", "COL", "likewise; repeat it for one fit each", action="append")
    add("--from", "X", "fit only from this x or date", dest="from_")
    add("--to", "X", "and up to this one")
    add("--where", "F", "fit only rows such as 'sensor == \"B\" and t > 5'")
    add("--by", "COL", "one fit for each value of this column")

    add = parser.group("model")
    add("--model", "NAME", "exp, log or power: take ln of y, of x or of both", choices=SHORTHANDS)
    add("--degree", "N", f"a polynomial, up to degree {MAX_DEGREE}", whole_number(1, MAX_DEGREE))
    add("--through-origin", "", "hold b at 0")
    add("--sigma", "COL", "each y's standard error: a column, formula or number")
    add("--weight", "F", "relative weights, such as '1/x^2' or a column")
    add("--robust", "", "a fit that a cluster of outliers cannot move")
    add("--level", "P", "the intervals' level (0.95)", typed_level)
    add("--errors", "KIND", "auto, or textbook for the plain standard errors", choices=("auto", "textbook"))


def _add_reading_and_descent(parser: Parser) -> None:
    add = parser.group("reading, where the guess is wrong")
    add("--skip", "LINES", "pass over this many lines at the top", CONVERTERS["skip"])
    add("--header", "LINE", "the line with the names; 0 if there is none", CONVERTERS["header"])
    add("--missing", "VALUE", "a value that means no reading; may be repeated", action="append")
    add("--delimiter", "C", "what separates cells: a mark, tab or space", CONVERTERS["delimiter"])
    add("--decimal", "C", "the decimal mark: . or ,", CONVERTERS["decimal"])
    add("--encoding", "NAME", "the file's encoding, such as cp1252", CONVERTERS["encoding"])
    add("--date-format", "FMT", "how x is written, such as %%d/%%m/%%Y or %%s", CONVERTERS["date_format"])
    add("--per", "UNIT", f"the slope's unit: {', '.join(UNITS)}", choices=UNITS)
    add("--sheet", "NAME", "a workbook's sheet, by name or number")
    add("--baud", "N", "a serial port's speed", whole_number(1, 10**8))

    add = parser.group("descent")
    add("--method", "RULE", f"the update rule: {', '.join(RULES)}", choices=RULES)
    add("--rate", "R", "the learning rate (0.1 for batch)", typed_rate)
    add("--scale", "S", f"the coordinates that it runs in: {', '.join(SCALINGS)}", choices=SCALINGS)
    add("--start", "M,B", "the first line, or random", typed_start)
    add("--seed", "N", "for a random start and for mini-batch (0)", whole_number(0))
    add("--steps", "N", "stop after N steps", typed_steps)
    add("--momentum", "P", "the share of its speed that momentum or adam keeps (0.9)", typed_momentum)
    add("--batch-size", "N", "how many points mini-batch draws", typed_batch_size)

    about = parser.add_argument_group("about").add_argument
    about("-h", "--help", action="help", help="show this help")
    about("--version", action="version", version=f"fitline {__version__}", help="show the version")
    about(
        "--completion", metavar="SHELL", choices=("bash", "zsh", "fish"), help="print completion for bash, zsh or fish"
    )
