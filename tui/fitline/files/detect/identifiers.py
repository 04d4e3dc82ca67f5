"""Whole numbers that tell which record or which device a row is, and measure nothing."""

import re
from itertools import pairwise

from fitline.files.detect.columns import FoundColumns
from fitline.files.names import name_key
from fitline.files.values.cells import Kind

_NUMBER = r"[_.-]?(?:#|id|n[or]\.?|num(?:ber)?)"
_RECORD_NAME = (
    r"#|unnamed:0|n[or°º]\.?|(?:.*[_.-])?(?:id|idx|index)|row(?:[_.]?names?)?|rec(?:ord)?|serial|seq(?:uence)?"
    rf"|(?:row|rec(?:ord)?|serial|seq|sample|scan|entry|line|s|sr|sl){_NUMBER}|(?:vial|well|tube)(?:{_NUMBER})?"
)
# These name a record number only over 1, 2, 3, ...
_COUNTER_NAME = (
    r"(?:[ijkn]|num(?:ber)?|obs(?:ervation)?|scan|sweep|line|entry|item|case|point|pt|sample|trial|run|count(?:er)?"
    rf"|subject|student|patient|participant|customer|reading|measurement|test|packet|frame)(?:{_NUMBER})?"
)
# These name a label only over numbers that repeat. The bare name of a sensor may also stand over its readings.
_SENSOR_NAME = r"sensor|probe|channel|ch"
_GROUP_NAME = (
    rf"(?:{_SENSOR_NAME}|device|node|board|unit|dut|instrument|machine|station|site|batch|lot|group|plate|operator"
    rf"|rep(?:licate)?|run|trial|specimen|subject|patient|participant)(?:{_NUMBER})?"
)


def is_identifier(columns: FoundColumns, index: int, is_first: bool) -> bool:
    """`is_first` of the columns of numbers that vary. Words among the numbers, such as Blank, change nothing."""
    name = name_key(columns.names[index]) if columns.is_named(index) else ""
    cells = [row[index] for row in columns.structure.opening if not row[index][:1].isalpha()]
    cells = cells if all(cells[-1:]) else cells[:-1]  # a row of totals has no number
    whole = r"\d{1,18}(?:[.,]0+)?" if name else r"\d{1,18}"
    if columns.kinds[index] is not Kind.NUMBER or not all(re.fullmatch(whole, cell) for cell in cells):
        return False
    numbers = [int(re.split("[.,]", cell)[0]) for cell in cells]
    counts = {after - before for before, after in pairwise(numbers)} == {1}
    if not name:
        return (index == 0 and bool(columns.structure.names)) or (counts and numbers[0] <= 1 and is_first)
    if re.fullmatch(_RECORD_NAME, name):
        return True
    if re.fullmatch(_GROUP_NAME, name) and 2 * len(set(sample := columns.sample(index))) <= len(sample):
        leads = not any(kind.is_value for kind in columns.kinds[:index])
        return leads or _take_turns(numbers) or not re.fullmatch(_SENSOR_NAME, name)
    restarts = len({*numbers}) > 1 and all(after in (before + 1, numbers[0]) for before, after in pairwise(numbers))
    leads_time = numbers == sorted(numbers) and any(kind.is_time for kind in columns.kinds[index + 1 : index + 2])
    return (restarts or leads_time) and bool(re.fullmatch(_COUNTER_NAME, name))


def _take_turns(numbers: list[int]) -> bool:
    period = len(set(numbers))
    return 1 < period < len(numbers) and numbers[period:] == numbers[:-period]
