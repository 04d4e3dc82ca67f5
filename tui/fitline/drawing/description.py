"""A screen as a value: all that `compose` is told."""

from typing import NamedTuple

from fitline.drawing.axis import Point
from fitline.drawing.chart import Chart
from fitline.drawing.inputs import Pace, PlotInputs
from fitline.drawing.screen_layout import ScreenLayout


class Captions(NamedTuple):
    """What the app has to say, around the picture."""

    message: str = ""  # shown whole, until the next key
    standing: str = ""  # shown on one row when there is no message
    hints: tuple[tuple[str, str], ...] = ()  # keys and their words, for the footer
    live: bool = False


class Focus(NamedTuple):
    """Where a view is looking, and where its cursor is."""

    chart: Chart
    cursor: Point
    moved: bool  # False while the cursor rests where the view put it
    corner: Point | None  # of a region that is being marked
    point: int | None  # the index of the point under the cursor


class ScreenDescription(NamedTuple):
    size: tuple[int, int]
    layout: ScreenLayout
    view_id: str
    inputs: PlotInputs
    focus: Focus | None  # None: the view has no chart to show
    pace: Pace
    unsaved: bool
    captions: Captions
