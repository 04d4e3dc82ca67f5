"""A source is never replaced without saying how many of its rows go."""

import gzip
from pathlib import Path

import numpy as np
import pytest

from fitline.controls.actions import destination, opening
from fitline.files.options import ReadOptions
from fitline.files.sources.file import File
from fitline.workspace.dataset import PLAIN
from support.driving import answer, finish_loading, new_session, open_file, press
from support.keeping import finish_jobs

ROWS = "".join(f"{n},{n % 7}\n" for n in range(1_000))


def opened(text=ROWS, window=None, name="log.csv"):
    data = f"# a logger\nt,v\n{text}".encode()
    Path(name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    session = new_session()
    opening.start(session, File(Path(name)), ReadOptions(), PLAIN, window)
    finish_loading(session)
    return session


def warning(session, name="log.csv", keys="s"):
    press(session, *keys)
    assert answer(session, name) is None
    finish_jobs(session)
    return session.conversation.question.text


def grow():
    with open("log.csv", "a") as log:
        log.write("1000,1\n1001,2\n")


@pytest.mark.parametrize("name", ["log.csv", "log.csv.gz"])
@pytest.mark.parametrize("at_once", [0, 1 << 20])
def test_rows_outside_the_window(monkeypatch, name, at_once):
    monkeypatch.setattr(destination, "COUNTED_AT_ONCE", at_once)
    assert "900 of its 1,000 rows would go" in warning(opened(window=100, name=name), name)


def test_skipped_and_deleted_rows_under_another_name():
    session = opened("-2,\n-1,broken\n" + ROWS)
    session.workspace.history.delete(np.arange(3))
    Path("link.csv").symlink_to("log.csv")
    assert "5 of its 1,002 rows would go" in warning(session, "link.csv")


def test_rows_that_came_since_it_was_read():
    session = opened()
    grow()
    assert "2 of its 1,002 rows would go" in warning(session, keys="ec")


def test_rows_that_come_while_the_question_is_open():
    session = opened()
    assert "would go" not in warning(session)
    grow()
    press(session, "y")
    assert "2 of its 1,002 rows would go" in session.conversation.question.text
    grow()
    press(session, "y")
    finish_jobs(session)
    assert session.conversation.message == "Saved 1,000 points to log.csv."


def test_the_source_of_an_earlier_set():
    session = opened()
    open_file(session, "study")
    assert f"{1_000 - session.workspace.dataset.count} of its 1,000 rows" in warning(session)
