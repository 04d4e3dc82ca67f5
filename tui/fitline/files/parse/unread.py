"""Cells and lines that hold digits but gave no value. Where many share one form, fitting the rest would be biased."""

from collections import Counter

from fitline.errors import Problem
from fitline.files.values.cells import form_of
from fitline.text import quoted

MOST_FORMS = 1000
UNDECODED = "\ufffd"


class Unread:
    def __init__(self, missing: tuple[str, ...], are_cells: bool = True) -> None:
        self._missing, self._are_cells = missing, are_cells
        self._counts: Counter[str] = Counter()
        self._first: dict[str, tuple[int, str]] = {}

    def add(self, text: str, line: int, count: int = 1) -> None:
        if UNDECODED not in text and not any(map(str.isdigit, text)):
            return  # a word such as ERR is no reading
        form = UNDECODED if UNDECODED in text else form_of(text)
        if form not in self._missing and (form in self._counts or len(self._counts) < MOST_FORMS):
            self._counts[form] += count
            self._first[form] = min(self._first.get(form, (line, text)), (line, text))

    def problem(self, place: str, rows: int, encoding: str | None, more_to_come: bool) -> Problem | None:
        """`place` says what was not read, such as "cells in column 'v'"."""
        if UNDECODED in self._counts and not more_to_come:
            line = self._first[UNDECODED][0]
            return Problem(
                f"Line {line} has bytes that are not {encoding or 'UTF-8'}. Name its encoding with --encoding."
            )
        if not self._counts:
            return None
        (form, count), total = self._counts.most_common(1)[0], self._counts.total()
        is_many = (count >= 3 and count * 50 >= rows) or count >= 1000 or (total >= 2 and total * 5 >= rows)
        if not is_many or (more_to_come and total < 10):
            return None
        line, text = self._first[form]
        advice = f"Mend them or, to fit the rest without them, pass --missing {quoted(form, 200)}."
        if self._are_cells and form == "*,*":
            advice = "Give them the decimal mark of the others or, in a workbook, pass --decimal ','."
        elif self._are_cells and total >= rows:
            advice = "Write them as plain numbers, or choose another column."
        return Problem(f"{total:,} {place} cannot be read, such as {quoted(text)} on line {line}. {advice}")
