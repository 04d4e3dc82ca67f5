"""A result as plain values, for JSON."""

import math
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any
lazy import json

from fitline.files.line_report import MOST_LISTED, REASONS
from fitline.maths.descent.diagnosis import diagnose, steps_to_go
from fitline.maths.descent.run import Run
from fitline.maths.model import Confidence
from fitline.maths.uncertainty import Interval, uncertainty_of
lazy from fitline.results.answers import Answer
lazy from fitline.results.result import FitResult


def as_json(record: dict[str, Any], indent: int | None = 2) -> str:
    return json.dumps(record, indent=indent, allow_nan=False)


def as_dict(result: FitResult, run: Run, answers: Sequence[Answer] = ()) -> dict[str, Any]:
    description, points, model = result.description, result.points, result.model
    time, lines = description.x.time, description.lines
    record: dict[str, Any] = {"n": result.n, "skipped": lines.skipped, "x": description.x.name, "y": description.y.name}
    if time:
        record |= {"x_origin": time.in_utc().iso(0), "x_unit": time.unit}
    record |= {
        "excluded": description.excluded,
        "degree": model.degree,
        "through_origin": model.through_origin,
        "robust": model.robust,
        "level": result.confidence.level,
        "equation": result.equation,
        "least_squares": _least_squares(result),
        "gradient_descent": _descent(run),
        "influential": [
            {"x": float(points.x[one.index]), "y": float(points.y[one.index]), "cooks_distance": one.cooks_distance}
            for one in result.standing_out
        ],
        "findings": [{"kind": finding.kind, "text": finding.text} for finding in result.findings],
        "warnings": [finding.text for finding in result.findings],
        "notes": list(description.notes),
        "source": description.source,
        "selection": {name.rstrip("_"): text for name, text in asdict(description.recipe).items() if text is not None},
        "edits": dict(description.edits),
        "lines": {
            "total": lines.lines,
            "skipped": lines.skipped_by_reason(),
            "not_rows": lines.others_by_reason(),
            "listed": [{"line": entry.line, "reason": REASONS[entry.verdict]} for entry in lines.entries],
        },
    }
    if robustness := result.fit.robustness:
        listed = robustness.discounted[:MOST_LISTED]
        record["discounted"] = [
            {"x": x, "y": y} for x, y in zip(points.x[listed].tolist(), points.y[listed].tolist(), strict=True)
        ]
    if hint := result.degree_hint:
        record["supported_degree"] = hint.degree
    for answer in answers:
        entry = {
            "x": answer.x,
            "y": answer.y,
            "interval": _ends(answer.interval),
            "extrapolating": answer.extrapolating,
        }
        entry |= {"x_time": time.in_utc().iso(answer.x)} if time else {}
        entry |= {"other_x": list(answer.other_x)} if answer.other_x else {}
        record.setdefault("predictions" if answer.found == "y" else "solutions", []).append(entry)
    return record


def _ends(interval: Interval | None) -> list[float | None] | None:
    return interval and [end if math.isfinite(end) else None for end in interval]


def _least_squares(result: FitResult) -> dict[str, Any]:
    fit = result.fit
    textbook = uncertainty_of(fit, Confidence(result.confidence.level, textbook=True)).stderrs
    return {
        "m": result.m,
        "b": result.b,
        "m_stderr": result.m_stderr,
        "b_stderr": result.b_stderr,
        "m_interval": _ends(result.m_interval),
        "b_interval": _ends(result.b_interval),
        "coefficients": list(result.coefficients),
        "coefficient_stderrs": list(result.coefficient_stderrs),
        "uncertainty": result.uncertainty.kind,
        "textbook": {"m_stderr": textbook[1], "b_stderr": textbook[0]},
        "r2": result.r2,
        "residual_sd": result.residual_sd,
        "worst_residual": {"x": float(fit.points.x[fit.worst]), "residual": fit.worst_residual},
        "mse": fit.mse,
        "sse": fit.sse,
    } | ({} if (chi2 := result.uncertainty.chi2) is None else {"chi2": chi2.value, "chi2_p": chi2.p})


def _descent(run: Run) -> dict[str, Any]:
    diagnosis, mark = diagnose(run), run.mark
    return {
        "m": mark.curve.m,
        "b": mark.curve.b,
        "coefficients": list(mark.curve.coefficients),
        "mse": mark.error,
        "steps": run.steps,
        "status": diagnosis.status,
        "rate_limit": run.rate_limit,
        "method": run.rule.name,
        "rate": run.rate,
        "best_rate": run.best_rate,
        "momentum": run.tuning.momentum if run.rule.uses_momentum else None,
        "batch_size": run.tuning.batch_of(run.surface.n) if run.rule.uses_batch_size else None,
        "scale": run.surface.scaling,
        "steps_to_go": steps_to_go(run),
        "diagnosis": diagnosis.sentence,
    }
