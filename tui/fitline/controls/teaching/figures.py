"""The figures that a step's text can name, as in {best_m}."""

from fitline.maths.descent.diagnosis import rounded_count, steps_to_go
from fitline.text import short
from fitline.workspace.lessons.values import FIGURE
from fitline.workspace.running.timeline import latest_step
from fitline.workspace.workspace import Workspace


def with_figures(text: str, workspace: Workspace) -> str:
    figures = _figures(workspace)
    return FIGURE.sub(lambda name: figures.get(name[1], "unknown"), text)


def _figures(workspace: Workspace) -> dict[str, str]:
    counts = {"n": f"{workspace.analysis.n:,}", "steps": f"{latest_step(workspace.runs):,}"}
    if (run := workspace.run) is None:
        return counts
    fit, line = run.surface.fit, workspace.own_line
    if (to_go := steps_to_go(run)) is not None:
        counts["to_go"] = rounded_count(to_go)
    numbers = {
        "m": run.curve.m,
        "b": run.curve.b,
        "error": run.mark.error,
        "best_m": fit.m,
        "best_b": fit.b,
        "best_error": 0.0 if fit.is_exact else fit.mse,
        "own_error": fit.error_of(line) if line else None,
        "rate": run.rate,
        "limit": run.rate_limit,
    }
    return counts | {name: short(value, 4) for name, value in numbers.items() if value is not None}
