"""What the actions work on: the workspace, the view_state, and the conversation with the user. No Textual here."""

import threading
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Literal

from fitline.controls.load import Load
from fitline.controls.questions import Question
from fitline.drawing.frame import TerminalStyle
from fitline.drawing.view_state import ViewState
from fitline.errors import Problem
from fitline.files.options import ReadOptions
from fitline.workspace.recovery import Journal
from fitline.workspace.settings import Settings
from fitline.workspace.workspace import Workspace

Mode = Literal["grab", "region", "steer"]
OUT_OF_MEMORY = "There is not enough memory for that."


class Session:
    def __init__(self, workspace: Workspace, look: TerminalStyle, journal: Journal | None = None) -> None:
        self.workspace, self.view_state, self.journal = workspace, ViewState(workspace, look), journal or Journal()
        self.message = ""
        self.question: Question | None = None
        self.mode: Mode | None = None  # what the arrow keys are doing, if not just moving the cursor
        self.dragged = False  # whether the grabbed point has moved yet
        self.read_options = ReadOptions()
        self.opening: Load | None = None  # has not given its first points yet
        self.feed: Load | None = None  # has, and may give more
        self.named_at_start: Load | None = None
        self.last_action: object = None
        self.repeated = False  # whether the action under way is the same as the one before
        self.before_lesson: Settings | None = None
        self.saved_as = ""
        self.clipboard: str | None = None  # waiting to be sent to the terminal
        self.leaving: Literal["quit", "keep", "suspend"] | None = None  # "keep" leaves the work for --resume
        self.failure: str | None = None  # the reason to end with an error
        self.wake: Callable[[], object] = lambda: None  # any thread may call it, to have `collect` called
        self.jobs = 0
        self.after_jobs: Callable[[], object] | None = None
        self._finished: deque[Callable[[], object]] = deque()

    def say(self, message: str) -> None:
        self.message = message

    def ask(self, question: Question) -> None:
        self.question = question

    def attempt(self, act: Callable[[], object]) -> None:
        try:
            act()
        except Problem as problem:
            self.say(str(problem))
        except MemoryError:
            self.say(OUT_OF_MEMORY)

    def end_mode(self) -> None:
        self.mode, self.dragged, self.view_state.corner = None, False, None

    def in_background(self, work: Callable[[], object], then: Callable[[], object]) -> None:
        """`then` runs in `collect`, if `work` raised no Problem."""

        def run() -> None:
            try:
                work()
                self._finished.append(then)
            except (Problem, MemoryError) as problem:
                self._finished.append(partial(self._fail, str(problem) or OUT_OF_MEMORY))
            self.wake()

        self.jobs += 1
        threading.Thread(target=run, daemon=True).start()

    def _fail(self, message: str) -> None:
        self.after_jobs = None
        self.say(message)

    def collect(self) -> None:
        while self._finished:
            self.jobs -= 1
            self._finished.popleft()()
        if self.after_jobs and not self.jobs:
            act, self.after_jobs = self.after_jobs, None
            act()
