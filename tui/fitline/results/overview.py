"""Several fits side by side: of groups, of columns or of files."""

from collections.abc import Sequence
from typing import NamedTuple

from fitline.results.answers import Answer
from fitline.results.digits import r2_text
from fitline.results.result import FitResult
from fitline.results.summary import FLAGS, Advice, coefficient_name, model_notes, reading_notes, remarks, traits
from fitline.text import aligned, listed, printable, short


class Outcome(NamedTuple):
    """One fit of several, or why there is none."""

    label: str
    result: FitResult | None = None
    answers: tuple[Answer, ...] = ()
    problems: tuple[str, ...] = ()


def as_lines(outcomes: Sequence[Outcome], advice: Advice = FLAGS) -> list[str]:
    """Needs at least one result."""
    results = [outcome.result for outcome in outcomes if outcome.result]
    first, powers = results[0], results[0].model.powers[::-1]
    names = dict.fromkeys(f"{result.description.y.name} against {result.description.x.name}" for result in results)
    header = [first.description.recipe.by or "fit", "n"]
    header += [word for power in powers for word in (coefficient_name(power), "±")] + ["R²", "residual SD"]
    rows = [[outcome.label, *(_figures(outcome.result) if outcome.result else ["no fit"])] for outcome in outcomes]
    lines = [", ".join(["Least squares", *traits(first)]) + f": {listed(list(names), 4)}", ""]
    lines += [*aligned([[printable(cell) for cell in row] for row in (header, *rows)]), "", "± is one standard error."]

    labels_by_remark: dict[str, list[str]] = {}
    for outcome in outcomes:
        if result := outcome.result:
            findings = remarks(result, advice)
            for remark in filter(None, (*reading_notes(result, advice), *model_notes(result), *findings)):
                labels_by_remark.setdefault(remark, []).append(outcome.label)
    for remark, labels in labels_by_remark.items():
        lines.append(remark if len(labels) == len(results) == len(outcomes) else f"{listed(labels, 6)}: {remark}")
    return list(map(printable, lines))


def _figures(result: FitResult) -> list[str]:
    def figure(value: float | None, digits: int) -> str:
        return "-" if value is None else short(value, digits)

    cells = [f"{result.n:,}"]
    for power in reversed(result.model.powers):
        cells += [figure(result.coefficients[power], 8), figure(result.coefficient_stderrs[power], 3)]
    return [*cells, r2_text(result.fit, 6), figure(result.residual_sd, 4)]
