"""Frames as terminal escape codes: whole, or only what changed."""

from functools import cache

import numpy as np

from fitline.drawing.frame import Frame, Ink

# Each ink's attribute and colour, as SGR numbers; 0 is none.
CODES = {
    Ink.PLAIN: (0, 0),
    Ink.DIM: (2, 0),
    Ink.BOLD: (1, 0),
    Ink.RED: (0, 31),
    Ink.YELLOW: (0, 33),
    Ink.GREEN: (0, 32),
    Ink.CYAN: (0, 36),
    Ink.MAGENTA: (0, 35),
    Ink.BLUE: (0, 94),
    Ink.DIM_RED: (2, 31),
    Ink.BOLD_RED: (1, 31),
    Ink.BOLD_YELLOW: (1, 33),
    Ink.BOLD_CYAN: (1, 36),
    Ink.REVERSE: (7, 0),
}
_REVERSE = int(Ink.REVERSE)


@cache
def _change_pen(old: int, new: int, colour: bool) -> str:
    (old_attribute, old_hue), (attribute, hue) = CODES[Ink(old)], CODES[Ink(new)]
    old_hue, hue = old_hue * colour, hue * colour
    if (old_attribute, old_hue) == (attribute, hue):
        return ""
    needs_reset = old_attribute not in (0, attribute) or (old_hue and not hue) or not (attribute or hue)
    return f"\x1b[{';'.join(['0'] * bool(needs_reset) + [str(code) for code in (attribute, hue) if code])}m"


def whole(frame: Frame) -> str:
    return "\n".join(
        "".join(_change_pen(0, ink, True) + text + _change_pen(ink, 0, True) for _, text, ink in frame.runs(row))
        for row in range(frame.height)
    )


def changes(old: Frame, new: Frame, colour: bool = True) -> str:
    """What turns `old` into `new` on a terminal, wherever its cursor is. The pen is left plain."""
    old_cells, cells = old.chars.view(np.uint64), new.chars.view(np.uint64)
    shows_ink = (cells != ord(" ")) | (old.inks == _REVERSE) | (new.inks == _REVERSE)
    rows, columns = np.nonzero((old_cells != cells) | ((old.inks != new.inks) & shows_ink))
    chars, inks = new.chars[rows, columns].tolist(), new.inks[rows, columns].tolist()
    output: list[str] = []
    pen, at_row, at_column = 0, -1, -1
    for row, column, char, ink in zip(rows.tolist(), columns.tolist(), chars, inks, strict=True):
        if not char:  # the wide character before it has been written
            at_column += 1
            continue
        if row != at_row:
            output.append(f"\x1b[{row + 1};{column + 1}H")
        elif gap := column - at_column:
            output.append(_cross(new, row, at_column, gap, pen))
        if ink != pen and (char != " " or _REVERSE in (ink, pen)):
            output.append(_change_pen(pen, ink, colour))
            pen = ink
        output.append(char)
        at_row, at_column = row, column + 1
    return "".join(output) + _change_pen(pen, 0, colour)


def _cross(frame: Frame, row: int, column: int, gap: int, pen: int) -> str:
    """Over a few unchanged cells, writing them again is shorter than moving."""
    if gap < 4:
        between = np.s_[row, column : column + gap]
        chars, inks = frame.chars[between].tolist(), frame.inks[between].tolist()
        as_they_are = (
            "!" <= char <= "~" and ink == pen if char != " " else _REVERSE not in (ink, pen)
            for char, ink in zip(chars, inks, strict=True)
        )
        if all(as_they_are):
            return "".join(chars)
    return f"\x1b[{gap}C"
