"""What `fit` prints: text, JSON, code, or the table as it was read."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from typing import Any

from fitline.files.options import ReadOptions
from fitline.files.sources.chunks import Source
from fitline.maths.descent.run import Run
from fitline.results import answers, overview, record, summary
from fitline.results.overview import Outcome
from fitline.results.result import FitResult
from fitline.selection.binding import plan
from fitline.selection.recipe import Recipe
from fitline.text import printable, to_ascii
from fitline.ui.terminal.charset import can_show_unicode
from fitline.workspace.settings import Settings


def show(args: Namespace, outcomes: Sequence[Outcome], settings: Settings, is_single: bool) -> None:
    if args.json:
        records = [_record(args, outcome, settings) for outcome in outcomes]
        labelled = [{"label": outcome.label} | one for outcome, one in zip(outcomes, records, strict=True)]
        print(record.as_json(records[0] if is_single else {"fits": labelled}))
    elif args.code:
        _show_code(args.code, outcomes, is_single)
    else:
        sections = [] if is_single else [overview.as_lines(outcomes)]
        for outcome in outcomes:
            own = [section for section in _sections(args, outcome, settings, is_single) if section]
            sections += own if is_single or not own else [[f"{printable(outcome.label)}:", *own[0]], *own[1:]]
        _print(sections)


def list_columns(sources: Sequence[Source], options: ReadOptions, recipes: Sequence[Recipe]) -> int:
    """The exit status."""
    from fitline.files.preview import preview, preview_lines

    previews = [(source.name, preview(source, options, plan(*recipes), whole=True)) for source in sources]
    width = _width(widest=10_000) if sys.stdout.isatty() else 10_000
    _print([printable(name)] * (len(sources) > 1) + preview_lines(shown, width) for name, shown in previews)
    problems = [shown.problem for _, shown in previews if shown.problem]
    for problem in problems:
        print(f"fitline: {printable(str(problem))}", file=sys.stderr)
    return int(bool(problems))


def _width(widest: int) -> int:
    import shutil

    return min(max(shutil.get_terminal_size().columns, 40), widest)


def _print(sections: Iterable[list[str]]) -> None:
    text = "\n\n".join("\n".join(section) for section in sections)
    print(text if can_show_unicode() else to_ascii(text.replace("±", "+-").replace("χ", "chi")))


def _record(args: Namespace, outcome: Outcome, settings: Settings) -> dict[str, Any]:
    if (result := outcome.result) is None:
        return {"error": outcome.problems[0]}
    found = record.as_dict(result, result.descend_with(settings).run, outcome.answers)
    if args.calibration:
        from fitline.results import calibration

        found["calibration"] = calibration.as_dict(result, args.replicates or 1)
    if args.code:
        from fitline.results.code import as_code

        found["code"] = as_code(result, args.code).text
    return found


def _sections(args: Namespace, outcome: Outcome, settings: Settings, in_full: bool) -> Iterable[list[str]]:
    if (result := outcome.result) is None:
        return
    if in_full or args.plot:
        run = result.descend_with(settings).run
        yield [_picture(result, run)] if args.plot else []
        yield summary.as_lines(result, run) if in_full else []
    if args.calibration:
        from fitline.results import calibration

        yield calibration.as_lines(result, args.replicates or 1)
    yield [printable(answers.sentence(result, answer)) for answer in outcome.answers]
    yield summary.skipped_lines(result.description.lines) if args.list_skipped else []


def _picture(result: FitResult, run: Run) -> str:
    from fitline.drawing.frame import TerminalStyle
    from fitline.drawing.picture import fit_picture

    width = _width(widest=120)
    style = TerminalStyle(not can_show_unicode(), sys.stdout.isatty() and not os.environ.get("NO_COLOR"))
    return fit_picture(result, run, width, max(width // 4, 16), style)


def _show_code(language: str, outcomes: Sequence[Outcome], is_single: bool) -> None:
    """Only code goes to standard output, so that it can be saved as it is."""
    from fitline.results.code import as_code

    pieces = []
    for number, outcome in enumerate(outcomes, 1):
        if result := outcome.result:
            pieces.append(code := as_code(result, language, "fit" if is_single else f"fit_{number}"))
            for remark in (*summary.remarks(result), *code.remarks):
                print(printable(remark if is_single else f"{outcome.label}: {remark}"), file=sys.stderr)
    _print([code.text] for code in pieces)
