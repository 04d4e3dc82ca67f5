"""From the session to the screen."""

from fitline.controls.session import Session
from fitline.drawing.description import Captions, Focus, ScreenDescription
from fitline.drawing.frame import Frame
from fitline.drawing.inputs import Pace
from fitline.drawing.screen import compose


def draw(session: Session, captions: Captions) -> Frame:
    return compose(describe(session, captions), session.view_state.cache)


def describe(session: Session, captions: Captions) -> ScreenDescription:
    view_state, workspace = session.view_state, session.workspace
    return ScreenDescription(
        size=view_state.size,
        layout=view_state.layout,
        view_id=view_state.view_id,
        inputs=view_state.inputs,
        focus=_focus(session) if view_state.has_chart else None,
        pace=Pace(workspace.paused, workspace.speed),
        unsaved=workspace.dataset.unsaved,
        captions=captions,
    )


def _focus(session: Session) -> Focus:
    view_state = session.view_state
    moved = view_state.camera.cursor is not None
    return Focus(view_state.chart, view_state.cursor, moved, session.modes.corner, view_state.index_at_cursor())
