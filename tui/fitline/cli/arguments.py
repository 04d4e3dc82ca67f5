"""What the words on the command line ask for."""

import re
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import fields, replace
from typing import Any

from fitline.cli.flags import app_parser, fit_parser
from fitline.files.options import ReadOptions
from fitline.maths.descent.rules import RULES
from fitline.maths.descent.settings import DescentSettings
from fitline.maths.model import Confidence, Model
from fitline.selection.recipe import Recipe

_INSTEAD_OF_A_FILE = "resume", "lesson", "kept", "discard"


def parse(words: list[str]) -> Namespace:
    """Beside the flags, it has `is_fit`, `file` (the first, if any) and `recipes` (one for each -y)."""
    is_fit = words[:1] == ["fit"]
    parser = fit_parser() if is_fit else app_parser()
    args, others = parser.parse_known_args(_attach_negative_values(words[is_fit:]), Namespace(is_fit=is_fit))
    if unknown := [word for word in others if word.startswith("-") and word != "-"]:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    args.files += others  # those that follow a flag
    if not args.completion and (clash := next(_clashes(args), None)):
        parser.error(clash)
    args.file = next(iter(args.files), None)
    args.recipes = [Recipe(**_given(args, Recipe) | {"y": y}) for y in dict.fromkeys(args.y or [None])]
    return args


def read_options(args: Namespace) -> ReadOptions:
    return replace(ReadOptions(**_given(args, ReadOptions)), y=args.recipes[0].y, missing=tuple(args.missing or ()))


def given_settings(args: Namespace) -> dict[str, Any]:
    """Only those that were given, so that the rest can come from resumed work."""
    settings = _given(args, DescentSettings)
    if model := _given(args, Model):
        settings["model"] = Model(**model)
    if args.level or args.errors:
        settings["confidence"] = Confidence(args.level or Confidence.level, args.errors == "textbook")
    return settings


def _given(args: Namespace, kind: Any) -> dict[str, Any]:
    return {field.name: value for field in fields(kind) if (value := getattr(args, field.name)) is not None}


def _clashes(args: Namespace) -> Iterator[str]:
    """A flag that cannot apply is an error, never ignored."""
    if args.files and args.sample:
        yield "give a file or --sample, not both"
    if args.sigma is not None and args.weight is not None:
        yield "--sigma sets the weights itself; give it or --weight"
    if args.baud and not args.files:
        yield "--baud needs a serial port as the file"
    yield from _fit_clashes(args) if args.is_fit else _app_clashes(args)


def _fit_clashes(args: Namespace) -> Iterator[str]:
    if not (args.files or args.sample):
        yield "give a file, - for standard input, or --sample NAME"
    if args.files.count("-") + [*(args.solve or ()), *(args.predict or ())].count("@-") > 1:
        yield "standard input can be read only once"
    rule = RULES[args.method or DescentSettings.method]
    if args.momentum is not None and not rule.uses_momentum:
        yield "--momentum needs --method momentum or adam"
    if args.batch_size and not rule.uses_batch_size:
        yield "--batch-size needs --method mini-batch"
    if args.replicates and not (args.solve or args.calibration):
        yield "--replicates needs --solve or --calibration"
    if args.trace and (len(args.files) > 1 or len(args.y or ()) > 1 or args.by):
        yield "--trace follows one fit, and this makes several"
    if len(outputs := [*filter(None, (args.trace, args.figure, args.residuals))]) > len(set(outputs)):
        yield "--trace, --figure and --residuals need a file each"
    in_text = ["plot", "predict", "solve", "calibration", "list_skipped"]
    for flag, others in (
        ("json", ["plot"]),
        ("code", [] if args.json else in_text),
        ("list_columns", [*in_text[:-1], "json", "code", "figure", "residuals", "trace"]),
    ):
        for other in (other for other in others if getattr(args, flag) and getattr(args, other)):
            yield f"--{flag} prints nothing else, so it cannot go with --{other}".replace("_", "-")


def _app_clashes(args: Namespace) -> Iterator[str]:
    if len(args.files) > 1:
        yield "the app opens one file; for several, use fitline fit"
    starts = {"a file": args.files or args.sample} | {f"--{flag}": getattr(args, flag) for flag in _INSTEAD_OF_A_FILE}
    if len(given := [name for name, value in starts.items() if value]) > 1:
        yield f"give {given[0]} or {given[1]}, not both"
    if not args.files and (args.follow or args.window):
        yield "--follow and --window need a file, or - for standard input"


def _attach_negative_values(words: list[str]) -> list[str]:
    """argparse takes -1e5, -1,2 and -ln(T) for options, unless they are written --start=-1,2."""
    joined: list[str] = []
    for word in words:
        flag = joined[-1] if joined else ""
        is_number = re.match(r"-[\d.]|-inf", word) and re.fullmatch(r"--[a-z-]+", flag)
        if is_number or (flag in ("-x", "-y", "--where") and re.match(r"-(?![xy]$)[^-]", word)):
            joined[-1] += "=" + word
        else:
            joined.append(word)
    return joined
