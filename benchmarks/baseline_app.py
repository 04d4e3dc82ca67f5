"""The yardstick: the same screen built the usual way, redrawn whole on every change.

    baseline_app.py {plotext,textual-plot} FILE.csv [--animate]

Arrow keys move a cursor. With --animate, a descent line moves 30 times a second.
"Least squares" is written once the first plot is drawn.
"""

import sys

import numpy as np
from rich.text import Text
from textual.app import App
from textual.containers import Horizontal
from textual.widgets import Static

LIBRARY, PATH = sys.argv[1:3]
x, y = np.loadtxt(PATH, delimiter=",", skiprows=1, unpack=True)
x, y = (x - x.min()) / np.ptp(x), (y - y.min()) / np.ptp(y)
exact = np.polyfit(x, y, 1)

if LIBRARY == "plotext":
    import plotext

    class Plot(Static):
        def draw(self, lines, cursor):
            figure = plotext.figure
            plotext.terminal.limit(False, False)
            figure.clear()
            figure.plot_size(*self.size)
            figure.ruler("x").lim(0, 1)
            figure.ruler("y").lim(0, 1)
            figure.draw(figure.signal(x.tolist(), y.tolist(), marker="braille"))
            for m, b in lines:
                figure.draw(figure.signal([0, 1], [b, m + b], marker="braille").lines())
            figure.draw(figure.signal([cursor], [0.5], marker="+"))
            self.update(Text.from_ansi(figure.build().string()), layout=False)

else:
    from textual_plot import HiResMode, PlotWidget

    class Plot(PlotWidget, can_focus=False):
        def draw(self, lines, cursor):
            self.clear()
            self.set_xlimits(0, 1)
            self.set_ylimits(0, 1)
            self.scatter(x, y, hires_mode=HiResMode.BRAILLE)
            for (m, b), colour in zip(lines, ("red", "yellow"), strict=True):
                self.plot([0, 1], [b, m + b], line_style=colour, hires_mode=HiResMode.BRAILLE)
            self.scatter([cursor], [0.5], marker="+")


class Baseline(App):
    CSS = "Plot { width: 1fr; height: 1fr; } #panel { width: 30; height: 1fr; }"
    BINDINGS = (("right", "move(0.02)"), ("left", "move(-0.02)"))
    cursor, m, b = 0.5, 0.0, 0.0

    def compose(self):
        yield Horizontal(Plot(), Static(id="panel"))

    def on_ready(self):
        self.redraw()
        if "--animate" in sys.argv:
            self.set_interval(1 / 30, self.tick)

    def action_move(self, distance):
        self.cursor += distance
        self.redraw()

    def tick(self):
        error = self.m * x + self.b - y
        self.m -= 0.02 * np.mean(error * x)
        self.b -= 0.02 * np.mean(error)
        self.redraw()

    def redraw(self):
        self.query_one(Plot).draw([exact, (self.m, self.b)], self.cursor)
        text = f"Least squares\nm {exact[0]:.6f}\nb {exact[1]:.6f}\n\nDescent\nm {self.m:.6f}\nb {self.b:.6f}"
        self.query_one("#panel", Static).update(text, layout=False)


Baseline().run()
