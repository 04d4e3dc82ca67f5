"""The views, by id, in the order of their tabs and number keys."""

from dataclasses import dataclass

from fitline.drawing.views.base import View
from fitline.drawing.views.bowl import BowlView
from fitline.drawing.views.fit import FitView
from fitline.drawing.views.loss import LossView
from fitline.drawing.views.residuals import ResidualsView
from fitline.drawing.views.slope import OriginBowlView, SlopeView
from fitline.workspace.analysis import Analysis


@dataclass(frozen=True)
class Tab:
    view: type[View]
    title: str
    short_title: str = ""  # for a narrow screen, if the title is too long there


VIEWS = {
    "fit": Tab(FitView, "Fit"),
    "residuals": Tab(ResidualsView, "Residuals", "Res"),
    "loss": Tab(LossView, "Loss"),
    "bowl": Tab(BowlView, "Bowl"),
    "slope": Tab(SlopeView, "Slope"),
}


def view_class(view_id: str, analysis: Analysis) -> type[View]:
    """What a tab shows can depend on the model."""
    return OriginBowlView if view_id == "bowl" and analysis.model.through_origin else VIEWS[view_id].view
