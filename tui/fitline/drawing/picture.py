"""The Fit view alone, as text for logs and pipes."""

from fitline.drawing import ansi
from fitline.drawing.chart import Chart
from fitline.drawing.frame import TerminalStyle
from fitline.drawing.inputs import PlotInputs, Switches
from fitline.drawing.views.fit import FitView
from fitline.workspace.workspace import Workspace


def picture(workspace: Workspace, width: int, height: int, look: TerminalStyle) -> str:
    view, inputs = FitView(), PlotInputs.of(workspace, Switches(), look)
    frame = Chart.of(view.axes(inputs), view.home(inputs), width, height).draw(view, inputs)
    return ansi.whole(frame) if look.colour else str(frame)
