"""Read a plot as a person would: by the labels on its axes, with no help from the code that drew it."""

import re

import numpy as np

from support.driving import frame

BRAILLE = "".join(map(chr, range(0x2801, 0x2900)))
QUARTERS = {"▘": (-0.25, -0.25), "▝": (0.25, -0.25), "▖": (-0.25, 0.25), "▗": (0.25, 0.25)}  # across and down


class Plot:
    """`which` counts the plots from the left. On a `logarithmic` axis, values are the labels' logarithms."""

    def __init__(self, session, which=0, logarithmic=""):
        self.frame = frame(session)
        rows = ["".join(char[:1] or " " for char in row) for row in self.frame.chars.tolist()]
        self.bottom = next(at for at, row in enumerate(rows) if "└" in row[:14])
        corners = [found.start() for found in re.finditer("└", rows[self.bottom])]
        self.left = corners[which]
        end = min(rows[1].index("Least squares"), *corners[which + 1 :], 999)
        self.right = len(rows[self.bottom][:end].rstrip())
        ticks = ((at, row[: self.left]) for at, row in enumerate(rows[: self.bottom]) if row[self.left] == "┤")
        up = [(at, float(re.search(r"[-+.e\d]+$", row)[0])) for at, row in ticks]
        labels = re.compile(r"\S+").finditer(rows[self.bottom + 1], self.left - 3, self.right)
        across = [(label.start() + len(label[0]) // 2, float(label[0])) for label in labels]
        across = [(column, value) for column, value in across if rows[self.bottom][column] == "┬"]
        self._x, self._y = (
            np.polyfit(places, np.log(values) if name in logarithmic else values, 1)
            for name, (places, values) in {"x": np.transpose(across), "y": np.transpose(up)}.items()
        )
        self.cell_width, self.cell_height = self._x[0], -self._y[0]
        self.area = np.s_[2 : self.bottom, self.left + 1 : self.right]

    def find(self, glyphs, ink=None):
        """The x and the y of the cells, or the quarters, that show one of `glyphs`, from left to right."""
        chars = self.frame.chars[self.area]
        columns, rows = np.nonzero(
            (np.isin(chars, list(glyphs)) & (ink is None or self.frame.inks[self.area] == ink)).T
        )
        across, down = np.reshape([QUARTERS.get(char, (0, 0)) for char in chars[rows, columns]], (-1, 2)).T
        return self.values(columns + across, rows + down)

    def values(self, columns, rows):
        """At places in `area`."""
        return np.polyval(self._x, columns + self.left + 1), np.polyval(self._y, rows + 2)

    def stroke(self, ink):
        x, y = self.find(BRAILLE, ink)
        assert len(x) > 10, f"Hardly anything is drawn in {ink.name}:\n{self.frame}"
        return x, y
