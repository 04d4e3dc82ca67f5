"""Choose a view, what it shows, and how much of it to see."""

from functools import partial

from fitline.controls.action import Action, Group
from fitline.controls.session import Session
from fitline.drawing.inputs import Band
from fitline.drawing.views.catalogue import VIEWS
from fitline.drawing.views.points_view import PointsView
from fitline.errors import Problem
from fitline.results.result import FitResult

_NEXT_BAND: dict[Band | None, tuple[Band | None, str]] = {
    None: ("confidence", "{level} confidence band: where the true line lies. B again for the prediction band."),
    "confidence": ("prediction", "{level} prediction band: where a new point would fall."),
    "prediction": (None, "No band."),
}


def zoom(session: Session, factor: float) -> None:
    view_state = session.view_state
    if not view_state.has_chart:
        return
    view, cursor, camera, viewport = view_state.view, view_state.cursor, view_state.camera, view_state.viewport
    if camera.cursor is None and (landmark := view.landmark(view_state.inputs)):
        camera.hold(view.zoomed(view_state.window, factor, landmark))
    else:
        about = cursor if viewport.shows(cursor) else (cursor[0], viewport.y.first)
        camera.hold(view.zoomed(view_state.window, factor, about))
        view_state.put_cursor(cursor)


def fit_view(session: Session) -> None:
    """With some points excluded or discounted, it goes to and fro between the rest and all of them."""
    view_state = session.view_state
    if not view_state.has_chart:
        return
    view, camera, before = view_state.view, view_state.camera, view_state.window
    camera.window, camera.steered = None, False
    fitted = view.around_fitted(view_state.inputs) if isinstance(view, PointsView) else None
    if fitted not in (before, view_state.window):
        camera.window = fitted


def show_view(session: Session, view_id: str) -> None:
    session.view_state.view_id = view_id


def summed(session: Session) -> None:
    view_state = session.view_state
    view_state.switches = view_state.switches._replace(summed=not view_state.switches.summed)
    view_state.view_id = "slope"


def band(session: Session) -> None:
    result, view_state = session.workspace.analysis.require_result(), session.view_state
    if not (result.uncertainty.has_bands or view_state.switches.band):
        raise Problem(_why_no_band(result))
    kind, sentence = _NEXT_BAND[view_state.switches.band]
    view_state.switches = view_state.switches._replace(band=kind)
    view_state.points_view()
    session.say(sentence.format(level=result.confidence.percent))


def _why_no_band(result: FitResult) -> str:
    if result.fit.dof < 1:
        return f"Too few points for a band: that takes at least {result.model.size + 1}."
    return f"There is no band. {result.uncertainty.sentence}"


def sticks(session: Session) -> None:
    """From none to sticks, to squares, and back. Your own line has sticks already."""
    view_state = session.view_state
    before = view_state.switches
    to_squares = not before.squares and bool(before.sticks or session.workspace.own_line)
    view_state.switches = now = before._replace(sticks=not (to_squares or before.squares), squares=to_squares)
    view_state.points_view()
    if now.sticks:
        session.say("Sticks join each point to the line. S again for squares.")
    else:
        session.say("The error is the squares' mean area." if now.squares else "No squares.")


ACTIONS = [
    *(
        Action(f"view-{view_id}", (str(number),), f"{tab.title} view", Group.VIEWS, partial(show_view, view_id=view_id))
        for number, (view_id, tab) in enumerate(VIEWS.items(), 1)
    ),
    Action("band", ("B",), "Show the confidence band, the prediction band, or none", Group.VIEWS, band),
    Action("sticks", ("S",), "Show residuals as sticks, as squares, or not at all", Group.VIEWS, sticks),
    Action("summed", ("E",), "Show the summed or the mean error in Slope", Group.VIEWS, summed),
    Action("zoom-in", ("+", "="), "Zoom in at the cursor", Group.VIEWS, partial(zoom, factor=0.5), in_mode=True),
    Action("zoom-out", ("-",), "Zoom out", Group.VIEWS, partial(zoom, factor=2.0), in_mode=True),
    Action("show-all", ("f",), "Fit the view to the data", Group.VIEWS, fit_view),
]
