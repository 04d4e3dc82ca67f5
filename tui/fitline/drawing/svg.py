"""A frame as an SVG picture that needs nothing from elsewhere."""

from html import escape

import numpy as np

from fitline.drawing.ansi import CODES
from fitline.drawing.braille import BITS, BLANK
from fitline.drawing.frame import Frame, Ink

WIDTH, HEIGHT, MARGIN = 9, 18, 9
BACKGROUND = "#15171c"
HUES = {0: "#dcdfe4", 31: "#f2555a", 32: "#6cc674", 33: "#f0c93d", 35: "#d886e8", 36: "#4fc4d6", 94: "#6b9bff"}
SHADES = {"░": 0.2, "▒": 0.35, "▓": 0.5}


def as_svg(frame: Frame) -> str:
    width, height = frame.width * WIDTH + 2 * MARGIN, frame.height * HEIGHT + 2 * MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15" xml:space="preserve">',
        f'<rect width="100%" height="100%" rx="6" fill="{BACKGROUND}"/>',
    ]
    for row in range(frame.height):
        for start, _, ink in (runs := list(frame.runs(row))):
            end = next((later for later, _, _ in runs if later > start), frame.width)
            parts += _run(frame.chars[row, start:end].tolist(), MARGIN + start * WIDTH, MARGIN + row * HEIGHT, ink)
    return "\n".join([*parts, "</svg>\n"])


def _run(cells: list[str], left: int, top: int, ink: Ink) -> list[str]:
    """Braille and shades are drawn as shapes, since fonts differ on them. Words are placed one by one."""
    attribute, hue = CODES[ink]
    colour, parts = HUES[hue], []
    if ink is Ink.REVERSE:
        parts.append(f'<rect x="{left}" y="{top}" width="{len(cells) * WIDTH}" height="{HEIGHT}" fill="{colour}"/>')
        colour = BACKGROUND
    opacity = ' opacity=".6"' if attribute == 2 else ""
    weight = ' font-weight="bold"' if attribute == 1 else ""
    dots, text, text_x = "", "", left
    for x, cell in zip(range(left, left + (len(cells) + 1) * WIDTH, WIDTH), [*cells, None], strict=True):
        if cell is not None and " " <= cell <= "~":
            text += cell
            continue
        if words := text.strip():
            at = text_x + (len(text) - len(text.lstrip())) * WIDTH
            size = f'x="{at}" y="{top + 14}" textLength="{len(words) * WIDTH}"'
            parts.append(f'<text {size} fill="{colour}"{weight}{opacity}>{escape(words)}</text>')
        text, text_x = "", x + WIDTH
        if cell in SHADES:
            size = f'x="{x}" y="{top}" width="{WIDTH}" height="{HEIGHT}"'
            parts.append(f'<rect {size} fill="{colour}" opacity="{SHADES[cell]}"/>')
        elif cell and BLANK <= ord(cell[0]) <= BLANK + 255:
            lit = np.argwhere(BITS & (ord(cell[0]) - BLANK)).tolist()
            dots += "".join(f"M{x + 2.25 + 4.5 * across} {top + 2.25 + 4.5 * down}h0" for down, across in lit)
        elif cell:
            parts.append(f'<text x="{x}" y="{top + 14}" fill="{colour}"{opacity}>{escape(cell)}</text>')
    if dots:
        parts.append(f'<path d="{dots}" stroke="{colour}" stroke-width="2.8" stroke-linecap="round"{opacity}/>')
    return parts
