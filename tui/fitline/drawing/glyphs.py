"""The marks and signs on the screen, and how they are written where there is only ASCII."""

import math

from fitline.drawing.frame import Ink, TerminalStyle

QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"  # by bits: upper left 1, upper right 2, lower left 4, lower right 8
OUTLIER, EXCLUDED, DISCOUNTED = "◆", "◦", "×"
GROUPS = "▲■▼○△□▽◀▶"
GROUP_INKS = (Ink.BLUE, Ink.GREEN, Ink.DIM_CYAN, Ink.DIM)

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_ASCII = str.maketrans(
    dict(zip(GROUPS, "^#vO%=Y<>", strict=True))
    | {"←": "<-", "×": "x", "·": "*", "±": "+-", "Σ": "sum ", "σ": "sigma", "²": "^2"}
)


def spelled(text: str, look: TerminalStyle) -> str:
    """Before it is laid out, since some signs take more room in ASCII."""
    return text.translate(_ASCII) if look.ascii else text


def power_of(name: str, power: int, look: TerminalStyle) -> str:
    if power < 2:
        return name * power
    return f"{name}^{power}" if look.ascii else name + "".join(_SUPERSCRIPTS[int(digit)] for digit in str(power))


def arrow(across: float, up: float, look: TerminalStyle) -> str:
    eighth = round(math.atan2(up, across) / (math.pi / 4)) % 8
    return ">>^<<<v>"[eighth] if look.ascii else "→↗↑↖←↙↓↘"[eighth]


def group_mark(code: int, look: TerminalStyle) -> tuple[str, Ink]:
    return spelled(GROUPS[code % len(GROUPS)], look), GROUP_INKS[code % len(GROUP_INKS)]


def line_sample(look: TerminalStyle, glyph: str = "") -> str:
    """A piece of a line, as a key to the plot. `glyph` is as for `strokes.ink_in`."""
    return 3 * (glyph if glyph and look.plain else "-" if look.ascii else "⠒")
