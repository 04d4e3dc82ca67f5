"""Whatever the user does, and whenever the app dies, every unsaved point can be had back.

The model knows only what was on show after each step. Each placed point has a y of its own, so it can be traced.
"""

import os
import tempfile
from itertools import count
from pathlib import Path
from unittest.mock import patch

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from fitline.workspace import history
from fitline.workspace.kept import point_log
from fitline.workspace.points import DELETED
from support import lab
from support.driving import answer, new_session, open_file, press
from support.keeping import can_resume, finish_jobs, keep, kill, resumed, rows

FIRST_MARK = 1_000_000


def marks(dataset):
    return {int(max(x, y)) for x, y, _ in rows(dataset) if max(x, y) >= FIRST_MARK}


class Work(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory(dir=".")
        self.patches = [
            patch.dict(os.environ, XDG_STATE_HOME=os.path.abspath(self.folder.name)),
            patch.multiple(history, UNDO_STEPS=5, REPLACED_SETS=2),
            patch.object(point_log, "LEAST_LOG", 3),
            patch("os.fsync"),
        ]
        for each in self.patches:
            each.start()
        Path("t.csv").write_text("a,b\n1,2\n2,4\n3,7\n")
        self.session, self.numbers = keep(new_session()), count(FIRST_MARK)
        self.owed, self.saved = set(), set()

    def teardown(self):
        try:
            self.die()
        finally:
            self.session.journal.close()
            for each in self.patches:
                each.stop()
            self.folder.cleanup()

    @property
    def history(self):
        return self.session.workspace.history

    def step(self, act, may_remove=False):
        """A point is owed from when it is on show until it is saved, or the user removes it from its set."""
        dataset, had = self.history.dataset, marks(self.history.dataset)
        act()
        if may_remove:
            self.owed -= had - marks(dataset)
        self.owed |= marks(self.history.dataset) - self.saved
        self.session.journal.note(self.session.workspace)

    def pick(self, choice):
        present = np.flatnonzero(self.history.dataset.points.state != DELETED)
        return present[[choice % len(present)]]

    @initialize(sets=st.integers(0, 3), is_resumed=st.booleans())
    def begin(self, sets, is_resumed):
        for _ in range(sets):
            self.open("t.csv")
            self.place()
        if is_resumed:
            self.die()

    @invariant()
    def quitting_would_ask_about_all_that_is_owed(self):
        assert self.owed <= {mark for dataset in self.history.unsaved() for mark in marks(dataset)}

    @rule(steps=st.integers(1, 7))
    def undo_then_place(self, steps):
        self.keys("u" * steps)
        self.place()

    @rule()
    def place(self):
        self.step(lambda: self.history.add(1.0, float(next(self.numbers))))

    @precondition(lambda self: self.history.dataset.count)
    @rule(choice=st.integers(0, 9), edit=st.sampled_from(["delete", "exclude", "move"]))
    def edit(self, choice, edit):
        at = self.pick(choice)
        acts = {
            "delete": lambda: self.history.delete(at),
            "exclude": lambda: self.history.toggle_excluded(at),
            "move": lambda: self.history.move(int(at[0]), (2.0, float(next(self.numbers)))),
        }
        self.step(acts[edit], may_remove=True)

    @precondition(lambda self: self.history.dataset.count)
    @rule()
    def clear(self):
        self.owed -= marks(self.history.dataset)
        self.step(lambda: press(self.session, "c"))

    @rule()
    def swap(self):
        self.step(lambda: lab.keys(self.session, "C", "s"))

    @precondition(lambda self: not (self.session.lesson.is_asking or self.session.workspace.guessing))
    @rule(weight=st.sampled_from(["", "2", "1/(1+x^2)"]), degree=st.sampled_from("12"))
    def remodel(self, weight, degree):
        if lab.set_model(self.session, weight=weight, degree=degree):
            press(self.session, "escape")
        self.step(lambda: None)

    @rule(name=st.sampled_from(["t.csv", "study", os.devnull]))
    def open(self, name):
        self.step(lambda: open_file(self.session, name))

    @rule()
    def lesson(self):
        self.step(lambda: press(self.session, "t", "1"))

    @rule(keys=st.sampled_from(["u", "uu", "uuuu", "U", "UU", "]"]))
    def keys(self, keys):
        for key in keys:
            before, had = self.history.dataset, marks(self.history.dataset)
            self.step(lambda key=key: press(self.session, key), may_remove=True)
            if key == "U" and self.history.dataset is not before and "clearing" in self.session.conversation.message:
                self.owed -= had

    @precondition(lambda self: self.history.dataset.count)
    @rule()
    def save(self):
        path = Path(self.folder.name, f"{next(self.numbers)}.csv")
        press(self.session, "s")
        assert answer(self.session, str(path)) is None
        finish_jobs(self.session)
        self.saved |= {mark for mark in marks(self.history.dataset) if str(mark) in path.read_text()}
        self.owed -= self.saved
        keep(self.session)

    @rule()
    def die(self):
        unsaved = [rows(dataset) for dataset in self.history.unsaved()]
        kill(self.session)
        if not can_resume():
            assert not unsaved
            self.session = keep(new_session())
            return
        self.session = resumed()
        assert sorted(rows(dataset) for dataset in self.history.unsaved()) == sorted(unsaved)
        reached = [rows(self.history.dataset)]
        while self.history.undo():
            reached.append(rows(self.history.dataset))
        assert all(found in reached for found in unsaved)
        self.session.journal.close()
        self.session = resumed()


TestWork = Work.TestCase
TestWork.settings = settings(max_examples=25, stateful_step_count=25)
