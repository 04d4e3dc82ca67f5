import tracemalloc

import numpy as np
import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from fitline.files.table import Pairs, TableInfo
from fitline.workspace.dataset import Dataset
from fitline.workspace.workspace import Workspace
from support.driving import descend, fitted, frame, new_session, press, typed
from support.oracles import exact_fit

values = st.integers(-400, 400).map(lambda n: n / 7) | st.just(1e12)


class Edits(RuleBasedStateMachine):
    """The model keeps a whole copy of the points, as {index: (x, y, excluded)}, for each step of undo."""

    def __init__(self):
        super().__init__()
        self.workspace = Workspace()
        self.history = self.workspace.history
        self.past, self.future = [{}], []

    def becomes(self, points):
        self.past.append(points)
        self.future.clear()

    @rule(x=values, y=values)
    def add(self, x, y):
        self.becomes(self.past[-1] | {self.history.add(x, y): (x, y, False)})

    @precondition(lambda self: self.past[-1])
    @rule(data=st.data(), edit=st.sampled_from(["move", "delete", "exclude"]), to=st.tuples(values, values))
    def change(self, data, edit, to):
        points = dict(self.past[-1])
        index = data.draw(st.sampled_from(sorted(points)))
        x, y, excluded = points.pop(index)
        if edit == "move":
            self.history.move(index, to)
            points[index] = *to, excluded
        elif edit == "exclude":
            self.history.toggle_excluded(np.array([index]))
            points[index] = x, y, not excluded
        else:
            self.history.delete(np.array([index]))
        self.becomes(points)

    @precondition(lambda self: len(self.past[-1]) > 4)
    @rule()
    def clear(self):
        self.history.replace_dataset(self.workspace.dataset.emptied(), "clearing")
        self.becomes({})

    @rule()
    def undo(self):
        assert bool(self.history.undo()) == (len(self.past) > 1)
        if len(self.past) > 1:
            self.future.append(self.past.pop())

    @rule()
    def redo(self):
        assert bool(self.history.redo()) == bool(self.future)
        if self.future:
            self.past.append(self.future.pop())

    @invariant()
    def the_figures_equal_a_fresh_fit(self):
        fitted = [(x, y) for x, y, excluded in self.past[-1].values() if not excluded]
        analysis = self.workspace.analysis
        assert sorted(zip(analysis.x, analysis.y, strict=True)) == sorted(fitted)
        assert len(analysis.excluded) == len(self.past[-1]) - len(fitted)
        if len({x for x, _ in fitted}) < 2:
            assert analysis.fit is None
        else:
            truth = exact_fit(*zip(*fitted, strict=True))
            assert (analysis.fit.m, analysis.fit.sse) == pytest.approx((truth["m"], truth["sse"]), rel=1e-9, abs=1e-4)


TestEdits = Edits.TestCase


def test_deleting_a_huge_outlier_leaves_no_trace():
    points = [(1, 2.1), (2, 3.9), (4, 8.3)]
    session = typed(*points, (3, 1e12))
    descend(session, 200)
    press(session, "d")
    after, fresh = session.workspace.analysis.fit, typed(*points).workspace.analysis.fit
    assert (after.coefficients, after.sse, after.sums) == (fresh.coefficients, fresh.sse, fresh.sums)
    assert descend(session, 250).ending == "converged"


def test_a_point_lands_on_the_value_in_the_readout():
    session = new_session()
    for keys in (["L", "up"], ["+", "+", "left"], ["J"] * 9):
        press(session, *keys)
        shown = str(frame(session)).partition("cursor ")[2].split()[:2]
        press(session, "enter")
        assert fitted(session)[-1] == tuple(float(text.rstrip(",")) for text in shown)


def test_a_grab_is_one_step_of_undo_and_escape_puts_it_back():
    session = typed((1, 2), (10, 8))
    press(session, "g", "up", "up", "right", "enter")
    assert fitted(session) == [(1, 2), (10.5, 10)]
    press(session, "g", "down", "escape")
    assert fitted(session) == [(1, 2), (10.5, 10)]
    press(session, "u")
    assert fitted(session) == [(1, 2), (10, 8)]


def test_a_region_is_excluded_together_and_stays_visible():
    session = typed((1, 1), (3, 3), (12, 9), (10, 8))
    press(session, "v", "L", "K", "x", "J", "J")
    assert fitted(session) == [(1, 1), (3, 3)]
    assert "".join(str(frame(session)).split("\n")[:-2]).count("◦") == 2 and "2 excluded" in str(frame(session))


def test_descent_carries_on_from_its_line_when_the_points_change():
    session = typed((1, 2), (10, 8))
    before = descend(session, 5).curve
    press(session, "K", "enter")
    assert (session.workspace.run.curve.m, session.workspace.run.curve.b) == pytest.approx((before.m, before.b))


def test_undo_does_not_copy_the_points():
    x = np.arange(1_000_000.0)
    history = Workspace(Dataset.of(Pairs(TableInfo(), x, x.copy()))).history
    history.move(99, (2, 2))  # the first move parts the points from their table
    tracemalloc.start()
    for index in range(50):
        history.move(index, (1, 1))
        history.delete(np.array([index]))
    while history.undo():
        pass
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < x.nbytes / 20
