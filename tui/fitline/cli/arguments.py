"""The command line's grammar."""

import argparse
import re
from collections.abc import Callable
from dataclasses import fields
from typing import Any, NoReturn, TypeVar

from fitline import __version__
from fitline.errors import Problem
from fitline.files.options import MAX_LINES, SPACES, ReadOptions
from fitline.files.sources.samples import SAMPLES
from fitline.files.typed import typed_number
from fitline.files.values.dates import custom_form
from fitline.maths.descent.rules import RULES
from fitline.maths.descent.scaling import SCALINGS
from fitline.maths.descent.settings import DescentSettings
from fitline.maths.model import Model
from fitline.results.descent import DEFAULT_STEPS
from fitline.text import printable, quoted
from fitline.timebase import UNITS
from fitline.workspace.typed_settings import typed_rate, typed_start

_DELIMITER_WORDS = {"tab": "\t", "\\t": "\t", "space": SPACES, "comma": ",", "semicolon": ";", "pipe": "|"}

T = TypeVar("T")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)} (see {self.prog} --help)\n")


def parse(words: list[str]) -> argparse.Namespace:
    is_fit = words[:1] == ["fit"]
    parser = _fit_parser() if is_fit else _app_parser()
    args = parser.parse_args(_attach_negative_values(words[is_fit:]), argparse.Namespace(is_fit=is_fit))
    if args.file and args.sample:
        parser.error("give a file or --sample, not both")
    if is_fit and not (args.file or args.sample):
        parser.error("give a file, - for standard input, or --sample NAME")
    if is_fit and args.json and args.plot:
        parser.error("--plot and --json both print to standard output; give one")
    if not is_fit and args.resume and (args.file or args.sample):
        parser.error("--resume brings back its own points; give no file")
    if not is_fit and not args.file and (args.follow or args.window):
        parser.error("--follow and --window need a file, or - for standard input")
    return args


def read_options(args: argparse.Namespace) -> ReadOptions:
    given: dict[str, Any] = {field.name: getattr(args, field.name) for field in fields(ReadOptions)}
    given["missing"] = tuple(args.missing or ())
    return ReadOptions(**given)


def given_settings(args: argparse.Namespace) -> dict[str, object]:
    given = {field.name: value for field in fields(DescentSettings) if (value := getattr(args, field.name)) is not None}
    return given | ({"model": Model(through_origin=True)} if args.through_origin else {})


def _attach_negative_values(words: list[str]) -> list[str]:
    """argparse takes -1e5 and -1,2 for options, unless they are written --start=-1,2."""
    joined: list[str] = []
    for word in words:
        if re.match(r"-[\d.]|-inf", word) and joined and re.fullmatch(r"--[a-z-]+", joined[-1]):
            joined[-1] += "=" + word
        else:
            joined.append(word)
    return joined


def _checked(convert: Callable[[str], T]) -> Callable[[str], T]:
    def check(text: str) -> T:
        try:
            return convert(text)
        except Problem as problem:
            raise argparse.ArgumentTypeError(str(problem)) from None

    return check


def _whole_number(lowest: int, highest: int = 10**18) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not re.fullmatch("[0-9]{1,19}", text) or not lowest <= int(text) <= highest:
            bounds = f"from {lowest} to {highest:,}" if highest < 10**18 else f"of {lowest} or more"
            raise Problem(f"{quoted(text)} is not a whole number {bounds}.")
        return int(text)

    return _checked(convert)


def _delimiter(text: str) -> str:
    mark = _DELIMITER_WORDS.get(text.lower(), text)
    if len(mark) != 1 or not mark.isascii() or mark.isalnum() or mark in '"\r\n\0':
        raise Problem(f"{quoted(text)} is not one punctuation mark, or the word tab or space.")
    return mark


def _encoding(name: str) -> str:
    try:
        "x".encode(name).decode(name, "replace")
    except (LookupError, ValueError):
        raise Problem(f"{quoted(name)} is not a text encoding. Try utf-8, utf-16, cp1252 or shift_jis.") from None
    return name


def _date_format(text: str) -> str:
    custom_form(text)
    return text


def _shared_parser(prog: str, description: str) -> _Parser:
    parser = _Parser(prog=prog, description=description, usage="%(prog)s [FILE | -] [options]", allow_abbrev=False)
    parser.add_argument("file", nargs="?", metavar="FILE", help="a table of text, or - for standard input")
    parser.add_argument("--version", action="version", version=f"fitline {__version__}")

    add = parser.add_argument_group("data").add_argument
    add("-x", metavar="COL", help="the x column: a header name, or a position from 1")
    add("-y", metavar="COL", help="the y column")
    add("--sample", choices=SAMPLES, metavar="NAME", help=f"a built-in sample: {', '.join(SAMPLES)}")
    add("--skip", type=_whole_number(0), metavar="LINES", help="pass over this many lines at the top")
    add("--missing", action="append", metavar="VALUE", help="a value that stands for no reading; may be repeated")
    add("--delimiter", type=_checked(_delimiter), metavar="C", help="what separates cells: a mark, tab or space")
    add("--decimal", choices=(".", ","), metavar="C", help="the decimal mark: . or ,")
    add("--encoding", type=_checked(_encoding), metavar="NAME", help="the file's encoding, such as cp1252")
    add("--date-format", type=_checked(_date_format), metavar="FMT", help="how x is written, such as %%d/%%m/%%Y")
    add("--per", choices=UNITS, help="the unit of time for the slope")

    add = parser.add_argument_group("model and descent").add_argument
    add("--through-origin", action="store_true", default=None, help="fit y = m*x")
    add("--method", choices=RULES, metavar="RULE", help=f"the update rule: {', '.join(RULES)}")
    add("--rate", type=_checked(typed_rate), metavar="R", help="the learning rate (0.1 for batch)")
    add("--scale", choices=SCALINGS, help="the coordinates in which descent runs (standard)")
    add("--start", type=_checked(typed_start), metavar="M,B", help="the first line, or random")
    add("--seed", type=_whole_number(0), metavar="N", help="for a random start and for mini-batch (0)")
    return parser


def _fit_parser() -> _Parser:
    parser = _shared_parser("fitline fit", "Print the least-squares line and where gradient descent ends.")
    add = parser.add_argument_group("result").add_argument
    add("--steps", type=_whole_number(0), metavar="N", help=f"take at most N steps ({DEFAULT_STEPS:,})")
    add("--json", action="store_true", help="print JSON, at full precision")
    add("--trace", metavar="FILE", help="write step, m, b and error for every step, as CSV")
    add("--force", action="store_true", help="let --trace replace a file that is not an earlier trace")
    add("--predict", action="append", metavar="X", help="y at this x or date, with its interval; may be repeated")
    add("--solve", action="append", type=_checked(typed_number), metavar="Y", help="x for this y, with its interval")
    add("--plot", action="store_true", help="also print the picture")
    add("--list-skipped", action="store_true", help="list the lines that gave no point")
    return parser


def _app_parser() -> _Parser:
    parser = _shared_parser(
        "fitline",
        "Fit y = m*x + b by least squares and gradient descent, and watch. "
        "To print the result without the app, see: fitline fit --help",
    )
    add = parser.add_argument_group("app").add_argument
    add("--ascii", action="store_true", help="send only ASCII to the terminal")
    add("--fps", type=_whole_number(1, 120), default=30, metavar="N", help="animate at most N frames a second (30)")
    add("--follow", action="store_true", help="add points as the file grows")
    add("--window", type=_whole_number(2, MAX_LINES), metavar="N", help="keep only the latest N points")
    add("--resume", action="store_true", help="bring back the work from a run that was cut off")
    return parser
