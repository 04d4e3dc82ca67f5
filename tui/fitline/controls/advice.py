"""What deals with each finding, worded as keys."""

from dataclasses import replace
from typing import NamedTuple

from fitline.controls.revision import Revision
from fitline.maths.findings import EVEN_WEIGHTS, Finding
from fitline.workspace.own_points import can_be_read_again
from fitline.workspace.workspace import Workspace

_WITHOUT_A_CURE = {"curve": "M sets a range.", "outliers": "w goes to the worst.", "uneven": "M sets weights."}


class Cure(NamedTuple):
    does: str  # follows the name of its key
    revision: Revision | None = None  # None: exclude the finding's points


def cure_for(finding: Finding, workspace: Workspace) -> Cure | None:
    dataset, model, subject = workspace.dataset, workspace.settings.model, finding.subject
    recipes, origin = dataset.recipes, dataset.origin if can_be_read_again(dataset) else None
    match finding.kind:
        case "curve" if subject:
            bent = replace(model, degree=int(subject))
            return Cure(f"fits degree {subject}", Revision(f"fitting degree {subject}", settings={"model": bent}))
        case "outliers" if not model.robust:
            return Cure("fits robustly", Revision("fitting robustly", settings={"model": replace(model, robust=True)}))
        case "intercept":
            return Cure("frees b", Revision("fitting b too", settings={"model": replace(model, through_origin=False)}))
        case "uneven" if subject == EVEN_WEIGHTS:
            if recipes[0].weight is not None:  # a saved file's own weights are no choice of the recipe's
                even = tuple(replace(recipe, weight=None) for recipe in recipes)
                return Cure("drops the weights", Revision("dropping the weights", even))
        case "uneven" if subject and recipes[0].sigma is None and recipes[0].weight != subject:
            weighted = tuple(replace(recipe, weight=subject) for recipe in recipes)
            return Cure(f"weights by {subject}", Revision(f"weighting by {subject}", weighted))
        case "groups" if origin and recipes[0].by is None:
            grouped = tuple(replace(recipe, by=subject) for recipe in recipes)
            return Cure("fits each", Revision(f"fitting by {subject}", grouped))
        case "marker" if origin and subject not in origin.options.missing and not dataset.placed:
            options = replace(origin.options, missing=(*origin.options.missing, subject))
            return Cure("skips it", Revision(f"reading {subject} as missing", options=options))
        case "marker" if finding.points:
            return Cure("excludes it")
    return None


def key_for(finding: Finding, workspace: Workspace, key: str = "F") -> str:
    """A sentence, or nothing."""
    if not (cure := cure_for(finding, workspace)):
        return _WITHOUT_A_CURE.get(finding.kind, "")
    return f"w goes to the worst, {key} {cure.does}." if finding.kind == "outliers" else f"{key} {cure.does}."
