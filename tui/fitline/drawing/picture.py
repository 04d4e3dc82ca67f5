"""The Fit view alone, as text for logs and pipes."""

from fitline.drawing import ansi
from fitline.drawing.chart import Chart
from fitline.drawing.frame import TerminalStyle
from fitline.drawing.stage import Stage
from fitline.workspace.workspace import Workspace


def picture(workspace: Workspace, width: int, height: int, look: TerminalStyle) -> str:
    stage = Stage(workspace, look)
    view, scene = stage.view, stage.scene
    frame = Chart.of(view.axes(scene), view.home(scene), width, height).draw(view, scene)
    return ansi.whole(frame) if look.colour else str(frame)
