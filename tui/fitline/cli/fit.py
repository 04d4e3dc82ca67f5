"""`fitline fit`: read, fit, print."""

import sys
from argparse import Namespace
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from fitline.cli import printing
from fitline.cli.processors import share_out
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
from fitline.text import listed, printable
from fitline.workspace.settings import Settings
lazy from fitline.cli import outputs
lazy from fitline.cli.questions import Questions

POINTS_IN_A_BATCH = 10_000


class _Task(NamedTuple):
    """The points of one fit, or why there are none."""

    label: str
    source: str
    selection: Selection | None = None
    problem: str = ""


def fit(args: Namespace, options: ReadOptions, settings: Settings) -> int:
    """The exit status. Among several fits, one that fails does not stop the others."""
    if args.list_columns:
        return printing.list_columns([_source(args, file) for file in args.files or [None]], options, args.recipes)
    if writes_files := args.trace or args.residuals or args.figure:
        outputs.check(args)
    questions = None
    if args.predict or args.solve:
        questions = Questions(args, options)

    def outcome_of(task: _Task) -> Outcome:
        outcome = _fitted(task, settings)
        return questions.answered(outcome) if questions else outcome

    def pages_of(tasks: Iterable[_Task]) -> Iterator[printing.Page]:
        """Small fits go through each stage together, which keeps its code in the processor's cache."""
        for batch in _batches(tasks):
            outcomes = list(map(outcome_of, batch))
            for result in (outcome.result for outcome in outcomes if outcome.result):
                _ = result.uncertainty
            yield from (printing.page(args, outcome, settings) for outcome in outcomes)

    def pages_by_file(files: Sequence[str]) -> list[list[printing.Page]]:
        by_file: list[list[printing.Page]] = [[] for _ in files]
        owners: deque[list[printing.Page]] = deque()

        def tasks() -> Iterator[_Task]:
            for file, pages in zip(files, by_file, strict=True):
                for task in _tasks(args, file, options):
                    owners.append(pages)
                    yield task

        for page in pages_of(tasks()):
            owners.popleft().append(page)
        return by_file

    if writes_files:
        outcomes = [outcome_of(task) for file in args.files or [None] for task in _tasks(args, file, options)]
        outputs.write(args, outcomes, settings)
        pages = [printing.page(args, outcome, settings) for outcome in outcomes]
    elif len(args.files) > 1:
        pages = [page for pages in share_out(pages_by_file, args.files) for page in pages]
    else:
        pages = share_out(pages_of, list(_tasks(args, args.file, options)))
    printing.show(args, pages)
    return _complain(pages)


def _source(args: Namespace, file: str | None) -> Source:
    return sample_source(args.sample) if file is None else read_to_end(Path(file), args.baud)


def _tasks(args: Namespace, file: str | None, options: ReadOptions) -> Iterator[_Task]:
    """One for each y and each group of one file. Only the one fit of a plain command has no label."""
    file_label = [file or ""] * (len(args.files) > 1)
    try:
        source = _source(args, file)
        table = read_table(source, options, plan(*args.recipes))
    except Problem as problem:
        yield _Task("".join(file_label), "", problem=str(problem))
        return
    for recipe in args.recipes:
        label, name = file_label + [str(recipe.y)] * (len(args.recipes) > 1), file or source.name
        try:
            for part in select(table, recipe, options, is_last_use=recipe is args.recipes[-1]).by_group():
                group = part.description.group
                yield _Task(", ".join(label if group is None else [*label, group]), name, part, part.why_empty)
        except Problem as problem:
            yield _Task(", ".join(label), name, problem=str(problem))


def _batches(tasks: Iterable[_Task]) -> Iterator[list[_Task]]:
    batch, points = list[_Task](), 0
    for task in tasks:
        batch.append(task)
        points += len(task.selection.x) if task.selection else 0
        if points > POINTS_IN_A_BATCH:
            yield batch
            batch, points = [], 0
    yield batch


def _fitted(task: _Task, settings: Settings) -> Outcome:
    problem, selection = task.problem, task.selection
    if selection and not problem:
        points, description = selection.fitted()
        description, given = description._replace(source=task.source), (selection.x, selection.y, selection.excluded)
        try:
            return Outcome(task.label, FitResult(points, settings.model, settings.confidence, description, given))
        except Problem as no_fit:
            skipped = description.lines.summary()
            problem = f"{no_fit} {skipped or ''}".strip() if len(points) else "Every point is excluded."
    return Outcome(task.label, problems=(f"{task.source}: {problem}" if task.source and not task.label else problem,))


def _complain(pages: Iterable[printing.Page]) -> int:
    """One line for each cause."""
    labels_by_problem: dict[str, list[str]] = {}
    for page in pages:
        for problem in page.problems:
            is_named = problem.startswith(f"{Path(page.label).name}: ") or not page.label
            labels_by_problem.setdefault(problem, []).extend([] if is_named else [page.label])
    for problem, labels in labels_by_problem.items():
        print(
            printable(f"fitline: {listed(labels, 6)}: {problem}" if labels else f"fitline: {problem}"), file=sys.stderr
        )
    return int(bool(labels_by_problem))
