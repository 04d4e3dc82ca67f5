"""Several fits side by side: of groups, of columns or of files."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fitline.results.digits import coefficient_text, if_defined, r2_text
from fitline.results.result import FitResult
from fitline.results.summary import FLAGS, Advice, coefficient_name, model_notes, reading_notes, remarks, traits
from fitline.text import aligned, listed, printable
lazy from fitline.results.answers import Answer

type Answers = tuple[Answer, ...]


class Outcome(NamedTuple):
    """One fit of several, or why there is none."""

    label: str
    result: FitResult | None = None
    answers: Answers = ()
    problems: tuple[str, ...] = ()


class Row(NamedTuple):
    """An outcome in words. It has no cells if there is no fit."""

    label: str
    cells: tuple[str, ...] = ()
    header: tuple[str, ...] = ()
    model: str = ""
    axes: str = ""
    per: str = ""  # the unit of x, where that is a time
    remarks: tuple[str, ...] = ()


def as_lines(outcomes: Sequence[Outcome], advice: Advice = FLAGS) -> list[str]:
    return table([row_of(outcome, advice) for outcome in outcomes])


def row_of(outcome: Outcome, advice: Advice = FLAGS) -> Row:
    if (result := outcome.result) is None:
        return Row(outcome.label)
    about, figures = result.description, [*_figures(result)]
    return Row(
        outcome.label,
        tuple(text for _, text in figures),
        (about.recipe.by or "fit", *(name for name, _ in figures)),
        ", ".join(["Least squares", *traits(result)]),
        f"{about.y.name} against {about.x.name}",
        about.x.time.unit if about.x.time else "",
        (*reading_notes(result, advice), *model_notes(result), *remarks(result, advice)),
    )


def table(rows: Sequence[Row]) -> list[str]:
    """Needs at least one fit. A remark that holds for several is made once."""
    fitted = [row for row in rows if row.cells]
    cells = [list(fitted[0].header), *([row.label, *(row.cells or ["no fit"])] for row in rows)]
    # Files may differ in what their figures mean.
    for name, texts in (("m is per", [row.per for row in rows]), ("columns", [row.axes for row in rows])):
        if len({text for text, row in zip(texts, rows, strict=True) if row.cells}) > 1:
            for line, text in zip(cells, [name, *texts], strict=True):
                line.append(text)
    lines = [f"{fitted[0].model}: {listed(list(dict.fromkeys(row.axes for row in fitted)), 4)}", ""]
    lines += [*aligned([list(map(printable, row)) for row in cells]), "", "± is one standard error."]
    labels_by_remark: dict[str, list[str]] = {}
    for row in fitted:
        for remark in row.remarks:
            labels_by_remark.setdefault(remark, []).append(row.label)
    for remark, labels in labels_by_remark.items():
        lines.append(remark if len(labels) == len(rows) else f"{listed(labels, 6)}: {remark}")
    return list(map(printable, lines))


def _figures(result: FitResult) -> Iterator[tuple[str, str]]:
    stderrs = result.coefficient_stderrs
    yield "n", f"{result.n:,}"
    for power in reversed(result.model.powers):
        yield coefficient_name(power), coefficient_text(result.fit, power, 8)
        yield "±", if_defined(stderrs[power], 3)
    yield "R²", r2_text(result.fit, 6)
    yield "residual SD", if_defined(result.residual_sd, 4)
