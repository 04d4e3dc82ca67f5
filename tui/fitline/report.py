"""A result as JSON or as text. The app's details page and exports use the same words as `fit`."""

import json
from collections.abc import Sequence
from typing import Any

from fitline.files.line_report import MOST_LISTED, REASONS, LineReport
from fitline.files.table import Pairs
from fitline.maths.descent import Run
from fitline.maths.diagnosis import diagnose, steps_to_go
from fitline.maths.intervals import Estimate, Interval, interval
from fitline.maths.least_squares import Fit
from fitline.text import counted, exact, printable, short, shortened, text_width
from fitline.workspace.analysis import Analysis

DIGITS = 10


def equation(analysis: Analysis) -> str:
    """Every digit that the data can tell is kept: far from x = 0, a rounded m or b predicts nonsense."""
    fit, time = analysis.require_fit(), analysis.dataset.heading.time
    noise, box = fit.rounding / 4, fit.sums.box
    text = f"y = {_shortest(fit.m, noise / max(-box.left, box.right))!r} * x"
    if not fit.through_origin:
        b = _shortest(fit.b, noise)
        text += f" {'-' if b < 0 else '+'} {abs(b)!r}"
    return text + (f"  (x in {time.describe()})" if time else "")


def _shortest(value: float, within: float) -> float:
    roundings = (0.0, *(float(f"{value:.{digits}e}") for digits in range(17)))
    return next(rounded for rounded in roundings if abs(rounded - value) <= within)


def title(analysis: Analysis) -> str:
    heading, excluded = analysis.dataset.heading, len(analysis.excluded)
    text = f"{heading.y_name} against {heading.x_name}: {counted(analysis.n, 'point')}"
    return text + (f", and {excluded:,} excluded" if excluded else "")


def as_json(
    analysis: Analysis, run: Run, predictions: Sequence[Estimate] = (), solutions: Sequence[Estimate] = ()
) -> str:
    fit, heading = analysis.require_fit(), analysis.dataset.heading
    result: dict[str, Any] = {"n": fit.n, "skipped": heading.account.skipped, "x": heading.x_name, "y": heading.y_name}
    if heading.time:
        result |= {"x_origin": heading.time.iso(0), "x_unit": heading.time.unit}
    diagnosis, mark = diagnose(run), run.mark
    result |= {
        "excluded": len(analysis.excluded),
        "through_origin": fit.through_origin,
        "equation": equation(analysis),
        "least_squares": {
            "m": fit.m,
            "b": fit.b,
            "m_stderr": fit.m_stderr,
            "b_stderr": fit.b_stderr,
            "m_interval": interval(fit, fit.m, fit.m_stderr),
            "b_interval": interval(fit, fit.b, fit.b_stderr),
            "r2": fit.r2,
            "residual_sd": fit.residual_sd,
            "mse": fit.mse,
            "sse": fit.sse,
        },
        "gradient_descent": {
            "m": mark.m,
            "b": mark.b,
            "mse": mark.error,
            "steps": run.steps,
            "status": diagnosis.status,
            "rate_limit": run.rate_limit,
            "method": run.rule.name,
            "rate": run.rate,
            "best_rate": run.rule.best_rate(run.bowl),
            "scale": run.bowl.scaling,
            "steps_to_go": steps_to_go(run),
            "diagnosis": diagnosis.sentence,
        },
        "influential": [
            {"x": analysis.x[pull.index], "y": analysis.y[pull.index], "cooks_distance": pull.cooks_distance}
            for pull in analysis.pulls
            if pull.stands_out
        ],
        "warnings": [analysis.warning[1]] if analysis.warning else [],
        "notes": list(heading.notes),
        "lines": {
            "total": heading.account.lines,
            "skipped": heading.account.skipped_by_reason(),
            "not_rows": heading.account.others_by_reason(),
            "listed": [{"line": entry.line, "reason": REASONS[entry.verdict]} for entry in heading.account.entries],
        },
    }
    for name, estimates in (("predictions", predictions), ("solutions", solutions)):
        if estimates:
            result[name] = [
                vars(estimate) | ({"x_time": heading.time.iso(estimate.x)} if heading.time else {})
                for estimate in estimates
            ]
    return json.dumps(result, indent=2, allow_nan=False)


def as_text(analysis: Analysis, run: Run, flags: bool = True) -> list[str]:
    """With `flags`, the cures are worded for the command line."""
    fit, heading = analysis.require_fit(), analysis.dataset.heading
    lines = [title(analysis), *heading.notes]
    if heading.time:
        lines.append(f"x is in {heading.time.describe()}: m is per {heading.time.unit}, and b is the value then.")
    if summary := heading.account.summary():
        lines.append(summary + (" --list-skipped shows the lines." if flags else ""))
    lines += ["", *_least_squares(analysis, fit), "", *_descent(run, flags)]

    remarks = []
    if analysis.warning:
        kind, sentence = analysis.warning
        remarks.append(
            sentence + (" If it means no reading, pass it to --missing." if flags and kind == "repeat" else "")
        )
    if strong := [pull.index for pull in analysis.pulls if pull.stands_out]:
        points = ", ".join(analysis.point_text(analysis.x[index], analysis.y[index]) for index in strong)
        remarks.append(f"Pulling the line most: {points}.")
    return [printable(line) for line in lines + (["", *remarks] if remarks else [])]


def _least_squares(analysis: Analysis, fit: Fit) -> list[str]:
    def parameter(name: str, value: float, stderr: float | None) -> str:
        bounds = interval(fit, value, stderr)
        doubt = "" if stderr is None else f"± {short(stderr, 4):<11} 95%: {_range(bounds)}"
        return f"  {name:<12}{short(value, DIGITS):<17} {doubt}".rstrip()

    lines = ["Least squares" + (", through the origin" if fit.through_origin else ""), f"  {equation(analysis)}"]
    lines.append(parameter("m", fit.m, fit.m_stderr))
    if not fit.through_origin:
        lines.append(parameter("b", fit.b, fit.b_stderr))
    lines.append(f"  error       {short(fit.mse)} mean, {short(fit.sse)} summed")
    lines.append(f"  R²          {'undefined' if fit.r2 is None else short(fit.r2, DIGITS)}")
    if fit.residual_sd is None:
        return [*lines, f"  Too few points to tell the uncertainty: that takes at least {fit.n + 1}."]
    return [*lines, f"  residual SD {short(fit.residual_sd)}"]


def _descent(run: Run, flags: bool) -> list[str]:
    mark, diagnosis = run.mark, diagnose(run)
    cures = {
        "best rate": f" Try --rate {short(run.rule.best_rate(run.bowl), 3)}.",
        "standard scaling": " Try --scale standard, with the default rate.",
        "lower rate": " A lower --rate hovers closer.",
    }
    return [
        f"Gradient descent ({run.rule.name}, rate {short(run.rate, 4)}, {run.bowl.scaling} scaling)",
        f"  m           {short(mark.m, DIGITS)}",
        *([] if run.bowl.fit.through_origin else [f"  b           {short(mark.b, DIGITS)}"]),
        f"  error       {short(mark.error)}",
        f"  steps       {run.steps:,}",
        f"  {diagnosis.sentence}{cures[diagnosis.cure] if flags and diagnosis.cure else ''}",
    ]


def _range(bounds: Interval | None) -> str:
    """Enough digits for the two ends to differ."""
    assert bounds
    digits = _digits_for(bounds)
    return f"{short(bounds[0], digits)} to {short(bounds[1], digits)}"


def _digits_for(bounds: Interval | None) -> int:
    if bounds is None:
        return DIGITS
    size, width = max(map(abs, bounds)), bounds[1] - bounds[0]
    return next((digits for digits in range(5, 15) if size * 10.0 ** (3 - digits) <= width), 15)


def prediction_text(analysis: Analysis, estimate: Estimate) -> str:
    text = f"At x = {analysis.x_text(estimate.x)}, y = {short(estimate.y, _digits_for(estimate.interval) + 1)}"
    if estimate.interval:
        text += f" (95% prediction interval {_range(estimate.interval)})."
    else:
        text += ". Too few points for an interval."
    return text + _extrapolation(estimate)


def solution_text(analysis: Analysis, estimate: Estimate) -> str:
    time = analysis.dataset.heading.time
    width = estimate.interval[1] - estimate.interval[0] if estimate.interval else 0.0
    label = (lambda x: time.label(time.rounded(x, width / 100))) if time else None
    x = label(estimate.x) if label else short(estimate.x, _digits_for(estimate.interval) + 1)
    text = f"For y = {exact(estimate.y)}, x = {x}"
    if estimate.interval:
        bounds = " to ".join(map(label, estimate.interval)) if label else _range(estimate.interval)
        text += f" (95% interval {bounds})."
    elif analysis.require_fit().dof:
        text += ", but the slope is too uncertain to invert: it may be zero."
    else:
        text += ". Too few points for an interval."
    return text + _extrapolation(estimate)


def _extrapolation(estimate: Estimate) -> str:
    return " Extrapolating beyond the data." if estimate.extrapolating else ""


def account_text(account: LineReport, most: int = MOST_LISTED) -> list[str]:
    left_out = account.skipped_by_reason() | account.others_by_reason()
    lines = [f"{counted(account.lines, 'line')} read: {counted(account.lines - sum(left_out.values()), 'point')}"]
    lines += [f"  {reason}: {count:,}" for reason, count in left_out.items()]
    lines += map(str, account.entries[:most])
    return lines + ([f"Only the first {most:,} are listed."] if len(account.entries) >= most else [])


def preview_text(table: Pairs) -> list[str]:
    heading, time = table.heading, table.heading.time
    points = zip(table.x[:3].tolist(), table.y[:3].tolist(), strict=True)
    rows = [(f"x: {heading.x_name}", f"y: {heading.y_name}")]
    rows += [(f"   {time.label(x) if time else exact(x)}", f"   {exact(y)}") for x, y in points]
    cells = [(shortened(printable(x), 32), shortened(printable(y), 32)) for x, y in rows]
    width = max(text_width(x) for x, _ in cells) + 3
    remarks = " ".join([*heading.notes, heading.account.summary() or ""])
    summary = f"{counted(len(heading.columns), 'column')}: {heading.dialect}. {remarks}"
    return [*(x + " " * (width - text_width(x)) + y for x, y in cells), summary]
