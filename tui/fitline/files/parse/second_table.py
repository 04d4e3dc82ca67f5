"""Rows under other names are other quantities, and must not be fitted along with the first."""

import numpy as np

from fitline.errors import Problem
from fitline.files.detect.structure import Structure
from fitline.files.line_report import LineLog, Verdict
from fitline.files.table import Column
from fitline.text import quoted

type PossibleHeader = tuple[int, frozenset[str]]  # a line's number and its words, as many as the header has


def refuse_second_table(headings: list[PossibleHeader], log: LineLog, structure: Structure, x: Column | None) -> None:
    """Such a line right above more rows starts a table if there are two further signs of that."""
    verdict_of = dict(zip(log.others.tolist(), log.verdicts.tolist(), strict=True)) if headings else {}
    for line, names in headings:
        row = line - log.before - 1 - int(np.searchsorted(log.others, line))
        if not 0 < row < log.total - len(log.others) or (line + 1 in verdict_of and line + 2 in verdict_of):
            continue
        follows_gap = any(verdict_of.get(above) == Verdict.BLANK for above in range(line - 3, line))
        keeps_a_name = any(name.casefold() in names for name in structure.names)
        starts_again = x is not None and x.values[row] <= x.values[0] < x.values[row - 1]
        # Any few words of a comment, or between spaces, fall into as many cells as a header has.
        is_no_chance = verdict_of[line] != Verdict.COMMENT and (not structure.separator.is_spaces or starts_again)
        if keeps_a_name + follows_gap + bool(is_no_chance) > 1:
            raise Problem(
                f"Line {line}, {quoted(log.text_of(line))}, starts a second table. "
                f"--skip {line - 1} reads that one; for the first, save it in a file of its own."
            )
