"""Lines of text, of which the least needed go when rows are short."""

import enum

from fitline.drawing.frame import Words, flowed


class Need(enum.IntEnum):
    LATER_POINTS = enum.auto()
    GAP = enum.auto()
    ASIDE = enum.auto()
    FORMULA = enum.auto()
    FIRST_POINTS = enum.auto()
    RESULT = enum.auto()
    MUST = enum.auto()


type Lines = list[tuple[Need, Words]]
GAP: Lines = [(Need.GAP, [])]


def trimmed(lines: Lines, height: int) -> Lines:
    """Among equals the first stay, except that a rule's last formula is its hardest to guess."""
    ranked = sorted(range(len(lines)), key=lambda at: (-lines[at][0], -at if lines[at][0] == Need.FORMULA else at))
    return [lines[at] for at in sorted(ranked[:height])]


def paragraph(pieces: list[Words], width: int, need: Need) -> Lines:
    return [(need, line) for line in flowed(pieces, width)]
