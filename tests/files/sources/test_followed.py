import os
from pathlib import Path

import pytest

from fitline.files.sources import followed
from fitline.files.sources.chunks import Signal, StartOver
from fitline.files.sources.followed import FollowedFile

LOG = Path("log.csv")
ABOVE = "Model,34401A\nRate,10\nch1,ch2\n"
ROWS = [f"{t},{20 + t * t % 7}.5\n" for t in range(10)]
OLD = ABOVE + "".join(ROWS)


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(followed, "POLL", 0)


def news(chunks, polls=30):
    """What comes in so many polls, with `|` where the file is new."""
    heard = ""
    try:
        while polls:
            chunk = next(chunks)
            polls -= chunk is Signal.PAUSE
            heard += chunk.decode() if isinstance(chunk, bytes) else "|" * (chunk is Signal.RESTART)
    except StartOver:
        return "start over"
    return heard


def following(content):
    LOG.write_text(content)
    os.utime(LOG, (1, 1))
    chunks = FollowedFile(LOG).chunks()
    assert news(chunks) == content
    return chunks


def in_place(content):
    LOG.write_text(content)


def by_renaming(content):
    Path("new").write_text(content)
    Path("new").replace(LOG)


each_way = pytest.mark.parametrize("write", [in_place, by_renaming])


@each_way
@pytest.mark.parametrize(
    "content",
    [
        OLD.replace("4,22.5", "4,29.5"),
        OLD.replace(ROWS[0], ""),
        OLD.replace(ROWS[-1], ""),
        OLD.replace("ch1,ch2", "time,temp"),
        OLD.replace(",", ";"),
        OLD.replace(".5", ".75"),
        ABOVE + "".join(reversed(ROWS)),
        ABOVE + "".join(ROWS[-3:]) + "10,21.5\n",
    ],
    ids=["a digit", "first row", "last row", "header", "separator", "every y", "sorted", "trimmed"],
)
def test_the_old_rows_written_anew_start_over(write, content):
    chunks = following(OLD)
    write(content)
    assert news(chunks) == "start over"


@each_way
def test_an_edit_in_the_middle_of_a_long_file_is_seen(write):
    content = "".join(f"{t},{t % 7}\n" for t in range(50_000))
    chunks = following(content)
    write(content.replace("\n25000,3", "\n25000,9"))
    assert news(chunks) == "start over"


@each_way
@pytest.mark.parametrize("more", ["", "10,22.5\n"])
def test_the_same_rows_written_anew_give_only_what_is_added(write, more):
    chunks = following(OLD)
    write(OLD + more)
    assert news(chunks) == more


def test_a_rewrite_that_is_caught_half_done_doubles_nothing():
    chunks = following(OLD)
    for size in (0, 10, 50, 70):
        in_place(OLD[:size])
        assert news(chunks, polls=2) == ""
    in_place(OLD + "10,22.5\n")
    assert news(chunks) == "10,22.5\n"


@each_way
@pytest.mark.parametrize(
    ("old", "new"),
    [
        (OLD, ABOVE + "10,22.5\n"),
        (OLD, "10,22.5\n11,23.5\n"),
        (OLD, ABOVE + ROWS[0] + "1,99.5\n"),
        ("v\n" + "20.5\n20.6\n" * 20, "v\n20.6\n20.5\n"),
        ("a=1 b=2\na=2 b=4\n", "a=3 b=6\na=4 b=8\n"),
    ],
    ids=["header", "no header", "a new run", "a steady sensor", "pairs"],
)
def test_new_rows_after_truncation_or_rotation_carry_on(write, old, new):
    chunks = following(old)
    write(new)
    assert news(chunks) == "|" + new


@each_way
@pytest.mark.parametrize(("rest", "heard"), [("".join(ROWS[1:]), ""), ("1,99.5\n", f"|{ABOVE}{ROWS[0]}1,99.5\n")])
def test_a_file_is_not_judged_until_its_rows_tell(write, rest, heard):
    chunks = following(OLD)
    for content in ("", ABOVE, ABOVE + ROWS[0]):
        in_place(content)
        assert news(chunks) == ""
    write(ABOVE + ROWS[0] + rest)
    assert news(chunks) == heard


def test_a_rotated_file_is_read_until_the_logger_moves_over():
    chunks = following(OLD)
    with LOG.open("a", buffering=1) as logger:
        LOG.rename("log.1")
        LOG.touch()
        assert news(chunks) == ""
        logger.write("10,1\n")
    in_place("11,2\n")
    assert news(chunks) == "10,1\n|11,2\n"
