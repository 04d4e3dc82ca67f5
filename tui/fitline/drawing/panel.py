"""The side panel: both methods' figures, and what descent is doing."""

from fitline.drawing.chart import Chart
from fitline.drawing.frame import Frame, Ink, Words
from fitline.drawing.inputs import Pace, PlotInputs
from fitline.drawing.views.loss import LossView
from fitline.maths.curve import Curve
from fitline.maths.descent.diagnosis import diagnose
from fitline.maths.descent.run import Run
from fitline.maths.least_squares import Fit
from fitline.text import short, steady, wrapped

CURES = {
    "best rate": "Press b for the best rate.",
    "standard scaling": "Press z to standardise.",
    "lower rate": "Press [ to hover closer.",
}
SMALLEST_LOSS_CHART, LARGEST_LOSS_CHART = 9, 18
MUST, SHOULD, SPARE = range(3)  # where rows are short, the spare ones go first

Rows = list[tuple[int, Words]]
GAP: Rows = [(SPARE, [])]


class Panel:
    def __init__(self) -> None:
        self._loss = LossView()

    def draw(self, inputs: PlotInputs, pace: Pace, width: int, height: int, with_loss: bool) -> Frame:
        rows = _least_squares(inputs, width) + GAP + _descent(inputs, pace, width) + _own_line(inputs, width)
        for rank in (SPARE, SHOULD):
            while len(rows) > height and (droppable := [at for at, row in enumerate(rows) if row[0] == rank]):
                del rows[droppable[-1]]
        frame = Frame(width, height)
        for row, (_, words) in enumerate(rows):
            frame.write_words(0, row, words)
        # The diagnosis grows and shrinks, so the chart's place is counted from a fixed number of rows.
        top = 18 + 5 * (inputs.own_line is not None) + 2 * (height > 40)
        room = min(height - top, LARGEST_LOSS_CHART)
        if with_loss and inputs.runs and room >= SMALLEST_LOSS_CHART and len(rows) <= top:
            chart = Chart.of(self._loss.axes(inputs), self._loss.home(inputs), width, room)
            frame.paste(chart.draw(self._loss, inputs), 0, top)
        return frame


def _heading(title: str, sample: str, ink: Ink, width: int) -> Rows:
    return [(MUST, [(title, ink), (sample.rjust(width - len(title)), ink)])]


def _figure(name: str, value: str, rest: str = "", rank: int = MUST) -> Rows:
    return [(rank, [(f" {name:<5}", Ink.DIM), (value.ljust(12), Ink.PLAIN), (rest, Ink.DIM)])]


def _sentence(text: str, width: int, ink: Ink = Ink.PLAIN) -> Rows:
    return [(MUST, [(f" {line}", ink)]) for line in wrapped(text, width - 1)]


def _sample(inputs: PlotInputs, plain: str) -> str:
    """A piece of the line, as a key to the plot."""
    return plain * 3 if inputs.look.ascii or (not inputs.look.colour and plain != "-") else "⠒⠒⠒"


def _tidy(value: float, noise: float) -> float:
    return 0.0 if abs(value) <= noise else value


def _least_squares(inputs: PlotInputs, width: int) -> Rows:
    analysis, result = inputs.analysis, inputs.analysis.result
    rows = _heading("Least squares", _sample(inputs, "-"), Ink.BOLD_RED, width)
    if result is None:
        why = (
            analysis.why_no_line if analysis.n or len(analysis.excluded) else "The line appears with the second point."
        )
        return rows + _sentence(why, width)

    fit = result.fit

    def doubt(stderr: float | None) -> str:
        text = "" if stderr is None or fit.is_exact else f"{' +-' if inputs.look.ascii else ' ± '}{short(stderr, 2)}"
        return text if 18 + len(text) <= width else ""

    rows += _figure("m", steady(_tidy(fit.m, _slope_noise(fit))), doubt(result.m_stderr))
    rows += _intercept(fit, _tidy(fit.b, fit.rounding), doubt(result.b_stderr))
    rows += _error(fit, 0.0 if fit.is_exact else fit.mse, width)
    rows += _figure("R²", " undefined" if fit.r2 is None else steady(fit.r2), f" n {fit.n:,}"[: width - 18], SHOULD)
    if time := analysis.dataset.heading.time:
        rows += [(SHOULD, [(f" m per {time.unit}, b at the start", Ink.DIM)])]
    return rows


def _slope_noise(fit: Fit) -> float:
    return fit.rounding / fit.x_spread


def _intercept(fit: Fit, b: float, rest: str = "") -> Rows:
    return _figure("b", " 0 (held)", rank=SHOULD) if fit.model.through_origin else _figure("b", steady(b), rest)


def _error(fit: Fit, error: float, width: int) -> Rows:
    summed = f" sum {short(error * fit.n, 5)}" if width >= 34 else ""
    return _figure("error", steady(error), summed)


def _descent(inputs: PlotInputs, pace: Pace, width: int) -> Rows:
    rows = _heading("Gradient descent", "" if inputs.race else _sample(inputs, "*"), Ink.BOLD_YELLOW, width)
    if not inputs.runs:
        return rows + _sentence("Waiting for a line to find.", width, Ink.DIM)
    if inputs.race:
        return rows + _race(inputs, pace, width)
    run = inputs.runs[0]
    mark, diagnosis = run.mark, diagnose(run)
    rows += (
        _figure("m", steady(mark.curve.m))
        + _intercept(run.surface.fit, mark.curve.b)
        + _error(run.surface.fit, mark.error, width)
    )
    rows += _figure("step", f" {run.steps:,}", "" if run.ending and not pace.paused else f" {pace}")
    rows += _figure("rate", f" {short(run.rate, 4)}", rank=SHOULD)
    rows += _figure("rule", f" {run.rule.name}, {run.surface.scaling}", rank=SHOULD)
    ink = {"converged": Ink.GREEN, "diverged": Ink.BOLD}.get(diagnosis.status, Ink.PLAIN)
    rows += _sentence(diagnosis.sentence, width, ink)
    return rows + (_sentence(CURES[diagnosis.cure], width, Ink.BOLD) if diagnosis.cure else [])


def _race(inputs: PlotInputs, pace: Pace, width: int) -> Rows:
    figure_width = min((width - 20) // 2, 11)

    def number(value: float, room: int) -> str:
        texts = (steady(value, digits) for digits in range(5, 0, -1))
        return next((text for text in texts if len(text) <= room), f"{value:.0e}").ljust(room)

    rows: Rows = [(MUST, [(f"{'steps':>18}   {'m':<{figure_width}}b", Ink.DIM)])]
    for lane in inputs.lanes:
        run = lane.run
        name = run.rule.name if inputs.race == "rules" else f"seed {run.seed}"
        steps = f"{run.steps}" if run.steps < 1e5 else f"{run.steps:.0e}".replace("+0", "").replace("+", "")
        figures = f"{steps:>6}{_outcome(run)} {number(run.curve.m, figure_width - 1)} "
        figures += number(run.curve.b, figure_width)
        rows.append((MUST, [(f"{lane.glyph} {name:<10}", lane.ink), (figures.rstrip(), Ink.PLAIN)]))
    rows.append((SHOULD, [("= converged ~ hovering ! diverged", Ink.DIM)]))
    return [*rows, (SHOULD, [(f"{inputs.runs[0].surface.scaling} scaling, {pace}", Ink.DIM)])]


def _outcome(run: Run) -> str:
    return "=" if run.ending == "converged" else "!" if run.ending == "diverged" else "~" if run.hovering else " "


def _own_line(inputs: PlotInputs, width: int) -> Rows:
    line: Curve | None = inputs.own_line
    if line is None:
        return []
    rows = GAP + _heading("Your line", _sample(inputs, "~"), Ink.BOLD_CYAN, width)
    rows += _figure("m", steady(line.m)) + _figure("b", steady(line.b))
    fit = inputs.analysis.fit
    return rows + (_error(fit, min(fit.error_of(line), 1e300), width) if fit else [])
