"""`fitline fit`: read, fit, print."""

import argparse
import os
import shutil
import sys
from pathlib import Path

from fitline import report
from fitline.errors import Problem
from fitline.files.options import ReadOptions
from fitline.files.reader import read_pairs
from fitline.files.sources.samples import sample_source
from fitline.files.sources.streams import File
from fitline.files.typed import typed_x
from fitline.files.writing import atomically
from fitline.maths.descent import Mark, Run, advance
from fitline.maths.intervals import predict, solve
from fitline.text import printable, to_ascii
from fitline.workspace.dataset import Dataset
from fitline.workspace.settings import Settings
from fitline.workspace.workspace import Workspace

TRACE_HEADER = b"step,m,b,error\n"


def fit(args: argparse.Namespace, options: ReadOptions, settings: Settings, default_steps: int) -> None:
    source = sample_source(args.sample) if args.sample else File(Path(args.file))
    if args.trace:
        _check_trace(Path(args.trace), source.path, args.force)
    workspace = Workspace(Dataset.of(read_pairs(source, options)), settings)
    analysis, heading = workspace.analysis, workspace.dataset.heading
    if analysis.fit is None:
        raise Problem(f"{printable(source.name)}: {analysis.why_no_line} {heading.account.summary() or ''}".strip())
    predictions = [predict(analysis.fit, typed_x(text, heading.time, options)) for text in args.predict or ()]
    solutions = [solve(analysis.fit, y) for y in args.solve or ()]
    run = _descend(workspace.runs[0], args.steps, default_steps, args.trace)

    if args.json:
        print(report.as_json(analysis, run, predictions, solutions))
        return
    lines = report.as_text(analysis, run)
    answers = [report.prediction_text(analysis, estimate) for estimate in predictions]
    answers += [report.solution_text(analysis, estimate) for estimate in solutions]
    for section in (answers, report.account_text(heading.account) if args.list_skipped else []):
        lines += ["", *section] if section else []
    is_utf8 = sys.stdout.encoding.lower().replace("-", "") == "utf8"
    if args.plot:
        from fitline.drawing.frame import TerminalStyle
        from fitline.drawing.picture import picture

        workspace.accept(workspace.runs, (run,))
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


def _descend(run: Run, steps: int | None, default_steps: int, trace: str | None) -> Run:
    """Unless a number of steps was asked for, a rule that has begun to hover is stopped."""
    limit, stop_hovering = (default_steps, True) if steps is None else (steps, False)
    if trace is None:
        return advance(run, limit, stop_hovering)
    with atomically(Path(trace)) as file:

        def record(mark: Mark) -> None:
            file.write(",".join(map(repr, mark)).encode() + b"\n")

        file.write(TRACE_HEADER)
        record(run.mark)
        return advance(run, limit, stop_hovering, record)
