"""Each standard's recovery, and the limits of detection, in the units that were measured."""

import math
from typing import Any

import numpy as np

from fitline.errors import Problem
from fitline.maths import calibration
from fitline.results.digits import if_defined
from fitline.results.result import FitResult
from fitline.text import aligned, counted, printable

_LIMITS = {
    "decision_limit": "a result above this is unlikely to be a blank",
    "detection_limit": "an amount above this is likely to be seen",
    "quantification_limit": "above this, a result is good to a third",
}


def as_dict(result: FitResult, replicates: int = 1) -> dict[str, Any]:
    """Where the limits make no sense they are None, and `note` says why."""
    across, up, points = result.description.x, result.description.y, result.points
    if across.time:
        raise Problem("A calibration needs amounts as x, not dates or times.")
    found = calibration.found_again(result.fit)
    x, y, found = across.to_measured(points.x), up.to_measured(points.y), across.to_measured(found)
    with np.errstate(all="ignore"):
        rows = np.column_stack([x, y, found, 100 * found / x])
    names = "x", "y", "found", "recovery"
    standards = [
        {name: value if math.isfinite(value) else None for name, value in zip(names, row, strict=True)}
        for row in rows.tolist()
    ]
    try:
        if across.column is not None:
            raise Problem(f"The limits are measured from a blank at x = 0, so they need {across.column} itself as x.")
        limits = calibration.limits(result.uncertainty, replicates)
    except Problem as problem:
        return {"standards": standards, **dict.fromkeys(_LIMITS), "note": str(problem)}
    values = limits.decision, limits.detection, limits.quantification
    return {"standards": standards, **dict(zip(_LIMITS, values, strict=True))}


def as_lines(result: FitResult, replicates: int = 1) -> list[str]:
    found, description = as_dict(result, replicates), result.description

    rows = [[printable(description.x.measured_name), printable(description.y.measured_name), "found", "recovery"]]
    for one in found["standards"]:
        recovery = "-" if one["recovery"] is None else f"{one['recovery']:.1f}%"
        rows.append([if_defined(one["x"], 10), if_defined(one["y"], 10), if_defined(one["found"], 5), recovery])
    limits = [[name.replace("_", " "), if_defined(found[name], 4), meaning] for name, meaning in _LIMITS.items()]
    return [
        "Standards",
        *(f"  {line}" for line in aligned(rows)),
        "",
        f"Limits (DIN 32645, at {result.confidence.percent}, for {counted(replicates, 'reading')} of each unknown)",
        *(f"  {printable(line)}" for line in ([found["note"]] if "note" in found else aligned(limits))),
    ]
