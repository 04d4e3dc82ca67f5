"""The panel's parts put together, with a small chart where there is room."""

from fitline.drawing.axis import bounded
from fitline.drawing.chart import home_chart
from fitline.drawing.equations import tidied
from fitline.drawing.frame import Frame, Ink
from fitline.drawing.glyphs import line_sample
from fitline.drawing.inputs import Pace, PlotInputs
from fitline.drawing.memo import Memo
from fitline.drawing.panel.descent import descent_rows
from fitline.drawing.panel.least_squares import least_squares_heading, least_squares_rows
from fitline.drawing.panel.rows import GAP, Rank, Rows, equation_row, error_rows, fitted, heading
from fitline.drawing.views.fit import FitView
from fitline.drawing.views.loss import LossView
from fitline.maths.descent.run import Mark
from fitline.workspace.lessons.card import Card

SMALLEST_CHART, LARGEST_CHART = 8, 18
DESCENT_ROWS = 13  # with the longest diagnosis, so that the chart under it keeps still


class Panel:
    def __init__(self) -> None:
        self._memo, self._loss, self._points = Memo(), LossView(), FitView()

    def draw(
        self, inputs: PlotInputs, pace: Pace, lesson: Card | None, width: int, height: int, with_loss: bool
    ) -> Frame:
        still = inputs._replace(runs=()), width
        red, own = self._memo.get("still", still, lambda: (least_squares_rows(*still), _own_line(*still)))
        yellow = descent_rows(inputs, pace, lesson, width)
        if inputs.race:  # every racer's row comes first
            red = [(min(rank if rank != Rank.EQUATION else Rank.QUALITY, Rank.TERMS), words) for rank, words in red]
        frame = _written(red + GAP + yellow + own, width, height)
        top = len(red) + 1 + max(len(yellow) + 1, DESCENT_ROWS) + len(own)
        room = min(height - top, LARGEST_CHART)
        if with_loss and inputs.runs and room >= SMALLEST_CHART:
            frame.paste(home_chart(self._loss, inputs, width, room), 0, top)
        return frame

    def draw_at_step(self, inputs: PlotInputs, mark: Mark, width: int, height: int) -> Frame:
        """The line that descent had at one step, among the points."""
        rows = least_squares_heading(inputs, width)
        rows += equation_row(inputs, tidied(inputs.fit), Ink.RED, width)
        rows += heading(f"Descent at step {mark.step:,}", line_sample(inputs.look, "+"), Ink.BOLD_CYAN, width)
        rows += equation_row(inputs, mark.curve, Ink.CYAN, width) + error_rows(inputs, mark.error, width)
        frame, top = _written(rows, width, height), len(rows) + (height > 14)
        if (room := min(height - top, LARGEST_CHART)) >= 5:
            shown = inputs._replace(runs=(), own_line=None, pointed_at=mark.curve)
            frame.paste(home_chart(self._points, shown, width, room), 0, top)
        return frame


def _written(rows: Rows, width: int, height: int) -> Frame:
    frame = Frame(width, height)
    frame.write_lines(0, 0, fitted(rows, height))
    return frame


def _own_line(inputs: PlotInputs, width: int) -> Rows:
    """Its error shows even while guessing: that is what there is to go by."""
    line, result = inputs.own_line, inputs.data.result
    if line is None:
        return []
    rows = GAP + heading("Your line", line_sample(inputs.look, "~"), Ink.BOLD_CYAN, width)
    rows += equation_row(inputs, line, Ink.CYAN, width, Rank.MUST)
    return rows + (error_rows(inputs, bounded(result.fit.error_of(line)), width) if result else [])
