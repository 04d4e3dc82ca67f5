"""Each file in cases/ was once misread or refused. Its manifest has the right answers."""

import json
from functools import reduce
from pathlib import Path

import pytest

from support.generated_tables import generate, outcome

CASES = Path(__file__).with_name("cases")
ONCE_MISREAD = [645, 737, 1083, 1205, 1347, 1842, 2222, 2552, 3410, 3784, 7300, 7579, 7609, 7818, 8952, 16321, 50158]
ONCE_MISREAD += [20146, 22930, 25741, 30516, 100175, 104732, 206735, 312813]


@pytest.mark.parametrize(
    "case", json.loads((CASES / "manifest.json").read_text("utf-8")), ids=lambda case: case["file"]
)
def test_case(fit, case):
    status, out, err = fit(CASES / case["file"], *case["args"], "--json")
    if status or case.get("refusal") == "needed":
        assert ("refusal" in case, status, len(err.splitlines())) == (True, 1, 1)
        return
    result = json.loads(out)
    found = {"n": result["n"], "m": result["least_squares"]["m"], "names": [result["x"], result["y"]]}
    for name in found.keys() & case.keys():
        assert found[name] == (pytest.approx(case[name], rel=1e-9) if name == "m" else case[name])
    for path, (low, high) in case.get("between", {}).items():
        assert (
            low <= reduce(lambda part, key: part[int(key) if key.isdigit() else key], path.split("."), result) <= high
        )


def test_generated_tables_are_read_right_or_asked_about():
    outcomes = {seed: outcome(generate(seed)) for seed in [*range(400), *ONCE_MISREAD]}
    assert {seed: said for seed, said in outcomes.items() if said[0] not in ("right", "asked")} == {}
    assert sum(verdict == "asked" for verdict, _ in outcomes.values()) < 8
