"""Deal with a finding, as one step that can be undone."""

from functools import partial

from fitline.controls.action import Action, Group
from fitline.controls.actions.revising import revise
from fitline.controls.advice import cure_for
from fitline.controls.awaiting_fit import when_fitted
from fitline.controls.session import Session
from fitline.errors import Problem
from fitline.maths.findings import Finding
from fitline.text import counted

_WHY_NONE = {
    "uneven": "No plain weight suits these points. Set one in M, such as 1/(x+1)^2, which keeps blanks at x = 0.",
    "curve": "No degree suits this bend. In M, try a shape, a formula, or a range that leaves it out.",
    "correlated": "There is nothing to change: the intervals allow for it, unless M has textbook errors.",
}


def apply_cure(session: Session, finding: Finding) -> None:
    workspace = session.workspace
    if not (cure := cure_for(finding, workspace)):
        raise Problem(_WHY_NONE.get(finding.kind, "No one change deals with this finding. i lists them all."))
    if cure.revision:
        revise(session, cure.revision._replace(remark=f"Now {cure.revision.label}. u undoes it."))
        return
    if not (result := workspace.analysis.result) or workspace.analysis.is_stale or finding not in result.findings:
        raise Problem("The points have changed since that was found.")
    workspace.history.toggle_excluded(workspace.analysis.among_all(finding.points))
    session.say(f"Excluded {counted(len(finding.points), 'point')}. u undoes it.")


def cure_the_first(session: Session) -> None:
    if not (findings := session.workspace.analysis.require_result().findings):
        raise Problem("Nothing was found that spoils this fit.")
    apply_cure(session, findings[0])


ACTIONS = [
    Action(
        "cure",
        ("F",),
        "Deal with the finding under the plot",
        Group.ANSWERS,
        partial(when_fitted, cure_the_first),
        words="fix warning",
    ),
]
