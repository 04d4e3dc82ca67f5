"""The real program, with its worker and its clock."""

from support.terminal import FITLINE, Terminal

LESSON = """\
title = "Mine"
points = [[1, 2], [2, 3], [3, 5]]

[[steps]]
text = "Which way?"
choices = ["up", "down"]
answer = 1

[[steps]]
text = "Press `Space`."
until = { step = 2 }

[[steps]]
text = "It rose in {steps} steps."
"""


def test_a_teachers_lesson_moves_on_as_descent_runs(tmp_path):
    (path := tmp_path / "mine.toml").write_text(LESSON)
    with Terminal([FITLINE, "--lesson", str(path)]) as terminal:
        terminal.shows("Which way")
        terminal.press("1", " ")
        terminal.shows('Yes, "up". It rose in 2 steps.')
        terminal.press("\x1b[Z")
        terminal.shows("Press Space")


def test_a_bad_lesson_is_one_line(tmp_path):
    (path := tmp_path / "mine.toml").write_text(LESSON.replace("answer", "anser"))
    with Terminal([FITLINE, "--lesson", str(path)]) as terminal:
        assert terminal.ended() == 1
        assert b"line 7: 'anser' means nothing here. Perhaps answer." in terminal.output
