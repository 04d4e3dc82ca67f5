"""Lines of text, of which the least needed go when rows are short."""

import enum

from fitline.drawing.frame import Ink, Words, width_of
from fitline.text import short


class Need(enum.IntEnum):
    LATER_POINTS = enum.auto()
    GAP = enum.auto()
    ASIDE = enum.auto()
    FORMULA = enum.auto()
    FIRST_POINTS = enum.auto()
    RESULT = enum.auto()
    MUST = enum.auto()


Lines = list[tuple[Need, Words]]
GAP: Lines = [(Need.GAP, [])]


def trimmed(lines: Lines, height: int) -> Lines:
    """Among equals the first stay, except that a rule's last formula is its hardest to guess."""
    ranked = sorted(range(len(lines)), key=lambda at: (-lines[at][0], -at if lines[at][0] == Need.FORMULA else at))
    return [lines[at] for at in sorted(ranked[:height])]


def flowed(pieces: list[Words], width: int, need: Need) -> Lines:
    """As many whole pieces on each line as it holds."""
    lines: list[Words] = []
    for piece in pieces:
        if lines and width_of(lines[-1]) + 3 + width_of(piece) <= width:
            lines[-1] += [("   ", Ink.PLAIN), *piece]
        else:
            lines.append(list(piece))
    return [(need, line) for line in lines]


def operand(value: float, digits: int = 5) -> str:
    return f"({short(value, digits)})" if value < 0 else short(value, digits)
