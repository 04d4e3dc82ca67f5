"""Choose a view, and how much of it to see."""

from dataclasses import replace
from functools import partial

from fitline.controls.action import Action, Group
from fitline.controls.session import Session
from fitline.drawing.views.catalogue import VIEWS
from fitline.drawing.views.points_view import PointsView


def zoom(session: Session, factor: float) -> None:
    view_state = session.view_state
    if view_state.has_chart:
        cursor, camera, viewport = view_state.cursor, view_state.camera, view_state.viewport
        camera.zoom(factor, cursor if viewport.shows(cursor) else (cursor[0], viewport.y.first), view_state.window)
        view_state.put_cursor(cursor)


def fit_view(session: Session) -> None:
    """With some points excluded, it goes to and fro between the fitted points and all of them."""
    view_state = session.view_state
    if not view_state.has_chart:
        return
    view, camera, before = view_state.view, view_state.camera, view_state.window
    camera.window, camera.steered = None, False
    if isinstance(view, PointsView) and (fitted := view.around_fitted(view_state.inputs)) not in (
        before,
        view_state.window,
    ):
        camera.window = fitted


def show_view(session: Session, view_id: str) -> None:
    session.view_state.view_id = view_id


def summed(session: Session) -> None:
    view_state = session.view_state
    view_state.switches = replace(view_state.switches, summed=not view_state.switches.summed)
    view_state.view_id = "slope"


ACTIONS = [
    *(
        Action(f"view-{view_id}", (str(number),), f"{tab.title} view", Group.VIEWS, partial(show_view, view_id=view_id))
        for number, (view_id, tab) in enumerate(VIEWS.items(), 1)
    ),
    Action("summed", ("E",), "Show the summed or the mean error in Slope", Group.VIEWS, summed),
    Action("zoom-in", ("+", "="), "Zoom in at the cursor", Group.VIEWS, partial(zoom, factor=0.5), in_mode=True),
    Action("zoom-out", ("-",), "Zoom out", Group.VIEWS, partial(zoom, factor=2.0), in_mode=True),
    Action("show-all", ("f",), "Fit the view to the data", Group.VIEWS, fit_view),
]
