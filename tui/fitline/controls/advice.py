"""What to do about a finding, worded as keys."""

from fitline.maths.findings import Finding
from fitline.results.summary import Advice

_KEYS = {"outliers": "w goes to it.", "marker": "v marks a region.", "curve": "2 shows them."}


def key_for(finding: Finding) -> str:
    return _KEYS.get(finding.kind, "")


KEYS = Advice(key_for, lambda run: "", "")
