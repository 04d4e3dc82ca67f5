"""What the actions work on: the workspace, and all that the app holds beside it."""

from collections.abc import Callable

from fitline.controls.questions import Question
from fitline.controls.state.background import Background
from fitline.controls.state.conversation import Conversation
from fitline.controls.state.jobs import OUT_OF_MEMORY, Jobs
from fitline.controls.state.leaving import Leaving
from fitline.controls.state.lesson import LessonState
from fitline.controls.state.loads import Loads
from fitline.controls.state.modes import CursorModes
from fitline.controls.state.view_state import ViewState
from fitline.drawing.frame import TerminalStyle
from fitline.errors import Problem
from fitline.workspace.kept.journal import Journal
from fitline.workspace.workspace import Workspace


class Session:
    def __init__(self, workspace: Workspace, look: TerminalStyle) -> None:
        self.workspace = workspace
        self.wake: Callable[[], object] = lambda: None  # any thread may call it, to have loads and jobs looked at
        self.journal = Journal(lambda: self.wake())
        self.conversation = Conversation()
        self.modes = CursorModes()
        self.loads = Loads()
        self.jobs = Jobs(lambda: self.wake(), self.say)
        self.background = Background(lambda: self.wake(), self.attempt)
        self.lesson = LessonState()
        self.leaving = Leaving()
        self.view_state = ViewState(workspace, look, self.lesson)

    def say(self, *remarks: str | None) -> None:
        self.conversation.message = " ".join(filter(None, remarks))

    def ask(self, question: Question) -> None:
        self.conversation.question = question

    def attempt(self, act: Callable[[], object]) -> None:
        try:
            act()
        except Problem as problem:
            self.say(str(problem))
        except MemoryError:
            self.say(OUT_OF_MEMORY)
