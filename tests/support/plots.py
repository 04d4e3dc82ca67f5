"""Read a plot as a person would: by the labels on its axes, with no help from the code that drew it."""

import re

import numpy as np

from support.driving import frame

BRAILLE = "".join(map(chr, range(0x2801, 0x2900)))


class Plot:
    def __init__(self, session):
        self.frame = frame(session)
        rows = ["".join(row) for row in self.frame.chars.tolist()]
        self.bottom, self.left = next((at, row.index("└")) for at, row in enumerate(rows) if "└" in row[:14])
        self.right = len(rows[self.bottom][: rows[1].index("Least squares")].rstrip())
        up = [(at, float(row[: self.left])) for at, row in enumerate(rows[: self.bottom]) if row[self.left] == "┤"]
        labels = re.finditer(r"\S+", rows[self.bottom + 1][: self.right])
        across = [(label.start() + len(label[0]) // 2, float(label[0])) for label in labels]
        across = [(column, value) for column, value in across if rows[self.bottom][column] == "┬"]
        self._x, self._y = (np.polyfit(*zip(*ticks, strict=True), 1) for ticks in (across, up))
        self.cell_width, self.cell_height = self._x[0], -self._y[0]

    def find(self, glyphs, ink=None):
        """The x and the y of the cells that show one of `glyphs`, from left to right."""
        area = np.s_[2 : self.bottom, self.left + 1 : self.right]
        found = np.isin(self.frame.chars[area], list(glyphs)) & (ink is None or self.frame.inks[area] == ink)
        columns, rows = np.nonzero(found.T)
        return np.polyval(self._x, columns + self.left + 1), np.polyval(self._y, rows + 2)

    def stroke(self, ink):
        x, y = self.find(BRAILLE, ink)
        assert len(x) > 10, f"Hardly anything is drawn in {ink.name}:\n{self.frame}"
        return x, y
