"""Enter and Esc, whose meaning depends on the mode and the view."""

from fitline.controls.action import Action, Group
from fitline.controls.actions import editing, lessons, loading, own_line
from fitline.controls.session import Session
from fitline.drawing.views.points_view import PointsView


def enter(session: Session) -> None:
    view_state, workspace, mode = session.view_state, session.workspace, session.modes.current
    if mode == "region":
        editing.exclude(session)
    elif mode == "steer" and workspace.guessing:
        own_line.reveal(session)
    elif mode == "steer" and workspace.own_line:
        workspace.start_from(workspace.own_line)
        session.say("Descent starts from your line.")
    elif mode is None and view_state.has_chart:
        if isinstance(view_state.view, PointsView):
            editing.place(session)
        elif line := view_state.view.line_at(view_state.inputs, view_state.cursor):
            view_state.camera.hold(view_state.window)
            workspace.start_from(line)
            view_state.camera.cursor = None if view_state.view.has_track else view_state.camera.cursor
    session.modes.end()


def escape(session: Session) -> None:
    """Back out of one thing at a time. A line or a race that is a lesson's own goes with the lesson."""
    workspace, play = session.workspace, session.lesson.play
    staged = play.scenes[-1].aspects if play else {}
    if session.modes.current in ("grab", "region"):
        if session.modes.dragged:
            workspace.history.undo()
            session.say("The point is back where it was.")
    elif session.loads.opening:
        loading.cancel(session)
    elif (workspace.own_line or workspace.guessing) and not (staged.get("line") or staged.get("guess")):
        workspace.own_line, workspace.guessing = None, False
    elif workspace.race and not staged.get("race"):
        workspace.set_race(None)
    elif play:
        lessons.close(session)
        session.say("You have left the lesson. u goes back to your own points.")
    session.modes.end()


ACTIONS = [
    Action(
        "enter", ("enter",), "Place a point; in Bowl and Slope, start descent there", Group.POINTS, enter, in_mode=True
    ),
    Action(
        "escape",
        ("escape",),
        "Cancel a move or a load; remove your line; end a race or a lesson",
        Group.APP,
        escape,
        in_mode=True,
    ),
]
