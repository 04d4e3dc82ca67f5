"""Whether the learner has done what a step asks, or has changed what its text depends on."""

import math
from collections import Counter
from typing import Any

from fitline.controls.session import Session
from fitline.controls.state.lesson import Scene
from fitline.controls.teaching.scene import aspects, fitted_points
from fitline.maths.descent.diagnosis import diagnose
from fitline.workspace.lessons.lesson import Aspects, Pair, Step
from fitline.workspace.lessons.values import MOST_POINTS, WATCHED
from fitline.workspace.running.timeline import latest_step


def is_done(session: Session, goal: Aspects, scene: Scene) -> bool:
    return all(_holds(session, name, goal, scene) for name in goal)


def is_out_of_reach(session: Session, goal: Aspects, scene: Scene) -> bool:
    """Whether the learner has done their part, and descent has ended in some other way than is asked."""
    workspace = session.workspace
    if not workspace.runs or workspace.runs is scene.descent.runs or not all(run.ending for run in workspace.runs):
        return False
    return [name for name in goal if not _holds(session, name, goal, scene)] == ["status"]


def _holds(session: Session, name: str, goal: Aspects, scene: Scene) -> bool:
    workspace, wanted = session.workspace, goal[name]
    runs, fit = workspace.runs, workspace.analysis.fit
    has_ended = bool(runs) and not (workspace.guessing or any(map(workspace.is_moving, runs)))
    match name:
        case "step" if wanted < latest_step(scene.descent.runs):
            return bool(latest_step(runs) <= wanted)
        case "step":
            return latest_step(runs) >= wanted or has_ended
        case "status":
            return has_ended if wanted == "ended" else any(diagnose(run).status == wanted for run in runs)
        case "best_rate":
            return bool(runs and math.isclose(runs[0].rate, runs[0].best_rate) == wanted)
        case "add" | "drop":
            return _now_fitted(session) == _rounded(wanted_points(goal, scene))
        case "points":
            return bool(workspace.analysis.n >= wanted)
        case "error":
            return bool(fit and workspace.own_line and fit.error_of(workspace.own_line) <= wanted)
        case "cursor_between":
            view_state = session.view_state
            is_there = view_state.view_id == goal.get("view", scene.aspects["view"]) and view_state.has_chart
            return bool(is_there and wanted[0] <= view_state.cursor[0] <= wanted[1])
    return _is_set_to(session, name, wanted)


def _is_set_to(session: Session, name: str, wanted: Any) -> bool:
    run = session.workspace.run
    if name == "rate" and wanted and run and math.isclose(run.rate, wanted):  # the default may be that rate
        return True
    return bool(aspects(session)[name] == wanted)


def wanted_points(goal: Aspects, scene: Scene) -> Counter[Pair]:
    return scene.fitted + Counter(goal.get("add", ())) - Counter(goal.get("drop", ()))


def _rounded(points: Counter[Pair]) -> Counter[str]:
    """A cursor's place may differ from a written number in its last digit."""
    return Counter(f"{x + 0.0:.12g} {y + 0.0:.12g}" for x, y in points.elements())


def _now_fitted(session: Session) -> Counter[str] | None:
    return _rounded(fitted_points(session)) if session.workspace.analysis.n <= 2 * MOST_POINTS else None


def points_strayed(session: Session, step: Step, scene: Scene) -> bool:
    """They may be anywhere on the way from those at the start to those that are asked for."""
    if "points" in step.free or "points" in step.goal:
        return False
    first, last, now = _rounded(scene.fitted), _rounded(wanted_points(step.goal, scene)), _now_fitted(session)
    return now is None or not (first & last) <= now <= (first | last)


def setting_strayed(session: Session, step: Step, scene: Scene) -> str:
    """The first thing that has changed, though the step did not ask for that, in words."""
    allowed = {"points", *step.free, *step.goal}
    if "error" in step.goal or scene.aspects["line"] is None:
        allowed.add("line")
    if "best_rate" in step.goal:
        allowed.add("rate")
    before = scene.aspects
    changed = (name for name in WATCHED if name not in allowed and not _is_set_to(session, name, before[name]))
    return next((WATCHED[name] for name in changed), "")
