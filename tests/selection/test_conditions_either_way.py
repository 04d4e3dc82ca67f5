"""A condition means the same with its column on either side."""

from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("where", "count"),
    [('"2024-01-03" < day', 5), ('"2024-01-03" <= day', 6), ('"2024-01-03" > day', 2), ('"2024-01-03" >= day', 3)],
)
def test_a_date_on_the_left(fit_json, where, count):
    Path("d.csv").write_text("day,v\n" + "".join(f"2024-01-0{day},{day**2}\n" for day in range(1, 9)))
    assert fit_json("d.csv", "--where", where)["n"] == count
