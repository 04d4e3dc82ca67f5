"""`fitline fit`: read, fit, print."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from fitline.cli import outputs, printing
from fitline.cli.questions import Questions
from fitline.errors import Problem
from fitline.files.options import ReadOptions
from fitline.files.reader import read_table
from fitline.files.sources.choose import read_to_end
from fitline.files.sources.chunks import Source
from fitline.files.sources.samples import sample_source
from fitline.results.overview import Outcome
from fitline.results.result import FitResult
from fitline.selection.binding import plan
from fitline.selection.select import Selection, select
from fitline.text import printable
from fitline.workspace.settings import Settings


def fit(args: Namespace, options: ReadOptions, settings: Settings) -> int:
    """The exit status. Among several fits, one that fails does not stop the others."""
    if args.list_columns:
        return printing.list_columns([_source(args, file) for file in args.files or [None]], options, args.recipes)
    outputs.check(args)
    questions = Questions(args, options)
    outcomes = [outcome for file in args.files or [None] for outcome in _outcomes(args, file, options, settings)]
    is_single = len(args.files) < 2 and len(args.recipes) < 2 and not args.by and len(outcomes) == 1
    if any(outcome.result for outcome in outcomes):
        outcomes = [questions.answered(outcome, strictly=is_single) for outcome in outcomes]
        outputs.write(args, outcomes, settings)
        printing.show(args, outcomes, settings, is_single)
    problems = dict.fromkeys(problem for outcome in outcomes for problem in outcome.problems)
    for problem in problems:
        print(f"fitline: {printable(problem)}", file=sys.stderr)
    return int(bool(problems))


def _source(args: Namespace, file: str | None) -> Source:
    return sample_source(args.sample) if file is None else read_to_end(Path(file), args.baud)


def _outcomes(args: Namespace, file: str | None, options: ReadOptions, settings: Settings) -> Iterator[Outcome]:
    """One for each y and each group of one file."""
    file_label = [file or ""] * (len(args.files) > 1)
    try:
        source = _source(args, file)
        table = read_table(source, options, plan(*args.recipes))
    except Problem as problem:
        yield Outcome("".join(file_label), problems=(_about(file_label, str(problem)),))
        return
    for recipe in args.recipes:
        label = file_label + [str(recipe.y)] * (len(args.recipes) > 1)
        try:
            selection = select(table, recipe, options)
        except Problem as problem:
            yield Outcome(", ".join(label), problems=(f"{', '.join(label) or source.name}: {problem}",))
            continue
        for part in selection.by_group():
            group = part.description.group
            name = ", ".join(label if group is None else [*label, group])
            try:
                yield Outcome(name, _result(part, settings, file or source.name))
            except Problem as problem:
                yield Outcome(name, problems=(f"{name or source.name}: {problem}",))


def _about(file_label: list[str], problem: str) -> str:
    """Among several files, a problem must say which it is about."""
    return "".join(f"{file}: " for file in file_label if Path(file).name not in problem) + problem


def _result(selection: Selection, settings: Settings, source: str) -> FitResult:
    if selection.why_empty:
        raise Problem(selection.why_empty)
    points, description = selection.fitted()
    if not len(points):
        raise Problem("Every point is excluded.")
    given = selection.x, selection.y, selection.excluded
    try:
        return FitResult(points, settings.model, settings.confidence, replace(description, source=source), given)
    except Problem as problem:
        skipped = description.lines.summary() if description.group is None else None
        raise Problem(f"{problem} {skipped or ''}".strip()) from None
