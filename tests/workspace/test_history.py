from fitline.workspace import history as limits
from fitline.workspace.dataset import Dataset
from fitline.workspace.history import History


def left_behind():
    history = History(first := Dataset())
    history.add(1, 2)
    history.replace_dataset(Dataset(), "opening")
    return history, first


def test_a_set_with_unsaved_edits_outlasts_the_limit_on_steps(monkeypatch):
    monkeypatch.setattr(limits, "UNDO_STEPS", 3)
    history, first = left_behind()
    for n in range(5):
        history.add(n, n)
    second = history.dataset
    assert [history.undo() for _ in range(5)] == ["placing a point"] * 3 + ["opening", None]
    assert history.dataset is first and history.unsaved() == [second, first] and history.is_ahead(second)


def test_sets_with_nothing_to_lose_are_let_go_even_behind_one_that_has():
    history, first = left_behind()
    for _ in range(30):
        history.replace_dataset(Dataset(), "opening")
    assert len(list(history.datasets())) == limits.REPLACED_SETS + 2 and history.unsaved() == [first]


def test_other_changes_go_with_a_step():
    history, seen = History(Dataset()), []
    history.record("a model", lambda: seen.append("old"), lambda: seen.append("new"))
    assert (history.undo(), history.redo(), seen) == ("a model", "a model", ["new", "old", "new"])
    assert not history.unsaved()
