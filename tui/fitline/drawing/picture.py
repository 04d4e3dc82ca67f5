"""The Fit view alone, as text for logs and pipes."""

from fitline.drawing import ansi
from fitline.drawing.chart import Chart
from fitline.drawing.frame import TerminalStyle
from fitline.drawing.view_state import ViewState
from fitline.workspace.workspace import Workspace


def picture(workspace: Workspace, width: int, height: int, look: TerminalStyle) -> str:
    view_state = ViewState(workspace, look)
    view, inputs = view_state.view, view_state.inputs
    frame = Chart.of(view.axes(inputs), view.home(inputs), width, height).draw(view, inputs)
    return ansi.whole(frame) if look.colour else str(frame)
