"""Open, steer and close the lessons."""

import os
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from fitline.controls.action import Action, Group
from fitline.controls.questions import Menu, MenuItem
from fitline.controls.session import Session
from fitline.controls.state.lesson import Outside, Play
from fitline.controls.teaching import play as playing
from fitline.controls.teaching import scene
from fitline.drawing.inputs import Switches
from fitline.drawing.views.catalogue import VIEWS
from fitline.errors import Problem
from fitline.text import printable
from fitline.workspace.lessons.lesson import Lesson
from fitline.workspace.lessons.values import LONGEST_TITLE, MOST_POINTS
from fitline.workspace.lessons.writing import as_start_of_lesson
from fitline.workspace.running.pacing import DEFAULT_SPEED
from fitline.workspace.settings import Settings
lazy from fitline.workspace.lessons import catalogue
lazy from fitline.workspace.lessons.reading import read_lesson

_PLAIN = {"line": None, "race": None, "guess": False}


@cache
def shipped() -> dict[str, Lesson]:
    return catalogue.shipped(VIEWS)


def lesson_items(session: Session) -> list[MenuItem]:
    return [MenuItem(each.title, partial(begin, session, each), key, each.summary) for key, each in shipped().items()]


def choose(session: Session, after: Lesson | None = None) -> None:
    choices = lesson_items(session)
    following = next((at for at, each in enumerate(shipped().values(), 1) if each == after), 0) % len(choices)
    text = "Each takes a few minutes. If descent is new to you, start at the top. u brings your own points back."
    session.ask(Menu("Lessons", choices, text, current=following))


def open_named(session: Session, name: str) -> None:
    """A lesson file, or the key of a lesson that ships."""
    lesson = None if os.path.isfile(name) else shipped().get(name)
    begin(session, lesson or read_lesson(Path(name), VIEWS))


def begin(session: Session, lesson: Lesson) -> None:
    workspace, state = session.workspace, session.lesson
    dataset, origin = scene.first_dataset(lesson)
    _shelve(session)
    workspace.history.replace_dataset(dataset, "opening a lesson")
    workspace.settings, workspace.race, session.view_state.switches = Settings(), None, Switches()
    scene.arrange(session, {**_PLAIN, "speed": DEFAULT_SPEED, "restart": True, **lesson.setup})
    state.play = Play(lesson, origin)
    playing.begin_step(session, state.play)
    follow(session)


def _shelve(session: Session) -> None:
    """Make way for a lesson, remembering what to come back to."""
    state = session.lesson
    if state.play:
        state.shelved.append(state.play)
    else:
        state.outside = Outside(session.workspace.settings, scene.aspects(session))


def close(session: Session) -> None:
    """The settings go back to what they were, so that a lesson's bad rate does not follow the user."""
    if session.lesson.play and (outside := session.lesson.outside):
        _leave(session, outside._replace(aspects={**outside.aspects, **_PLAIN, "paused": False}))


def _leave(session: Session, outside: Outside) -> None:
    session.lesson.play = session.lesson.card = session.lesson.outside = None
    session.workspace.settings, session.workspace.race = outside.settings, None
    scene.arrange(session, {**outside.aspects, "restart": True})


def follow(session: Session) -> None:
    """Keep the lesson in step with whatever has just happened. It goes and comes with its points, on undo and redo."""
    state, origin = session.lesson, session.workspace.dataset.origin
    source = origin and origin.source
    if back := next((play for play in state.shelved if play.origin.source is source), None):
        state.shelved.remove(back)
        _shelve(session)
        state.play = back
        playing.put_back(session, back, with_points=False)
    elif state.play and state.outside and state.play.origin.source is not source:
        _shelve(session)
        _leave(session, state.outside)
    if state.play:
        playing.follow(session, state.play)
        state.card = playing.card(state.play)


def _in_lesson(act: Callable[[Session, Play], object]) -> Callable[[Session], None]:
    def run(session: Session) -> None:
        if session.lesson.play is None:
            raise Problem("No lesson is open. t lists them.")
        act(session, session.lesson.play)

    return run


def _onward(session: Session, play: Play) -> None:
    if play.is_at_end:
        close(session)
        choose(session, after=play.lesson)
    elif play.strayed:
        playing.put_back(session, play)
    elif play.step.goal:
        playing.demonstrate(session, play)
    else:
        playing.go_on(session, play)


def own_action(session: Session, key: str) -> Action | None:
    """Digits answer a question, and Enter goes on from something to read, in place of what those keys usually do."""
    play = session.lesson.play
    if play is None or play.strayed or play.is_at_end or play.step.goal:
        return None
    if key in [str(number) for number in range(1, len(play.step.choices) + 1)]:
        return _GO_ON._replace(run=_in_lesson(partial(playing.go_on, choice=int(key))))
    is_editing = play.step.free or session.modes.current in ("grab", "region")
    return _GO_ON if key == "enter" and not (play.step.choices or is_editing) else None


def as_toml(session: Session) -> str:
    """The present screen, as the start of a lesson."""
    analysis, dataset = session.workspace.analysis, session.workspace.dataset
    if analysis.n + len(analysis.excluded) > MOST_POINTS:
        raise Problem(f"A lesson holds at most {MOST_POINTS:,} points.")
    if analysis.fit and analysis.fit.points.weights is not None:
        raise Problem("A lesson cannot hold weights. Take them off first, with M.")
    axes = analysis.description.x, analysis.description.y
    x_name, y_name = (printable(axis.name)[:LONGEST_TITLE].strip() for axis in axes)
    lesson = Lesson(
        "My lesson",
        steps=(),
        points=tuple(zip(analysis.x.tolist(), analysis.y.tolist(), strict=True)),
        excluded=tuple(scene.excluded_points(session).elements()),
        names=(x_name or "x", y_name or "y"),
        plot=dataset.home,
        setup=scene.aspects(session) | {"paused": True},
    )
    return as_start_of_lesson(lesson)


_GO_ON = Action("lesson-on", ("tab",), "Go on in a lesson, or have its task done", Group.LESSONS, _in_lesson(_onward))
ACTIONS = [
    Action("lessons", ("t",), "Lessons", Group.LESSONS, choose, words="tutorial teach learn course exercise tour"),
    _GO_ON,
    Action("lesson-back", ("shift+tab",), "Go back in a lesson", Group.LESSONS, _in_lesson(playing.go_back)),
]
