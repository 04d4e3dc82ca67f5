"""A frame as an SVG picture that needs nothing from elsewhere."""

import re
from collections import defaultdict
from html import escape

import numpy as np

from fitline.drawing.braille import BITS, BLANK
from fitline.drawing.frame import Frame
from fitline.drawing.glyphs import QUADRANTS
from fitline.drawing.pens import BOLD, DIM, REVERSE, RGB, Pen, pen_for

WIDTH, HEIGHT, MARGIN = 9, 18, 9
BACKGROUND = "#15171c"
THEME = {None: "#dcdfe4", 1: "#f2555a", 2: "#6cc674", 3: "#f0c93d", 13: "#d886e8", 6: "#4fc4d6", 12: "#8fb3ff"}
THEME |= {4: "#3f6fe0", 5: "#9a5fd0"}
SHADES = {"░": 0.2, "▒": 0.35, "▓": 0.5}
RULES = {"─": "M{left} {middle}h9", "│": "M{centre} {top}v18", "└": "M{centre} {top}v9h4.5"}
RULES |= {"┤": RULES["│"] + "M{left} {middle}h4.5", "┬": RULES["─"] + "M{centre} {middle}v9"}
_PHRASE = re.compile(r"\S+(?: \S+)*")  # browsers shrink a longer gap to one space


def as_svg(frame: Frame) -> str:
    return document(frame, shapes(frame))


def document(frame: Frame, parts: list[str]) -> str:
    width, height = frame.width * WIDTH + 2 * MARGIN, frame.height * HEIGHT + 2 * MARGIN
    start = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15">',
        f'<rect width="100%" height="100%" rx="6" fill="{BACKGROUND}"/>',
    ]
    return "\n".join([*start, *parts, "</svg>\n"])


def shapes(frame: Frame) -> list[str]:
    """Braille, blocks and rules are drawn as shapes, since fonts differ on them. Words are placed one by one."""
    sheet = _Sheet()
    for row in range(frame.height):
        left = MARGIN
        for cells, ink, paper in frame.runs(row):
            sheet.add(cells, left, MARGIN + row * HEIGHT, pen_for(ink, paper))
            left += len(cells) * WIDTH
    layers = (*sheet.backgrounds.items(), *sheet.paths.items())
    return [f'<path d="{path}" {style}/>' for style, path in layers] + sheet.texts


def _hex(number: int | None) -> str:
    """Past the first 16, a terminal's colours are a 6×6×6 cube and then a ramp of greys."""
    if number is None or number < 16:
        return THEME[number]
    if number >= RGB:
        return f"#{number - RGB:06x}"
    if number >= 232:
        return "#" + f"{8 + 10 * (number - 232):02x}" * 3
    levels = ((number - 16) // 6**place % 6 for place in (2, 1, 0))
    return "#" + "".join(f"{level and 55 + 40 * level:02x}" for level in levels)


def _box(left: float, top: float, width: float, height: float) -> str:
    return f"M{left:g} {top:g}h{width:g}v{height:g}h-{width:g}z"


def _filled(colour: str) -> str:
    return f'fill="{colour}" shape-rendering="crispEdges"'


class _Sheet:
    """All the shapes of one style make one path."""

    def __init__(self) -> None:
        self.backgrounds, self.paths = defaultdict[str, str](str), defaultdict[str, str](str)
        self.texts: list[str] = []

    def add(self, cells: list[str], left: int, top: int, pen: Pen) -> None:
        colour, background = _hex(pen.colour), None if pen.background is None else _hex(pen.background)
        if pen.attribute == REVERSE:
            colour, background = background or BACKGROUND, colour
        if background:
            self.backgrounds[_filled(background)] += _box(left, top, len(cells) * WIDTH, HEIGHT)
        opacity = ' opacity=".6"' * (pen.attribute == DIM)
        style = f'fill="{colour}"{opacity}' + ' font-weight="bold"' * (pen.attribute == BOLD)
        text, text_x = "", left
        for x, cell in zip(range(left, left + (len(cells) + 1) * WIDTH, WIDTH), [*cells, None], strict=True):
            if cell is not None and len(cell) == 1 and " " <= cell <= "~":
                text += cell
                continue
            for words in _PHRASE.finditer(text):
                size = f'x="{text_x + words.start() * WIDTH}" y="{top + 14}" textLength="{len(words[0]) * WIDTH}"'
                self.texts.append(f"<text {size} {style}>{escape(words[0])}</text>")
            text, text_x = "", x + WIDTH
            if cell and not self._add_shape(cell, x, top, colour, opacity):
                self.texts.append(f'<text x="{x}" y="{top + 14}" {style}>{escape(cell)}</text>')

    def _add_shape(self, cell: str, left: int, top: int, colour: str, opacity: str) -> bool:
        if cell in SHADES:
            self.paths[f'{_filled(colour)} opacity="{SHADES[cell]}"'] += _box(left, top, WIDTH, HEIGHT)
        elif cell in RULES:
            rule = RULES[cell].format(left=left, top=top, centre=left + WIDTH / 2, middle=top + HEIGHT // 2)
            self.paths[f'stroke="{colour}" fill="none"{opacity}'] += rule
        elif cell == "▀":
            self.paths[_filled(colour)] += _box(left, top, WIDTH, HEIGHT / 2)
        elif cell in QUADRANTS:
            for down, across in (divmod(bit, 2) for bit in range(4) if QUADRANTS.index(cell) >> bit & 1):
                corner = left + across * WIDTH / 2, top + down * HEIGHT / 2
                self.paths[_filled(colour)] += _box(*corner, WIDTH / 2, HEIGHT / 2)
        elif BLANK <= ord(cell[0]) <= BLANK + 255:
            lit = np.argwhere(BITS & (ord(cell[0]) - BLANK)).tolist()
            dots = "".join(f"M{left + 2 + 4.5 * across:g} {top + 2 + 4.5 * down:g}h0" for down, across in lit)
            self.paths[f'stroke="{colour}" stroke-width="2.8" stroke-linecap="round"{opacity}'] += dots
        else:
            return False
        return True
