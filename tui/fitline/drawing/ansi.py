"""Frames as terminal escape codes: whole, or only what changed."""

from functools import cache

import numpy as np

from fitline.drawing.frame import Frame, Ink
from fitline.drawing.pens import REVERSE, RGB, Pen, pen_for

_PLAIN = Pen()
_SHOWS_ON_A_BLANK = np.array([pen_for(ink, 0).attribute == REVERSE for ink in Ink])


@cache
def _change_pen(old: Pen, new: Pen) -> str:
    if old == new:
        return ""
    dropped = any(was is not None and now is None for was, now in zip(old, new, strict=True))
    codes = []
    if dropped or old.attribute not in (0, new.attribute):
        old, codes = _PLAIN, ["0"]
    if new.attribute != old.attribute:
        codes.append(str(new.attribute))
    if new.colour is not None and new.colour != old.colour:
        codes.append(_colour_code(new.colour, 30))
    if new.background is not None and new.background != old.background:
        codes.append(_colour_code(new.background, 40))
    return f"\x1b[{';'.join(codes)}m"


def _colour_code(number: int, base: int) -> str:
    """`base` is 30 for the character, and 40 for its background."""
    if number < 16:
        return str(base + number if number < 8 else base + 52 + number)
    if number < RGB:
        return f"{base + 8};5;{number}"
    return f"{base + 8};2;" + ";".join(map(str, (number - RGB).to_bytes(3)))


def whole(frame: Frame) -> str:
    def row_codes(row: int) -> str:
        pen, codes = _PLAIN, ""
        for cells, ink, paper in frame.runs(row):
            codes += _change_pen(pen, pen := pen_for(ink, paper)) + "".join(cells)
        return codes + _change_pen(pen, _PLAIN)

    return "\n".join(map(row_codes, range(frame.height)))


def changes(old: Frame, new: Frame, colour: bool = True) -> str:
    """What turns `old` into `new` on a terminal, wherever its cursor is. The pen is left plain."""
    old_cells, cells = old.chars.view(np.uint64), new.chars.view(np.uint64)
    shows_ink = (cells != ord(" ")) | _SHOWS_ON_A_BLANK.take(old.inks) | _SHOWS_ON_A_BLANK.take(new.inks)
    changed = np.nonzero((old_cells != cells) | ((old.inks != new.inks) & shows_ink) | (old.papers != new.papers))
    wanted = (values.tolist() for values in (*changed, new.chars[changed], new.inks[changed], new.papers[changed]))
    output: list[str] = []
    pen, at_row, at_column = _PLAIN, -1, -1
    for row, column, char, ink, paper in zip(*wanted, strict=True):
        if not char:  # the wide character before it has been written
            at_column += 1
            continue
        if row != at_row:
            output.append(f"\x1b[{row + 1};{column + 1}H")
        elif gap := column - at_column:
            output.append(_cross(new, row, at_column, gap, pen, colour))
        if (needed := pen_for(ink, paper, colour)) != pen:
            output.append(_change_pen(pen, pen := _for_blank(pen, needed) if char == " " else needed))
        output.append(char)
        at_row, at_column = row, column + 1
    return "".join(output) + _change_pen(pen, _PLAIN)


@cache
def _for_blank(held: Pen, needed: Pen) -> Pen:
    """A blank shows only its background, so the rest of the pen can stay."""
    if REVERSE in (held.attribute, needed.attribute) or (needed.background is None and held.background is not None):
        return needed
    return held._replace(background=needed.background)


def _cross(frame: Frame, row: int, column: int, gap: int, pen: Pen, colour: bool) -> str:
    """Over a few unchanged cells, writing them again is shorter than moving."""
    if gap < 4:
        between = np.s_[row, column : column + gap]
        chars = frame.chars[between].tolist()
        inks, papers = frame.inks[between].tolist(), frame.papers[between].tolist()
        pens = (pen_for(ink, paper, colour) for ink, paper in zip(inks, papers, strict=True))
        as_they_are = (
            _for_blank(pen, needed) == pen if char == " " else "!" <= char <= "~" and needed == pen
            for char, needed in zip(chars, pens, strict=True)
        )
        if all(as_they_are):
            return "".join(chars)
    return f"\x1b[{gap}C"
