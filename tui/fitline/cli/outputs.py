"""The files that `fit` writes: the trace, the residuals and the figure."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from fitline.errors import Problem
from fitline.files.writing import atomically, own_descriptor
from fitline.results.overview import Outcome
from fitline.text import printable
from fitline.workspace.settings import Settings
lazy from fitline.results.figure import check_figure, save_figure
lazy from fitline.results.residual_table import save_residuals

# By these marks near its start or end, a file is known as an earlier one of the same kind.
_SIGNS = {"trace": b"step,m,b,error", "residuals": b",fitted,residual", "figure": b"fitline figure"}
_EDGE = 1 << 16


def check(args: Namespace) -> None:
    """An earlier file of the same kind is replaced as a matter of course. Anything else takes a yes."""
    if args.figure:
        check_figure(Path(args.figure))
    read = [*args.files, *(text[1:] for text in (*(args.solve or ()), *(args.predict or ())) if text[:1] == "@")]
    for kind in _SIGNS:
        if not (name := getattr(args, kind)) or not os.path.isfile(name):
            continue
        if any(os.path.samestat(os.stat(name), status) for status in _statuses(read)):
            raise Problem(f"--{kind} names a file that is being read. Give it another name.")
        if not (args.force or _is_earlier(Path(name), kind) or own_descriptor(Path(name)) is not None):
            _confirm(printable(name), kind)


def write(args: Namespace, outcomes: Sequence[Outcome], settings: Settings) -> None:
    fits = {outcome.label: outcome.result for outcome in outcomes if outcome.result}
    if not fits:
        return
    if args.trace:
        descent = next(iter(fits.values())).descend_with(settings)
        with atomically(Path(args.trace)) as file:
            file.write(",".join(descent.path_names).encode() + b"\n")
            descent.trace(lambda row: file.write(",".join(map(repr, row)).encode() + b"\n"))
    if args.residuals:
        save_residuals(Path(args.residuals), fits)
    if args.figure:
        save_figure(Path(args.figure), fits)


def _statuses(files: list[str]) -> list[os.stat_result]:
    return [os.stat(0 if file == "-" else file) for file in files if file == "-" or os.path.exists(file)]


def _is_earlier(path: Path, kind: str) -> bool:
    with path.open("rb") as file:
        seen = file.read(_EDGE) if kind == "figure" else file.readline(_EDGE)
        if kind == "figure":
            file.seek(max(path.stat().st_size - _EDGE, 0))
            seen += file.read()
    return not seen or _SIGNS[kind] in seen


def _confirm(name: str, kind: str) -> None:
    if not (sys.stdin and sys.stdin.isatty()):
        raise Problem(f"{name} exists, and --{kind} did not write it. Pass --force to replace it.")
    print(f"Replace {name}? [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise Problem(f"{name} was left as it is.")
