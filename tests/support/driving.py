"""The app's desk, worked by keys but with no terminal and no clock."""

from fitline.controls import keys
from fitline.controls.captions import captions
from fitline.controls.desk import Desk
from fitline.drawing.frame import TerminalStyle
from fitline.drawing.screen import compose
from fitline.maths.descent import advance
from fitline.workspace.workspace import Workspace


def new_desk(dataset=None, size=(80, 24), look=None):
    desk = Desk(Workspace(dataset), look or TerminalStyle())
    desk.stage.size = size
    return desk


def press(desk, *names):
    """A key picks from the open menu, if there is one."""
    for name in names:
        menu, desk.question = desk.question, None
        if menu:
            next(choice for choice in menu.choices if choice.key == name).pick()
        else:
            keys.perform(desk, keys.BY_KEY[name])


def answer(desk, text):
    prompt, desk.question = desk.question, None
    prompt.submit(text)


def descend(desk, steps):
    runs = desk.workspace.runs
    desk.workspace.accept(runs, tuple(advance(run, steps, len(runs) > 1) for run in runs))
    return desk.workspace.run


def frame(desk):
    return compose(desk.stage, captions(desk))
