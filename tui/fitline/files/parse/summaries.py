"""Rows that sum up other rows. A label only makes a row suspect, since `average` may be a grade and `SD` a state."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
lazy from numpy.typing import NDArray

from fitline.files.values.shapes import Floats
from fitline.files.values.summary_labels import MEAN, TOTAL, is_unmistakable, statistic_in

MOST_CHECKED = 30
type Key = tuple[str, bool]  # a statistic, and whether its label stands before the values
_STATISTICS: dict[str, Callable[[Floats], list[float]]] = {
    TOTAL: lambda values: [values.sum(), values.mean()],
    MEAN: lambda values: [values.mean()],
    "median": lambda values: [float(np.median(values))],
    "sd": lambda values: [values.std(ddof=1), values.std()],
    "se": lambda values: [values.std(ddof=1) / len(values) ** 0.5],
    "variance": lambda values: [values.var(ddof=1), values.var()],
    "cv": lambda values: [values.std(ddof=1) / (abs(values.mean()) or 1) * times for times in (1, 100)],
    "min": lambda values: [values.min()],
    "max": lambda values: [values.max()],
    "range": lambda values: [np.ptp(values)],
    "count": lambda values: [len(values)],
}


class Suspect(NamedTuple):
    row: int
    label: str
    leads: bool  # the label stands before the values


class Summaries:
    def __init__(self) -> None:
        self._seen: Counter[Key] = Counter()  # in all the batches of a live feed

    def among(self, suspects: list[Suspect], columns: list[Floats], earlier_rows: int) -> list[int]:
        """The suspects that the arithmetic bears out in `columns`, and those whose label and place leave no doubt."""
        count, groups = len(columns[0]), dict[Key, list[Suspect]]()
        for suspect in suspects:
            groups.setdefault((statistic_in(suspect.label) or TOTAL, suspect.leads), []).append(suspect)
        self._seen.update({key: len(group) for key, group in groups.items()})
        # A label that most rows bear is a category.
        groups = {key: group for key, group in groups.items() if self._seen[key] * 2 <= earlier_rows + count}
        rows = [suspect.row for group in groups.values() for suspect in group]
        is_plain = np.ones(count, bool)
        is_plain[[suspect.row for group in groups.values() for suspect in group if suspect.leads] or rows] = False
        if not is_plain.any() and not earlier_rows:  # nothing is left to sum up
            return []
        closing = count - int(is_plain[::-1].argmax()) if is_plain.any() else 0
        found, last = set[int](), set[int]()
        for (name, leads), group in groups.items():
            found.update(_borne_out(name, group, is_plain, columns))
            # The other suspects among the rows may be ordinary ones, such as samples SD and SE.
            if len(groups) > 1:
                is_other = np.arange(count) < closing
                is_other[[suspect.row for suspect in group]] = False
                found.update(_borne_out(name, group, is_other, columns))
            only_closes = group[0].row >= closing and len(group) == self._seen[name, leads]
            is_no_mean = name == MEAN and not earlier_rows and _lies_beyond(group[0].row, is_plain, columns)
            # Totals that total nothing are a category, as of eclipses.
            is_total = name == TOTAL and _are_mostly_totals(group, found, is_plain, columns)
            if leads and (is_total or (only_closes and not is_no_mean)):
                found.update(suspect.row for suspect in group if is_unmistakable(suspect.label))
                last.update(suspect.row for suspect in group if suspect.label and suspect.row >= closing)
        return sorted(found | last if found & last else found)


def _are_mostly_totals(
    group: list[Suspect], found: set[int], is_plain: NDArray[np.bool_], columns: list[Floats]
) -> bool:
    """Borne out, or above all the plain rows together in some column, as is a total of more than is listed."""
    rows = [suspect.row for suspect in group]
    exceeds = np.any([abs(column[rows]) > np.nansum(abs(column[is_plain])) for column in columns], axis=0)
    is_vast = exceeds & (np.count_nonzero(is_plain) > 2)
    return 2 * sum(row in found or vast for row, vast in zip(rows, is_vast.tolist(), strict=True)) > len(rows)


def _lies_beyond(row: int, is_plain: NDArray[np.bool_], columns: list[Floats]) -> bool:
    """Outside the other rows in every column, as no mean of them is, however it was weighted."""
    others = [column[is_plain] for column in columns]
    return all(
        column[row] < np.fmin.reduce(rest) or column[row] > np.fmax.reduce(rest)
        for column, rest in zip(columns, others, strict=True)
    )


def _borne_out(name: str, group: list[Suspect], is_plain: NDArray[np.bool_], columns: list[Floats]) -> list[int]:
    """Among many rows with one label, some will agree by chance, so they stand or fall together."""
    checks = [_is_borne_out(name, suspect, is_plain, columns) for suspect in group[:MOST_CHECKED]]
    if len(group) > 2 and sum(checks) * 2 > len(checks):
        return [suspect.row for suspect in group]
    singly = zip(group, checks, strict=False) if len(group) <= 2 or name == TOTAL else ()
    return [suspect.row for suspect, holds in singly if holds]


def _is_borne_out(name: str, suspect: Suspect, is_plain: NDArray[np.bool_], columns: list[Floats]) -> bool:
    """By the run of rows just above or just below, or by all the others."""
    row, plain = suspect.row, np.flatnonzero(is_plain)
    plain = plain[plain != row]
    at = int(np.searchsorted(plain, row))
    runs = np.flatnonzero(np.diff(plain) > 1) + 1
    start, stop = runs[runs < at].max(initial=0), runs[runs > at].min(initial=len(plain))
    claims = [(column, float(column[row])) for column in columns if not np.isnan(column[row])]
    if len(claims) < 2 and not (suspect.label and (suspect.leads or name == TOTAL)):
        return False  # one figure may agree by chance
    others = [plain if suspect.leads else plain[:at], *([plain[at:stop]] if name == TOTAL else [])]
    for rows in (plain[start:at], *others):
        held = [_holds(name, claim, column[rows]) for column, claim in claims] if len(rows) > 1 else []
        # One sum is enough, since another figure may be a rate. But two rows often add up to a third by chance.
        is_sum = name == TOTAL and bool(suspect.label) and 0 in held and len(rows) > 2
        if held and (is_sum or (None not in held and (suspect.label or not any(held)))):
            return True
    return False


def _holds(name: str, claim: float, values: Floats) -> int | None:
    """Which of the statistic's readings gives the claim, as far as it was rounded."""
    values = values[~np.isnan(values)]
    if len(values) < 2:
        return None
    places = next((places for places in range(12) if round(claim, places) == claim), 12)
    rounding = 0.51 * 10.0**-places
    slack = min(rounding, 0.05 * abs(claim)) + (1e-3 if name == TOTAL else 1e-6) * abs(claim)
    return next((way for way, value in enumerate(_STATISTICS[name](values)) if abs(value - claim) <= slack), None)
