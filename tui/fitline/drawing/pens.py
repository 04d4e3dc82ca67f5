"""How each ink looks on each paper. A colour is a number among a terminal's 256, or an RGB value."""

from functools import cache
from typing import NamedTuple

import numpy as np
lazy from numpy.typing import NDArray

from fitline.drawing.frame import Ink

BOLD, DIM, REVERSE = 1, 2, 7  # as SGR numbers
RGB = 1 << 24  # added to a colour that is given as red, green and blue

# The Bowl from its floor to its rim, where it fades into the terminal's background: seven shades of 256, then eight of
# true colour. A paper has four bits for each half of the cell, and one for a light theme.
_SMOOTH_DARK = (0x3478A8, 0x2A6590, 0x225478, 0x1C4462, 0x18354E, 0x15293B, 0x121F2C, 0x0F161F)
_SMOOTH_LIGHT = (0x86B8E0, 0x9AC4E6, 0xADCFEB, 0xBFDAF0, 0xCFE3F4, 0xDDECF7, 0xE9F3FA, 0xF4F9FD)
_DARK_SHADES = (31, 24, 239, 237, 235, 234, 233, *(RGB + shade for shade in _SMOOTH_DARK))
_LIGHT_SHADES = (75, 117, 153, 253, 254, 255, 231, *(RGB + shade for shade in _SMOOTH_LIGHT))
RAMP, SMOOTH_RAMP = range(7), range(7, 15)

_RED, _GREEN, _YELLOW, _MAGENTA, _CYAN, _BLUE, _PURPLE, _NAVY = 1, 2, 3, 13, 6, 12, 5, 4
_INKS = {
    Ink.PLAIN: (0, None),
    Ink.DIM: (DIM, None),
    Ink.BOLD: (BOLD, None),
    Ink.RED: (0, _RED),
    Ink.YELLOW: (0, _YELLOW),
    Ink.GREEN: (0, _GREEN),
    Ink.CYAN: (0, _CYAN),
    Ink.MAGENTA: (0, _MAGENTA),
    Ink.BLUE: (0, _BLUE),
    Ink.DIM_RED: (DIM, _RED),
    Ink.DIM_YELLOW: (DIM, _YELLOW),
    Ink.DIM_CYAN: (DIM, _CYAN),
    Ink.BOLD_RED: (BOLD, _RED),
    Ink.BOLD_YELLOW: (BOLD, _YELLOW),
    Ink.BOLD_CYAN: (BOLD, _CYAN),
    Ink.BOLD_MAGENTA: (BOLD, _MAGENTA),
    Ink.REVERSE: (REVERSE, None),
    Ink.PURPLE: (0, _PURPLE),
    Ink.NAVY: (0, _NAVY),
    Ink.ALARM: (REVERSE, _MAGENTA),
    Ink.SHADE: (0, None),
}
# A theme's own colours could be lost on the shades, so each has one for the dark shades and one for the light.
_ON_SHADES = {None: (231, 16), _RED: (203, 160), _GREEN: (120, 22), _YELLOW: (227, 94), _MAGENTA: (213, 163)}
_ON_SHADES |= {_CYAN: (123, 30), _BLUE: (147, 27), _PURPLE: (135, 91), _NAVY: (39, 18)}


class Pen(NamedTuple):
    attribute: int = 0
    colour: int | None = None  # None: the terminal's own
    background: int | None = None


def paper_of(upper: NDArray[np.uint8], lower: NDArray[np.uint8], light: bool) -> NDArray[np.uint16]:
    """For cells whose halves have these places in a ramp."""
    return ((upper + 1) * 16 + (lower + 1)).astype(np.uint16) + np.uint16(256 * light)


@cache
def pen_for(ink: int, paper: int, colour: bool = True) -> Pen:
    attribute, hue = _INKS[Ink(ink)]
    if not (colour and paper):
        return Pen(attribute, hue if colour else None)
    light, halves = divmod(paper, 256)
    upper, lower = ((_LIGHT_SHADES if light else _DARK_SHADES)[place - 1] for place in divmod(halves, 16))
    return Pen(attribute, upper if ink == Ink.SHADE else _ON_SHADES[hue][light], lower)
