"""The Fit view alone, as text for logs and pipes."""

from fitline.drawing import ansi
from fitline.drawing.chart import home_chart
from fitline.drawing.frame import TerminalStyle
from fitline.drawing.inputs import PlotInputs
from fitline.drawing.plot_data import PlotData
from fitline.drawing.views.fit import FitView
from fitline.maths.descent.run import Run
from fitline.results.result import FitResult


def fit_picture(result: FitResult, run: Run | None, width: int, height: int, look: TerminalStyle) -> str:
    inputs = PlotInputs(PlotData.of_result(result), (run,) if run else (), look)
    frame = home_chart(FitView(), inputs, width, height)
    return ansi.whole(frame) if look.colour else str(frame)
