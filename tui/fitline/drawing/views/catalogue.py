"""The views, by id, in the order of their tabs and number keys."""

from typing import NamedTuple

from fitline.drawing.views.base import View
from fitline.drawing.views.bowl import BowlView
from fitline.drawing.views.fit import FitView
from fitline.drawing.views.loss import LossView
from fitline.drawing.views.residuals import ResidualsView
from fitline.drawing.views.slope import OriginBowlView, SlopeView
from fitline.drawing.views.step.view import StepView
from fitline.maths.model import Model

POINTS = "fit"  # the view that goes on the left of any other


class Tab(NamedTuple):
    view: type[View]
    title: str
    short_title: str = ""  # for a narrow screen, if the title is too long there
    beside: str = ""  # the view that joins it on a wide screen
    room_for_two: int = 78  # columns
    share_beside: float = 0.46
    width_needed: int = 0  # the panel makes way for this


VIEWS = {
    "fit": Tab(FitView, "Fit", beside="bowl", room_for_two=96, share_beside=0.42),
    "residuals": Tab(ResidualsView, "Residuals", "Res"),
    "loss": Tab(LossView, "Loss", beside=POINTS),
    "bowl": Tab(BowlView, "Bowl", beside=POINTS),
    "slope": Tab(SlopeView, "Slope", beside=POINTS),
    "step": Tab(StepView, "Step", width_needed=78),
}


def view_class(view_id: str, model: Model) -> type[View]:
    """With one parameter, the bowl is a curve."""
    return OriginBowlView if view_id == "bowl" and model.size == 1 else VIEWS[view_id].view
