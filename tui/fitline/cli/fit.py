"""`fitline fit`: read, fit, print."""

import argparse
import os
import shutil
import sys
from pathlib import Path

from fitline.errors import Problem
from fitline.files.options import ReadOptions
from fitline.files.reader import read_pairs
from fitline.files.sources.samples import sample_source
from fitline.files.sources.streams import File
from fitline.files.typed import typed_x
from fitline.files.writing import atomically
from fitline.maths.observations import Observations
from fitline.results import record, summary
from fitline.results.answers import sentence
from fitline.results.result import FitResult
from fitline.selection.description import Description
from fitline.selection.quantity import Quantity
from fitline.text import printable, to_ascii
from fitline.ui.terminal.charset import can_show_unicode
from fitline.workspace.dataset import Dataset
from fitline.workspace.settings import Settings
from fitline.workspace.workspace import Workspace

TRACE_HEADER = b"step,m,b,error\n"


def fit(args: argparse.Namespace, options: ReadOptions, settings: Settings) -> None:
    source = sample_source(args.sample) if args.sample else File(Path(args.file))
    if args.trace:
        _check_trace(Path(args.trace), source.path, args.force)
    pairs = read_pairs(source, options)
    heading = pairs.heading
    points = Observations(pairs.x, pairs.y)
    points = points if pairs.excluded is None else points.only(~pairs.excluded)
    axes = Quantity(heading.x_name, heading.time), Quantity(heading.y_name)
    description = Description(*axes, heading.account, heading.notes, excluded=len(pairs.x) - len(points))
    try:
        result = FitResult(
            description.observations(points.x, points.y), settings.model, settings.confidence, description
        )
    except Problem as problem:
        raise Problem(f"{printable(source.name)}: {problem} {heading.account.summary() or ''}".strip()) from None
    answers = [result.predict(typed_x(text, heading.time, options)) for text in args.predict or ()]
    answers += [result.solve(y) for y in args.solve or ()]
    descent = result.descend_with(settings, args.steps)
    if args.trace:
        with atomically(Path(args.trace)) as file:
            file.write(TRACE_HEADER)
            descent.trace(lambda row: file.write(",".join(map(repr, row)).encode() + b"\n"))

    if args.json:
        print(record.as_json(record.as_dict(result, descent.run, answers)))
        return
    lines = summary.as_lines(result, descent.run)
    skipped = summary.skipped_lines(heading.account) if args.list_skipped else []
    for section in ([sentence(result, answer) for answer in answers], skipped):
        lines += ["", *section] if section else []
    is_utf8 = can_show_unicode()
    if args.plot:
        from fitline.drawing.frame import TerminalStyle
        from fitline.drawing.picture import picture

        workspace = Workspace(Dataset.of(pairs), settings)
        workspace.accept(workspace.runs, (descent.run,))
        width = min(max(shutil.get_terminal_size().columns, 40), 120)
        colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        lines = [picture(workspace, width, max(width // 4, 16), TerminalStyle(not is_utf8, colour)), "", *lines]
    text = "\n".join(lines)
    print(text if is_utf8 else to_ascii(text.replace("±", "+-")))


def _check_trace(path: Path, data: Path, force: bool) -> None:
    """An earlier trace is replaced as a matter of course. Anything else takes a yes."""
    if not os.path.isfile(path):
        return
    if os.path.exists(data) and path.samefile(data):
        raise Problem("--trace names the file that is being read. Give it another name.")
    with path.open("rb") as file:
        if force or file.readline(100) in (TRACE_HEADER, b""):
            return
    name = printable(str(path))
    if not (sys.stdin and sys.stdin.isatty()):
        raise Problem(f"{name} exists and is not a trace. Pass --force to replace it.")
    print(f"Replace {name}? [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise Problem(f"{name} was left as it is.")
