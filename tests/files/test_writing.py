import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from fitline.errors import Problem
from fitline.files import writing
from fitline.files.writing import atomically

START = "import os, sys, threading; from pathlib import Path; from fitline.files import writing\n"
WITH_NAMED_DRAFTS = "vars(os).pop('O_TMPFILE', None)\n"
SAVE = "with writing.atomically(Path('work/t.csv')) as file: file.write(b'new'); file.flush(); "


def has_nameless_files():
    descriptor = writing._nameless_file(Path(), 0o600)
    return descriptor is not None and not os.close(descriptor)


@pytest.mark.parametrize(
    ("program", "status"),
    [
        (SAVE + "os.kill(os.getpid(), 9)", -9),
        (WITH_NAMED_DRAFTS + SAVE + "os.kill(os.getpid(), 15)", -15),
        (WITH_NAMED_DRAFTS + SAVE + "os.kill(os.getpid(), 1)", -1),
        (WITH_NAMED_DRAFTS + SAVE + "writing.abandon_drafts(); os._exit(3)", 3),
    ],
    ids=["kill -9", "SIGTERM", "SIGHUP", "exit"],
)
def test_an_end_in_mid_save_leaves_the_old_file_and_nothing_else(program, status):
    if status == -9 and not has_nameless_files():
        pytest.skip("This file system has no nameless files.")
    Path("work").mkdir()
    Path("work/t.csv").write_text("old")
    ended = subprocess.run([sys.executable, "-c", START + program], preexec_fn=lambda: signal.signal(1, signal.SIG_DFL))
    assert (ended.returncode, os.listdir("work"), Path("work/t.csv").read_text()) == (status, ["t.csv"], "old")


@pytest.mark.parametrize("nameless", [True, False])
def test_a_save_keeps_the_permissions_and_the_link(monkeypatch, nameless):
    if not nameless:
        monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    Path("t.csv").touch(0o640)
    Path("link").symlink_to("t.csv")
    with atomically(Path("link")) as file:
        file.write(b"new")
    assert (Path("t.csv").read_text(), Path("t.csv").stat().st_mode & 0o777) == ("new", 0o640)
    assert sorted(os.listdir()) == ["link", "t.csv"]


@pytest.fixture
def fifo(monkeypatch):
    monkeypatch.setattr(writing, "WAIT_FOR_READER", 0.05)
    monkeypatch.setattr(writing, "WAIT_FOR_ROOM", 0.05)
    os.mkfifo("fifo")
    return Path("fifo")


def test_a_pipe_with_no_reader(fifo):
    with pytest.raises(Problem, match=r"^Cannot write fifo: Nothing is reading"), atomically(fifo):
        pass


@pytest.mark.parametrize(("leaves", "cause"), [(True, "has gone"), (False, "has stopped reading")])
def test_a_pipe_whose_reader_fails(fifo, leaves, cause):
    reader = open(os.open(fifo, os.O_RDONLY | os.O_NONBLOCK), "rb")  # noqa: SIM115
    with reader, pytest.raises(Problem, match=f"Its reader {cause}"), atomically(fifo) as file:
        if leaves:
            reader.close()
        file.write(bytes(1 << 21))


def test_a_pipe_that_is_read_gets_everything(fifo, monkeypatch):
    monkeypatch.setattr(writing, "WAIT_FOR_READER", 30)
    monkeypatch.setattr(writing, "WAIT_FOR_ROOM", 30)
    got = []
    (reader := threading.Thread(target=lambda: got.append(fifo.read_bytes()))).start()
    with atomically(fifo) as file:
        file.write(data := os.urandom(1 << 20))
    reader.join()
    assert got == [data]


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "out"])
def test_writing_to_redirected_output_loses_none_of_it(name):
    program = (
        f"print('before')\nwith writing.atomically(Path('{name}')) as file: file.write(b'trace\\n')\nprint('after')"
    )
    Path("out").write_text("earlier\n")
    with Path("out").open("a") as out:
        subprocess.run([sys.executable, "-c", START + program], stdout=out, check=True)
    assert Path("out").read_text() == "earlier\nbefore\ntrace\nafter\n"
