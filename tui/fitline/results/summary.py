"""A result in words. The app's details page says the same as `fit`, but names keys where that names flags."""

from collections.abc import Callable
from typing import NamedTuple
lazy import shlex

from fitline.files.line_report import MOST_LISTED, LineReport
from fitline.maths.descent.diagnosis import diagnose
from fitline.maths.descent.run import Run
from fitline.maths.findings import EVEN_WEIGHTS, Finding
from fitline.results.digits import DIGITS, coefficient_text, r2_text, range_text
from fitline.text import counted, printable, short
lazy from fitline.results.result import FitResult

MOST_DISCOUNTED = 8


class Advice(NamedTuple):
    """What to do about things, as a sentence or as nothing."""

    on_finding: Callable[[Finding], str]
    on_descent: Callable[[Run], str]
    on_skipped: str


def _flag_for_finding(finding: Finding) -> str:
    subject, one_side = shlex.quote(finding.subject), "--to or --from fits one side of it."
    weights = {"": "Try another --weight, or --sigma.", EVEN_WEIGHTS: "Try it without --weight."}
    return {
        "curve": f"Try --degree {subject}, or another --model (exp, log, power)." if finding.subject else one_side,
        "outliers": "--robust fits past outliers.",
        "marker": f"If it means no reading, pass --missing {subject}.",
        "correlated": "",
        "uneven": weights.get(finding.subject, f"Try --weight {subject}."),
        "groups": f"--by {subject} fits each.",
        "intercept": "Try it without --through-origin.",
        "flat": "",
    }[finding.kind]


def _flag_for_descent(run: Run) -> str:
    return {
        "best rate": f"Try --rate {short(run.best_rate, 3)}.",
        "standard scaling": "Try --scale standard, with the default rate.",
        "lower rate": "A lower --rate hovers closer.",
        None: "",
    }[diagnose(run).cure]


FLAGS = Advice(_flag_for_finding, _flag_for_descent, "--list-skipped shows the lines.")


def title(result: FitResult) -> str:
    description = result.description
    text = f"{description.y.name} against {description.x.name}"
    text += "" if description.group is None else f", for {description.group}"
    text += f": {counted(result.n, 'point')}"
    return text + (f", and {description.excluded:,} excluded" if description.excluded else "")


def reading_notes(result: FitResult, advice: Advice = FLAGS) -> list[str]:
    description, lines = result.description, list(result.description.notes)
    if time := description.x.time:
        lines.append(f"x is in {time.describe()}: m is per {time.unit}, and b is the value then.")
    if skipped := description.lines.summary():
        lines.append(f"{skipped} {advice.on_skipped}".strip())
    return lines


def as_lines(result: FitResult, run: Run, advice: Advice = FLAGS) -> list[str]:
    lines = [title(result), *reading_notes(result, advice), "", *_least_squares(result), "", *_descent(run, advice)]
    closing = remarks(result, advice)
    if len(strong := result.standing_out) > 1 and not result.model.robust:
        closing.append(f"Pulling the line most: {', '.join(result.points.point_text(one.index) for one in strong)}.")
    return [printable(line) for line in lines + (["", *closing] if closing else [])]


def remarks(result: FitResult, advice: Advice = FLAGS) -> list[str]:
    return [f"{finding.text} {advice.on_finding(finding)}".strip() for finding in result.findings]


def traits(result: FitResult) -> list[str]:
    """How the model differs from a plain line."""
    model, points, weight = result.model, result.points, result.description.recipe.weight
    found = ["robust"] * model.robust + [f"degree {model.degree}"] * (not model.is_straight)
    found += ["through the origin"] * model.through_origin
    if points.weights is not None:
        found.append("with error bars" if points.has_sigma else f"weighted by {weight}" if weight else "weighted")
    return found


def coefficient_name(power: int) -> str:
    return ("b", "m")[power] if power < 2 else f"x^{power}"


def _row(name: str, text: str) -> str:
    return f"  {name:<12}{text}".rstrip()


def _least_squares(result: FitResult) -> list[str]:
    fit, uncertainty = result.fit, result.uncertainty
    lines = [", ".join(["Least squares", *traits(result)]), f"  {result.equation}"]
    across, up = result.description.x, result.description.y
    if across.column is not None or up.column is not None:
        lines.append(f"  The figures below are for {up.name} against {across.name}.")
    for power in reversed(fit.model.powers):
        stderr, bounds = uncertainty.stderrs[power], uncertainty.intervals[power]
        doubt = "" if stderr is None else f"± {short(stderr, 4):<11}"
        doubt += f" {result.confidence.percent}: {range_text(bounds)}" if bounds else ""
        lines.append(_row(coefficient_name(power), f"{coefficient_text(fit, power):<17} {doubt}"))
    summed = f"{short(fit.sse)} summed" + " with the weights" * (fit.points.weights is not None)
    lines.append(_row("error", f"{short(fit.mse)} mean square, {summed}"))
    lines.append(_row("R²", r2_text(fit)))
    if fit.residual_sd is None:
        lines.append(f"  Too few points to tell the scatter: that takes at least {fit.n + 1}.")
    else:
        weighted = ", for a point of the mean weight" * (fit.points.weights is not None)
        lines.append(_row("residual SD", f"{short(fit.residual_sd)} in {up.name}{weighted}"))
        worst = f"residual {short(fit.worst_residual, 4)}, at {result.points.point_text(fit.worst)}"
        lines += [] if fit.is_exact else [_row("worst", worst)]
    if chi2 := uncertainty.chi2:
        lines.append(
            _row("χ²", f"{short(chi2.value, 4)} on {counted(chi2.dof, 'degree')} of freedom, p = {short(chi2.p, 2)}")
        )
    has_errors = any(stderr is not None for stderr in uncertainty.stderrs)
    return lines + [f"  {sentence}" for sentence in ["± is one standard error."] * has_errors + model_notes(result)]


def model_notes(result: FitResult) -> list[str]:
    """How the errors were found, and what the model has to say of itself."""
    uncertainty, hint = result.uncertainty, result.degree_hint
    notes = [uncertainty.sentence, uncertainty.chi2 and uncertainty.chi2.verdict, hint and hint.sentence]
    if robustness := result.fit.robustness:
        count, some = len(robustness.discounted), map(result.points.point_text, robustness.discounted[:MOST_DISCOUNTED])
        rest = f" and {count - MOST_DISCOUNTED:,} more" * (count > MOST_DISCOUNTED)
        notes.append(
            f"Discounted {counted(count, 'point')}: {', '.join(some)}{rest}." if count else "No point is discounted."
        )
    return [note for note in notes if note]


def _descent(run: Run, advice: Advice) -> list[str]:
    mark, powers = run.mark, run.surface.fit.model.powers
    return [
        f"Gradient descent ({run.rule.name}, rate {short(run.rate, 4)}, {run.surface.scaling} scaling)",
        *(_row(coefficient_name(power), short(mark.curve.coefficients[power], DIGITS)) for power in reversed(powers)),
        _row("error", short(mark.error)),
        _row("steps", f"{run.steps:,}"),
        f"  {diagnose(run).sentence} {advice.on_descent(run)}".rstrip(),
    ]


def skipped_lines(report: LineReport, most: int = MOST_LISTED) -> list[str]:
    left_out = report.skipped_by_reason() | report.others_by_reason()
    lines = [f"{counted(report.lines, 'line')} read: {counted(report.lines - sum(left_out.values()), 'point')}"]
    lines += [f"  {reason}: {count:,}" for reason, count in left_out.items()]
    lines += map(str, report.entries[:most])
    return lines + ([f"Only the first {most:,} are listed."] if len(report.entries) >= most else [])
