"""What `fit` prints: text, JSON, code, or the table as it was read."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple
lazy import shutil

from fitline.errors import Problem
from fitline.files.options import ReadOptions
from fitline.files.sources.chunks import Source
from fitline.maths.descent.run import Run
from fitline.results import overview, record, summary
from fitline.results.overview import Outcome, Row
from fitline.results.result import FitResult
from fitline.selection.binding import plan
from fitline.selection.recipe import Recipe
from fitline.text import printable, to_ascii, with_signs_spelt
from fitline.ui.terminal.charset import can_show_unicode
from fitline.workspace.settings import Settings
lazy from fitline.drawing.frame import TerminalStyle
lazy from fitline.drawing.picture import fit_picture
lazy from fitline.files.preview import preview, preview_lines
lazy from fitline.results import calibration
lazy from fitline.results.answers import Answer, sentence
lazy from fitline.results.code import as_code


class Page(NamedTuple):
    """What is printed of one fit. It is all text, so that another process can make it."""

    label: str
    row: Row  # in the table of several fits
    sections: list[list[str]]
    problems: tuple[str, ...]
    asides: tuple[str, ...] = ()  # for standard error, so that code can be saved as it is


def page(args: Namespace, outcome: Outcome, settings: Settings) -> Page:
    label, result, row = outcome.label, outcome.result, Row(outcome.label)
    if result is None:
        sections = (
            [[record.as_json({"label": label, "error": outcome.problems[0]}, None)]] if args.json and label else []
        )
        return Page(label, row, sections, outcome.problems)
    try:
        if args.json:
            found = ({"label": label} if label else {}) | _record(args, result, outcome.answers, settings)
            return Page(label, row, [[record.as_json(found, None if label else 2)]], outcome.problems)
        if args.code:
            code = as_code(result, args.code, label)
            return Page(label, row, [[code.text]], (), (*summary.remarks(result), *code.remarks))
        sections = list(filter(None, _sections(args, result, outcome, settings)))
        return Page(label, overview.row_of(outcome) if label else row, sections, outcome.problems)
    except Problem as problem:
        return page(args, Outcome(label, problems=(str(problem),)), settings)


def show(args: Namespace, pages: Sequence[Page]) -> None:
    if args.json and pages[0].label:
        print('{"fits": [', ",\n".join(one.sections[0][0] for one in pages), "]}", sep="\n")
        return
    for one in pages:
        for aside in one.asides:
            print(printable(f"{one.label}: {aside}" if one.label else aside), file=sys.stderr)
    sections = [overview.table([one.row for one in pages])] if any(one.row.cells for one in pages) else []
    for one in (one for one in pages if one.sections):
        heading = [f"{printable(one.label)}:"] * bool(one.label and not args.code)
        sections += [heading + one.sections[0], *one.sections[1:]]
    if sections:
        _print(sections)


def list_columns(sources: Sequence[Source], options: ReadOptions, recipes: Sequence[Recipe]) -> int:
    """The exit status."""
    previews = [(source.name, preview(source, options, plan(*recipes), whole=True)) for source in sources]
    width = _width(widest=10_000) if sys.stdout.isatty() else 10_000
    _print([printable(name)] * (len(sources) > 1) + preview_lines(shown, width) for name, shown in previews)
    problems = [shown.problem for _, shown in previews if shown.problem]
    for problem in problems:
        print(f"fitline: {printable(str(problem))}", file=sys.stderr)
    return int(bool(problems))


def _width(widest: int) -> int:
    return min(max(shutil.get_terminal_size().columns, 40), widest)


def _print(sections: Iterable[list[str]]) -> None:
    text = "\n\n".join("\n".join(section) for section in sections)
    print(text if can_show_unicode() else to_ascii(with_signs_spelt(text)))


def _record(args: Namespace, result: FitResult, asked: Sequence[Answer], settings: Settings) -> dict[str, Any]:
    found = record.as_dict(result, result.descend_with(settings).run, asked)
    if args.calibration:
        found["calibration"] = calibration.as_dict(result, args.replicates or 1)
    return found | ({"code": as_code(result, args.code, "").text} if args.code else {})


def _sections(args: Namespace, result: FitResult, outcome: Outcome, settings: Settings) -> Iterable[list[str]]:
    """One of several fits has its figures in their table."""
    if args.plot or not outcome.label:
        run = result.descend_with(settings).run
        yield [_picture(result, run)] if args.plot else []
        yield [] if outcome.label else summary.as_lines(result, run)
    if args.calibration:
        yield calibration.as_lines(result, args.replicates or 1)
    if outcome.answers:
        yield [printable(sentence(result, answer)) for answer in outcome.answers]
    if args.list_skipped and (result.description.lines.entries or not outcome.label):
        yield summary.skipped_lines(result.description.lines)


def _picture(result: FitResult, run: Run) -> str:
    width = _width(widest=120)
    style = TerminalStyle(not can_show_unicode(), sys.stdout.isatty() and not os.environ.get("NO_COLOR"))
    return fit_picture(result, run, width, max(width // 4, 16), style)
